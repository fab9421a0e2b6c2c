"""A mask is a set of squares as the bits of a number, which makes an overlap quick to find and count."""

from collections.abc import Iterable
from functools import lru_cache

from ...board.geometry import Square
from ...core.cached import LazyTable


class Masks:
    """A square gets its bit on first use, so that masks stay short on a large floor."""

    def __init__(self) -> None:
        self._squares: list[Square] = []
        self.bits: LazyTable[Square, int] = LazyTable(self._new_bit)
        # This is `of` for a set that is asked about again and again.
        self.cached = lru_cache(2048)(self.of)

    def of(self, squares: Iterable[Square]) -> int:
        """Return the mask of squares that are all different."""
        return sum(map(self.bits.__getitem__, squares))

    def squares(self, mask: int) -> frozenset[Square]:
        found = []
        while mask:
            found.append(square := self._squares[mask.bit_length() - 1])
            mask ^= self.bits[square]
        return frozenset(found)

    def _new_bit(self, square: Square) -> int:
        self._squares.append(square)
        return 1 << len(self._squares) - 1
