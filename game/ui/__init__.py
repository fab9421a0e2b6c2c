"""This package holds everything that is seen, heard and clicked."""
