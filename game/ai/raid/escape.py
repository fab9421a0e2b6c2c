"""These estimates of travel time and of charges work on whole arrays of distances."""

from functools import cache

import numpy as np

from .distance_maps import FAR
from .grid import Array

_LONGEST = 2 * int(FAR) + 40
# Every inch saved is a little safer, even if it saves no whole round.
_ROUNDS_AN_INCH = 0.012
# This is the probability of a charge for each whole number of inches.
_CHARGES = np.array([sum(a + b + 2 >= need for a in range(6) for b in range(6)) / 36 for need in range(14)])


@cache
def _rounds(move: int, last_advances: bool) -> Array:
    """Return the mean rounds of a trip for each half inch. On the way to loot, half the turns advance."""
    rounds: list[float] = []
    for halves in range(_LONGEST + 1):
        if (left := halves - 2 * max(1, move)) <= 0:
            rounds.append(1)
        elif last_advances:
            rounds.append(1 + sum([rounds[left - 2 * die] for die in range(1, 7) if left > 2 * die]) / 6)
        else:
            advancing = sum([rounds[max(0, left - 2 * die)] for die in range(1, 7)]) / 6
            rounds.append(1 + (advancing + rounds[left]) / 2)
    return np.array([one + halves * (_ROUNDS_AN_INCH / 2) for halves, one in enumerate(rounds)])


def _looked_up(table: Array, places: Array) -> Array:
    values: Array = table[np.minimum(np.maximum(places, 0), len(table) - 1).astype(np.intp)]
    return values


def rounds_running(move: int, inches: Array) -> Array:
    return _looked_up(_rounds(move, True), 2 * inches + 0.5)


def rounds_walking(move: int, inches: Array) -> Array:
    """Estimate the rounds of a trip whose last turn is a normal move or a sneak."""
    return _looked_up(_rounds(move, False), 2 * inches + 0.5)


def charge_odds(inches: Array) -> Array:
    return _looked_up(_CHARGES, np.ceil(inches))
