"""A Tiled map as plain values, the same however it was saved."""

from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct

from ...board.geometry import Square
from ..problems import Findings, UnreadableError, plain, quote
from .cells import join, reserve_room, unpack
from .decoding import Cell
from .files import Files
from .images import ImageCheck, Images
from .layers import OBJECTS, TILES, Layer, flatten
from .limits import Budget, check_size
from .objects import ObjectResolver, ResolvedObject
from .shapes import Point, Shape, ShapeKind
from .tilesets import Library, TileIndex
from .values import Properties, damaged, properties, whole


class MapObject(Struct, frozen=True):
    source: ResolvedObject
    shape: Shape

    @property
    def id(self) -> int:
        return whole(self.source.node, "id")

    @property
    def name(self) -> str:
        return self.source.node.get("name", "")

    @property
    def kind(self) -> str:
        """A text is a note, whatever its name."""
        return plain(self.source.kind or ("" if self.source.figure is ShapeKind.TEXT else self.name))


class LoadedLayer(Struct, frozen=True):
    """A layer with its contents. `shift` is its offset in squares."""

    layer: Layer
    shift: Point
    cells: dict[Square, Cell]
    objects: list[MapObject]

    def square(self, cell: Square) -> Square:
        return cell[0] + round(self.shift[0]), cell[1] + round(self.shift[1])


class Document(Struct, frozen=True):
    path: Path
    properties: Properties
    tile_size: tuple[int, int]
    render_order: str
    loaded_layers: list[LoadedLayer]
    floor: frozenset[Square]
    tiles: TileIndex
    images: Images
    groups: list[Element]

    @property
    def objects(self) -> list[MapObject]:
        return [each for loaded in self.loaded_layers for each in loaded.objects]


def _tile_size(root: Element) -> tuple[int, int]:
    orientation = root.get("orientation", "orthogonal")
    if orientation != "orthogonal":
        raise UnreadableError(
            f"The map's orientation is {quote(orientation)}, and only orthogonal maps can be played.",
            "In Map > Map Properties, set Orientation to Orthogonal.",
        )
    width, height = whole(root, "tilewidth"), whole(root, "tileheight")
    if min(width, height) < 1:
        raise damaged("the map has no tile size")
    return width, height


def _checked_layers(root: Element, infinite: bool, budget: Budget) -> list[Layer]:
    """Return the layers, once every limit that needs no unpacking has been checked."""
    if not infinite:
        check_size("The map", whole(root, "width"), whole(root, "height"))
    layers = list(flatten(Layer(root), budget))
    for layer in layers:
        budget.objects.spend(len(layer.node.findall("object")))
        if layer.node.tag == TILES:
            reserve_room(layer.node, infinite, budget)
    return layers


def _shifts(layers: list[Layer], tile_size: tuple[int, int]) -> list[Point]:
    """Return each layer's offset in squares. A floor off the grid is moved onto it, and all else with it."""
    offsets = [(layer.x / tile_size[0], layer.y / tile_size[1]) for layer in layers]
    x, y = next((offset for offset, layer in zip(offsets, layers, strict=True) if layer.is_floor), (0, 0))
    return [(across - x + round(x), down - y + round(y)) for across, down in offsets]


def _floor(loaded_layers: list[LoadedLayer]) -> frozenset[Square]:
    floor = frozenset(
        loaded.square(cell) for loaded in loaded_layers if loaded.layer.is_floor for cell in loaded.cells
    )
    if floor:
        xs, ys = {x for x, _ in floor}, {y for _, y in floor}
        check_size("The floor", max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    return floor


def read_document(path: Path, files: Files, findings: Findings, decodes: ImageCheck | None) -> Document:
    """Faults that leave the rest readable go to `findings`; others raise UnreadableError."""
    path = files.locate_map(path)
    root, budget = files.read(path, "map"), files.budget
    width, height = tile_size = _tile_size(root)
    infinite = root.get("infinite") == "1"
    layers = _checked_layers(root, infinite, budget)
    chunks = [unpack(layer.node, infinite, budget) if layer.node.tag == TILES else [] for layer in layers]
    cells = {place: join(parts, layers[place].name) for place, parts in enumerate(chunks) if parts}
    library = Library(files, findings, Images(files, findings, decodes))
    tiles = TileIndex(root, path, library)
    resolver = ObjectResolver(path, tiles, library, budget, findings)
    objects = [
        (place, resolver.resolve(node))
        for place, layer in enumerate(layers)
        if layer.node.tag == OBJECTS
        for node in layer.node.findall("object")
    ]
    shifts = _shifts(layers, tile_size)
    loaded_layers = [
        LoadedLayer(layer, shifts[place], cells.get(place, {}), []) for place, layer in enumerate(layers)
    ]
    for place, source in objects:
        across, down = shifts[place]
        # Rounding takes out the error of a turn, which could tip an edge over a square's centre.
        corners = tuple(
            (round(x / width + across, 6), round(y / height + down, 6)) for x, y in source.placed_corners()
        )
        loaded_layers[place].objects.append(MapObject(source, Shape(source.figure, corners)))
    order = root.get("renderorder", "right-down")
    return Document(
        path,
        properties(root),
        tile_size,
        order,
        loaded_layers,
        _floor(loaded_layers),
        tiles,
        library.images,
        [*root.iter("group")],
    )
