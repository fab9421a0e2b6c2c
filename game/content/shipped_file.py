"""Reads the data files that ship with the game."""

import tomllib
from functools import cache
from typing import Any

from .folders import ASSETS


@cache
def shipped_file(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "data" / f"{name}.toml").read_text(encoding="utf-8"))
