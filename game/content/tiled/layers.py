"""The tree of layers and groups as one list, bottom first, each with what its groups do to it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec import Struct

from ..problems import plain
from .limits import Budget
from .values import WHITE, colour, real

FLOOR = "floor"
TILES, OBJECTS, IMAGE, _GROUP = "layer", "objectgroup", "imagelayer", "group"


class Layer(Struct, frozen=True):
    node: Element
    # The offset in pixels.
    x: float = 0
    y: float = 0
    visible: bool = True
    opacity: float = 1
    tint: tuple[int, int, int] = WHITE[:3]

    @property
    def name(self) -> str:
        return self.node.get("name", "")

    @property
    def is_floor(self) -> bool:
        return self.node.tag == TILES and plain(self.name) == FLOOR


def flatten(group: Layer, budget: Budget) -> Iterator[Layer]:
    for node in group.node:
        if node.tag not in (TILES, OBJECTS, IMAGE, _GROUP):
            continue
        budget.layers.spend()
        *tint, alpha = colour(node, "tintcolor") or WHITE
        red, green, blue = (outer * inner // 255 for outer, inner in zip(group.tint, tint, strict=True))
        layer = Layer(
            node,
            group.x + real(node, "offsetx"),
            group.y + real(node, "offsety"),
            group.visible and node.get("visible") != "0",
            group.opacity * min(max(real(node, "opacity", 1), 0), 1) * alpha / 255,
            (red, green, blue),
        )
        yield from flatten(layer, budget) if node.tag == _GROUP else [layer]
