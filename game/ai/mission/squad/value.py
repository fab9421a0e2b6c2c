"""This module estimates the squad's chance to win from a position at the end of its phase.

It is a logistic function of `features`, times the chance to get through the stealers' phase. The weights
are from `tools/train`. It only adds, multiplies and divides, since `exp` may round differently from one
system to the next.
"""

from collections.abc import Mapping
from math import fsum

import msgspec

from ....board.scenario import Reach
from ....content.folders import ASSETS
from ....mission.setup import SQUAD
from ....mission.view import MissionView
from ..portable_exp import portable_exp
from ..tasks import TASK_OF, read_by_task
from .features import FATAL, Features, features
from .orders import Orders

WEIGHTS_FILE = ASSETS / "data" / "squad_value.json"


class Weights(msgspec.Struct, frozen=True):
    """`fatal` is the share of the fatal chance that really loses the mission."""

    fatal: float
    facts: Features


def shipped_weights() -> Mapping[str, Weights]:
    return read_by_task(WEIGHTS_FILE, Weights)


def win_chance(view: MissionView, orders: Orders) -> float:
    if view.outcome:
        return final_score(view)
    weights, facts = shipped_weights()[first_task(view)], features(view, orders)
    score = fsum(weights.facts[name] * amount for name, amount in facts.items())
    return (1 - weights.fatal * facts[FATAL]) * _logistic(score)


def final_score(view: MissionView) -> float:
    assert view.outcome
    return 0.5 if view.outcome.winner is None else float(view.outcome.winner == SQUAD)


def first_task(view: MissionView) -> str:
    """Go by the first required objective, met or not, so that meeting it never changes the weights."""
    return TASK_OF[next((type(goal) for goal, _ in view.known_goals if not goal.optional), Reach)]


def _logistic(score: float) -> float:
    odds = portable_exp(score, limit=30, squarings=10)
    return odds / (1 + odds)
