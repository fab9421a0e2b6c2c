"""In a playout, a raider picks one of a few goals, and whether to sneak, walk or advance towards it."""

from enum import IntEnum

import numpy as np

from ..grid import Array, Indexes
from ..value.endings import Search
from .batch import CLEAR, Batch
from .ship import OUT_OF_REACH

# The goals are the best loot, the nearest exits, and then the nearest enemy and the best prey.
_LOOT, _EXITS, _FOES = 3, 2, 2
GOALS, FIRST_EXIT, FIRST_FOE = _LOOT + _EXITS + _FOES, _LOOT, _LOOT + _EXITS
_GOAL = np.arange(GOALS)[:, None]
IS_LOOT, IS_FOE = _GOAL < FIRST_EXIT, _GOAL >= FIRST_FOE
IS_EXIT = ~IS_LOOT & ~IS_FOE
_WAITS = _GOAL == FIRST_FOE
# A raider minds this many enemies, the nearest.
_MINDED = 4
# It expects this much from an advance's die.
_DIE = 3
# Goals are ranked by their worth over their distance, plus this many inches. A guard divides it by that.
_SETTING_OUT, _GUARDED = 8, 5
# A sort key keeps an index in its lowest bits.
_INDEXES = 64


class Pace(IntEnum):
    """To walk towards a foe is to attack it, and to sneak towards the nearest is to wait.

    An engaged raider falls back.
    """

    SNEAK = 0
    WALK = 1
    ADVANCE = 2


def _least(keys: Array, count: int) -> Indexes:
    """Return the rows of the least keys in each column. Keys are lengths, and ties go to the first row."""
    numbered = (2 * keys).astype(np.int32) * _INDEXES + np.arange(len(keys), dtype=np.int32)[:, None]
    rows = np.sort(numbered.T)[:, np.minimum(np.arange(count), len(keys) - 1)].T
    return np.ascontiguousarray(rows % _INDEXES, np.intp)


