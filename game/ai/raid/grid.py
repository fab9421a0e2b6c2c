"""A grid numbers a ship's squares, so that distances to many of them can be read as arrays."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from math import dist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...board.board import Board
from ...board.geometry import Square
from ...raid.view import RaidView
from .distance_maps import FAR, DistanceMap, DistanceMaps, distance_maps_of

# An array holds floats, or truths that count as 0 and 1.
Array = NDArray[Any]
Indexes = NDArray[np.intp]
# One model seals this share of a passage that is 1, 2 or 3 squares wide.
_SEALED = {1: 1.0, 2: 0.6, 3: 0.3}
# This bounds the memory that the arrays take on a huge ship.
_CACHED_SQUARES = 1_000_000
_MOST_DOORS = 16


class Grid:
    def __init__(self, board: Board, maps: DistanceMaps) -> None:
        self._floor, self.squares = board.floor, sorted(board.floor)
        self.number = {square: number for number, square in enumerate(self.squares)}
        self._x, self._y = np.array(self.squares, float).T
        kept = max(64, _CACHED_SQUARES // len(self.squares))
        self.walks = lru_cache(kept)(lambda square: self._array(maps.far(square)))
        self.exit = lru_cache(kept)(lambda index: self._array(maps.exit(index)))
        self.narrow = np.array([_SEALED.get(self._width(square), 0) for square in self.squares])

    def numbers(self, squares: Iterable[Square]) -> Indexes:
        return np.array([self.number[square] for square in squares], np.intp)

    def lines(self, sources: Indexes, squares: Indexes) -> Array:
        """Return the straight distances, with a row for each source."""
        across, down = self._x[sources, None] - self._x[squares], self._y[sources, None] - self._y[squares]
        inches: Array = np.sqrt(across * across + down * down)
        return inches

    def _array(self, distances: DistanceMap) -> Array:
        array = np.full(len(self.squares), FAR)
        array[self.numbers(distances)] = list(distances.values())
        return array

    def _width(self, square: Square) -> int:
        def run(dx: int, dy: int) -> int:
            ahead = ((square[0] + dx * step, square[1] + dy * step) for step in (1, 2, 3))
            return len(list(takewhile(self._floor.__contains__, ahead)))

        return 1 + min(run(1, 0) + run(-1, 0), run(0, 1) + run(0, -1))


_grid = lru_cache(4)(Grid)


def grid_of(view: RaidView) -> Grid:
    return _grid(view.board, distance_maps_of(view))


def exit_walks(view: RaidView, square: Square, most: int) -> list[Array]:
    """List the walks from that many open exits, the nearest to the square first."""
    grid = grid_of(view)
    exits = [grid.exit(one.index) for one in view.open_exits] or [np.full(len(grid.squares), FAR)]
    return sorted(exits, key=lambda walks: walks[grid.number[square]])[:most]


class Walks:
    """These are the walks from some sources, with the cost of the closed doors around a square."""

    def __init__(self, view: RaidView, around: Square, sources: Sequence[Array]) -> None:
        grid, self._door = grid_of(view), view.rules.door
        doors = sorted(view.openable, key=lambda door: (dist(door, around), door))[:_MOST_DOORS]
        self.plain = np.array(sources).reshape(len(sources), len(grid.squares))
        self._doors = np.array([grid.walks(door) for door in doors]).reshape(len(doors), len(grid.squares))
        self._to_doors = self.plain[:, grid.numbers(doors)].T.astype(np.float32)

    def to(self, squares: Indexes) -> Array:
        """Return the inches to those squares, with a row for each source."""
        plain, onward = self.plain[:, squares], self._doors[:, squares].astype(np.float32)
        # Whoever stands in a doorway has opened the door.
        onward[onward == 0] = FAR
        passed = self._to_doors[:, :, None] + onward[:, None] <= plain.astype(np.float32)
        inches: Array = plain + self._door * passed.sum(0, np.int8)
        return inches
