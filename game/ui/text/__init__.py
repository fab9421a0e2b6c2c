"""Wording that the menus and the play screens share."""
