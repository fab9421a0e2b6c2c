"""Tiled's file formats: reading every way that it saves, and writing one."""

import os

# pytmx imports pygame, which would greet on standard output, where scripts expect JSON.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
