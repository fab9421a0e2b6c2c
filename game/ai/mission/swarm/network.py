"""A small neural network turns a square's features into the prospects of a stealer that waits there.

Its weights are whole numbers, and it calls no `exp`, so that every system gives the same bits.
"""

from functools import cache

import msgspec
import numpy as np

from ....content.folders import ASSETS
from ..portable_exp import portable_exp

VALUES_FILE = ASSETS / "data" / "square_values.json"
# A stored weight is this many times the real one.
SCALE = 4096


class Weights(msgspec.Struct, frozen=True):
    """`inputs` has each feature's weights into the hidden layer, and `bias` is added there.

    The outputs are the log odds of death and the log of the kills. Each ends with its own bias.
    """

    inputs: dict[str, list[int]]
    bias: list[int]
    dies: list[int]
    kills: list[int]


class Prospects(msgspec.Struct, frozen=True, gc=False):
    """These are the chance of death in the squad's phase, and the worth of all that it goes on to kill."""

    dies: float
    kills: float


def _exp(power: float) -> float:
    return portable_exp(power, limit=20, squarings=8)


class Network:
    def __init__(self, weights: Weights) -> None:
        self.features = tuple(weights.inputs)
        self._inputs = np.array(list(weights.inputs.values()), np.int64)
        self._bias = np.array(weights.bias, np.int64)
        self._outputs = np.array([weights.dies[:-1], weights.kills[:-1]], np.int64)
        self._last_bias = np.array([weights.dies[-1], weights.kills[-1]], np.int64) * SCALE

    def prospects(self, features: tuple[int, ...]) -> Prospects:
        hidden = np.maximum(np.array(features, np.int64) @ self._inputs + self._bias, 0)
        dies, kills = (self._outputs @ hidden + self._last_bias).tolist()
        return Prospects(1 / (1 + _exp(-dies / SCALE**2)), _exp(kills / SCALE**2))


@cache
def shipped_network() -> Network:
    return Network(msgspec.json.decode(VALUES_FILE.read_bytes(), type=Weights))
