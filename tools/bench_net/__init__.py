"""The benchmark of online play. It uses this machine's loopback alone."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
