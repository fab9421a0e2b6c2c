"""The look of the interface, and the small immediate-mode widget set that every screen is drawn with."""
