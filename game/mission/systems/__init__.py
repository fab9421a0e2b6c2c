"""Each module holds one family of mission rules."""
