"""The forecast adds up named inputs, each times a weight. `python -m tools.train nurgle` fits the weights."""

from collections.abc import Mapping

import numpy as np

from ..grid import Array
from ..portable_math import exponential

Inputs = dict[str, Array]
# No sum passes this bound, so that a product of two factors fits a 32-bit float.
_BOUND = 30


def factor(inputs: Inputs, weights: Mapping[str, float]) -> Array:
    """Return the exponential of the weighted sum. An input that has no weight yet counts for nothing."""
    total: Array = np.zeros(1, np.float32)
    for name, values in sorted(inputs.items(), key=lambda one: one[1].size):
        total = total + values.astype(np.float32, copy=False) * weights.get(name, 0)
    return exponential(total, _BOUND)


def fading(values: Array, span: float) -> Array:
    """Return 1 for the values up to 0, and less for greater ones, down to 0 at `span`."""
    shares: Array = 1 - values * (1 / span)
    np.minimum(np.maximum(shares, 0, out=shares), 1, out=shares)
    return shares