class Options:
    """These are the options of one raider in each of some playouts, with a column for each."""

    def __init__(self, batch: Batch, raiders: Indexes, rows: Indexes) -> None:
        self._batch, self._scene, self._ship = batch, batch.scene, batch.ship
        self.raiders, self.rows, self._columns = raiders, rows, np.arange(len(rows))
        self.here, self.haul = batch.at[raiders, rows], batch.haul[raiders, rows]
        self.things, self.exits = batch.things[rows], batch.exits[rows]
        others = batch.others(raiders, rows)
        self._gaps = gaps = self._ship.walk(self.here, others)
        self.near = _least(gaps, min(_MINDED, len(gaps)))
        self.near_at = others[self.near, self._columns]
        self.near_gaps = gaps[self.near, self._columns]
        self.engaged = self.near_gaps[0] < CLEAR
        # A guard within a move of its post counts as there.
        posted = self._ship.walk(others, self._scene.post[:, None]) <= self._scene.walk[:, None]
        self.posted = (posted * self._scene.bit[:, None]).sum(0)
        self.foes = self._foes()
        self.goals = np.vstack([self._loot_spots(), self._exit_spots(), others[self.foes, self._columns]])
        self.inches = self._ship.walk(self.here, self.goals)
        self.limit, self.detour = batch.room(self.here, self.goals, self.near_at[:, None], self.engaged)
        self.sound = batch.sound[raiders, rows]
        # These have a row for each pace and each goal.
        self.ends, self.levels, self.allowed = self._ends(), self._levels(), self._allowed()
        self.searches = self._searches()

    def _foes(self) -> Indexes:
        batch, scene, models = self._batch, self._scene, np.arange(len(self._gaps))[:, None]
        prizes = (scene.body + scene.bonus)[:, None] + batch.haul.take(self.rows, 1)
        appeal = prizes * scene.damage.share.take(batch.odds(self.raiders, models, self.rows))
        appeal *= (self._gaps < OUT_OF_REACH) / (self._gaps + np.float32(_SETTING_OUT))
        appeal[self.near[0], self._columns] = 0
        return np.array([self.near[0], appeal.argmax(0)])

    def _loot_spots(self) -> Indexes:
        """Return the best squares to search from. No two of them are for the same thing."""
        batch, scene = self._batch, self._scene
        spots = np.vstack([scene.loot_spots.take(self.here, 1), batch.body_at[self.rows]])
        worth = scene.worth(scene.covered.take(spots) & self.things)
        worth[:-1] *= scene.wanted & self.things > 0
        worth[-1] = batch.body[self.rows]
        appeal = worth / (self._ship.walk(self.here, spots) + _SETTING_OUT)
        appeal[scene.watchers.take(spots) & self.posted > 0] /= _GUARDED
        chosen = []
        for _ in range(_LOOT):
            best = appeal.argmax(0), self._columns
            chosen.append(np.where(appeal[best] > 0, spots[best], self._ship.nowhere))
            appeal[best] = 0
            appeal[:-1] *= scene.covered.take(chosen[-1]) & scene.wanted == 0
        return np.array(chosen)

    def _exit_spots(self) -> Indexes:
        spots = self._scene.exit_spots.take(self.here, 1)
        spots = np.where(self.exits >> np.arange(len(spots))[:, None] & 1, spots, self._ship.nowhere)
        return spots[_least(self._ship.walk(self.here, spots), _EXITS), self._columns]

    def _ends(self) -> Indexes:
        """Return where each option is expected to end."""
        scene, walk = self._scene, self._scene.walk.take(self.raiders)
        speeds = np.array([walk // 2, walk, scene.run.take(self.raiders) + _DIE * ~self.engaged])
        inches = np.minimum(speeds[:, None] - self.detour, self.limit)
        short, walked, run = self._ship.towards(self.here, self.goals, inches, self._batch.closed[self.rows])
        # A sneak stops short of a guard's hearing, unless it would reach its goal.
        heard = scene.watchers.take(np.array([short, walked])) & self.posted > 0
        sneaked = np.where(heard[1] & ~heard[0] & (walked != self.goals), short, walked)
        return np.array([np.where(_WAITS, self.here, sneaked), walked, run])

    def _levels(self) -> Indexes:
        """Return the sound level after each pace. A raider with a jump pack always uses it to advance."""
        rules, jumps = self._scene.rules, self._scene.jumps.take(self.raiders)
        noise = np.zeros((len(Pace), 1, len(self.rows)), np.intp)
        noise[Pace.SNEAK] = rules.noise.sneaking
        noise[Pace.ADVANCE] = rules.noise.advancing * ~self.engaged + rules.noise.jump_pack * jumps
        return self._scene.level_after(self.sound, noise)

    def _searches(self) -> Indexes:
        searches, quiet = np.zeros_like(self.ends), self.levels[Pace.SNEAK] <= self._scene.rules.vault_sound
        searches[Pace.SNEAK] = np.where(quiet, Search.VAULTS, Search.CRATES)
        searches[Pace.WALK] = Search.CRATES * (~self.engaged | IS_FOE)
        return searches

    def _allowed(self) -> Array:
        scene, free = self._scene, ~self.engaged
        allowed: Array = np.repeat([self.goals < self._ship.nowhere], len(Pace), 0)
        allowed[Pace.SNEAK] &= free & scene.may_sneak.take(self.raiders)
        allowed[Pace.ADVANCE] &= free | scene.jumps.take(self.raiders)
        spared = scene.spared.take(self.foes) & (self.raiders == 0)
        allowed[Pace.WALK, FIRST_FOE:] &= ~spared & (free | (self.inches[FIRST_FOE:] < CLEAR))
        # Every raider has at least one option.
        allowed[Pace.WALK, FIRST_EXIT] = True
        return allowed
