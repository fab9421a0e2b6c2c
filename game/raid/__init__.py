"""This package holds the rules of the raid."""
