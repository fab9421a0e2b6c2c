"""The deck looks: plates, ground and scenery for each kind of place."""
