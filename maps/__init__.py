"""The shipped maps. A package only so that they install with the game."""
