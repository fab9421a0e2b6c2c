"""A mask is a set of squares as the bits of a number, which makes an overlap quick to find and count."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from ...board.geometry import Square
from ...core.cached import LazyTable


class Masks:
    """A square gets its bit on first use, so that masks stay short on a large floor."""

    def __init__(self) -> None:
        numbers = count()
        self.bits: LazyTable[Square, int] = LazyTable(lambda _: 1 << next(numbers))
        # This is `of` for a set that is asked about again and again.
        self.cached = lru_cache(2048)(self.of)

    def of(self, squares: Iterable[Square]) -> int:
        bits, mask = self.bits, 0
        for square in squares:
            mask |= bits[square]
        return mask
