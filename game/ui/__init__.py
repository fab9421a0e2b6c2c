"""Everything seen, heard and clicked."""
