"""The mission screen."""
