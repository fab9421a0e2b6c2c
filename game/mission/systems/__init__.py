"""One module for each family of mission rules."""
