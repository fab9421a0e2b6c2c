"""What all the rehearsals of one decision share."""

from functools import cache
from math import dist

from msgspec.structs import replace

from ....raid.model import Model
from ....raid.setup import NEVER
from ....raid.systems.movement import walking_speed
from ....raid.view import RaidView
from ..distance_maps import FAR, distance_maps_of
from ..estimates import DamageEstimate, gunfire, melee
from ..evaluation import Evaluator
from .dice import CommonRandomNumbers

# The nearest Nurgle models and exits take part.
_CAST, _EXITS = 36, 8
# The range at which the raider shoots what bars its way.
_POINT_BLANK = 3


class RolloutContext:
    """Foes go by their place in `foes`."""

    def __init__(self, view: RaidView, me: Model, prospects: Evaluator, seed: int) -> None:
        self.view, self.me, self.prospects = view, me, prospects
        self.distances = distances = distance_maps_of(view.setup.layout, view.rules)
        self.foes = foes = sorted(view.nurgle, key=lambda foe: dist(foe.square, me.square))[:_CAST]
        self.places = {foe.id: i for i, foe in enumerate(foes)}
        self.move = walking_speed(view.rules, me.profile)
        exits = [hatch.index for hatch in view.exits if hatch.open]
        ways = [(hatch, distances.exit(hatch)) for hatch in exits]
        self.ways_out = dict(sorted(ways, key=lambda pair: pair[1].get(me.square, FAR))[:_EXITS])
        self.way_to = cache(distances.far)
        self.sections = {one.index: {view.board.section_of[at] for at in one.squares} for one in view.exits}
        self.rotten = view.contaminated
        self.luck = cache(lambda take: CommonRandomNumbers(seed, take, exits, len(foes) + 1))
        # The raider's melee and shooting against each foe.
        self.strikes = cache(lambda i: (melee(me, foes[i]), gunfire(me, foes[i], _POINT_BLANK)))
        self.blow, self.rot = cache(self._blow), cache(self._rot)
        self._rivals = [rival for rival in view.raiders if rival.id != me.id]
        self.drawn = [self._drawn(foe) for foe in foes]
        self.claimed, self.coveted = self._rivals_loot()

    def _blow(self, foe: int, inches: int, wounds: int) -> DamageEstimate:
        """Against the raider with that many wounds left. `inches` is 0 for melee."""
        attacker, me = self.foes[foe], replace(self.me, wounds=wounds)
        return gunfire(attacker, me, inches) if inches else melee(attacker, me)

    def _rot(self, wounds: int) -> DamageEstimate:
        """Takes the rot's wounds to be spread evenly from 1."""
        mean, last_wound = self.view.rules.rot_wounds.mean, self.me.profile.last_wound
        enough = min(1, max(0, (2 * mean - wounds) / max(1, 2 * mean - 1)))
        return DamageEstimate(min(mean, wounds), enough * (last_wound - 1) / (NEVER - 1))

    def _drawn(self, foe: Model) -> float:
        """Its walk to the nearest rival that it hears."""
        heard = [rival for rival in self._rivals if self.view.heard(rival, foe.square)]
        return min([self.distances.trail(rival.square).get(foe.square, FAR) for rival in heard], default=FAR)

    def _rivals_loot(self) -> tuple[int, int]:
        """The things that rivals will search before it this round, and those a move away from one."""
        order, covered = [model for model, _ in self.view.cards], self.prospects.hoard.covered
        claimed = coveted = 0
        for rival in self._rivals:
            if rival.id in order[: order.index(self.me.id)]:
                claimed |= covered.get(rival.square, 0)
            for square, inches in self.distances.near(rival.square).items():
                if inches <= rival.profile.move:
                    coveted |= covered.get(square, 0)
        return claimed, coveted
