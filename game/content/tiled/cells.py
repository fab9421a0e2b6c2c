"""A tile layer's data, in any encoding, whole or in chunks, as the tile on each square."""

import base64
import gzip
import io
import struct
import zlib
from collections.abc import Sequence
from xml.etree.ElementTree import Element

import zstandard
from msgspec import Struct

from ...board.geometry import Square, reading_order
from ..problems import quote
from .decoding import Cell, decode_cell, decode_layer
from .limits import Budget, check_size
from .values import damaged, whole

_CELL_BYTES = 4


class Chunk(Struct, frozen=True):
    """A rectangle of a layer. `gids` go in reading order, with their flip flags."""

    left: int
    top: int
    width: int
    height: int
    gids: Sequence[int]


def _inflate(packed: bytes, compression: str, most: int) -> bytes:
    """Return at most `most` bytes. pytmx would expand the data without limit, and lacks Zstandard."""
    match compression:
        case "zlib":
            return zlib.decompressobj().decompress(packed, most)
        case "gzip":
            return gzip.GzipFile(fileobj=io.BytesIO(packed)).read(most)
        case "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    raise ValueError(f"unknown compression {quote(compression)}")


def _check_count(found: float, count: int) -> None:
    if found != count:
        raise ValueError(
            f"it unpacks to {'more' if found > count else 'fewer'} tiles than its size of {count}"
        )


def _decode(block: Element, data: Element, count: int) -> Sequence[int]:
    encoding, text = data.get("encoding"), (block.text or "").strip()
    if encoding == "base64":
        raw, compression = base64.b64decode(text), data.get("compression")
        if compression:
            raw = _inflate(raw, compression, count * _CELL_BYTES + 1)
        _check_count(len(raw) / _CELL_BYTES, count)
        return struct.unpack(f"<{count}L", raw) if compression else decode_layer(text, encoding)
    if encoding == "csv":
        _check_count(text.count(",") + 1, count)
        gids = decode_layer(text, encoding)
    elif not encoding:
        _check_count(len(block.findall("tile")), count)
        gids = [whole(tile, "gid") for tile in block.findall("tile")]
    else:
        raise ValueError(f"unknown encoding {quote(encoding)}")
    if not 0 <= min(gids) <= max(gids) < 2**32:
        raise ValueError("a tile number is out of range")
    return gids


def _size(block: Element) -> tuple[int, int]:
    return max(whole(block, "width"), 0), max(whole(block, "height"), 0)


def _blocks(layer: Element, infinite: bool) -> list[tuple[Element, Element]]:
    """Return each run of data, after the element that gives its place and size."""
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


def unpack(layer: Element, infinite: bool, budget: Budget) -> list[Chunk]:
    """Return each chunk that has a tile in it. A finite layer is one chunk."""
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
            chunks.append(Chunk(whole(frame, "x"), whole(frame, "y"), width, height, gids))
    return chunks


def join(chunks: list[Chunk], name: str) -> dict[Square, Cell]:
    """Return the painted squares in reading order."""
    painted = {
        (chunk.left + i % chunk.width, chunk.top + i // chunk.width): gid
        for chunk in chunks
        for i, gid in enumerate(chunk.gids)
        if gid
    }
    xs, ys = {x for x, _ in painted}, {y for _, y in painted}
    check_size(f"The layer {quote(name)}", max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    squares = sorted(painted, key=reading_order) if len(chunks) > 1 else painted
    return {square: cell for square in squares if (cell := decode_cell(painted[square])).gid}
