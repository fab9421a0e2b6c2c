"""Tiled's worlds and projects, which are easily taken for the maps that they list."""

from pathlib import Path

import msgspec
from msgspec import Struct

from ..problems import UnreadableError
from .names import maps_in, named

KINDS = {".world": "world", ".tiled-project": "project", ".tiled-session": "session"}
_MOST_FOLDERS = 20


class _Placed(Struct, rename="camel"):
    file_name: str


class _Listing(Struct):
    maps: list[_Placed] = []
    folders: tuple[str, ...] = (".",)


def not_a_map(path: Path, data: bytes) -> UnreadableError:
    """A file that lists no maps by name stands for those in its folders."""
    try:
        listing = msgspec.json.decode(data.decode("utf-8-sig"), type=_Listing)
    except (ValueError, RecursionError, msgspec.DecodeError):
        listing = _Listing()
    names = {each.file_name for each in listing.maps} or {
        (Path(folder) / each.name).as_posix()
        for folder in listing.folders[:_MOST_FOLDERS]
        for each in maps_in(path.parent / folder)
    }
    which = "its map" if len(names) == 1 else "one of its maps"
    return UnreadableError(
        f"This is a Tiled {KINDS[path.suffix.lower()]}, not a map.",
        f"Choose {which}: {named(names)}." if names else "Choose a .tmx or .tmj map; it has none.",
    )
