"""This package covers squares, facing, sections, sight and paths. It knows no entities."""
