"""The mission rules."""
