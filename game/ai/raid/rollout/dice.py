"""Rollouts use common random numbers.

Dice are looked up by sample, round and model, not drawn in order. Two choices thus meet the same dice in
the same sample, and a few samples are enough to tell them apart.
"""

from functools import cache
from typing import NamedTuple

from ....board.geometry import AROUND
from ....core.dice import Dice

# Three distances stand for a wanderer's 2d6, so that the end of each drift can be cached.
DRIFTS = [(heading, inches) for heading in AROUND for inches in (4, 7, 10)]
_ROWS = 2039
# A rollout runs for at most this many rounds.
_ROUNDS = 12


class Roll(NamedTuple):
    d6: int
    two_d6: int
    # This is an index into `DRIFTS`.
    drift: int
    # This is uniform from 0 up to 1.
    share: float


@cache
def _table() -> list[Roll]:
    dice = Dice(0)
    return [
        Roll(dice.d6(), sum(dice.roll(2)), dice.below(len(DRIFTS)), dice.below(1000) / 1000)
        for _ in range(_ROWS)
    ]


class CommonRandomNumbers:
    def __init__(self, seed: int, sample: int, exits: list[int], models: int) -> None:
        dice, table = Dice(seed * _ROWS + sample), _table()
        starts = [dice.below(_ROWS - models) for _ in range(min(_ROUNDS, len(exits)) + 1)]
        # Each round from this one has a roll for each model.
        self.rounds = [table[start : start + models] for start in starts]
        # The order of rot is stratified: each exit rots first once in every run of samples.
        cycle, shift = divmod(sample, len(exits))
        order = Dice(seed * _ROWS - cycle).shuffled(exits)
        self.rot = order[shift:] + order[:shift]
