"""The squad side: orders for the force, then the best-scored behaviour of each model."""
