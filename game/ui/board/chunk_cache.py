"""Keeps the painted chunks of floor round the camera in one surface that wraps at its edges.

Neighbours on the map are neighbours in the surface, so a row of chunks is copied to the window in one piece.
That is nearly twice as quick as copying each by itself.
"""

from collections.abc import Iterable, Iterator

from pygame import Rect, Surface

from ...board.geometry import Square

# The surface is twice the window's width and height, but adds no more pixels than this to either.
LARGEST_MARGIN = (1920, 1080)
# A window meets part of a chunk at each side, and one more is painted ahead of a pan.
LEAST_SPARE_CHUNKS = 3


class ChunkCache:
    def __init__(self) -> None:
        self._sheet = Surface((0, 0), depth=32)
        self._side = 1
        # This maps each place in the sheet to the chunk that lies there.
        self._held: dict[Square, Square] = {}
        self._columns = self._rows = 1

    def reset(self, window: tuple[int, int], side: int) -> None:
        """Forget every chunk, and make room for those of `side` pixels in a window of that size."""
        width, height = (
            length + max(min(length, margin), LEAST_SPARE_CHUNKS * side)
            for length, margin in zip(window, LARGEST_MARGIN, strict=True)
        )
        if (width, height) != self._sheet.size:
            self._sheet = Surface((width, height), depth=32)
        self._side, self._columns, self._rows = side, width // side, height // side
        self._held.clear()

    def __contains__(self, key: Square) -> bool:
        return self._held.get(self._slot(key)) == key

    def __iter__(self) -> Iterator[Square]:
        return iter(self._held.values())

    def store(self, key: Square, chunk: Surface) -> None:
        """This pushes out the chunk that shares the key's place, which is over a window's length away."""
        column, row = slot = self._slot(key)
        self._held[slot] = key
        self._sheet.blit(chunk, (column * self._side, row * self._side))

    def draw(self, surface: Surface, keys: Iterable[Square], origin: tuple[int, int]) -> None:
        """Draw those of the chunks that are kept. `origin` is the pixel at the corner of chunk (0, 0)."""
        side, (left, top) = self._side, origin
        kept = {key for key in keys if key in self}
        for x, y in kept:
            column, row = self._slot((x, y))
            # A run of chunks starts after a gap, or where the sheet wraps.
            if column and (x - 1, y) in kept:
                continue
            count = 1
            while column + count < self._columns and (x + count, y) in kept:
                count += 1
            run = Rect(column * side, row * side, count * side, side)
            surface.blit(self._sheet, (left + x * side, top + y * side), run)

    def _slot(self, key: Square) -> Square:
        return key[0] % self._columns, key[1] % self._rows
