"""Tiled maps and TOML files, read into checked, plain values."""
