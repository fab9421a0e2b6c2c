"""This package holds the mission rules."""
