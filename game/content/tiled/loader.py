"""Loading with pytmx, which is handed the one plain form of map that it reads faithfully.

That form is finite, with no groups, templates or properties; its layers are Base64 and its objects polygons.
"""

import base64
import struct
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct

from ...board.geometry import Square
from .cells import Grid
from .objects import Resolved
from .shapes import Point
from .values import real
from .writer import child


class Cell(Struct, frozen=True, cache_hash=True):
    """A tile's number in the map, and how it is flipped."""

    gid: int
    flip_x: bool
    flip_y: bool
    flip_diagonal: bool


def _plain_map(grids: Sequence[Grid], objects: Sequence[Resolved]) -> Element:
    root = Element("map")
    for grid in grids:
        layer = child(root, "layer", width=grid.width, height=grid.height)
        packed = struct.pack(f"<{len(grid.gids)}L", *grid.gids)
        child(layer, "data", encoding="base64").text = base64.b64encode(packed).decode()
    group = child(root, "objectgroup")
    for each in objects:
        node = child(group, "object", **{name: real(each.node, name) for name in ("x", "y", "rotation")})
        child(node, "polygon", points=" ".join(f"{x},{y}" for x, y in each.corners))
    return root


def load(
    path: Path, grids: Sequence[Grid], objects: Sequence[Resolved]
) -> tuple[list[dict[Square, Cell]], list[list[Point]]]:
    """The tiles of each grid by square, in reading order, and each object's corners in its layer's pixels."""
    # It imports pygame, which is slow to load and not needed to list maps or to refuse one.
    from pytmx import TiledMap

    tiled = TiledMap(invert_y=False)
    tiled.filename = str(path)
    tiled.parse_xml(_plain_map(grids, objects))
    # pytmx numbers each pair of tile and flips afresh.
    cells = {
        own: Cell(gid, *map(bool, flips)) for gid, variants in tiled.gidmap.items() for own, flips in variants
    }
    painted = [
        {(grid.left + x, grid.top + y): cells[own] for x, y, own in layer.iter_data() if own}
        for grid, layer in zip(grids, tiled.layers, strict=False)
    ]
    return painted, [each.apply_transformations() for each in tiled.objects]
