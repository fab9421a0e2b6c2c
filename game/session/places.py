"""Where the player's own maps lie. Saves get shared, so they hold a random token in place of the folder."""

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
    # Each map's quoted path, by the name that saves have for it.
    maps: dict[str, str] = {}


FORMAT = Format("places", 1, Places)


def places_path() -> Path:
    return user_folder() / "places.json"


def quoted(path: str) -> str:
    """As in a URL, since JSON cannot hold a path that is not UTF-8."""
    return quote(os.fsencode(path), safe="/\\: ")


def public_key(key: str) -> str:
    """A map's key as a save holds it, with no folder's name."""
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
    """The reverse, for a map of this player's. Any other key stays as it is."""
    with suppress(InputError, UnicodeError):
        if public.startswith(_OWN) and (path := FORMAT.read_or_default(places_path()).maps.get(public)):
            return os.fsdecode(unquote_to_bytes(path))
    return public
