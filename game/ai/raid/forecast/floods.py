"""These searches find the walks from many squares at once, in half inches."""

from functools import lru_cache

import numpy as np

from ..grid import Array, Grid, Indexes

UNREACHED = 200
# A barred step costs more than any move, but little enough that every sum fits a byte.
BARRED = 50
# The table of walks is exact up to these inches.
_LONGEST = 24
# The table keeps about this many bytes, but never fewer rows than one request may need.
_KEPT_BYTES, _LEAST_ROWS = 4_000_000, 1024


class Area:
    """An area is some of a grid's squares, with a row for each direction of the steps from them."""

    def __init__(self, grid: Grid, squares: Indexes) -> None:
        self.squares = squares
        # Every square outside the area shares one last place, which no walk reaches.
        self.place = np.full(len(grid.squares), len(squares))
        self.place[squares] = np.arange(len(squares))
        to, halves = grid.steps
        self._to, self.halves = self.place[to[:, squares]], halves[:, squares, None].astype(np.uint8)

    def flood(self, starts: Indexes, halves: Array, steps: int) -> Array:
        """Return the walks of at most that many steps, with a row for each place and a column for each start.

        `halves` has the cost of each step into a square, in every column or in each.
        """
        best = np.full((len(self.squares) + 1, len(starts)), UNREACHED, np.uint8)
        best[self.place[starts], np.arange(len(starts))] = 0
        for _ in range(steps):
            np.minimum(best[:-1], (best.take(self._to, 0) + halves).min(0), out=best[:-1])
        return best


class WalkTable:
    """The table has the walks between squares, as if every door were open. It fills as it is used."""

    def __init__(self, grid: Grid) -> None:
        size = len(grid.squares)
        self._grid, self._row, self._used = grid, np.full(size, -1), 0
        self._halves = np.empty((min(size, max(_LEAST_ROWS, _KEPT_BYTES // size)), size), np.uint8)

    def between(self, sources: Indexes, squares: Indexes) -> Array:
        """Return the inches, with a row for each source."""
        if (self._row[sources] < 0).any():
            self._add(np.unique(sources))
        inches: Array = self._halves.take(self._row[sources], 0).take(squares, 1) * np.float32(0.5)
        return inches

    def _add(self, sources: Indexes) -> None:
        if self._used + (self._row[sources] < 0).sum() > len(self._halves):
            self._row[:], self._used = -1, 0
        grid, new = self._grid, sources[self._row[sources] < 0]
        near = grid.lines(new, np.arange(len(grid.squares))).min(0) <= _LONGEST
        area, rows = Area(grid, np.flatnonzero(near)), self._used + np.arange(len(new))
        self._halves[rows] = area.flood(new, area.halves, _LONGEST)[area.place].T
        self._row[new], self._used = rows, self._used + len(new)


walk_table = lru_cache(4)(WalkTable)


def descend(grid: Grid, maps: Array, goals: Indexes | int, squares: Indexes, steps: int) -> Indexes:
    """Return where that many steps lead from each square, down the row of `maps` that is its goal."""
    (to, halves), columns = grid.steps, np.arange(len(squares))
    for _ in range(steps):
        ahead = to[:, squares]
        squares = ahead[(maps[goals, ahead] + halves[:, squares] / 2).argmin(0), columns]
    return squares
