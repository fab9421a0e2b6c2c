"""Tilesets of every kind: embedded or external, one image or a collection."""

from bisect import bisect_right
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct

from ..decor import Sprite
from ..problems import Findings, UnreadableError, quote
from .files import Files
from .images import Images, Picture
from .values import Properties, class_of, properties, real, whole

Size = tuple[float, float]
_ALIGNMENTS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


class Tileset:
    def __init__(self, node: Element, path: Path, images: Images) -> None:
        self._node, self._path, self._images = node, path, images
        self._described = {whole(tile, "id"): tile for tile in node.findall("tile")}
        self._sheet = node.find("image")
        self._has_pictures = node.find("tile/image") is not None
        self._tiles: dict[int, Tile] = {}
        offset = node.find("tileoffset")
        self.offset = (0.0, 0.0) if offset is None else (real(offset, "x"), real(offset, "y"))
        self.tile_size = max(whole(node, "tilewidth"), 1), max(whole(node, "tileheight"), 1)
        # Where in a tile object its position lies, as fractions of its size.
        self.anchor = _ALIGNMENTS.get(node.get("objectalignment", ""), _ALIGNMENTS["bottomleft"])
        self.fits_grid = node.get("tilerendersize") == "grid"
        self.keeps_aspect = node.get("fillmode") == "preserve-aspect-fit"

    def tile(self, number: int) -> "Tile":
        if number not in self._tiles:
            node = self._described.get(number, Element("tile"))
            self._tiles[number] = Tile(self, number, class_of(node), properties(node))
        return self._tiles[number]

    def size(self, number: int) -> Size:
        picture = self.picture(number) if self._sheet is None else None
        return (picture.width, picture.height) if picture else self.tile_size

    def picture(self, number: int) -> Picture | None:
        number = self._first_frame(number)
        return self._from_collection(number) if self._sheet is None else self._from_sheet(number)

    def lacks(self, number: int) -> bool:
        """Return whether there is no such picture. An image that cannot be shown has a warning of its own."""
        node = self._described.get(self._first_frame(number), Element("tile"))
        image = node.find("image") if self._sheet is None else self._sheet
        if image is None:
            return self._has_pictures
        return self._images.open(image, self._path) is not None and self.picture(number) is None

    def _first_frame(self, number: int) -> int:
        """An animated tile stands still."""
        frame = self._described.get(number, Element("tile")).find("animation/frame")
        return number if frame is None else whole(frame, "tileid")

    def _from_sheet(self, number: int) -> Picture | None:
        sheet, (width, height) = self._images.open(self._sheet, self._path), self.tile_size
        if sheet is None:
            return None
        margin, spacing = (max(whole(self._node, name), 0) for name in ("margin", "spacing"))
        row, column = divmod(number, max((sheet.width - margin + spacing) // (width + spacing), 1))
        return _cut(
            sheet, margin + column * (width + spacing), margin + row * (height + spacing), width, height
        )

    def _from_collection(self, number: int) -> Picture | None:
        node = self._described.get(number, Element("tile"))
        image = self._images.open(node.find("image"), self._path)
        if image is None:
            return None
        width, height = whole(node, "width", image.width), whole(node, "height", image.height)
        return _cut(image, whole(node, "x"), whole(node, "y"), width, height)


def _cut(image: Picture, x: int, y: int, width: int, height: int) -> Picture | None:
    if not (0 <= x < x + width <= image.width and 0 <= y < y + height <= image.height):
        return None
    sprite = Sprite(image.sprite.image, (x, y, width, height), colour_key=image.sprite.colour_key)
    return Picture(sprite, width, height)


class Tile(Struct, frozen=True):
    tileset: Tileset
    number: int
    kind: str
    properties: Properties


class Library:
    """The tilesets and templates that one map refers to, each read once."""

    def __init__(self, files: Files, findings: Findings, images: Images) -> None:
        self.files, self._findings, self.images = files, findings, images
        self._tilesets: dict[Path, Tileset | None] = {}

    def read(self, owner: Path, reference: str, tag: str) -> Element | None:
        """Return the root of a tileset or template file, or None with a problem noted."""
        path = self.files.beside(owner, reference)
        name = quote(reference if len(reference) < 60 else path.name)
        if not self.files.exists(path):
            self._findings.refuse(
                f"The {tag} {name} {self.files.absence(path)}.",
                "Put it back, or open the map in Tiled, click Locate File, and save.",
            )
            return None
        try:
            return self.files.read(path, tag)
        except UnreadableError as error:
            if min(self.files.budget.bytes.left, self.files.budget.elements.left) < 0:
                raise
            self._findings.refuse(
                f"The {tag} {name} cannot be used. {error.problem.message}",
                f"Save that {tag} again from Tiled, or go back to an earlier copy.",
            )
            return None

    def tileset(self, node: Element, owner: Path) -> Tileset | None:
        source = node.get("source")
        if source is None:
            return Tileset(node, owner, self.images)
        path = self.files.beside(owner, source)
        if path not in self._tilesets:
            root = self.read(owner, source, "tileset")
            self._tilesets[path] = None if root is None else Tileset(root, path, self.images)
        return self._tilesets[path]


class TileIndex:
    """Finds tiles by the numbers that one map or template gives them.

    A tileset is read on first use, so one that nothing uses may be missing.
    """

    def __init__(self, root: Element, path: Path, library: Library) -> None:
        nodes = {whole(node, "firstgid", 1): node for node in root.findall("tileset")}
        self._firsts = sorted(nodes)
        self._tileset = cache(lambda first: library.tileset(nodes[first], path))

    def find(self, gid: int) -> Tile | None:
        """`gid` has no flip flags."""
        place = bisect_right(self._firsts, gid) - 1
        tileset = self._tileset(self._firsts[place]) if place >= 0 else None
        return tileset.tile(gid - self._firsts[place]) if tileset else None
