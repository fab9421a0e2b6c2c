"""This code runs on the network thread. It moves bytes, and never touches a game."""
