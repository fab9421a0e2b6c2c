"""What Tiled would draw of a map, less its markers, which the game draws in its own way."""

from collections.abc import Container, Iterator
from math import ceil, dist, floor
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from ..decor import Decor, Label, Sprite, Stamp
from ..folders import ASSETS
from ..problems import Findings, listing, plain, quote
from .decoding import Cell
from .document import Document, LoadedLayer, MapObject
from .images import Picture
from .layers import IMAGE
from .limits import Budget
from .palette import DECK, LANDMARK, LANDMARK_PIXELS, LANDMARKS
from .tilesets import Size
from .values import WHITE, colour, real

LONGEST_LABEL = 4000
_ALIGNMENTS = {"center": 0.5, "right": 1.0, "bottom": 1.0}
_LANDMARKS = [
    Sprite(
        str(ASSETS / "art" / "looks" / look / "large.webp"),
        (frame * LANDMARK_PIXELS, 0, LANDMARK_PIXELS, LANDMARK_PIXELS),
    )
    for look, frame in LANDMARKS.values()
]
_LANDMARK_IMAGES = {sprite.image for sprite in _LANDMARKS}


def _sprite(kind: str, number: int, picture: Picture) -> Sprite:
    return _LANDMARKS[number] if plain(kind) == LANDMARK and number < len(_LANDMARKS) else picture.sprite


def _styled(sprite: Sprite, loaded: LoadedLayer, opacity: float = 1) -> Sprite:
    tint, mode = loaded.layer.tint, loaded.layer.node.get("mode", "normal")
    return replace(
        sprite,
        tint=None if tint == WHITE[:3] else tint,
        opacity=sprite.opacity * loaded.layer.opacity * opacity,
        mode=mode,
    )


def _fitted(picture: Picture, box: Size) -> Size:
    scale = min(box[0] / picture.width, box[1] / picture.height)
    return picture.width * scale, picture.height * scale


def _cell_stamp(document: Document, loaded: LoadedLayer, cell: Cell) -> Stamp | None:
    """Return this tile's stamp at (0, 0). A tile of any size stands on its square's bottom left."""
    tile = document.tiles.find(cell.gid)
    picture = tile.tileset.picture(tile.number) if tile else None
    if not tile or not picture or (loaded.layer.is_floor and plain(tile.kind) == DECK):
        return None
    tileset, (across, down) = tile.tileset, document.tile_size
    box: Size = document.tile_size if tileset.fits_grid else (picture.width, picture.height)
    size = _fitted(picture, box) if tileset.keeps_aspect else box
    left, bottom = (
        tileset.offset[0] * size[0] / picture.width,
        down + tileset.offset[1] * size[1] / picture.height,
    )
    if cell.flip_diagonal:
        box, size = (box[1], box[0]), (size[1], size[0])
    sprite = _sprite(tile.kind, tile.number, picture)
    sprite = replace(sprite, flip_x=cell.flip_x, flip_y=cell.flip_y, flip_diagonal=cell.flip_diagonal)
    x, y = loaded.shift[0] + (left + box[0] / 2) / across, loaded.shift[1] + (bottom - box[1] / 2) / down
    return Stamp(_styled(sprite, loaded), x, y, size[0] / across, size[1] / down)


def _tile_stamps(document: Document, loaded: LoadedLayer) -> Iterator[Stamp]:
    stamps = {cell: _cell_stamp(document, loaded, cell) for cell in dict.fromkeys(loaded.cells.values())}
    across = -1 if document.render_order.startswith("left") else 1
    down = -1 if document.render_order.endswith("up") else 1
    for x, y in sorted(loaded.cells, key=lambda square: (square[1] * down, square[0] * across)):
        if stamp := stamps[loaded.cells[x, y]]:
            yield Stamp(stamp.sprite, stamp.x + x, stamp.y + y, stamp.width, stamp.height)


def _label_sprite(node: Element, height: float) -> Sprite:
    red, green, blue, alpha = colour(node, "color") or (0, 0, 0, 255)
    label = Label(
        (node.text or "")[:LONGEST_LABEL],
        real(node, "pixelsize", 16) / height,
        (red, green, blue),
        bold=node.get("bold") == "1",
        wraps=node.get("wrap") == "1",
        align=(_ALIGNMENTS.get(node.get("halign", ""), 0), _ALIGNMENTS.get(node.get("valign", ""), 0)),
    )
    return Sprite(label, opacity=alpha / 255)


