"""The squad side gives orders to the force, then takes each model's best-scored behaviour."""
