"""The screens of online play: hosting, joining, the lobby, and the play screen with other people in it."""
