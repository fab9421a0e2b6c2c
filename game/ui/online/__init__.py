"""Holds the screens of online play: hosting, joining, the lobby, and the play screen with others in it."""