def _object_stamp(document: Document, loaded: LoadedLayer, each: MapObject) -> Stamp | None:
    source, (across, down) = each.source, document.tile_size
    if source.node.get("visible") == "0" or len(source.corners) != 4:
        return None
    width, height = size = dist(*source.corners[:2]), dist(*source.corners[1:3])
    if source.text is not None and height >= 1:
        sprite = _label_sprite(source.text, height)
    elif source.tile and (picture := source.tile.tileset.picture(source.tile.number)):
        width, height = _fitted(picture, size) if source.tile.tileset.keeps_aspect else size
        sprite = _sprite(source.tile.kind, source.tile.number, picture)
        sprite = replace(sprite, flip_x=source.cell.flip_x, flip_y=source.cell.flip_y)
    else:
        return None
    sprite = _styled(sprite, loaded, min(max(real(source.node, "opacity", 1), 0), 1))
    return Stamp(sprite, *each.shape.centre, width / across, height / down, real(source.node, "rotation"))


def _object_stamps(document: Document, loaded: LoadedLayer, markers: Container[str]) -> Iterator[Stamp]:
    objects = [each for each in loaded.objects if each.kind not in markers]
    if loaded.layer.node.get("draworder") != "index":
        objects.sort(key=lambda each: real(each.source.node, "y"))
    return filter(None, (_object_stamp(document, loaded, each) for each in objects))


def _copies(start: float, length: float, floor_places: set[int], repeats: bool) -> range:
    """Which copies of a repeating image reach the floor and the walls round it, along one axis."""
    if not repeats or not floor_places:
        return range(1)
    return range(
        floor((min(floor_places) - 1 - start) / length), ceil((max(floor_places) + 2 - start) / length)
    )


def _image_stamps(document: Document, loaded: LoadedLayer, budget: Budget) -> Iterator[Stamp]:
    node, (left, top) = loaded.layer.node, loaded.shift
    picture = document.images.open(node.find("image"), document.path)
    if picture is None:
        return
    width, height = picture.width / document.tile_size[0], picture.height / document.tile_size[1]
    columns = _copies(left, width, {x for x, _ in document.floor}, node.get("repeatx") == "1")
    rows = _copies(top, height, {y for _, y in document.floor}, node.get("repeaty") == "1")
    budget.tiles.spend(len(columns) * len(rows))
    sprite = _styled(picture.sprite, loaded)
    for row in rows:
        for column in columns:
            yield Stamp(sprite, left + (column + 0.5) * width, top + (row + 0.5) * height, width, height)


def decor_of(document: Document, markers: Container[str], budget: Budget) -> Decor:
    """`markers` are the kinds of object that have a meaning in the game."""
    below: list[Stamp] = []
    own_floor: list[Stamp] = []
    above: list[Stamp] = []
    decoration, floor_shown, floor_drawn = below, 0, 0
    for loaded in document.loaded_layers:
        if loaded.layer.is_floor:
            decoration = above
        if not loaded.layer.visible:
            continue
        if loaded.layer.node.tag == IMAGE:
            decoration += _image_stamps(document, loaded, budget)
        elif loaded.layer.is_floor:
            stamps = list(_tile_stamps(document, loaded))
            floor_shown, floor_drawn = floor_shown + len(loaded.cells), floor_drawn + len(stamps)
            # A second floor layer must stay above any decoration that lies between the two.
            (above or own_floor).extend(stamps)
        else:
            decoration += [*_tile_stamps(document, loaded), *_object_stamps(document, loaded, markers)]
    landmarks = tuple(it for it in (*below, *above) if it.sprite.image in _LANDMARK_IMAGES)
    below, above = (
        [it for it in layer if it.sprite.image not in _LANDMARK_IMAGES] for layer in (below, above)
    )
    # Words alone are no stand-in for a deck or walls.
    decorated = any(not isinstance(stamp.sprite.image, Label) for stamp in (*below, *above))
    deck = floor_drawn < floor_shown or not (decorated or own_floor)
    return Decor(
        tuple(below), tuple(own_floor), tuple(above), deck, deck or not decorated, landmarks=landmarks
    )


def warn_missing_tiles(document: Document, findings: Findings) -> None:
    """Such tiles are left behind when a tileset's image shrinks, or a tile is taken out of a collection."""
    for loaded in document.loaded_layers:
        if not loaded.layer.visible:
            continue
        tiles = {cell: document.tiles.find(cell.gid) for cell in dict.fromkeys(loaded.cells.values())}
        lost = {cell for cell, tile in tiles.items() if tile and tile.tileset.lacks(tile.number)}
        squares = {loaded.square(square) for square, cell in loaded.cells.items() if cell in lost}
        for each in loaded.objects:
            if (tile := each.source.tile) and tile.tileset.lacks(tile.number):
                squares.add(each.shape.centre_square)
        if squares:
            findings.warn(
                f"The layer {quote(loaded.layer.name)} has a tile at {listing(squares)} that its tileset has "
                "no picture for, so it is not drawn.",
                "Paint another tile there, or give the tileset its whole image back.",
                squares,
            )
