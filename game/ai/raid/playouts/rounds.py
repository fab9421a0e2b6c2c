"""This module plays a batch through its rounds: rot, cards, turns, Nurgle, loot and extraction."""

from collections.abc import Callable

import numpy as np

from ....raid.components import Phase
from ..answers import rounds_left
from ..grid import Array, Indexes
from ..value.appraisal import LIFE, PRISONER
from ..value.endings import Search
from .batch import CLEAR, Batch
from .inputs import Describer, Inputs
from .luck import D3, D6, MOST_MODELS, Roll
from .nurgle import nurgle_phase
from .options import FIRST_EXIT, FIRST_FOE, GOALS, Options, Pace

# A playout lasts at most this many rounds.
_MOST_ROUNDS = 12

# This returns each raider's choice, as an index into its paces and goals.
Choose = Callable[[Options, Inputs], Indexes]


class Rounds:
    def __init__(self, batch: Batch, choose: Choose) -> None:
        self._batch, self._scene, self._ship = batch, batch.scene, batch.ship
        self._choose = choose
        view, self._all = self._scene.view, np.arange(batch.size)
        self._last_round = view.round + min(_MOST_ROUNDS, rounds_left(view)) - 1
        self._cards = np.repeat(np.array(self._scene.cards)[:, None], batch.size, 1)
        # Exits rot in the order of their keys. Those that the scene leaves out take their turns too.
        bits = [1 << bit for bit, one in enumerate(self._scene.exits) if one.open]
        bits = [*bits, *[0] * (len(view.open_exits) - len(bits))][:MOST_MODELS]
        keys = batch.roll(Roll.EXIT, np.arange(len(bits))[:, None], self._all)
        keys[batch.samples % len(bits), self._all] = -1
        self._rotting = np.array(bits)[np.argsort(keys, 0, kind="stable")]

    def play(self, turns_taken: int, rounds: int = _MOST_ROUNDS) -> None:
        """Finish the round from that many turns into it, play that many more, and begin the next."""
        batch = self._batch
        if self._scene.view.phase is Phase.END:
            self._extract(self._cards[turns_taken:, 0])
        else:
            self._round(turns_taken)
        while batch.round < self._last_round and self.aboard().any():
            batch.begin_round(batch.round + 1)
            closing, self._rotting = np.split(self._rotting, [self._scene.view.rot_rate])
            batch.exits &= ~closing.sum(0)
            if batch.round > self._scene.view.round + rounds:
                return
            batch.reacted[:] = False
            cards = batch.roll(Roll.CARD, np.arange(self._scene.raiders)[:, None], self._all)
            self._cards = np.argsort(cards, 0, kind="stable")
            self._round(0)
        batch.at[: self._scene.raiders] = self._ship.nowhere

    def hauls(self) -> Array:
        """Return what each raider's seat has got, with its prisoners to come. One aboard has got nothing."""
        batch = self._batch
        spare = np.minimum(np.maximum(self._last_round - 1 - batch.died_in, 0), 8) * (batch.died_in > 0)
        hauls: Array = batch.out * (batch.haul[: self._scene.raiders] + LIFE) + PRISONER * spare
        return hauls

    def options_of_all(self) -> tuple[Options, Inputs]:
        """Return the options of every raider who is aboard, as if each were to move first."""
        raiders, rows = np.nonzero(self.aboard())
        return self._options(raiders, rows, leaving=False)

    def aboard(self) -> Array:
        aboard: Array = self._batch.at[: self._scene.raiders] < self._ship.nowhere
        return aboard

    def _round(self, turns_taken: int) -> None:
        for raiders in self._cards[turns_taken:]:
            if len(rows := np.flatnonzero(self.aboard()[raiders, self._all])):
                self._turn(raiders[rows], rows)
        if len(self._scene.models) > self._scene.raiders:
            nurgle_phase(self._batch, np.flatnonzero(self.aboard().any(0)))
        searching = self.aboard() & (self._batch.search > Search.NOTHING)
        for raiders in self._cards:
            rows = np.flatnonzero(searching[raiders, self._all])
            self._search(raiders[rows], rows)
        self._rot()
        self._extract(np.arange(self._scene.raiders))

    def _options(self, raiders: Indexes, rows: Indexes, leaving: bool) -> tuple[Options, Inputs]:
        options, rounds = Options(self._batch, raiders, rows), self._last_round - self._batch.round + 1
        return options, Describer(self._batch, options, leaving).inputs(rounds)

    def _turn(self, raiders: Indexes, rows: Indexes) -> None:
        batch, columns = self._batch, np.arange(len(rows))
        options, inputs = self._options(raiders, rows, leaving=False)
        pace, goal = np.divmod(self._choose(options, inputs), GOALS)
        die = D6.take(batch.roll(Roll.ADVANCE, raiders, rows)) * ~options.engaged
        inches = self._scene.run.take(raiders) + die - options.detour[goal, columns]
        inches = np.minimum(inches, options.limit[goal, columns])
        run = self._ship.towards(options.here, options.goals[goal, columns], inches, batch.closed[rows])
        ends = np.where(pace == Pace.ADVANCE, run, options.ends[pace, goal, columns])
        batch.move(raiders, rows, ends)
        batch.sound[raiders, rows] = options.levels[pace, 0, columns]
        batch.search[raiders, rows] = options.searches[pace, goal, columns]
        moved = ends != options.here
        batch.provoke(raiders[moved], rows[moved])
        attacks = (pace == Pace.WALK) & (goal >= FIRST_FOE) & (batch.wounds[raiders, rows] > 0)
        if attacks.any():
            foes = options.foes[goal[attacks] - FIRST_FOE, columns[attacks]]
            batch.attack(raiders[attacks], foes, rows[attacks], may_shoot=True)

    def _search(self, raiders: Indexes, rows: Indexes) -> None:
        batch, scene, ship = self._batch, self._scene, self._ship
        here = batch.at[raiders, rows]
        things = scene.covered.take(here) & batch.things[rows]
        things &= np.where(batch.search[raiders, rows] == Search.VAULTS, -1, ~scene.vaults)
        body = batch.body[rows] * (ship.walk(here, batch.body_at[rows]) <= scene.rules.loot_range)
        finds = np.flatnonzero((things > 0) | (body > 0))
        finds = finds[ship.walk(here[finds], batch.others(raiders[finds], rows[finds])).min(0) >= CLEAR]
        raiders, rows = raiders[finds], rows[finds]
        batch.haul[raiders, rows] += scene.worth(things[finds]) + body[finds]
        batch.things[rows] &= ~things[finds]
        batch.body[rows] -= body[finds]

    def _rot(self) -> None:
        batch, scene = self._batch, self._scene
        for raider in range(scene.raiders):
            if len(rows := np.flatnonzero(scene.rots_with.take(batch.at[raider]) & ~batch.exits)):
                raiders = np.full(len(rows), raider)
                batch.hurt(raiders, rows, D3.take(batch.roll(Roll.ROT, raider, rows)), raiders)

    def _extract(self, asked: Indexes) -> None:
        """Let those raiders leave if they can and want to."""
        batch = self._batch
        places, rows = np.nonzero(self._scene.in_range.take(batch.at[asked]) & batch.exits)
        raiders = asked[places]
        if len(rows) and batch.round < self._last_round:
            leaves = self._choose(*self._options(raiders, rows, leaving=True)) % GOALS == FIRST_EXIT
            raiders, rows = raiders[leaves], rows[leaves]
        batch.extract(raiders, rows)
