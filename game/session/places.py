"""Remembers where the player's own maps are. Saves get shared, so they hold a token and no folder."""

import os
import secrets
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from urllib.parse import quote, unquote_to_bytes

from msgspec import Struct

from ..content.folders import user_folder
from ..core.errors import InputError
from .store import Format, locked

_OWN = "own/"


class Places(Struct):
    # This gives the quoted path for each name that saves use for a map.
    maps: dict[str, str] = {}


FORMAT = Format("places", Places)


def places_path() -> Path:
    return user_folder() / "places.json"


def quoted(path: str) -> str:
    """Percent-encode a path, because JSON cannot hold one that is not UTF-8."""
    return quote(os.fsencode(path), safe="/\\: ")


def public_key(key: str) -> str:
    """Return a map's key as a save holds it, with no folder's name."""
    # A save may come from any system, and Windows paths split at both kinds of slash.
    name = PureWindowsPath(key).name
    if key == name or key.startswith(_OWN):
        return key
    public = f"{_OWN}{secrets.token_hex(4)}/{name.encode(errors='replace').decode()}"
    # Only the map's decorations depend on this file, so trouble with it must not stop a save.
    with suppress(InputError), locked():
        places = FORMAT.read_or_default(places_path())
        if known := next((each for each, path in places.maps.items() if path == quoted(key)), None):
            return known
        places.maps[public] = quoted(key)
        FORMAT.write(places_path(), places)
    return public


def local_key(public: str) -> str:
    """Return the path for a public key that this player made. Any other key stays as it is."""
    with suppress(InputError, UnicodeError):
        if public.startswith(_OWN) and (path := FORMAT.read_or_default(places_path()).maps.get(public)):
            return os.fsdecode(unquote_to_bytes(path))
    return public
