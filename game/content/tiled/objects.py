"""An object together with what it inherits from its template and its tile."""

from collections import ChainMap
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct

from ..problems import Findings, quote
from .decoding import Cell, decode_cell, rotated
from .limits import Budget
from .shapes import Point, ShapeKind
from .tilesets import Library, Tile, TileIndex
from .values import Properties, class_of, damaged, number, properties, real, whole

_INHERITED = ("name", "gid", "width", "height", "rotation", "visible", "opacity")


class Template(Struct, frozen=True):
    node: Element
    outline: Element | None
    properties: Properties
    tiles: TileIndex


class ResolvedObject(Struct, frozen=True):
    """`corners` are in pixels from the object's position, before it is turned."""

    node: Element
    kind: str
    properties: Properties
    own_properties: Properties
    figure: ShapeKind
    corners: list[Point]
    tile: Tile | None
    cell: Cell
    # Its template or tileset could not be read, so what it is may be unknown.
    orphan: bool
    # The words and style of a text object.
    text: Element | None

    def as_drawn(self, direction: Point) -> Point:
        """Return where a direction in its tile's picture points on the map. Tiled flips first, then turns."""
        x, y = direction[::-1] if self.cell.flip_diagonal else direction
        flipped = -x if self.cell.flip_x else x, -y if self.cell.flip_y else y
        [(x, y)] = rotated([flipped], real(self.node, "rotation"))
        return round(x, 6), round(y, 6)

    def placed_corners(self) -> list[Point]:
        """Return the turned corners, in the pixels of the object's layer."""
        left, top = real(self.node, "x"), real(self.node, "y")
        return [(left + x, top + y) for x, y in rotated(self.corners, real(self.node, "rotation"))]


def _outline(node: Element) -> Element | None:
    return next((part for part in node if part.tag in ShapeKind.__members__.values()), None)


def _box(node: Element, tile: Tile | None, is_tile: bool) -> list[Point]:
    width, height = real(node, "width"), real(node, "height")
    left, top = 0.0, -height if is_tile else 0.0
    if tile:
        tileset = tile.tileset
        natural = tileset.size(tile.number)
        width, height = width or natural[0], height or natural[1]
        left = (tileset.offset[0] / natural[0] - tileset.anchor[0]) * width
        top = (tileset.offset[1] / natural[1] - tileset.anchor[1]) * height
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


class ObjectResolver:
    def __init__(
        self, path: Path, tiles: TileIndex, library: Library, budget: Budget, findings: Findings
    ) -> None:
        self._path, self._tiles, self._library = path, tiles, library
        self._budget, self._findings = budget, findings
        self._templates: dict[str, Template | None] = {}
        self._no_template = Template(Element("object"), None, {}, tiles)

    def resolve(self, own: Element) -> ResolvedObject:
        reference = own.get("template")
        if reference and reference not in self._templates:
            self._templates[reference] = self._read_template(reference)
        found = self._templates[reference] if reference else self._no_template
        template = found or self._no_template
        inherited = {name: value for name in _INHERITED if (value := template.node.get(name)) is not None}
        node = Element("object", inherited | own.attrib)
        gid = whole(node, "gid")
        cell, tiles = decode_cell(gid), self._tiles if "gid" in own.attrib else template.tiles
        tile = tiles.find(cell.gid) if gid else None
        outline = _outline(own)
        outline = template.outline if outline is None else outline
        figure, corners = self._shape(outline)
        layers = [properties(own), template.properties, tile.properties if tile else {}]
        return ResolvedObject(
            node,
            class_of(own) or class_of(template.node) or (tile.kind if tile else ""),
            ChainMap(*layers),  # type: ignore[arg-type]
            layers[0],
            figure,
            corners or _box(node, tile, bool(gid)),
            tile,
            cell,
            orphan=found is None or bool(gid and not tile),
            text=outline if figure is ShapeKind.TEXT else None,
        )

    def _shape(self, outline: Element | None) -> tuple[ShapeKind, list[Point]]:
        """Return no corners for a figure that fills the object's box."""
        if outline is None:
            return ShapeKind.RECTANGLE, []
        figure = ShapeKind(outline.tag)
        if figure not in (ShapeKind.POLYGON, ShapeKind.POLYLINE):
            return figure, [(0.0, 0.0)] if figure is ShapeKind.POINT else []
        text = outline.get("points", "")
        self._budget.corners.spend(text.count(","))
        pairs = [pair.partition(",") for pair in text.split(maxsplit=text.count(","))]
        if not pairs:
            raise damaged("a polygon has no corners")
        return figure, [
            (number(x, "a polygon's corner"), number(y, "a polygon's corner")) for x, _, y in pairs
        ]

    def _read_template(self, reference: str) -> Template | None:
        root = self._library.read(self._path, reference, "template")
        if root is None:
            return None
        node = root.find("object")
        if node is None or "template" in node.attrib:
            self._findings.refuse(
                f"The template {quote(reference)} holds no object of its own.",
                "Right-click an object in Tiled and choose Save As Template to write it again.",
            )
            return None
        tiles = TileIndex(root, self._library.files.beside(self._path, reference), self._library)
        return Template(node, _outline(node), properties(node), tiles)
