"""`expert` values its plans as `hard` does, and then plays the best few out for some rounds."""

from collections.abc import Sequence
from math import dist
from operator import itemgetter

import numpy as np

from ...raid.commands import Accept, Pass
from ...raid.model import Model
from ...raid.view import RaidView
from .forbidden import NOTHING, Forbidden
from .network import Network
from .playouts.policy import Policy
from .playouts.scene import Scene
from .playouts.ship import MOST_SQUARES
from .playouts.trials import mean_hauls
from .value.appraisal import LIFE
from .value.goal_turns import GoalTurns
from .value.player import SKILLS, ValueRaider
from .value.turns import Plan, Turns

# At most this many plans are played out, each with that many samples of luck for each preference.
# The members of the policy must divide the samples evenly, so that every plan meets each in the same luck.
_MOST_PLANS, _SAMPLES = 8, 24
# A playout lasts for the rest of the round and this many more.
_ROUNDS = 2
# A plan is played out unless its value falls short of the best by this much, plus that share of the best.
_MARGIN, _MARGIN_SHARE = 0.3, 0.2
# Two plans of a kind are alike if they end less than this many inches apart.
_ALIKE = 2.5
# The playouts have this share in a plan's value.
_WEIGHT = 0.4


class ExpertRaider(ValueRaider):
    def __init__(self, network: Network, policy: Policy, forbidden: Forbidden = NOTHING) -> None:
        super().__init__(network, SKILLS["expert"], forbidden)
        self._policy = policy

    def _turns(self, view: RaidView, me: Model) -> Turns:
        return GoalTurns(view, me, lambda endings: self._by_goal(view, me, endings), self._forbidden)

    def _pick(self, view: RaidView, me: Model, plans: list[tuple[float, Plan]]) -> Plan:
        return self._best(view, me, _unlike(_contenders(plans)))

    def _leaves(self, view: RaidView, me: Model) -> bool:
        plans = [(me.archeotech + LIFE, Plan(Accept(), ())), (self._staying(view, me), Plan(Pass(), ()))]
        return isinstance(self._best(view, me, _contenders(plans)).command, Accept)

    def _best(self, view: RaidView, me: Model, plans: list[tuple[float, Plan]]) -> Plan:
        if len(plans) == 1 or not _playable(view):
            return plans[0][1]
        leads = self._leads(view, me, [plan for _, plan in plans])
        values = [value + _WEIGHT * (lead - value) for (value, _), lead in zip(plans, leads, strict=True)]
        return plans[values.index(max(values))][1]

    def _leads(self, view: RaidView, me: Model, plans: Sequence[Plan]) -> list[float]:
        """Return each plan's mean haul in its playouts, less that of the other seats."""
        mine, *theirs = mean_hauls(Scene(view, me, self._forbidden), plans, self._policy, _SAMPLES, _ROUNDS)
        leads = np.sort(mine - sum(theirs) / max(1, len(view.setup.entrants) - 1))
        # The best preference is often only the luckiest, so the next counts as well.
        best: list[float] = ((leads[:, -1] + leads[:, -2]) / 2).tolist()
        return best


def _playable(view: RaidView) -> bool:
    """A playout is a race to an exit, and knows nothing of a scenario's triggers and consoles."""
    scenario = view.setup.layout.triggers or view.setup.layout.consoles
    return bool(view.open_exits) and len(view.board.floor) <= MOST_SQUARES and not scenario


def _contenders(plans: list[tuple[float, Plan]]) -> list[tuple[float, Plan]]:
    """List the plans whose value is near the best, the best first."""
    ranked = sorted(plans, key=itemgetter(0), reverse=True)
    least = ranked[0][0] * (1 - _MARGIN_SHARE) - _MARGIN
    return [(value, plan) for value, plan in ranked if value > least]


def _alike(one: Plan, other: Plan) -> bool:
    """Tell whether the plans have the same foe, and at their farthest end in much the same way."""
    first, second = one.outcomes[-1][1], other.outcomes[-1][1]
    return (
        one.outcomes[0][1].foe == other.outcomes[0][1].foe
        and (first.level, first.search) == (second.level, second.search)
        and dist(first.square, second.square) < _ALIKE
    )


def _unlike(plans: list[tuple[float, Plan]]) -> list[tuple[float, Plan]]:
    """Keep the first few plans that differ from those before. An equal value shows that one does not."""
    kept: list[tuple[float, Plan]] = []
    for value, plan in plans:
        if len(kept) < _MOST_PLANS and not any(value == worth or _alike(plan, one) for worth, one in kept):
            kept.append((value, plan))
    return kept
