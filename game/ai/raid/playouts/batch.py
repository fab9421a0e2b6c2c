"""A batch holds the state of many playouts, and moves and wounds their models.

A method acts for one model in each of some playouts, so `models` and `rows` run side by side.
A row is the number of a playout.
"""

import numpy as np

from ....raid.systems.loot import move_this_round
from ..grid import Array, Indexes
from ..scoring import move_bars_search
from ..value.endings import Search
from .damage import MOST_WOUNDS, Attack
from .luck import RANKS, TWO_D6, Roll, rolls
from .scene import Scene

# A move ends at least this many inches from an enemy, and going round one in the open adds as many.
CLEAR = 2
# A Nurgle model's body is searched with this probability, and brings its mean at once.
_SEARCHED = 0.7


class Batch:
    """Each of its `trials` has a playout for each of the same `samples` of luck. A set is a mask of bits."""

    def __init__(self, scene: Scene, trials: int, samples: int, seed: int = 0) -> None:
        self.scene, self.ship, view = scene, scene.ship, scene.view
        self.size, self.sample_count, self._seed = trials * samples, samples, seed
        self.samples = np.arange(self.size) % samples
        self.begin_round(view.round)
        self.at = self._each(scene.column(lambda one: self.ship.grid.number[one.square], np.intp))
        self.wounds, self.revival = self._each(scene.wounds), self._each(scene.revival)
        # A Nurgle model can be picked out from any distance.
        self.sound = self._each(scene.column(lambda one: one.sound or self.ship.nowhere, np.intp))
        self.haul = self._each(scene.column(lambda one: one.archeotech))
        self.search = self._each(np.array([self._search(index) for index in range(scene.raiders)]))
        self.reacted = self._each(scene.column(lambda one: one.spent.reacted == view.round, bool))
        self.out = np.zeros((scene.raiders, self.size), bool)
        self.died_in = np.zeros((scene.raiders, self.size), np.intp)
        self.things = np.full(self.size, scene.things)
        self.nurgle = np.full(self.size, scene.bit.sum())
        self.exits = np.full(self.size, sum([one.open << bit for bit, one in enumerate(scene.exits)]))
        self.closed = np.full(self.size, sum({self.ship.door_bits[door] for door in view.closed}), np.int32)
        # Only the last raider to die leaves a body.
        self.body_at, self.body = np.full(self.size, self.ship.nowhere), np.zeros(self.size, np.float32)

    def begin_round(self, number: int) -> None:
        self.round, self._rolls = number, rolls(self._seed, number, self.sample_count)

    def roll(self, roll: Roll, models: Indexes | int, rows: Indexes) -> Indexes:
        ranks: Indexes = self._rolls[roll][models, self.samples[rows]]
        return ranks

    def others(self, models: Indexes, rows: Indexes) -> Indexes:
        """Return where every model is, with a row for each. The acting one is nowhere."""
        others = self.at.take(rows, 1)
        others[models, np.arange(len(rows))] = self.ship.nowhere
        return others

    def odds(self, attackers: Indexes, targets: Indexes, rows: Indexes) -> Indexes:
        """Return the index of those attacks in the flattened tables of damage."""
        scene = self.scene
        kinds = scene.kind.take(attackers) * scene.kinds + scene.kind.take(targets)
        index: Indexes = kinds * (MOST_WOUNDS + 1) + self.wounds.take(targets * self.size + rows)
        return index

    def room(
        self, start: Indexes, goals: Indexes, others: Indexes, squeezing: Array | bool
    ) -> tuple[Array, Array]:
        """Return how far a move can go before one of the `others` bars it, and the inches to go round them.

        A model that is `squeezing` may pass next to them. `others` has one more axis than `goals`, the first.
        """
        ship = self.ship
        first, rest, whole = ship.walk(start, others), ship.walk(others, goals), ship.walk(start, goals)
        between = (rest < whole) & (first + rest <= whole + CLEAR)
        bars = between & ((ship.seals.take(others) > squeezing) | (others == goals))
        skirted = between & ~bars & (first <= self.scene.rules.walk)
        return np.where(bars, first - CLEAR, np.float32(np.inf)).min(0), CLEAR * skirted.any(0)

    def move(self, models: Indexes, rows: Indexes, ends: Indexes) -> None:
        self.closed[rows] &= ~self.ship.doors.take(self.ship.pair(self.at[models, rows], ends))
        self.at[models, rows] = ends

    def make_noise(self, models: Indexes, rows: Indexes, noise: Array | int) -> None:
        level = self.sound[models, rows]
        louder = self.scene.level_after(level, noise)
        self.sound[models, rows] = np.where(models < self.scene.raiders, louder, level)

    def picks_out(self, models: Indexes, targets: Indexes, rows: Indexes, inches: Array | float) -> Array:
        """Tell whether each model sees and hears its target, within that range."""
        pair = self.ship.pair(self.at[models, rows], self.at[targets, rows])
        earshot = self.sound[targets, rows] * self.scene.rules.earshot
        near = self.ship.lines.take(pair) <= np.minimum(earshot, inches)
        seen: Array = near & self.ship.sees(pair, self.closed[rows])
        return seen

    def provoke(self, movers: Indexes, rows: Indexes) -> None:
        """Let each raider who reacts shoot at those models, which have just moved."""
        scene = self.scene
        for raider in np.flatnonzero(scene.reacts).tolist():
            shooters = np.full(len(rows), raider)
            able = self.picks_out(shooters, movers, rows, scene.reacts[raider]) & ~self.reacted[raider, rows]
            # It does not draw Nurgle on to itself, and cannot react while it is engaged.
            able &= (movers != raider) & ((movers < scene.raiders) | (self.sound[raider, rows] > 1))
            if able.any():
                shooters, targets, shot = shooters[able], movers[able], rows[able]
                free = self.ship.walk(self.at[raider, shot], self.others(shooters, shot)).min(0) >= CLEAR
                self.reacted[raider, shot[free]] = True
                self.strike(Attack.GUNS, Roll.REACTION, shooters[free], targets[free], shot[free])

    def attack(self, models: Indexes, targets: Indexes, rows: Indexes, may_shoot: Array | bool) -> None:
        """Shoot, charge and fight, as far as each model can from where it stands."""
        scene, ship = self.scene, self.ship
        here, there = self.at[models, rows], self.at[targets, rows]
        gap = ship.walk(here, there)
        engaged = gap < CLEAR
        clear = self.room(here, there, self.others(models, rows), True)[0] >= gap - CLEAR
        shoots = engaged | clear & self.picks_out(models, targets, rows, scene.range.take(models))
        shoots &= (scene.range.take(models) > 0) & may_shoot
        charges = clear & ~engaged & self.picks_out(models, targets, rows, scene.rules.charge_range)
        guns = np.where(engaged, Attack.PISTOLS, Attack.GUNS)
        self.strike(guns[shoots], Roll.SHOT, models[shoots], targets[shoots], rows[shoots])
        alive = self.wounds[targets, rows] > 0
        charges &= alive & (TWO_D6.take(self.roll(Roll.CHARGE, models, rows)) >= gap - 1)
        self.move(models[charges], rows[charges], ship.next.take(ship.pair(there, here)[charges]))
        fights, noise = charges | engaged & alive, scene.rules.noise
        self.strike(Attack.MELEE, Roll.BLOW, models[fights], targets[fights], rows[fights])
        self.make_noise(models, rows, noise.other_movement * charges + noise.fighting * fights)
        heals = scene.heals.take(targets) & (self.wounds[targets, rows] > 0)
        self.wounds[targets[heals], rows[heals]] = scene.wounds.take(targets[heals])

    def strike(
        self, attack: Array | int, roll: Roll, models: Indexes, targets: Indexes, rows: Indexes
    ) -> None:
        if len(rows):
            ways = (self.odds(models, targets, rows) * len(Attack) + attack) * RANKS
            lost = self.scene.damage.lost.take(ways + self.roll(roll, models, rows))
            if roll is not Roll.BLOW:
                self.make_noise(models, rows, self.scene.rules.noise.shooting)
            self.hurt(targets, rows, lost, models)

    def hurt(self, targets: Indexes, rows: Indexes, lost: Array, attackers: Indexes) -> None:
        """Take wounds off the targets. A raider who is hurt by the rot counts as its own attacker."""
        left = np.maximum(self.wounds[targets, rows] - lost, 0)
        revives = (left == 0) * self.revival[targets, rows]
        self.wounds[targets, rows] = left = left + revives
        self.revival[targets, rows] -= revives
        if (dead := left == 0).any():
            self._kill(targets[dead], rows[dead], attackers[dead])

    def extract(self, raiders: Indexes | int, rows: Indexes) -> None:
        self.out[raiders, rows], self.at[raiders, rows] = True, self.ship.nowhere

    def _kill(self, targets: Indexes, rows: Indexes, killers: Indexes) -> None:
        scene, raiders = self.scene, targets < self.scene.raiders
        self.nurgle[rows] &= ~scene.bit.take(targets)
        last = self.nurgle[rows] & scene.garrison.take(targets) == 0
        prize = last * scene.bonus.take(targets) + _SEARCHED * scene.body.take(targets)
        self.haul[killers, rows] += ~raiders * prize
        dead, where = targets[raiders], rows[raiders]
        self.body_at[where] = self.at[dead, where]
        self.body[where] = self.haul[dead, where] + scene.body.take(dead)
        self.died_in[dead, where] = self.round
        self.at[targets, rows] = self.ship.nowhere

    def _each(self, column: Array) -> Array:
        return np.repeat(column[:, None], self.size, 1)

    def _search(self, index: int) -> int:
        view, raider = self.scene.view, self.scene.models[index]
        move = move_this_round(view, raider)
        if move_bars_search(view, raider, move.gait, move.jump):
            return Search.NOTHING
        return Search.VAULTS if view.opens_vaults(move.gait, raider.sound) else Search.CRATES
