"""Runs rule cases through the real game. docs/cases.md has the format."""
