"""In these rollouts a raider whose goal is done, or gone, looks for more loot before it leaves.

Without that, a rollout prices a goal that fails at nothing, and the time that a quick one saves at nothing.
"""

from collections.abc import Sequence
from math import ceil

from ....board.geometry import Square
from ..distance_maps import FAR
from ..evaluation import Goal
from ..loot_routes import WORTH_A_WALK, Site
from .context import RolloutContext
from .dice import Roll
from .run import Rollout

# It counts on these inches a turn beyond its move, and on living through a round with this probability.
_HURRY, _ROUND_SURVIVAL = 1.5, 0.94
# It expects to get this share of a site's loot.
_EXPECTED = 0.8
# A prisoner brings out this much, if it has more than `_PRISONER_ROUNDS` rounds.
_PRISONER_HAUL, _PRISONER_ROUNDS = 0.6, 2


class ReplanningRollout(Rollout):
    def __init__(self, context: RolloutContext, goal: Goal, sample: int) -> None:
        super().__init__(context, goal, sample)
        # A raider that sets out for an exit keeps to that, so that leaving is weighed as it is.
        self._replans = bool(goal.stops)
        self._prisoner_haul, self._was_alive = 0.0, 1.0

    def staying(self) -> float:
        return super().staying() or self._prisoner_haul

    def _payoff(self) -> float:
        return super()._payoff() + self._prisoner_haul

    def _finish_round(self, rolls: Sequence[Roll], rival_distances: Sequence[float]) -> None:
        super()._finish_round(rolls, rival_distances)
        if self._rounds_left() - 1 > _PRISONER_ROUNDS:
            self._prisoner_haul += _PRISONER_HAUL * (self._was_alive - self._alive)
        self._was_alive = self._alive
        if self._replans and not self._stops and (site := self._next_stop()):
            self._stops.append(site)

    def _next_stop(self) -> Site | None:
        """Return the site that is best worth a detour, or None if leaving is better."""
        context, worth = self._context, self._context.evaluator.loot.worth
        best, best_value = None, self._held * self._escape_chance(self._square, 0)
        for site in context.evaluator.sites:
            if (more := worth(site.things & ~self._taken)) < WORTH_A_WALK:
                continue
            if (value := (self._held + more * _EXPECTED) * site.safety) <= best_value:
                continue
            inches = context.map_to(site.square).get(self._square, FAR) - site.reach
            rounds = max(1, ceil(inches / (context.move + _HURRY))) + site.rounds
            if (value := value * self._escape_chance(site.square, rounds)) > best_value:
                best, best_value = site, value
        return best

    def _escape_chance(self, square: Square, delay: float) -> float:
        """Estimate the chance of leaving by one of the two nearest exits, from there after that delay."""
        context, missed, chance = self._context, 1.0, 0.0
        walks = [walk for walk, index in context.exit_walks(square) if index in self._open]
        for turning, walk in enumerate(walks[:2]):
            rounds = delay + turning + ceil(max(0, walk - self._rules.exit_range) / (context.move + _HURRY))
            still_open = max(0, 1 - rounds * self._closing / len(self._open))
            chance += missed * still_open * _ROUND_SURVIVAL ** ceil(rounds)
            missed *= 1 - still_open
        return chance
