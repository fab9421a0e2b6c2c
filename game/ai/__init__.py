"""A player for each side. Players read views only."""
