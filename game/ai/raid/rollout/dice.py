"""Dice for rehearsals, rolled beforehand.

They are looked up by take, round and model, not drawn in order. So two choices rehearsed in the same take
meet the same luck, and a few takes are enough to tell them apart.
"""

from functools import cache
from typing import NamedTuple

from ....board.geometry import AROUND
from ....core.dice import Dice

# The ways to wander. Three distances stand for 2d6, so that where each leads can be kept.
DRIFTS = [(heading, inches) for heading in AROUND for inches in (4, 7, 10)]
_ROWS = 2039
# The most that a rehearsal runs for.
_ROUNDS = 12


class Roll(NamedTuple):
    d6: int
    two_d6: int
    # One of `DRIFTS`.
    drift: int
    # From 0 up to 1.
    share: float


@cache
def _table() -> list[Roll]:
    dice = Dice(0)
    return [
        Roll(dice.d6(), sum(dice.roll(2)), dice.below(len(DRIFTS)), dice.below(1000) / 1000)
        for _ in range(_ROWS)
    ]


class CommonRandomNumbers:
    def __init__(self, seed: int, take: int, exits: list[int], models: int) -> None:
        dice, state = Dice(seed * _ROWS + take), _table()
        starts = [dice.below(_ROWS - models) for _ in range(min(_ROUNDS, len(exits)) + 1)]
        # For each round from this one, a roll for each model.
        self.rounds = [state[start : start + models] for start in starts]
        # The order in which the exits rot. Each has its turn at being first, in takes that run together.
        cycle, shift = divmod(take, len(exits))
        order = Dice(seed * _ROWS - cycle).shuffled(exits)
        self.rot = order[shift:] + order[:shift]
