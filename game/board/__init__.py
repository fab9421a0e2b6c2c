"""Squares, facing, sections, sight and paths. No entities."""
