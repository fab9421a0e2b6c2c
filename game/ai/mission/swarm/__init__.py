"""The stealer side builds a distance field to its targets, then takes each model's best-scored behaviour."""
