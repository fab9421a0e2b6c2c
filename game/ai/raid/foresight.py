"""A hunter's foresight says which raiders it minds, and how it estimates their chances of getting away."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ...raid.commands import Gait
from ...raid.model import Model
from ...raid.systems.loot import move_this_round
from ...raid.view import RaidView
from .forecast.next_turn import forecast_chances
from .getaway_weights import NurgleWeights
from .getaways import getaway_chances
from .grid import Array, Indexes

# A hunter minds quiet raiders within a walk of `_NEAR`, or `_FAR` if it is far-sighted.
_NEAR, _FAR = 7.5, 28
# A raider runs straight for an exit with the probability for its last move, or else with `_RUNS`.
_RUNS_AFTER, _RUNS = {Gait.ADVANCE: 0.6, Gait.SNEAK: 0.15}, 0.35

# Each raider is paired with the wounds that it has lost, for each of the mover's squares.
Wounded = Sequence[tuple[Model, Array]]


class Foresight(NamedTuple):
    """It minds quiet raiders within a walk of `horizon`, and has their `chances` for a mover's squares."""

    horizon: float
    chances: Callable[[RaidView, Model, Indexes, Wounded], list[Array]]


def foresight_of(weights: NurgleWeights, far_sighted: bool) -> Foresight:
    if far_sighted:
        return Foresight(_FAR, partial(_either_way, weights))
    return Foresight(_NEAR, partial(getaway_chances, weights.getaway))


def _either_way(
    weights: NurgleWeights, view: RaidView, mover: Model, at: Indexes, wounded: Wounded
) -> list[Array]:
    """The forecast expects care and greed, so it is mixed with the estimate for a raider who has neither."""
    careful = forecast_chances(weights.forecast, view, mover, at, wounded)
    running = getaway_chances(weights.getaway, view, mover, at, wounded)
    runs = [_RUNS_AFTER.get(move_this_round(view, raider).gait, _RUNS) for raider, _ in wounded]
    return [one + share * (other - one) for one, other, share in zip(careful, running, runs, strict=True)]
