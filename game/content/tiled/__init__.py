"""Tiled's file formats: reading every way that it saves, and writing one."""
