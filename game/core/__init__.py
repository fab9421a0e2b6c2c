"""Both modes are built on this kernel of entities, dice, tasks and the game interface."""
