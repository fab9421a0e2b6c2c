"""From a Tiled document to a layout that can be played, or to everything that is wrong with it."""
