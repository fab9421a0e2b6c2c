"""The raid rules."""
