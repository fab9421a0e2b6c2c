"""A grid numbers a ship's squares, so that distances to many of them can be read as arrays."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import takewhile
from math import dist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...board.board import Board
from ...board.geometry import AROUND, Square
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
# On a huge ship, a model's sight is taken from few enough squares that it covers at most this many.
_SIGHT_WORK = 80_000


class Grid:
    def __init__(self, board: Board, maps: DistanceMaps) -> None:
        self._floor, self.squares, self.maps = board.floor, sorted(board.floor), maps
        self.number = {square: number for number, square in enumerate(self.squares)}
        self._x, self._y = np.array(self.squares, float).T
        kept = max(64, _CACHED_SQUARES // len(self.squares))
        self.walks = lru_cache(kept)(lambda square: self._array(maps.far(square)))
        self.exit = lru_cache(kept)(lambda index: self._array(maps.exit(index)))
        self._sight, self.seen = board.sight, lru_cache(kept)(self._lines_of_sight)
        self.sighted = lru_cache(kept)(self._sighted)
        self.narrow = np.array([_SEALED.get(self._width(square), 0) for square in self.squares])

    def numbers(self, squares: Iterable[Square]) -> Indexes:
        return np.array([self.number[square] for square in squares], np.intp)

    def lines(self, sources: Indexes, squares: Indexes) -> Array:
        """Return the straight distances, with a row for each source."""
        across, down = self._x[sources, None] - self._x[squares], self._y[sources, None] - self._y[squares]
        inches: Array = np.sqrt(across * across + down * down)
        return inches

    @cached_property
    def steps(self) -> tuple[Indexes, Indexes]:
        """List where each square's steps lead, and their half inches. Spare rows wait for half an inch."""
        to = np.arange(len(self.squares)) + np.zeros((len(AROUND) + 1, 1), np.intp)
        halves = np.ones_like(to)
        for number, square in enumerate(self.squares):
            for row, (end, inches, _) in enumerate(self.maps.steps(square)):
                to[row, number], halves[row, number] = self.number[end], 2 * inches
        return to, halves

    def _lines_of_sight(self, number: int) -> Array:
        seen, lines = self.numbers(self._sight.field(self.squares[number])), np.full(len(self.squares), FAR)
        lines[seen] = self.lines(np.array([number]), seen)[0]
        return lines

    def _sighted(self, square: Square, move: int) -> Array:
        """Return the least range from which a model sees each square after a move, if only walls hide it."""
        ends = np.flatnonzero(self.walks(square) <= move).tolist()
        sample = ends[:: 1 + len(ends) * len(self.squares) // _SIGHT_WORK]
        ranges: Array = np.min([self.seen(one) for one in sample], 0)
        return ranges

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
        inches: Array = self.plain[:, squares] + self._door * self._passed(squares).sum(0, np.int8)
        return inches

    def shut_off(self, squares: Indexes, inches: Array) -> Array:
        """Tell whether the way to each square has a closed door that is more than those inches along."""
        return np.asarray((self._passed(squares) & (self._to_doors[:, :, None] > inches)).any(0))

    def _passed(self, squares: Indexes) -> Array:
        plain, onward = self.plain[:, squares], self._doors[:, squares].astype(np.float32)
        # Whoever stands in a doorway has opened the door.
        onward[onward == 0] = FAR
        return self._to_doors[:, :, None] + onward[:, None] <= plain.astype(np.float32)
