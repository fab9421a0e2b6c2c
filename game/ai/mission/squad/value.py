"""This module estimates the squad's chance to win from a position at the start of its phase.

It is a logistic function of `features`, with weights from `tools/train/squad.py`. It only adds,
multiplies and divides, since `exp` may round differently from one system to the next.
"""

from collections.abc import Mapping
from functools import cache
from math import fsum

import msgspec

from ....board.scenario import Carry, Destroy, Hold, Kill, Reach, Survive, Use
from ....content.folders import ASSETS
from ....mission.setup import SQUAD
from ....mission.view import MissionView
from ..portable_exp import portable_exp
from .features import Features, features

WEIGHTS = ASSETS / "data" / "squad_value.json"
# Each kind of mission has weights of its own.
KINDS = {
    Reach: "reach",
    Destroy: "destroy",
    Carry: "carry",
    Kill: "kill",
    Hold: "hold",
    Survive: "hold",
    Use: "reach",
}


def win_chance(view: MissionView) -> float:
    if view.outcome:
        return final_score(view)
    weights = _weights()[mission_kind(view)]
    return _logistic(fsum(weights[name] * amount for name, amount in features(view).items()))


def final_score(view: MissionView) -> float:
    assert view.outcome
    return 0.5 if view.outcome.winner is None else float(view.outcome.winner == SQUAD)


def mission_kind(view: MissionView) -> str:
    """Go by the first required objective, met or not, so that meeting it never changes the weights."""
    return KINDS[next((type(goal) for goal, _ in view.known_goals if not goal.optional), Reach)]


@cache
def _weights() -> Mapping[str, Features]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, Features])


def _logistic(score: float) -> float:
    odds = portable_exp(score, limit=30, squarings=10)
    return odds / (1 + odds)
