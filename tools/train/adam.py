"""Both modes' networks are fitted by Adam, which gives each weight its own size of step."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Adam:
    """`least` keeps a step small where the slope has always been near zero."""

    def __init__(self, layers: Sequence[NDArray[Any]], least: float) -> None:
        self._moments = [(layer, np.zeros_like(layer), np.zeros_like(layer)) for layer in layers]
        self._least = least

    def step(self, slopes: Sequence[Any], rate: float) -> None:
        """Move the layers in place."""
        for slope, (layer, first, second) in zip(slopes, self._moments, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope * slope - second)
            layer -= rate * first / (np.sqrt(second) + self._least)
