"""`expert` Nurgle looks a round ahead, to where the raiders that a model hears should be by then."""

from collections.abc import Callable, Sequence
from math import dist

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.systems.charges import charge_chance
from ...raid.systems.movement import walking_speed
from ...raid.view import RaidView
from .distance_maps import FAR, distance_maps_of
from .estimates import DamageEstimate, gunfire, melee

# A raider runs for an exit with this probability, and more for each archeotech that it holds.
_RUNS, _RUNS_WITH_LOOT, _MOST_LIKELY = 0.4, 0.15, 0.85
# An advance adds these inches.
ADVANCE = 3
# A chance that is a round farther off is worth this share.
_LATER = 0.4
# A model that would no longer hear the raider keeps this share of its chance, for the noise yet to be made.
_UNHEARD = 0.3
# A raider that can leave this round is still aboard in the next with this probability.
_STAYS = 0.3
# A guard watches all its loot from the first walk, and none from the second.
_AT_POST, _OFF_POST = 1, 14


class Pursuit:
    def __init__(
        self,
        view: RaidView,
        me: Model,
        heard: Sequence[Model],
        worth: Callable[[Model, DamageEstimate, float], float],
    ) -> None:
        """`worth` rates the damage to a raider, with the probability of engaging it."""
        self._view, self._me, self._maps, self._worth = view, me, distance_maps_of(view), worth
        self._places = [(raider, self._places_of(raider)) for raider in heard]
        self._loot = sum(map(view.loot_value, view.loot_in_reach(me.post))) if me.post else 0

    def guarded(self, square: Square) -> float:
        """Return the archeotech at a guard's post that it still watches over from that square."""
        if not (self._loot and self._me.post):
            return 0
        walk = self._maps.far(self._me.post).get(square, FAR)
        return self._loot * max(0, min(1, (_OFF_POST - walk) / (_OFF_POST - _AT_POST)))

    def value(self, square: Square) -> float:
        """Return the value of the model's next turn, if it ends this one on that square."""
        return max(
            sum([odds * self._attack(square, raider, at) for odds, at in places])
            for raider, places in self._places
        )

    def _places_of(self, raider: Model) -> list[tuple[float, Square]]:
        """List where the raider may be after its next turn, each square with its probability."""
        view, maps = self._view, self._maps
        way_out = maps.nearest_exit(view.exits, raider.square)
        pace = walking_speed(view.rules, raider.profile) + ADVANCE * (not view.engaged(raider.id))
        inches = min(pace, way_out.get(raider.square, FAR) - view.rules.exit_range + 1)
        runs = min(_MOST_LIKELY, _RUNS + _RUNS_WITH_LOOT * raider.archeotech)
        aboard = _STAYS if raider.archeotech and raider.square in view.extraction_squares else 1
        fled = maps.step_towards(way_out, raider.square, inches)
        return [(aboard * runs, fled), (aboard * (1 - runs), raider.square)]

    def _attack(self, square: Square, raider: Model, at: Square) -> float:
        me = self._me
        gap = self._maps.far(at).get(square, FAR) - me.profile.move
        charge = charge_chance(me, max(1, gap - 1))
        now = self._worth(
            raider, melee(me, raider).times(charge) + gunfire(me, raider, max(1, gap)).times(charge), charge
        )
        later = self._worth(raider, melee(me, raider), 1) * _LATER / (1 + max(0, gap) / me.profile.move)
        heard = dist(square, at) <= self._view.earshot(raider.sound)
        return (now + later) * (1 if heard else _UNHEARD)
