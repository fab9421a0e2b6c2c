"""A folder that holds a new map and all that Tiled needs to edit it."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import fromstring

from msgspec import Struct
from msgspec.structs import replace

from ..board.layout import Mode
from ..core.errors import InputError
from .folders import ASSETS, NO_FILE
from .generator import random_spec
from .maps import LoadedMap, load_map, maps_folder
from .new_files import write_new_files
from .tiled.palette import SCENERY, SCENERY_IMAGE, TILESET, TILESET_IMAGE
from .tiled.project import project_files
from .tiled.schema import TITLE
from .tiled.writer import MapSpec, tmx, xml_text

KIT = ASSETS / "tiled"


def check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path} already exists, so nothing was written. Name another folder.")


def missing_kit_files(folder: Path) -> dict[str, bytes]:
    files = {name: content.encode() for name, content in project_files().items()}
    files |= {name: (KIT / name).read_bytes() for name in (TILESET, TILESET_IMAGE, SCENERY, SCENERY_IMAGE)}
    return {name: data for name, data in files.items() if not os.path.lexists(folder / name)}


def _write(path: Path, text: str) -> Path:
    """Write the map and any of the kit's files that are missing. A failure leaves none behind."""
    check_free(path)
    write_new_files(path.parent, {**missing_kit_files(path.parent), path.name: text.encode()}, "map")
    return path


def write_starter(folder: Path, mode: Mode = Mode.MISSION) -> Path:
    """Write a small playable map, named after its folder."""
    name = Path(os.path.abspath(folder)).name.lstrip(".") or mode.value  # noqa: PTH100
    title = " ".join("".join(letter if letter.isalnum() else " " for letter in name).split())
    root = fromstring((KIT / f"starter-{mode}.tmx").read_bytes())
    for node in root.iterfind(f"properties/property[@name='{TITLE.name}']"):
        node.set("value", (title[:1].upper() + title[1:])[: TITLE.most])
    return _write(folder / f"{name}.tmx", xml_text(root))


class Hulk(Struct, frozen=True):
    """A generated map, and the name for its file."""

    name: str
    spec: MapSpec


def untuned_hulk(mode: Mode, seed: int) -> Hulk:
    return Hulk(f"random-{mode}-{seed}", random_spec(mode, seed))


def hulk_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.tmx"


def write_hulk(folder: Path, hulk: Hulk) -> Path:
    return _write(hulk_path(folder, hulk.name), tmx(hulk.spec, TILESET))


def load_hulk(hulk: Hulk) -> LoadedMap:
    """Return the hulk, read as any map is, but leaving no file behind."""
    try:
        with TemporaryDirectory() as scratch:
            return replace(load_map(write_hulk(Path(scratch), hulk)), path=NO_FILE)
    except OSError as error:
        raise InputError(f"The hulk could not be built in a temporary folder: {error.strerror}.") from None


def keep_hulk(hulk: Hulk) -> Path:
    """Write the hulk among the player's own maps, beside any version that they have edited."""
    text, plain = tmx(hulk.spec, TILESET), hulk_path(maps_folder() / "random-hulks", hulk.name)
    path, numbers = plain, count(2)
    while os.path.lexists(path):
        with suppress(OSError):
            if path.read_bytes() == text.encode():
                return path
        path = plain.with_stem(f"{plain.stem}-{next(numbers)}")
    return _write(path, text)


def write_random(folder: Path, mode: Mode, seed: int) -> Path:
    return write_hulk(folder, untuned_hulk(mode, seed))


def load_random(mode: Mode, seed: int) -> LoadedMap:
    return load_hulk(untuned_hulk(mode, seed))
