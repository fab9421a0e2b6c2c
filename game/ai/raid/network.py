"""A small network corrects an estimate by a factor. `python -m tools.train` fits its weights.

Inputs and weights are whole numbers, so every sum is exact, in whatever order a machine adds it up.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import Struct, json

from ...content.folders import ASSETS
from .grid import Array

RAIDER_WEIGHTS = ASSETS / "data" / "raider_values.json"
NURGLE_WEIGHTS = ASSETS / "data" / "getaway_values.json"
# Inputs and weights are stored as multiples of one part in this many.
SCALE = 256
# The logarithm of a factor stays within these bounds.
LEAST, MOST = -4, 3


class Weights(Struct):
    """Each input has a weight for each hidden unit."""

    inputs: dict[str, list[int]]
    bias: list[int]
    output: list[int]
    output_bias: int


class Description(NamedTuple):
    """`estimates` has a column for each position, and a row for each way in which it might go on.

    The network's `shared` inputs hold for every row, and the `own` ones have rows too.
    """

    estimates: Array
    shared: Mapping[str, Array | float]
    own: Mapping[str, Array]


def capped(values: Array | float, most: float) -> Array:
    """Scale the values from 0 to 1, where `most` or more is 1."""
    scaled: Array = np.minimum(np.asarray(values) / most, 1)
    return scaled


def stacked(inputs: Mapping[str, Array | float], shape: tuple[int, ...]) -> Array:
    """Return the inputs as one array of that shape, with a first axis added for their names."""
    array = np.empty((len(inputs), *shape))
    for row, values in enumerate(inputs.values()):
        array[row] = values
    return array


class Network:
    def __init__(self, weights: Weights) -> None:
        self._layer = cache(lambda names: np.array([weights.inputs[name] for name in names], float).T)
        self._bias = SCALE * np.array(weights.bias, float)[:, None]
        self._output, self._output_bias = np.array(weights.output, float), weights.output_bias

    def values(self, description: Description) -> Array:
        """Return the best corrected estimate of each position."""
        values: Array = self.corrected(description).max(0)
        return values

    def corrected(self, description: Description) -> Array:
        estimates, shared, own = description
        hidden = (self._weighed(shared, estimates.shape[1:]) + self._bias)[:, None]
        if own:
            hidden = hidden + self._weighed(own, estimates.shape)
        output = self._output @ np.maximum(hidden, 0, out=hidden).reshape(len(hidden), -1)
        logarithm = (output / SCALE**2 + self._output_bias) / SCALE
        # Squaring stands in for `exp`, whose last digit differs between systems.
        factor: Array = 1 + np.minimum(np.maximum(logarithm, LEAST), MOST) / 256
        for _ in range(8):
            factor *= factor
        return estimates * factor.reshape(estimates.shape)

    def _weighed(self, inputs: Mapping[str, Array | float], shape: tuple[int, ...]) -> Array:
        whole = np.rint(SCALE * stacked(inputs, shape)).reshape(len(inputs), -1)
        sums: Array = self._layer(tuple(inputs)) @ whole
        return sums.reshape(-1, *shape)


@cache
def network_in(path: Path) -> Network:
    return Network(json.decode(path.read_bytes(), type=Weights))
