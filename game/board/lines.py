"""This module says which squares a line between two centres passes, whatever is on them."""

from collections.abc import Iterator
from functools import lru_cache

from .geometry import Offset, Square


def crossings(a: Square, b: Square) -> Iterator[tuple[Square, ...]]:
    """Yield each square that the line crosses between its ends, and each pair whose corners it touches."""
    (x, y), across, down = a, abs(b[0] - a[0]), abs(b[1] - a[1])
    dx, dy = (1 if b[0] > x else -1), (1 if b[1] > y else -1)
    # The line leaves this square through its side if this is positive, and through its corner if it is zero.
    error = across - down
    while (x, y) != b:
        if error > 0:
            x, error = x + dx, error - 2 * down
        elif error < 0:
            y, error = y + dy, error + 2 * across
        else:
            yield (x + dx, y), (x, y + dy)
            x, y, error = x + dx, y + dy, 2 * (across - down)
        if (x, y) != b:
            yield ((x, y),)


@lru_cache(2048)
def ray(across: int, down: int) -> tuple[list[Offset], list[tuple[Offset, ...]]]:
    """Return the offsets that a line to that offset crosses, and the pairs whose corners it touches."""
    groups = list(crossings((0, 0), (across, down)))
    return [group[0] for group in groups if len(group) == 1], [group for group in groups if len(group) == 2]
