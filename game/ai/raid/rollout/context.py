"""All the rollouts of one decision share one context."""

from collections.abc import Hashable
from functools import cache
from math import dist

from msgspec.structs import replace

from ....board.geometry import Square
from ....raid.model import Model
from ....raid.setup import NEVER
from ....raid.systems.movement import walking_speed
from ....raid.view import RaidView
from ..danger import lure_distance
from ..distance_maps import FAR, distance_maps_of
from ..estimates import DamageEstimate, brawl, gunfire, melee, onslaught
from ..evaluation import Evaluator
from ..forbidden import NOTHING, Forbidden
from ..prey import garrison_of
from ..rival_threats import assault
from ..scoring import move_bars_search
from .dice import CommonRandomNumbers

# Only the nearest Nurgle models and exits take part.
_MOST_FOES, _MOST_EXITS = 36, 8
# The raider shoots a model that blocks its way from this range.
_POINT_BLANK = 3


class RolloutContext:
    """A foe is known by its index in `foes`."""

    def __init__(
        self, view: RaidView, me: Model, evaluator: Evaluator, seed: int, forbidden: Forbidden = NOTHING
    ) -> None:
        self.view, self.me, self.evaluator, self.forbidden = view, me, evaluator, forbidden
        self.maps = maps = distance_maps_of(view)
        self.foes = foes = sorted(view.nurgle, key=lambda foe: dist(foe.square, me.square))[:_MOST_FOES]
        self.foe_indexes = {foe.id: i for i, foe in enumerate(foes)}
        self.move = walking_speed(view.rules, me.profile)
        exits = [one.index for one in view.open_exits]
        nearest = sorted(exits, key=lambda index: maps.exit(index).get(me.square, FAR))
        self.exit_maps = {index: maps.exit(index) for index in nearest[:_MOST_EXITS]}
        self.map_to = cache(maps.far)
        self.sections = {one.index: {view.board.section_of[at] for at in one.squares} for one in view.exits}
        self.rotten = view.contaminated
        self.forecasts = evaluator.forecasts or {}
        rolls = len(foes) + len(self.forecasts) + 1
        self.dice = cache(lambda sample: CommonRandomNumbers(seed, sample, exits, rolls))
        self.assault = cache(lambda one, other, gap: assault(view.models[one], view.models[other], gap))
        # This estimates the raider's melee and shooting against a foe.
        self.strikes = cache(lambda i: (melee(me, foes[i]), gunfire(me, foes[i], _POINT_BLANK)))
        self.onslaught = cache(lambda i: onslaught(me, foes[i]))
        self.brawl = cache(lambda i: brawl(me, foes[i]))
        self.damage, self.rot = cache(self._damage), cache(self._rot)
        self.paths: dict[Hashable, tuple[dict[Square, int], list[tuple[Square, float]]]] = {}
        self.exit_walks = cache(
            lambda at: sorted([(one.get(at, FAR), i) for i, one in self.exit_maps.items()])
        )
        self.garrison = cache(self._garrison)
        self.move_bars_search = cache(lambda gait, jump: move_bars_search(view, me, gait, jump))
        self._rivals = [rival for rival in view.raiders if rival.id != me.id]
        self.rival_distances = [lure_distance(view, me, foe, maps) for foe in foes]
        self.claimed, self.contested = self._rivals_loot()

    def _garrison(self, foe: int) -> tuple[list[int | None], int]:
        """Return the foes of that foe's garrison, with None for any too far to take part, and its bonus."""
        models, bonus = garrison_of(self.view, self.foes[foe])
        return [self.foe_indexes.get(model.id) for model in models], bonus

    def _damage(self, foe: int, inches: int, wounds: int) -> DamageEstimate:
        """Estimate a foe's attack on the raider with that many wounds left. `inches` is 0 for melee."""
        attacker, me = self.foes[foe], replace(self.me, wounds=wounds)
        return gunfire(attacker, me, inches) if inches else melee(attacker, me)

    def _rot(self, wounds: int) -> DamageEstimate:
        """Estimate the rot's damage, taking its wounds to be spread evenly from 1."""
        mean, last_wound = self.view.rules.rot_wounds.mean, self.me.profile.last_wound
        enough = min(1, max(0, (2 * mean - wounds) / max(1, 2 * mean - 1)))
        return DamageEstimate(min(mean, wounds), enough * (last_wound - 1) / (NEVER - 1))

    def _rivals_loot(self) -> tuple[int, int]:
        """Return the loot that rivals will search first this round, and the loot within a move of one."""
        view, loot = self.view, self.evaluator.loot
        order = [model for model, _ in view.cards]
        claimed = contested = 0
        for rival in self._rivals:
            if view.active_turn and rival.id in order[: order.index(self.me.id)]:
                claimed |= loot.mask(view.searchable(rival.id))
            for square, inches in self.maps.near(rival.square).items():
                if inches <= rival.profile.move and rival.id not in self.forecasts:
                    contested |= loot.covered.get(square, 0)
        return claimed, contested
