"""This package fits all that the `expert` players learn. Each side's module has `GAMES` and `train`."""
