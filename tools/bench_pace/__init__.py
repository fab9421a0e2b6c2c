"""The benchmark of the pace of missions. Each measure has a file, and is listed in `__main__.py`."""

import os

# The greeting that pygame prints would spoil the JSON.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
