"""The policy often picks the wrong goal, so each plan is played out with each goal preferred in turn."""

from enum import IntEnum

import numpy as np

from ..grid import Array, Indexes
from .batch import Batch
from .luck import MOST_MODELS, RANKS, Roll
from .options import FIRST_EXIT, FIRST_FOE, GOALS, IS_EXIT, Options, Pace

# A preference adds `_BONUS` to its goal's scores. A rival's scores each gain up to `_JITTER` at random.
_BONUS, _JITTER = 6, 4


class Preference(IntEnum):
    """The raider prefers one of the goals that it has at its first choice, and keeps to that."""

    NONE = -1
    BEST_LOOT = 0
    NEXT_LOOT = 1
    EXIT = FIRST_EXIT
    NEAREST_FOE = FIRST_FOE
    BEST_PREY = FIRST_FOE + 1


class Preferences:
    """The playouts take each preference in turn, for all the samples of their luck."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._goals = np.resize(np.repeat(list(Preference), batch.sample_count), batch.size)
        self._undecided = self._goals != Preference.NONE
        # These are the set of things and the foe that the raider keeps to, where it has either.
        self._things, self._foe = np.zeros((2, batch.size), np.intp)

    def bonuses(self, options: Options) -> Array:
        """Return what to add to the score of each option."""
        batch, raiders, rows = self._batch, options.raiders, options.rows
        things, mine = batch.scene.covered.take(options.goals[:FIRST_EXIT]) & options.things, raiders == 0
        self._decide(options, things, np.flatnonzero(mine & self._undecided[rows]))
        wanted = IS_EXIT & (self._goals[rows] == Preference.EXIT)
        wanted[:FIRST_EXIT] = things & self._things[rows] > 0
        wanted[FIRST_FOE:] = options.foes == self._foe[rows]
        streams = (np.arange(len(Pace) * GOALS).reshape(-1, GOALS, 1) + raiders * GOALS) % MOST_MODELS
        bonuses: Array = np.where(
            mine, _BONUS * wanted, batch.roll(Roll.JITTER, streams, rows) * (_JITTER / RANKS)
        )
        return bonuses

    def _decide(self, options: Options, things: Indexes, columns: Indexes) -> None:
        rows = options.rows[columns]
        goals, self._undecided[rows] = self._goals[rows], False
        loot, foe = goals < FIRST_EXIT, goals >= FIRST_FOE
        self._things[rows[loot]] = things[goals[loot], columns[loot]]
        self._foe[rows[foe]] = options.foes[goals[foe] - FIRST_FOE, columns[foe]]
