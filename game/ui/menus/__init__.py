"""Every screen outside play."""
