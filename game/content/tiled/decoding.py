"""The parts of Tiled's format that pytmx decodes: layer text, flip flags and rotation.

pytmx imports pygame, which is slow to load and not needed to list maps, so each function imports it late.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from .shapes import Point

# Tiled may leave its hexagonal turn flag on a tile, and pytmx would take it for part of the number.
_HEXAGONAL_FLAG = 1 << 28


class Cell(Struct, frozen=True, cache_hash=True):
    """A tile's number in the map, and how it is flipped."""

    gid: int
    flip_x: bool
    flip_y: bool
    flip_diagonal: bool


def decode_layer(text: str, encoding: str) -> list[int]:
    """Return the numbers in CSV or in uncompressed Base64, with their flip flags."""
    from pytmx.pytmx import unpack_gids

    return list(unpack_gids(text, encoding))


@lru_cache(4096)
def decode_cell(number: int) -> Cell:
    from pytmx.pytmx import decode_gid

    gid, flips = decode_gid(number % 2**32 & ~_HEXAGONAL_FLAG)
    return Cell(gid, *flips)


def rotated(points: Iterable[Point], degrees: float) -> list[Point]:
    """Turn the points clockwise about (0, 0)."""
    from pytmx import pytmx

    return list(pytmx.rotate([pytmx.Point(*point) for point in points], pytmx.Point(0, 0), degrees))
