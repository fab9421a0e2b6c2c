"""This package holds the wording that the menus and the play screens share."""
