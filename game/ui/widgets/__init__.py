"""This package holds the theme and the immediate-mode widgets that every screen is drawn with."""
