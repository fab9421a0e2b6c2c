"""Writing a plan of squares as an ordinary, tidy Tiled map."""

from collections import Counter
from collections.abc import Collection, Mapping, Set
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from msgspec import Struct
from msgspec.structs import replace

from ...board.geometry import Square
from .palette import GIDS, TILE_SIZE
from .schema import DROP_DOWNS, FORMAT, KINDS, MAP_CLASS, VERSION

Value = str | int | bool
PROPERTY_TYPES: dict[type, str] = {bool: "bool", int: "int"}
# A map may be written beside an older kit, whose tileset is never replaced and ends with this tile.
_OLDEST_TILES = GIDS["crate_vault"]
_REFERENCES = {(kind.name, field.name) for kind in KINDS.values() for field in kind.fields if field.reference}


class ObjectSpec(Struct, frozen=True):
    """One object. Its squares touch edge to edge; with none, as a trigger may have, it goes above the floor.

    A property refers to other objects by their names.
    """

    kind: str
    squares: tuple[Square, ...]
    properties: dict[str, Value] = {}
    name: str = ""


class MapSpec(Struct, frozen=True):
    """A map to write. No coordinate is negative, and each section's squares touch edge to edge."""

    properties: dict[str, Value]
    sections: tuple[tuple[Square, ...], ...]
    objects: tuple[ObjectSpec, ...]
    # These are the properties of the sections that have any, by each one's place in `sections`.
    section_properties: dict[int, dict[str, Value]] = {}


