"""This module predicts what each style gains in a position, before any game of it is played out.

The gain is in log-odds of winning, and is linear in a few facts. `tools/train/styles.py` fits the weights.
"""

from collections.abc import Mapping
from functools import cache
from math import fsum

import msgspec

from ....content.folders import ASSETS
from ....mission.setup import MOST_CP
from .features import Features
from .styles import STYLES, Style

PRIORS = ASSETS / "data" / "squad_styles.json"
_FACTS = (
    "constant",
    "models",
    "fuel",
    "first steps",
    "steps to posts",
    "first turns to last",
    "first kills wanted",
    "hurry",
    "near",
    "adjacent",
    "near a key model",
    "open way to a key model",
    "ahead",
    "in the way",
    "escorts ahead",
    "swarm",
)


def style_facts(position: Features, cp: int) -> Features:
    """Return the facts that bear on the choice of a style."""
    return {name: position[name] for name in _FACTS} | {"cp": cp / MOST_CP}


def style_gains(task: str, facts: Features) -> dict[Style, float]:
    """Return the gain of each of the task's styles, the best first."""
    weights = _weights()[task]
    gains = {
        style: fsum(weights[style.name][name] * amount for name, amount in facts.items())
        for style in STYLES[task]
    }
    return dict(sorted(gains.items(), key=lambda item: -item[1]))


@cache
def _weights() -> Mapping[str, Mapping[str, Features]]:
    return msgspec.json.decode(PRIORS.read_bytes(), type=dict[str, dict[str, Features]])
