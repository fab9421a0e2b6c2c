"""A map's art travels in this form, which has no path and no metadata in it."""

import math
import zlib
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import astuple
from PIL import Image

from ..board.geometry import Square
from ..content.decor import Deck, Decor, ImageData, Label, Sprite, Stamp
from ..content.folders import ASSETS
from ..content.tiled.limits import IMAGE_PIXELS, IMAGE_SIDE, MEGABYTE, OBJECTS, SIDE, TILES
from ..content.tiled.scenery import LONGEST_LABEL
from ..core.errors import InputError

MOST_STAMPS = TILES + OBJECTS
MOST_UNPACKED = 24 * MEGABYTE
_FARTHEST = 1e9
_UNREADABLE = OSError, ValueError, SyntaxError, Image.DecompressionBombError

Byte = Annotated[int, Meta(ge=0, le=255)]
Colour = tuple[Byte, Byte, Byte]
Share = Annotated[float, Meta(ge=0, le=1)]
Pixels = Annotated[int, Meta(ge=-(2**24), le=2**24)]
Index = Annotated[int, Meta(ge=0)]
Stamps = Annotated[list[tuple[Index, float, float, float, float, float]], Meta(max_length=MOST_STAMPS)]


class _Label(Struct, array_like=True):
    text: Annotated[str, Meta(max_length=LONGEST_LABEL)]
    size: Share
    colour: Colour
    bold: bool
    wraps: bool
    align: tuple[Share, Share]


class _Sprite(Struct, array_like=True):
    # A number is a place in the list of images, and a text names one that ships with the game.
    image: Index | str | _Label
    source: tuple[Pixels, Pixels, Pixels, Pixels] | None
    flip_x: bool
    flip_y: bool
    flip_diagonal: bool
    colour_key: Colour | None
    tint: Colour | None
    opacity: Share
    mode: Annotated[str, Meta(max_length=40)]


class _Placing(Struct, array_like=True):
    sprites: Annotated[list[_Sprite], Meta(max_length=MOST_STAMPS)]
    layers: tuple[Stamps, Stamps, Stamps, Stamps]
    deck: bool
    walls: bool
    look: Deck
    section_looks: Annotated[
        tuple[tuple[Deck, Annotated[tuple[Square, ...], Meta(max_length=SIDE * SIDE)]], ...],
        Meta(max_length=SIDE * SIDE),
    ]


class SharedDecor(Struct, frozen=True):
    images: Annotated[list[bytes], Meta(max_length=OBJECTS)]
    # This is a `_Placing`, compressed.
    placing: bytes


@cache
def _shipped_images() -> dict[str, str]:
    paths = (path for path in ASSETS.rglob("*") if path.suffix in (".png", ".jpg", ".webp"))
    return {path.relative_to(ASSETS).as_posix(): str(path) for path in paths}


def _shipped_name(image: str | ImageData) -> str | None:
    if isinstance(image, str) and (path := Path(image).resolve()).is_relative_to(ASSETS.resolve()):
        name = path.relative_to(ASSETS.resolve()).as_posix()
        return name if name in _shipped_images() else None
    return None


def _bare_image(image: str | ImageData) -> bytes | None:
    """Return the pixels alone, since a photograph's file can say where it was taken."""
    data = BytesIO()
    try:
        with Image.open(image if isinstance(image, str) else BytesIO(image.data)) as opened:
            photograph = opened.format in ("JPEG", "MPO")
            bare = opened.convert("RGB" if photograph else "RGBA")
        bare.info.clear()
        bare.save(data, "JPEG" if photograph else "PNG", quality=90, compress_level=3)
    except _UNREADABLE:
        return None
    return data.getvalue()


def _share(value: float) -> float:
    return min(max(value, 0.0), 1.0)


def _is_sound(numbers: tuple[float, ...]) -> bool:
    return all(math.isfinite(number) and abs(number) < _FARTHEST for number in numbers)


def pack_decor(decor: Decor, room: int) -> SharedDecor:
    """An image that cannot be read, or is past the `room` in bytes, is left out for the game's own deck."""
    layers = decor.below, decor.floor, decor.above, decor.landmarks
    images: list[bytes] = []

    @cache
    def reference(image: str | ImageData | Label) -> int | str | _Label | None:
        if isinstance(image, Label):
            return _Label(image.text, _share(image.size), *astuple(image)[2:])
        if name := _shipped_name(image):
            return name
        if (data := _bare_image(image)) is None or len(data) + sum(map(len, images)) > room:
            return None
        images.append(data)
        return len(images) - 1

    shown = dict.fromkeys(stamp.sprite for layer in layers for stamp in layer if stamp.sprite.opacity > 0)
    sprites = {
        sprite: _Sprite(found, *astuple(sprite)[1:-2], _share(sprite.opacity), sprite.mode[:40])  # type: ignore[call-arg]
        for sprite in shown
        if (found := reference(sprite.image)) is not None
    }
    places, lost = {sprite: place for place, sprite in enumerate(sprites)}, len(sprites) < len(shown)
    stamps: Any = [
        [
            (places[stamp.sprite], *numbers)
            for stamp in layer
            if stamp.sprite in places and _is_sound(numbers := astuple(stamp)[1:])
        ]
        for layer in layers
    ]
    placing = _Placing(
        [*sprites.values()], stamps, decor.deck or lost, decor.walls or lost, decor.look, decor.section_looks
    )
    return SharedDecor(images, zlib.compress(msgspec.msgpack.encode(placing)))


def _checked_images(images: list[bytes]) -> list[ImageData]:
    pixels = 0
    for data in images:
        try:
            with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image:
                pixels += image.width * image.height
                if max(image.size) > IMAGE_SIDE or pixels > IMAGE_PIXELS:
                    raise InputError("The map's images are past their limits.")
                image.load()
        except _UNREADABLE:
            raise InputError("One of the map's images is damaged.") from None
    return [*map(ImageData, images)]


def open_decor(shared: SharedDecor) -> Decor:
    images = _checked_images(shared.images)

    def source(image: int | str | _Label) -> str | ImageData | Label:
        if isinstance(image, _Label):
            return Label(*astuple(image))
        return images[image] if isinstance(image, int) else _shipped_images()[image]

    try:
        unpacked = zlib.decompressobj().decompress(shared.placing, MOST_UNPACKED)
        placing = msgspec.msgpack.decode(unpacked, type=_Placing)
        if sum(map(len, placing.layers)) > MOST_STAMPS:
            raise InputError("The map has too many decorations.")
        sprites = [Sprite(source(sprite.image), *astuple(sprite)[1:]) for sprite in placing.sprites]
        below, floor, above, landmarks = (
            tuple(Stamp(sprites[stamp[0]], *stamp[1:]) for stamp in layer if _is_sound(stamp))
            for layer in placing.layers
        )
    except (zlib.error, ValueError, LookupError, RecursionError):
        raise InputError("The map's art is damaged.") from None
    return Decor(
        below, floor, above, placing.deck, placing.walls, placing.look, placing.section_looks, landmarks
    )
