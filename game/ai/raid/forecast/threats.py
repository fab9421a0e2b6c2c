"""This module estimates what Nurgle models could do to a raider in the two phases after each ending."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....board.geometry import Square
from ....raid.model import Model
from ....raid.view import RaidView
from ..escape import charge_odds
from ..estimates import onslaught
from ..getaways import ADVANCE, rounds_to_kill
from ..grid import Array, Grid, Indexes, grid_of
from .floods import descend, walk_table
from .goals import Goals
from .inputs import fading

# A model that ends its move within `_IN_SIGHT` inches sees the raider, and beyond `_HIDDEN` never does.
_IN_SIGHT, _HIDDEN = 2, 14
# Nobody knows just where the raider will be a turn later, so the edge of hearing is blurred by these inches.
_BLUR = 3
# Another raider who keeps a model awake for one phase does so for the next with this probability.
_STILL_WOKEN = 0.5
# A model is ahead if going by it adds less than these inches to a walk, and stops it if less than these.
_AHEAD, _STOPPING = 8, 2
# A model farther off than this may have gone by the time that the raider comes.
_FARTHEST = 20

_GAPS = np.arange(2 * _HIDDEN + 1) / 2
# This is the probability that a model attacks a raider, for each half inch between them after its move.
_ATTACKS = (charge_odds(_GAPS - 1) * fading(_GAPS - _IN_SIGHT, _HIDDEN - _IN_SIGHT)).astype(np.float32)


def attack_odds(gaps: Array) -> Array:
    return _ATTACKS.take((2 * gaps).astype(np.intp), mode="clip")


@lru_cache(64)
def _walked_back(grid: Grid, post: Square, move: int) -> Indexes:
    """Return where a guard that hears nobody goes from each square."""
    return descend(grid, grid.walks(post)[None], 0, np.arange(len(grid.squares)), move)


class Fears(NamedTuple):
    """A raider minds only what its own noise brings on it. Each part is a sum over models."""

    hearers: Array
    attacks: Array
    wounds: Array
    # A model in a narrow way counts for the rounds that it takes to kill.
    stopping: Array


class Pressure(NamedTuple):
    """Each part is a sum over models.

    They make `attacks` in the next phase, which take `wounds`, and would `kill` the raider as it is now.
    In the phase after, those that are awake go on `following`, and those that slept are `lurking`.
    """

    attacks: Array
    wounds: Array
    squared_wounds: Array
    kill: Array
    following: Array
    following_wounds: Array
    lurking: Array
    lurking_wounds: Array
    # A model between the raider and its goal counts for the rounds after the first that it takes to kill.
    ahead: Array


class Threats:
    """The axes of an array are the models, the endings and the squares on which a model may stand."""

    def __init__(
        self,
        view: RaidView,
        raider: Model,
        goals: Goals,
        rows: Indexes,
        models: Sequence[Model],
        at: Indexes,
        alive: Array,
    ) -> None:
        """Each model has a row of squares in `at`, and may be `alive` after those `rows` of the endings."""
        grid, rules, levels = grid_of(view), view.rules, goals.endings.levels[rows, None]
        table, squares, onward = walk_table(grid), goals.endings.squares[rows], goals.onward[rows]

        def by_model(pairs: Array) -> Array:
            return pairs.astype(np.float32, copy=False).reshape(len(rows), *at.shape).transpose(1, 0, 2)

        facts = [(foe.profile.move, *onslaught(foe, raider), rounds_to_kill(raider, foe)) for foe in models]
        columns = np.array(facts, np.float32).reshape(-1, 4).T[:, :, None, None]
        self._alive, (move, self._wounds, self._kill, self._rounds) = alive, columns
        walk, earshot = by_model(table.between(squares, at.ravel())), rules.earshot * levels
        self.hears: Array = (by_model(grid.lines(squares, at.ravel())) <= earshot).astype(np.float32)
        self.reach: Array = attack_odds(walk - move) * (walk - move <= earshot + 1)
        gap = by_model(table.between(onward, at.ravel())) - (move + ADVANCE)
        sneaked = rules.earshot * np.maximum(levels + rules.noise.sneaking, rules.quietest).astype(np.float32)
        self._keeps_up, self._hears_again = attack_odds(gap - move), fading(gap - sneaked + _BLUR, 2 * _BLUR)
        asleep = [
            _walked_back(grid, foe.post, foe.profile.move)[row] if foe.post else row
            for foe, row in zip(models, at, strict=True)
        ]
        back, quiet = np.array(asleep, np.intp).ravel(), view.earshot(rules.quietest)
        self._lurks = fading(by_model(grid.lines(onward, back)) - (quiet - _BLUR), 2 * _BLUR)
        self._lurks *= attack_odds(by_model(table.between(onward, back)) - move)
        detour = walk + by_model(goals.maps[:, at.ravel()][goals.goal[rows]]) - goals.left[rows, None]
        near, narrow = fading(walk, _FARTHEST), grid.narrow[at][:, None].astype(np.float32)
        self._ahead = fading(detour, _AHEAD) * near
        self._stopping = fading(detour, _STOPPING) * near * (narrow * self._rounds)

    def fears(self) -> Fears:
        hearers = self._alive * self.hears
        attacks = hearers * self.reach
        return Fears(*map(_total, (hearers, attacks, attacks * self._wounds, self._alive * self._stopping)))

    def pressure(self, woken: Array, attention: Array) -> Pressure:
        """Other raiders have `woken` each model with that probability, and leave this one its `attention`."""
        awake = self._alive * np.maximum(self.hears, woken)
        hunting, lurking = awake * attention, (self._alive - awake) * self._lurks
        following = hunting * self._keeps_up * np.maximum(self._hears_again, _STILL_WOKEN * woken)
        attacks = hunting * self.reach
        wounds = attacks * self._wounds
        each = Pressure(
            attacks=attacks,
            wounds=wounds,
            squared_wounds=wounds * self._wounds,
            kill=attacks * self._kill,
            following=following,
            following_wounds=following * self._wounds,
            lurking=lurking,
            lurking_wounds=lurking * self._wounds,
            ahead=hunting * self._ahead * (self._rounds - 1),
        )
        return Pressure(*map(_total, each))


def _total(values: Array) -> Array:
    total: Array = values[0] if len(values) == 1 else values.sum(0)
    return total
