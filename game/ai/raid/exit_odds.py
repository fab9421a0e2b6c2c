"""A raider's chance of reaching an exit before all rot, from any square, if nobody stands in its way.

Dynamic programming solves the race for every set of open exits, so the chance allows for each roll of an
advance, for turning to another exit, and for keeping between two of them.
"""

from functools import cached_property, lru_cache

import numpy as np

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.setup import Rules
from ...raid.view import RaidView
from .grid import Array, Grid, Indexes, grid_of

# A table has a byte for each square and set of exits, and at most this many.
_LARGEST, _MOST_EXITS = 1_200_000, 10
SURE = 255
# Each round aboard has its accidents, which a raider survives with this probability.
_ROUND_SURVIVAL = 0.97
_FASTEST, _LONGEST_DELAY = 12, 4


def _in_range(grid: Grid, walks: Array, inches: float, doors: frozenset[Square]) -> Array:
    """Tell which squares are within that walk of an exit, with no door between."""
    near: Array = walks <= inches
    for door in doors:
        if (to_door := walks[grid.number[door]]) < inches:
            near &= (grid.walks(door) == 0) | (to_door + grid.walks(door) > walks)
    return near


class _Race:
    """The table has a row for each square, and a column for each set of the exits as a mask of bits."""

    def __init__(
        self, grid: Grid, rules: Rules, doors: frozenset[Square], exits: tuple[int, ...], move: int, rot: int
    ) -> None:
        """Every door is taken to be closed, so that the table holds for the whole raid."""
        self._rot, self._move, self._bits = rot, move, 1 << np.arange(len(exits))
        self._to, halves = grid.steps
        self._halves = halves + (halves > 1) * round(2 * rules.door) * np.isin(self._to, grid.numbers(doors))
        self._masks = np.arange(1 << len(exits))
        members = (self._masks[:, None] & self._bits) > 0
        self._sizes = members.sum(1)
        in_range = np.array([_in_range(grid, grid.exit(one), rules.exit_range, doors) for one in exits])
        self._table = np.zeros((len(grid.squares), len(self._masks)), np.uint8)
        # These are the chances as a turn begins, for the sets of each size.
        turns = [np.zeros((len(grid.squares), 1))]
        for size in range(1, len(exits) + 1):
            sets = np.flatnonzero(self._sizes == size)
            later = np.rint(_ROUND_SURVIVAL * self._after_rot(turns, size))
            leaving = (members[sets, :, None] & in_range).any(1).T
            self._table[:, sets] = np.where(leaving, SURE, later)
            turns.append(self._advanced(self._table[:, sets]))
        self.rows = lru_cache(8)(self._rows)

    @cached_property
    def delayed(self) -> Array:
        """These are the chances after each number of rounds' delay, by set of exits and then by square."""
        tables = [np.ascontiguousarray(self._table.T)]
        for _ in range(_LONGEST_DELAY * self._rot):
            total = np.zeros(tables[-1].shape, np.uint16)
            for bit in self._bits.tolist():
                sets = np.flatnonzero(self._masks & bit)
                total[sets] += tables[-1][sets ^ bit]
            tables.append((total // np.maximum(self._sizes, 1).astype(np.uint16)[:, None]).astype(np.uint8))
        return np.array(tables[:: self._rot])

    def _after_rot(self, turns: list[Array], size: int) -> Array:
        """Average the next turn's chances over the exits that may close, for each set of that size."""
        left = max(0, size - self._rot)
        chances = turns[left]
        for count in range(left + 1, size + 1):
            sets, smaller = (np.flatnonzero(self._sizes == one) for one in (count, count - 1))
            less_one = (sets[:, None] ^ self._bits)[sets[:, None] & self._bits > 0].reshape(-1, count)
            chances = np.mean([chances[:, one] for one in np.searchsorted(smaller, less_one).T], 0)
        return chances

    def _advanced(self, ends: Array) -> Array:
        """Return the best of the `ends` that an advance reaches from each square, averaged over its die."""
        first, last = int(self._halves.max()), 2 * (self._move + 6)
        best = np.zeros((first + last + 1, *ends.shape), np.uint8)
        flat, places = best.reshape(-1, ends.shape[1]), self._to - self._halves * len(ends)
        best[first] = ends
        for halves in range(first + 1, len(best)):
            best[halves] = flat.take(places + halves * len(ends), 0).max(0)
        chances: Array = best[-11::2].sum(0, np.uint16) / 6
        return chances

    def _rows(self, mask: int) -> Array:
        """Return a row of chances for each number of exits that close before the raider sets out."""
        within = self._masks & ~mask == 0
        sizes = range(mask.bit_count(), -1, -1)
        rows = [self._table[:, within & (self._sizes == size)].mean(1) / SURE for size in sizes]
        return np.array([*rows, rows[-1]])


_race = lru_cache(16)(_Race)


class ExitOdds:
    def __init__(self, view: RaidView, raider: Model) -> None:
        grid, exits = grid_of(view), view.exits
        most = max(1, min(_MOST_EXITS, (_LARGEST // len(grid.squares)).bit_length() - 1))
        if len(exits) > most:
            here = grid.number[raider.square]
            nearest = sorted(exits, key=lambda one: (not one.open, grid.exit(one.index)[here]))[:most]
            exits = [one for one in exits if one in nearest]
        # Far exits that are left out take their share of the rot.
        share = sum([one.open for one in exits]) / max(1, len(view.open_exits))
        self._rot = view.rot_rate * share
        self._grid, self._rules, self._doors, self.exits = grid, view.rules, frozenset(view.doors), exits
        mask = sum([one.open << bit for bit, one in enumerate(exits)])
        self._rows = self.race(raider.profile.move).rows(mask)

    def race(self, move: int) -> _Race:
        """Return the race to the same `exits` for a raider with that move."""
        indexes, rot = tuple([one.index for one in self.exits]), max(1, round(self._rot))
        return _race(self._grid, self._rules, self._doors, indexes, min(_FASTEST, move), rot)

    def chance(self, squares: Indexes, delay: Array) -> Array:
        """Return the chance for a raider that ends a round on each square, `delay` rounds after this one."""
        rows = self._rows
        closed = np.minimum(delay * self._rot, len(rows) - 2)
        whole = closed.astype(np.intp)
        places = whole * rows.shape[1] + squares
        before = rows.take(places)
        chances: Array = before + (closed - whole) * (rows.take(places + rows.shape[1]) - before)
        return chances
