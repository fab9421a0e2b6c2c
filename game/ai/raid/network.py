"""A small network corrects a raider's estimates. `python -m tools.train raiders` fits its weights.

Inputs and weights are whole numbers, so every sum is exact, in whatever order a machine adds it up.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct, json

from ...content.folders import ASSETS
from .grid import Array
from .portable_math import exponential

RAIDER_WEIGHTS = ASSETS / "data" / "raider_values.json"
# Inputs and weights are stored as multiples of one part in this many.
SCALE = 256
# The logarithm of a factor stays within this bound of 0.
BOUND = 4


class Weights(Struct):
    """Each input has a weight for each hidden unit, and so has each of the three outputs."""

    inputs: dict[str, list[int]]
    bias: list[int]
    outputs: list[list[int]]
    output_bias: list[int]


class Estimate(NamedTuple):
    """With probability `out`, the raider brings out its `stake` and a further `gain`.

    The seat also gets `windfall`, from the prisoners that come after it.
    """

    out: Array
    stake: Array
    gain: Array
    windfall: Array

    @property
    def value(self) -> Array:
        value: Array = self.out * (self.stake + self.gain) + self.windfall
        return value

    def corrected(self, factors: Array) -> "Estimate":
        """The first factor multiplies the odds of getting out, so that what is certain stays so."""
        odds, gain, windfall = factors
        out = self.out * odds
        return Estimate(out / (out + 1 - self.out), self.stake, self.gain * gain, self.windfall * windfall)


class Description(NamedTuple):
    """The `estimate` has a column for each position, and a row for each way in which it might go on.

    The network's `shared` inputs hold for every row, and the `own` ones have rows too.
    """

    estimate: Estimate
    shared: Mapping[str, Array | float]
    own: Mapping[str, Array]


def capped(values: Array | float, most: float) -> Array:
    """Scale the values from 0 to 1, where `most` or more is 1."""
    scaled: Array = np.minimum(values / most, 1)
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
        self._outputs = np.array(weights.outputs, float)
        self._output_bias = np.array(weights.output_bias, float)[:, None]

    def corrected(self, description: Description, trust: float = 1) -> Estimate:
        """Return the estimate with the share `trust` of its correction."""
        (estimate, shared, own), shape = description, description.estimate.out.shape
        hidden = self._weighed(own, shape)
        hidden += (self._weighed(shared, shape[1:]) + self._bias)[:, None]
        outputs = self._outputs @ np.maximum(hidden, 0, out=hidden).reshape(len(hidden), -1)
        logarithms = (outputs / SCALE**2 + self._output_bias) * (trust / SCALE)
        return estimate.corrected(exponential(logarithms, BOUND).reshape(-1, *shape))

    def _weighed(self, inputs: Mapping[str, Array | float], shape: tuple[int, ...]) -> Array:
        whole = stacked(inputs, shape).reshape(len(inputs), -1)
        whole *= SCALE
        sums: Array = self._layer(tuple(inputs)) @ np.rint(whole, out=whole)
        return sums.reshape(-1, *shape)


@cache
def shipped_network() -> Network:
    return Network(json.decode(RAIDER_WEIGHTS.read_bytes(), type=Weights))
