"""Every plan is played out with the same luck, which is as even as its samples allow."""

from enum import IntEnum
from functools import lru_cache

import numpy as np

from ....core.dice import derive_seed
from ..grid import Indexes

# A roll is a rank from the worst, 0, to one less than this. It is a multiple of the 36 ways of two dice.
RANKS = 72
MOST_MODELS = 32
D6 = 1 + np.arange(RANKS) * 6 // RANKS
D3 = (D6 + 1) // 2
TWO_D6 = np.repeat(sorted([a + b for a in range(1, 7) for b in range(1, 7)]), RANKS // 36)


class Roll(IntEnum):
    CARD = 0
    ADVANCE = 1
    SHOT = 2
    CHARGE = 3
    BLOW = 4
    REACTION = 5
    ROT = 6
    EXIT = 7
    OUTCOME = 8
    JITTER = 9


@lru_cache(16)
def rolls(seed: int, round_number: int, samples: int) -> Indexes:
    """Return a round's rolls of each kind and for each model, spread evenly over the ranks."""
    # NumPy promises the same raw bits in every version, which it does not for its shuffles.
    bits = np.random.PCG64(derive_seed(seed, round_number)).random_raw((len(Roll), MOST_MODELS, samples))
    offsets = (bits[..., :1] % np.uint64(RANKS)).astype(np.intp)
    return (np.argsort(bits, kind="stable") * RANKS + offsets) // samples
