"""The editor of raid characters and of the ship's models."""
