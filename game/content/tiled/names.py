"""Telling maps by their names, and finding a file whose name was written in other letter case."""

import os
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path

from ..archive import is_clutter
from ..problems import quote

# Tiled's own endings for a map.
OWN_SUFFIXES = (".tmx", ".tmj")
_MOST_NAMED = 6


def _names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208
    except (OSError, ValueError):
        return []


def maps_among(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if path.suffix.lower() in OWN_SUFFIXES and not is_clutter(path.name))


def maps_in(folder: Path) -> list[Path]:
    return maps_among(folder / name for name in _names_in(folder))


def named(names: Collection[str]) -> str:
    first = ", ".join(quote(name) for name in sorted(names)[:_MOST_NAMED])
    return f"{first} and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else first


def _folded(name: str) -> str:
    # A Mac also stores an accent apart from its letter.
    return unicodedata.normalize("NFC", name).casefold()


def _by_folded(names: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in names:
        found.setdefault(_folded(name), []).append(name)
    return found


class CaseFinder:
    """Finds paths as Windows and macOS would: among `only` if given, and otherwise on disk."""

    def __init__(self, only: Iterable[Path] | None = None) -> None:
        self._only = None if only is None else _by_folded(map(str, only))
        self._folders: dict[Path, dict[str, list[str]]] = {}

    def matches(self, path: Path) -> list[Path]:
        if self._only is not None:
            return [Path(name) for name in self._only.get(_folded(str(path)), [])]
        found = [Path(path.anchor)]
        for part in path.parts[bool(path.anchor) :]:
            found = [folder / name for folder in found for name in self._spellings(folder, part)]
            # A path that goes in and out of two such folders would double the list each time.
            del found[_MOST_NAMED:]
        return found

    def _spellings(self, folder: Path, name: str) -> list[str]:
        if os.path.lexists(folder / name):
            return [name]
        if folder not in self._folders:
            self._folders[folder] = _by_folded(_names_in(folder))
        return self._folders[folder].get(_folded(name), [])
