"""A tile layer's data, in any encoding, whole or in chunks, as one small grid."""

import base64
import gzip
import io
import struct
import zlib
from collections.abc import Sequence
from xml.etree.ElementTree import Element

import zstandard
from msgspec import Struct

from ..problems import quote
from .limits import Budget, check_size
from .values import damaged, whole

_CELL_BYTES = 4
# Tiled may leave its hexagonal turn flag on a tile, which means nothing on a square grid.
_WITHOUT_HEX_TURN = 0xEFFF_FFFF


class Grid(Struct, frozen=True):
    """A rectangle of a layer. `gids` go in reading order, with their flip flags."""

    left: int
    top: int
    width: int
    height: int
    gids: Sequence[int]


def _inflate(packed: bytes, compression: str, most: int) -> bytes:
    """Never more than `most` bytes, however far the data would expand."""
    match compression:
        case "":
            return packed[:most]
        case "zlib":
            return zlib.decompressobj().decompress(packed, most)
        case "gzip":
            return gzip.GzipFile(fileobj=io.BytesIO(packed)).read(most)
        case "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    raise ValueError(f"unknown compression {quote(compression)}")


def _decode(block: Element, data: Element, count: int) -> Sequence[int]:
    encoding, text = data.get("encoding"), (block.text or "").strip()
    if encoding == "base64":
        raw = _inflate(base64.b64decode(text), data.get("compression", ""), count * _CELL_BYTES + 1)
        found = len(raw) / _CELL_BYTES
    elif encoding == "csv":
        found = text.count(",") + 1
    elif not encoding:
        found = len(block.findall("tile"))
    else:
        raise ValueError(f"unknown encoding {quote(encoding)}")
    if found != count:
        raise ValueError(
            f"it unpacks to {'more' if found > count else 'fewer'} tiles than its size of {count}"
        )
    if encoding == "base64":
        return struct.unpack(f"<{count}L", raw)
    gids = (
        [*map(int, text.split(","))] if encoding else [whole(tile, "gid") for tile in block.findall("tile")]
    )
    if not 0 <= min(gids) <= max(gids) < 2**32:
        raise ValueError("a tile number is out of range")
    return gids


def _size(block: Element) -> tuple[int, int]:
    return max(whole(block, "width"), 0), max(whole(block, "height"), 0)


def _blocks(layer: Element, infinite: bool) -> list[tuple[Element, Element]]:
    """Each run of data, after the element that gives its place and size."""
    data = layer.find("data")
    if data is None:
        return []
    chunks = data.findall("chunk")
    return [(chunk, chunk) for chunk in chunks] if chunks or infinite else [(layer, data)]


def reserve_room(layer: Element, infinite: bool, budget: Budget) -> None:
    """Refuse a layer by its stated size, before anything is unpacked."""
    for frame, _ in _blocks(layer, infinite):
        width, height = _size(frame)
        check_size(f"The layer {quote(layer.get('name', ''))}", width, height)
        budget.unpacked.spend(width * height * _CELL_BYTES)


def unpack(layer: Element, infinite: bool, budget: Budget) -> list[Grid]:
    """Each chunk that has a tile in it. A finite layer is one chunk."""
    name, data, chunks = quote(layer.get("name", "")), layer.find("data"), []
    for frame, block in _blocks(layer, infinite):
        assert data is not None
        width, height = _size(frame)
        try:
            gids = _decode(block, data, width * height) if width * height else ()
        except (ValueError, OSError, EOFError, zlib.error, zstandard.ZstdError) as error:
            raise damaged(f"the layer {name} cannot be unpacked ({str(error)[:80]})") from None
        if count := len(gids) - gids.count(0):
            budget.tiles.spend(count)
            chunks.append(Grid(whole(frame, "x"), whole(frame, "y"), width, height, gids))
    return chunks


def join(chunks: list[Grid], name: str) -> Grid:
    """The smallest grid that holds all their tiles."""
    painted = {
        (chunk.left + i % chunk.width, chunk.top + i // chunk.width): gid
        for chunk in chunks
        for i, gid in enumerate(chunk.gids)
        if gid
    }
    xs, ys = {x for x, _ in painted}, {y for _, y in painted}
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    check_size(f"The layer {quote(name)}", width, height)
    cells = [0] * (width * height)
    for (x, y), gid in painted.items():
        cells[(y - top) * width + x - left] = gid & _WITHOUT_HEX_TURN
    return Grid(left, top, width, height, cells)
