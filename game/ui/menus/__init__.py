"""This package holds every screen outside play."""
