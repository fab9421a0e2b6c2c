"""What both modes stand on: the entity world, dice and the game interface."""
