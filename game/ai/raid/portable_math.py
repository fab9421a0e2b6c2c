"""Roots and squares stand in for `log` and `exp`, whose last digits differ between systems."""

import numpy as np

from .grid import Array

_HALVINGS = 8
_ROOT = 1 << _HALVINGS


def logarithm(values: Array) -> Array:
    for _ in range(_HALVINGS):
        values = np.sqrt(values)
    logarithms: Array = (values - 1) * _ROOT
    return logarithms


def exponential(powers: Array, bound: float) -> Array:
    """Each power is first held within ±`bound`."""
    values: Array = 1 + np.minimum(np.maximum(powers, -bound), bound) / _ROOT
    for _ in range(_HALVINGS):
        values *= values
    return values
