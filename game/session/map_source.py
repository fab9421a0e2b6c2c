"""Finds the map file that a game came from. A game needs it again only for its decorations."""

from pathlib import Path
from typing import Protocol

from ..board.layout import Layout
from ..content.decor import Decor
from ..content.folders import NO_FILE, SHIPPED_MAPS


class MapSource(Protocol):
    """A loaded map and a map's report both have this shape."""

    @property
    def path(self) -> Path: ...

    @property
    def layout(self) -> Layout | None: ...

    @property
    def decor(self) -> Decor: ...


def map_key(path: Path) -> str:
    """Return a shipped map's file name, since the game may be moved, or any other map's path."""
    if path == NO_FILE:
        return ""
    path = path.resolve()
    return path.name if path.parent == SHIPPED_MAPS.resolve() else str(path)


def map_path(key: str) -> Path | None:
    # Joining an absolute path discards the folder.
    return SHIPPED_MAPS / key if key else None


def decor_from_file(path: Path | None, layout: Layout) -> Decor:
    """Return the map's decorations if the file still holds that floor, whatever its markers now mean."""
    if path is None:
        return Decor()
    from ..content.maps import cached_report

    report = cached_report(path)
    return report.decor if report.layout and report.layout.sections == layout.sections else Decor()
