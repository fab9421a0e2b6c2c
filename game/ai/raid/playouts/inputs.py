"""These are the inputs of the playouts' networks. Each lies between -1 and 1."""

from typing import NamedTuple

import numpy as np

from ..grid import Array, Indexes
from ..network import capped
from ..value.endings import Search
from .batch import CLEAR, Batch
from .options import FIRST_EXIT, FIRST_FOE, IS_EXIT, IS_FOE, IS_LOOT, Options, Pace
from .scene import COUNT
from .ship import OUT_OF_REACH

_PACE = np.arange(len(Pace))[:, None, None]
_ATTACKS = IS_FOE & (_PACE == Pace.WALK)
_INCHES_A_ROUND = 8
# An enemy is on the way to a goal if going by it would add at most this many inches.
_ON_THE_WAY = 6
# A shot, a charge and a fight add about this much sound.
_ATTACK_NOISE = 3


class Inputs(NamedTuple):
    """These describe each raider, each of its goals, and each pace to each goal."""

    raider: dict[str, Array]
    goal: dict[str, Array]
    pace: dict[str, Array]


class Describer:
    """With `leaving`, the round is over and the question is whether to stay for another."""

    def __init__(self, batch: Batch, options: Options, leaving: bool) -> None:
        self._batch, self._scene, self._ship = batch, batch.scene, batch.ship
        self._options, self._leaving, damage = options, leaving, batch.scene.damage
        near, raiders, rows = options.near, options.raiders, options.rows
        theirs = batch.odds(near, raiders, rows)
        # These have a row for each enemy that is near.
        self._rival, self._harm = near < self._scene.raiders, damage.share.take(theirs)
        self._kills, self._toughness = (
            damage.kill.take(theirs),
            1 - damage.share.take(batch.odds(raiders, near, rows)),
        )
        self._stake = options.haul / (options.haul + 3)

    def inputs(self, rounds_left: int) -> Inputs:
        return Inputs(self._about_raiders(rounds_left), self._about_goals(), self._about_paces())

    def _escape(self, squares: Indexes, delay: Indexes | int) -> Array:
        options = self._options
        return self._scene.escape(options.raiders, options.exits, squares, delay + self._leaving)

    def _about_raiders(self, rounds_left: int) -> dict[str, Array]:
        batch, scene, options = self._batch, self._scene, self._options
        return {
            "bias": np.array(1),
            "leaving": np.array(self._leaving),
            "rounds_left": capped(rounds_left, 8),
            "last_rounds": np.array(1 / rounds_left),
            "stake": self._stake,
            "haul": capped(options.haul, 10),
            "sound": options.sound / scene.rules.loudest,
            "last_wounds": 1 / batch.wounds[options.raiders, options.rows],
            "jumps": scene.jumps.take(options.raiders),
            "move": capped(scene.walk.take(options.raiders) - scene.rules.walk, 2).clip(-1),
            "engaged": options.engaged,
            "engaged_harm": capped(((options.near_gaps < CLEAR) * self._harm).sum(0), 1),
            "escape": self._escape(options.here, 1),
            "loot_aboard": capped(scene.worth(options.things), 24),
        }

    def _about_goals(self) -> dict[str, Array]:
        batch, scene, options = self._batch, self._scene, self._options
        goals, inches, rows, haul = options.goals, options.inches, options.rows, options.haul
        things, (prizes, of_foes) = scene.covered.take(goals) & options.things, self._about_foes()
        worth = scene.worth(things) + batch.body[rows] * (goals == batch.body_at[rows])
        worth[FIRST_FOE:] = prizes
        rounds = (inches * (1 / _INCHES_A_ROUND)).astype(np.intp)
        escape, walks = self._escape(goals, rounds), self._ship.walk(options.near_at[:, None], goals)
        lead = np.where(self._rival[:, None], walks, np.float32(OUT_OF_REACH)).min(0) - inches
        passed = (options.near_gaps[:, None] + walks <= inches + _ON_THE_WAY) & (walks > 0)
        watching = scene.watchers.take(goals) & options.posted
        watching[FIRST_FOE:] &= ~scene.bit.take(options.foes)
        watchers = capped(COUNT.take(watching), 2)
        unwatched = capped(worth, 6) * (watchers == 0)
        onward = self._ship.walk(goals[:FIRST_EXIT, None], goals)
        return {
            "exit": IS_EXIT,
            "foe": IS_FOE,
            "leave_now": IS_EXIT & (inches == 0) & self._leaving,
            "worth": capped(worth, 6),
            "unwatched_worth": unwatched,
            "vault": IS_LOOT & (things & scene.vaults > 0),
            "watchers": watchers,
            "inches": capped(inches, 36),
            "barred": options.limit < inches - CLEAR,
            "passed": capped((passed * (self._harm + self._toughness)[:, None]).sum(0), 2),
            "lead": capped(np.maximum(lead, -12), 12),
            "more_loot": (unwatched[:FIRST_EXIT, None] * (onward > 0) * (1 - capped(onward, 30))).max(0),
            "escape_after": escape,
            "escape_later": self._escape(goals, rounds + 1),
            "prospect": capped(escape * (haul + worth) / (haul + 3), 2),
            **of_foes,
        }

    def _about_foes(self) -> tuple[Array, dict[str, Array]]:
        """Return what a turn's attack on each foe is worth, and the inputs that only foes have."""
        batch, scene, options, damage = self._batch, self._scene, self._options, self._scene.damage
        foes, raiders, rows = options.foes, options.raiders, options.rows
        mine, theirs = batch.odds(raiders, foes, rows), batch.odds(foes, raiders, rows)
        garrison = np.maximum(COUNT.take(batch.nurgle[rows] & scene.garrison.take(foes)), 1)
        prize = scene.body.take(foes) + batch.haul[foes, rows] + scene.bonus.take(foes) / garrison
        guarded = scene.worth(scene.guarded.take(foes) & options.things)
        inputs = {
            "rival": foes < scene.raiders,
            "prize": capped(prize, 6),
            "garrison": capped(garrison - 1, 2),
            "guarded": capped(guarded, 6),
            "my_kill": damage.kill.take(mine),
            "my_share": damage.share.take(mine),
            "its_kill": damage.kill.take(theirs),
            "its_share": damage.share.take(theirs),
        }
        padded = np.zeros((len(inputs), *options.goals.shape), np.float32)
        padded[:, FIRST_FOE:] = list(inputs.values())
        return (prize + guarded / (2 * garrison)) * inputs["my_share"], dict(zip(inputs, padded, strict=True))

    def _about_paces(self) -> dict[str, Array]:
        scene, ship, options, rules = self._scene, self._ship, self._options, self._scene.rules
        ends, searches, crates = options.ends, options.searches, options.things & ~scene.vaults
        things = np.where(searches == Search.VAULTS, options.things, crates * (searches > Search.NOTHING))
        found = capped(scene.worth(scene.covered.take(ends) & things), 6)
        left, escape, walk = (
            ship.walk(ends, options.goals),
            self._escape(ends, 0),
            scene.walk.take(options.raiders),
        )
        levels = np.minimum(options.levels + _ATTACK_NOISE * _ATTACKS, rules.loudest)
        nurgle = ~self._rival
        threats = ship.threat(ship.pair(options.near_at[:, None, None], ends), levels * nurgle[:, None, None])
        hunters, harm, delay, robbers = (
            capped((threats * weight[:, None, None]).sum(0), 150)
            for weight in (
                nurgle.astype(np.float32),
                nurgle * self._harm,
                nurgle * self._toughness,
                self._rival * self._kills,
            )
        )
        return {
            "sneak": _PACE == Pace.SNEAK,
            "advance": _PACE == Pace.ADVANCE,
            "attack": _ATTACKS * capped(np.maximum(rules.charge_range - 1 - left, 0), 8),
            "level": options.levels / rules.loudest,
            "too_loud": options.levels > rules.vault_sound - rules.noise.sneaking,
            "found": found,
            "safely_found": found * (1 - capped(hunters, 0.6)),
            "left": capped(left, 20),
            "next_turn": left <= walk,
            "turn_after": left <= walk + _INCHES_A_ROUND,
            "at_an_exit": scene.in_range.take(ends) & options.exits > 0,
            "rot": scene.rots_with.take(ends) & ~options.exits > 0,
            "escape_then": escape,
            "staked_escape": escape * self._stake,
            "hunters": hunters,
            "hunter_harm": harm,
            "hunter_delay": delay,
            "robbers": robbers,
            "staked_robbers": robbers * self._stake,
        }
