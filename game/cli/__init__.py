"""This package wires the `derelict` command to the rest of the game."""
