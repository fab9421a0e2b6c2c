"""These tables hold a ship's geometry for every pair of squares, so that a playout never searches."""

from functools import lru_cache

import numpy as np

from ....board.geometry import Square
from ....raid.setup import Rules
from ....raid.view import RaidView
from ..escape import charge_odds
from ..grid import Array, Grid, Indexes, grid_of

# The tables grow with the square of a ship's size, so a larger one is not played out.
MOST_SQUARES = 1000
# No move covers more inches than this, and no walk is longer than that.
LONGEST_MOVE, OUT_OF_REACH = 18, 120
# A model this near would step round a corner or open a door to see.
_AT_HAND = 3
# A set of doors is a mask of this many bits, which any further doors share.
_DOOR_BITS = 31
# A model that hears a raider has this threat, in percent, from as far as it can pursue. A charge adds to it.
_PURSUIT, _PURSUES_FROM = 25, 24


class Ship:
    """Squares go by the grid's numbers. One more, `nowhere`, holds the models that are gone.

    The tables are flat, and are read at the index that `pair` gives.
    """

    def __init__(self, grid: Grid, rules: Rules, doors: tuple[Square, ...]) -> None:
        self.grid, self.nowhere, self._door = grid, len(grid.squares), rules.door
        self._size, squares = self.nowhere + 1, np.arange(self.nowhere)
        self.door_bits = {door: 1 << index % _DOOR_BITS for index, door in enumerate(doors)}
        lines, halves = grid.lines(squares, squares), self._half_inches()
        self.lines = self._table(lines, OUT_OF_REACH).astype(np.float32)
        self.walks = self._table(halves / 2, OUT_OF_REACH).astype(np.float32)
        self._sight = self._table(self._sightings(halves, lines), False)
        # This is the first step from one square towards another.
        self.next = self._first_steps(halves, lines).ravel()
        self._bits = np.zeros(self._size, np.int32)
        self._bits[grid.numbers(doors)] = list(self.door_bits.values())
        self._along, self.doors = self._paths()
        near = _PURSUIT * (self.walks < _PURSUES_FROM) + (100 - _PURSUIT) * charge_odds(
            self.walks - rules.walk
        )
        heard = [self.lines <= level * rules.earshot for level in range(1, rules.loudest + 1)]
        # The first row is for a rival, who moves before it listens.
        self._threats = (near.astype(np.uint8) * np.array([self.lines < OUT_OF_REACH, *heard])).ravel()
        # A model on each square stops nobody (0), whoever must keep clear of it (1), or everybody (2).
        narrow = grid.narrow > 0.5
        self.seals = np.append(narrow[grid.steps[0]].any(0) * 1 + (grid.narrow == 1), 0)

    def pair(self, start: Indexes, end: Indexes) -> Indexes:
        return start * self._size + end

    def walk(self, start: Indexes, end: Indexes) -> Array:
        return self.walks.take(self.pair(start, end))

    def sees(self, pair: Indexes, closed: Array) -> Array:
        seen: Array = self._sight.take(pair) & (self.doors.take(pair) & closed == 0)
        seen |= self.walks.take(pair) <= _AT_HAND
        return seen

    def threat(self, pair: Indexes, level: Indexes) -> Array:
        """Return how surely an enemy would come at a raider of that sound level, in percent."""
        threats: Array = self._threats.take(pair + level * len(self.walks))
        return threats

    def towards(self, start: Indexes, goal: Indexes, inches: Array, closed: Array) -> Indexes:
        """Return where a move along the shortest way ends. It pays for at most two of the `closed` doors."""
        pair = self.pair(start, goal)
        passed = self.doors.take(self.pair(start, self._after(pair, inches))) & closed
        # Taking the lowest bit from a set leaves something only if it has two.
        doors = np.add(passed > 0, passed & (passed - 1) > 0, dtype=np.int8)
        return self._after(pair, inches - self._door * doors)

    def _after(self, pair: Indexes, inches: Array) -> Indexes:
        whole = np.minimum(np.maximum(inches, 0), LONGEST_MOVE).astype(np.intp)
        return self._along.take(whole * len(self.walks) + pair).astype(np.intp)

    def _table(self, values: Array, missing: float) -> Array:
        return np.pad(values, (0, 1), constant_values=missing).ravel()

    def _half_inches(self) -> Array:
        """Find every walk at once, by relaxing each step until nothing shortens."""
        to, halves = self.grid.steps
        walks = np.full((self.nowhere, self.nowhere), 2 * OUT_OF_REACH, np.uint8)
        np.fill_diagonal(walks, 0)
        while True:
            before = walks.copy()
            for ends, cost in zip(to, halves.astype(np.uint8), strict=True):
                np.minimum(walks, walks[ends] + cost[:, None], out=walks)
            if (walks == before).all():
                return walks

    def _sightings(self, walks: Array, lines: Array) -> Array:
        """An attacker picks its square, so it sees what it would after any step that brings it no nearer."""
        seen = np.array([self.grid.seen(square) for square in range(self.nowhere)]) == lines
        sightings: Array = np.any([seen[ends] & (walks[ends] >= walks) for ends in self.grid.steps[0]], 0)
        return sightings

    def _first_steps(self, walks: Array, lines: Array) -> Indexes:
        """Of the steps that are equally short, take the one that ends nearest in a straight line."""
        steps = np.repeat(np.arange(self._size)[:, None], self._size, 1)
        least = np.full(walks.shape, np.inf)
        for ends, cost in zip(*self.grid.steps, strict=True):
            better = (walks[ends] + cost[:, None] == walks) & (lines[ends] < least)
            np.copyto(least, lines[ends], where=better)
            np.copyto(steps[:-1, :-1], ends[:, None], where=better)
        return steps

    def _paths(self) -> tuple[Array, Array]:
        """Return the square that each whole number of inches reaches, and the doors that are passed."""
        starts, goals = np.divmod(np.arange(len(self.walks)), self._size)
        at, along, doors = starts, [starts.astype(np.int16)], np.zeros(len(starts), np.int32)
        for inches in range(1, LONGEST_MOVE + 1):
            ahead = self.next.take(self.pair(at, goals))
            at = np.where(self.walk(starts, ahead) <= inches, ahead, at)
            along.append(at.astype(np.int16))
            doors |= self._bits.take(at)
        return np.concatenate(along), doors


_ship = lru_cache(2)(Ship)


def ship_of(view: RaidView) -> Ship:
    return _ship(grid_of(view), view.rules, tuple(sorted(view.doors)))
