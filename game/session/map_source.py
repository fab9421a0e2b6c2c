"""The map file that a game came from. A game never needs it again, except for its decorations."""

from pathlib import Path
from typing import Protocol

from ..board.layout import Layout
from ..content.decor import Decor
from ..content.folders import SHIPPED_MAPS


class MapSource(Protocol):
    """A loaded map, or a map's report."""

    @property
    def path(self) -> Path: ...

    @property
    def layout(self) -> Layout | None: ...

    @property
    def decor(self) -> Decor: ...


def map_key(path: Path) -> str:
    """A shipped map goes by its file name alone, as the game may be moved; any other by its path."""
    path = path.resolve()
    return path.name if path.parent == SHIPPED_MAPS.resolve() else str(path)


def map_path(key: str) -> Path | None:
    # Joining an absolute path discards the folder.
    return SHIPPED_MAPS / key if key else None


def decor_of(path: Path | None, layout: Layout) -> Decor:
    """The map's own art if the file still holds that floor, whatever its markers now mean; otherwise none."""
    if path is None:
        return Decor()
    from ..content.maps import check_map

    report = check_map(path)
    return report.decor if report.layout and report.layout.sections == layout.sections else Decor()
