"""Fits what each of the squad's styles gains, from turns in which the style was drawn at random."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from derelict.ai.mission.squad.features import Features
from derelict.ai.mission.squad.styles import STYLES

# These are the spreads expected, in log-odds, of the styles' mean gains and of their gains for one standard
# deviation of a fact. They set the ridge penalties.
MEAN_SPREAD, FACT_SPREAD = 0.1, 0.03
# This is the variance of a turn's advantage, as a share of the variance of the game's result.
NOISE = 0.25


class Sample(NamedTuple):
    task: str
    style: str
    facts: Features
    # This was the chance to win before the turn, and it then changed by the advantage.
    chance: float
    advantage: float


def fit_styles(samples: Sequence[Sample], names: Sequence[str]) -> dict[str, dict[str, Features]]:
    """`names` lists the facts, the constant first."""
    return {task: _fit_task(task, [each for each in samples if each.task == task], names) for task in STYLES}


def _fit_task(task: str, samples: list[Sample], names: Sequence[str]) -> dict[str, Features]:
    """Fit a part that all styles share, which is then dropped, and a small one for each style."""
    styles = [style.name for style in STYLES[task]]
    if not samples:
        return {style: dict.fromkeys(names, 0.0) for style in styles}
    facts = np.array([[each.facts[name] for name in names] for each in samples])
    centre, scale = facts.mean(0), np.maximum(facts.std(0), 0.1)
    centre[0], scale[0] = 0, 1
    # A turn of a close game has more to tell, and more noise too.
    spread = np.sqrt([each.chance * (1 - each.chance) + 1e-3 for each in samples])
    rows = (facts - centre) / scale * spread[:, None]
    played = np.array([each.style for each in samples])
    design = np.hstack([rows, *(rows * (played == style)[:, None] for style in styles)])
    own = [NOISE / MEAN_SPREAD**2] + [NOISE / FACT_SPREAD**2] * (len(names) - 1)
    ridge = np.diag([1.0] * len(names) + own * len(styles))
    targets = np.array([each.advantage for each in samples]) / spread
    solved = np.linalg.solve(design.T @ design + ridge, design.T @ targets)
    weights = solved.reshape(-1, len(names))[1:] / scale
    weights[:, 0] -= weights @ centre
    return {
        style: {name: round(float(weight), 3) for name, weight in zip(names, row, strict=True)}
        for style, row in zip(styles, weights, strict=True)
    }