def xml_text(root: Element) -> str:
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def child(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def add_properties(parent: Element, properties: Mapping[str, Value]) -> None:
    if not properties:
        return
    listed = child(parent, "properties")
    for name, value in sorted(properties.items()):
        node = child(listed, "property", name=name)
        if name in DROP_DOWNS and value in DROP_DOWNS[name][1]:
            node.set("propertytype", DROP_DOWNS[name][0])
        if type(value) in PROPERTY_TYPES:
            node.set("type", PROPERTY_TYPES[type(value)])
        node.set("value", str(value).lower() if isinstance(value, bool) else str(value))


def _outline(squares: Collection[Square]) -> list[Square]:
    """Return the corners of a polygon round the squares. A hole is joined to the outside by a slit."""
    inside = set(squares)
    onward: dict[Square, list[Square]] = {}
    for x, y in sorted(inside):
        corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        for side, beyond in enumerate(((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))):
            if beyond not in inside:
                onward.setdefault(corners[side], []).append(corners[(side + 1) % 4])
    path: list[Square] = []
    while starts := [corner for corner, ends in onward.items() if ends]:
        loop = [min(starts)]
        while onward[loop[-1]]:
            loop.append(onward[loop[-1]].pop())
        bends = [
            b for a, b, c in zip(loop, loop[1:], loop[2:], strict=False) if a[0] != c[0] and a[1] != c[1]
        ]
        path += [loop[0], *bends, loop[0], path[0]] if path else [loop[0], *bends, loop[0]]
    return path[:-1]


def _add_shape(layer: Element, number: int, item: ObjectSpec, floor: Set[Square]) -> None:
    """Write a rectangle, which is easier to edit than a polygon, if it covers no other floor."""
    xs, ys = [x for x, _ in item.squares], [y for _, y in item.squares]
    left, top = min(xs), min(ys)
    width, height = max(xs) - left + 1, max(ys) - top + 1
    node = child(layer, "object", id=number, type=item.kind, x=left * TILE_SIZE, y=top * TILE_SIZE)
    add_properties(node, item.properties)
    if sum((left + x, top + y) in floor for x in range(width) for y in range(height)) == len(item.squares):
        node.attrib.update(width=str(width * TILE_SIZE), height=str(height * TILE_SIZE))
    else:
        points = (f"{(x - left) * TILE_SIZE},{(y - top) * TILE_SIZE}" for x, y in _outline(item.squares))
        child(node, "polygon", points=" ".join(points))


def _marker_gid(item: ObjectSpec, floor: Set[Square]) -> int:
    x, y = item.squares[0]
    upright = "upright" if (x, y - 1) not in floor and (x, y + 1) not in floor else ""
    variant = item.properties.get("facing") or item.properties.get("colour") or upright
    gid = GIDS.get(f"{item.kind}_{variant}") or GIDS.get(item.kind, 0)
    return gid if gid <= _OLDEST_TILES else 0


def _add_marker(layer: Element, number: int, item: ObjectSpec, floor: Set[Square]) -> None:
    gid = _marker_gid(item, floor)
    if len(item.squares) > 1 or not gid:
        _add_shape(layer, number, item, floor)
        return
    # A tile object is placed by its bottom left corner.
    x, y = item.squares[0][0] * TILE_SIZE, (item.squares[0][1] + 1) * TILE_SIZE
    node = child(
        layer, "object", id=number, type=item.kind, gid=gid, x=x, y=y, width=TILE_SIZE, height=TILE_SIZE
    )
    add_properties(node, item.properties)


def _link(node: Element, item: ObjectSpec, numbers: Mapping[Value, int]) -> None:
    """Name the object, and turn each name of one other into a reference, which Tiled draws as an arrow."""
    if item.name:
        node.set("name", item.name)
    for entry in node.iterfind("properties/property"):
        name = entry.attrib["name"]
        if (item.kind, name) in _REFERENCES and (number := numbers.get(item.properties[name])):
            entry.attrib.update(type="object", value=str(number))


def _floor_gid(square: Square, floor: Set[Square]) -> int:
    if square not in floor:
        return 0
    x, y = square
    if (x, y - 1) not in floor and (x, y + 1) not in floor:
        return GIDS["grate_across"]
    if (x - 1, y) not in floor and (x + 1, y) not in floor:
        return GIDS["grate_down"]
    return GIDS["tread" if (x + y) % 2 else "plate"]


def tmx(spec: MapSpec, tileset: str) -> str:
    """Return the text of a .tmx file. `tileset` is the path to the kit's tileset from the map's folder."""
    floor = {square for section in spec.sections for square in section}
    # As much room to the right and below as the plan leaves to the left and above.
    width, height = (max(axis) + 1 + max(min(axis), 1) for axis in zip(*floor, strict=True))
    root = Element("map", version="1.8", orientation="orthogonal", renderorder="right-down")
    sizes = {"width": width, "height": height, "tilewidth": TILE_SIZE, "tileheight": TILE_SIZE}
    root.attrib.update({name: str(size) for name, size in sizes.items()})
    object_count = len(spec.sections) + len(spec.objects)
    root.attrib.update(
        infinite="0", backgroundcolor="#0a0e16", nextlayerid="4", nextobjectid=str(object_count + 1)
    )
    root.set("class", MAP_CLASS)
    add_properties(root, {VERSION.name: FORMAT, **spec.properties})
    child(root, "tileset", firstgid=1, source=tileset)
    rows = (",".join(str(_floor_gid((x, y), floor)) for x in range(width)) for y in range(height))
    layer = child(root, "layer", id=1, name="floor", width=width, height=height)
    child(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    sections = child(root, "objectgroup", id=2, name="sections", color="#5fd7ff")
    for number, squares in enumerate(spec.sections, 1):
        stated = spec.section_properties.get(number - 1, {})
        _add_shape(sections, number, ObjectSpec("section", squares, stated), floor)
    markers = child(root, "objectgroup", id=3, name="markers", color="#ffc247")
    numbered = list(enumerate(spec.objects, len(spec.sections) + 1))
    uses = Counter(item.name for item in spec.objects)
    numbers: dict[Value, int] = {it.name: number for number, it in numbered if it.name and uses[it.name] == 1}
    margin = ((place % width, -1 - place // width) for place in range(len(numbered)))
    for number, item in numbered:
        _add_marker(markers, number, item if item.squares else replace(item, squares=(next(margin),)), floor)
        _link(markers[-1], item, numbers)
    return xml_text(root)
