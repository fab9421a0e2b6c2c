"""Squares are `(x, y)`, where `x` grows east and `y` south. Both may be negative, as in Tiled."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from functools import lru_cache

Square = tuple[int, int]
Offset = tuple[int, int]


class Facing(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


FACINGS = tuple(Facing)
AHEAD: dict[Facing, Offset] = dict(zip(FACINGS, ((0, -1), (1, 0), (0, 1), (-1, 0)), strict=True))
OPPOSITE = {facing: FACINGS[(i + 2) % 4] for i, facing in enumerate(FACINGS)}
# These go clockwise from north.
AROUND: tuple[Offset, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def reading_order(square: Square) -> tuple[int, int]:
    """Return a key that sorts by row, then by column."""
    return square[1], square[0]


def distance(a: Square, b: Square) -> int:
    """Return the larger of the two coordinate differences."""
    # The AI calls this so often that `max` would show in its profile.
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across if across > down else down


def within(reach: int, origin: Square, squares: Iterable[Square]) -> list[Square]:
    """Return those of the squares whose `distance` from the origin is at most `reach`."""
    left, right, found = origin[0] - reach, origin[0] + reach, []
    for square in squares:
        if left <= square[0] <= right and abs(square[1] - origin[1]) <= reach:
            found.append(square)
    return found


def nearest_first(origin: Square, squares: Collection[Square]) -> list[Square]:
    """Return the squares by distance. Those equally far go by column, then by row."""
    if len(squares) < 2:
        return list(squares)
    return [at for _, at in sorted([(distance(origin, at), at) for at in squares])]


def ahead(square: Square, facing: Facing) -> Square:
    dx, dy = AHEAD[facing]
    return square[0] + dx, square[1] + dy


@lru_cache(1 << 12)
def around(square: Square) -> tuple[Square, ...]:
    """Return the square and the eight next to it."""
    return square, *[(square[0] + dx, square[1] + dy) for dx, dy in AROUND]


@lru_cache(1 << 12)
def front_squares(square: Square, facing: Facing) -> tuple[Square, Square, Square]:
    """Return the square ahead, then the two diagonally ahead."""
    dx, dy = AHEAD[facing]
    x, y = square[0] + dx, square[1] + dy
    return (x, y), (x + dy, y - dx), (x - dy, y + dx)


def lead(origin: Square, facing: Facing, target: Square) -> int:
    """Return how many ranks ahead `target` lies: 0 for the model's own rank, negative behind it."""
    dx, dy = AHEAD[facing]
    return (target[0] - origin[0]) * dx + (target[1] - origin[1]) * dy


def in_fire_arc(origin: Square, facing: Facing, target: Square) -> bool:
    """Return whether `target` is in the front quarter, both diagonals included."""
    dx, dy = AHEAD[facing]
    x, y = target[0] - origin[0], target[1] - origin[1]
    return 0 < x * dx + y * dy >= abs(x * dy - y * dx)


def facing_towards(origin: Square, target: Square) -> Facing:
    """Return the facing that has `target` in its fire arc; east or west on a diagonal."""
    x, y = target[0] - origin[0], target[1] - origin[1]
    if abs(x) >= abs(y):
        return Facing.EAST if x > 0 else Facing.WEST
    return Facing.SOUTH if y > 0 else Facing.NORTH
