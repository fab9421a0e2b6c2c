"""Data, art, fonts, sound and the Tiled kit. A package only so that it installs with the game."""
