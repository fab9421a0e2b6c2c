"""Each module holds the raid's rules for one subject."""
