"""A host packs the art of one game, and its guests open it. Nothing of it is written to their disks.

The host sends `pack_bundle(setup, decor)`. A guest draws the board with `use_bundle(data)`, and calls
`forget_bundle()` when it leaves.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ..board.layout import Mode
from ..content.appearance import DEFAULT_FIGURE, Appearance
from ..content.data import GunLook
from ..content.decor import Decor
from ..content.looks import shot_sound
from ..content.packs import media
from ..content.packs.active import SharedArt, content, use_shared
from ..content.packs.merge import MOST_TABLES, shipped_content
from ..content.packs.tables import read_record
from ..content.pictures import find_picture, small_picture
from ..content.tiled.limits import MEGABYTE
from ..core.errors import InputError
from .shared_decor import SharedDecor, open_decor, pack_decor

MOST_BUNDLE_BYTES = 16 * MEGABYTE
MOST_FILES = 200
PICTURES = "pictures"
# The map's images and the other files have this much each, which leaves the rest to the stamps.
_ROOM = 6 * MEGABYTE

Name = Annotated[str, Meta(max_length=120)]
File = Annotated[bytes, Meta(max_length=media.MOST_KILOBYTES * 1024)]


class Bundle(Struct, frozen=True):
    decor: SharedDecor
    # Each has its folder in a pack, and its name there.
    files: Annotated[list[tuple[Name, Name, File]], Meta(max_length=MOST_FILES)]
    gun_looks: Annotated[list[GunLook], Meta(max_length=MOST_TABLES)]


def _in_play(setup: Any) -> tuple[list[Appearance], list[str]]:
    """Return the appearance of every model that can take part, and the styles of their weapons."""
    if setup.layout.mode is Mode.RAID:
        cast = {entrant.profile for entrant in setup.entrants}
        models = [each for key, each in setup.profiles.items() if each.nurgle or key in cast]
        styles = [weapon.style for each in models for weapon in each.weapons]
        return [Appearance.of(each.figure) for each in models], styles
    squads = [
        setup.profiles[it.profile] for force in setup.forces for it in force.recruits + force.latecomers
    ]
    models = [*squads, setup.rules.stealer, setup.rules.blip, *setup.kinds.values()]
    styles = [setup.weapons[key].style for each in models for key in (*each.weapons, each.bomb) if key]
    return [Appearance.of(each.look) for each in models], styles


def _files(appearances: list[Appearance], looks: list[GunLook]) -> Iterator[tuple[str, str, bytes]]:
    held = content().media
    figures = dict.fromkeys([DEFAULT_FIGURE, *(each.figure for each in appearances)])
    for picture in dict.fromkeys(each.picture for each in appearances if each.picture):
        if found := find_picture(picture):
            yield PICTURES, picture, found
    # Any game may play a sound that is not a gun's, so a pack's own version of one is in play.
    common = [name for name in shipped_content().media["sounds"] if not name.startswith("shot_")]
    sounds = dict.fromkeys([*map(shot_sound, looks), *common])
    for folder, names in ("figures", figures), ("portraits", figures), ("sounds", sounds):
        # A shipped file is held as a path, and every guest has it.
        yield from (
            (folder, name, data) for name in names if isinstance(data := held[folder].get(name), bytes)
        )


def pack_bundle(setup: Any, decor: Decor) -> bytes:
    """Return what the game needs beyond the shipped art. Whatever is past the limits is left out."""
    appearances, styles = _in_play(setup)
    known, shipped = content().mission.gun_looks, shipped_content().mission.gun_looks
    looks = [known[style] for style in dict.fromkeys(styles) if style in known]
    files: list[tuple[str, str, bytes]] = []
    for file in _files(appearances, looks):
        if len(files) < MOST_FILES and sum(len(data) for *_, data in (*files, file)) <= _ROOM:
            files.append(file)
    own_looks = [look for look in looks if look != shipped.get(look.id)]
    data = msgspec.msgpack.encode(Bundle(pack_decor(decor, _ROOM), files, own_looks))
    return data if len(data) <= MOST_BUNDLE_BYTES else pack_bundle(setup, Decor(look=decor.look))


def _checked_file(folder: str, name: str, data: bytes) -> bytes:
    if folder != PICTURES and (folder not in media.SUFFIXES or not re.fullmatch(r"\w{1,40}", name)):
        raise InputError("It holds a file that no pack can have.")
    (media.check_sound if folder == "sounds" else media.check_picture)(data)
    return small_picture(BytesIO(data), "A picture") if folder == PICTURES else data


def open_bundle(data: bytes) -> tuple[Decor, SharedArt]:
    """Check all of it by the limits of a map and a pack, and raise an `InputError` at the first fault."""
    if len(data) > MOST_BUNDLE_BYTES:
        raise InputError(f"It is past the limit of {MOST_BUNDLE_BYTES // MEGABYTE} MB.")
    try:
        bundle = msgspec.msgpack.decode(data, type=Bundle)
    except (ValueError, RecursionError):
        raise InputError("It is damaged.") from None
    art = SharedArt({}, {})
    for folder, name, file in bundle.files:
        art.media.setdefault(folder, {})[name] = _checked_file(folder, name, file)
    for look in bundle.gun_looks:
        record, _ = read_record(GunLook, look.id, msgspec.to_builtins(look), {})
        assert isinstance(record, GunLook)
        art.gun_looks[look.id] = record
    return open_decor(bundle.decor), art


def use_bundle(data: bytes | None) -> Decor:
    """Put a bundle's art in force and return its decor. With none, or a faulty one, the art is plain."""
    forget_bundle()
    with suppress(InputError):
        decor, art = open_bundle(data or b"")
        use_shared(art)
        return decor
    return Decor()


def forget_bundle() -> None:
    use_shared(None)
