"""Tells a roster from a map or a save, without reading it all."""

import re
from pathlib import Path

from .document import SUFFIXES

_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"roster"\s*:|.*"gameSystem(?:Id|Name)"\s*:', re.DOTALL)


def is_roster(path: Path) -> bool:
    """Tell whether a file is meant as a roster, sound or not."""
    try:
        if path.suffix.lower() not in SUFFIXES or not path.is_file():
            return False
        with path.open("rb") as file:
            return path.suffix.lower() != ".json" or _JSON_START.match(file.read(4096)) is not None
    except OSError:
        return False
