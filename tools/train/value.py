"""Fits the `expert` squad's estimate of its chance to win, by temporal differences."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize
from scipy.special import expit

from derelict.ai.mission.squad.features import FATAL, Features
from derelict.ai.mission.squad.value import Weights
from derelict.ai.mission.tasks import TASKS

Array = NDArray[np.float64]

# A position is fitted to this share of what followed it, and for the rest to the next one's estimate.
TD_LAMBDA = 0.6
SWEEPS = 6
# These penalise a weight's distance from its prior, and a hulk's own offset.
RIDGE, HULK_RIDGE = 1.5, 3.0
# The fit is drawn towards these weights, and keeps at least a share of each. Left free, it learns what only
# goes with winning, such as stealers near the flamer, and the search would then seek that out.
PRIOR = {
    FATAL: -0.2,
    "losses": -0.2,
    "key losses": -0.3,
    "models": 2.0,
    "few models": -1.0,
    "no model to spare": -3.0,
    "firepower": 1.0,
    "jams": -0.5,
    "scattered": -0.3,
    "fuel": 0.4,
    "spare fuel": 0.4,
    "one key model": -0.3,
    "probe dropped": -0.8,
    "steps": -1.5,
    "first steps": -1.5,
    "last steps": -0.7,
    "squad's steps": -0.5,
    "steps to posts": -1.0,
    "turns to last": -1.0,
    "first turns to last": -0.5,
    "kills wanted": -2.0,
    "first kills wanted": -1.5,
    "open entries": -1.5,
    "targets": -0.5,
    "objectives": -0.5,
    "work for each model": -1.0,
    "hurry": -1.0,
    "swarm": -1.0,
    "swarm and work": -1.0,
    "near": -0.1,
    "near for each model": -0.1,
    "near in the open": -0.1,
    "near a key model": -0.1,
    "near an unguarded key model": -0.3,
    "ahead": -0.7,
    "in the way": -0.7,
    "in the way next turn": -0.3,
    "unescorted in the way": -0.2,
    "no fuel in the way": -0.3,
    "doors in the way": -0.3,
    "friends in the way": -0.1,
    "facing away": -0.1,
}
LEAST_SHARE = 0.2


@dataclass
class Record:
    """This holds a game's positions at the end of each squad phase, and the luck that followed each."""

    task: str
    hulk: int
    score: float = 0
    positions: list[Features] = field(default_factory=list)
    luck: list[Features] = field(default_factory=list)


class _Games:
    """The numbers that are fitted are the facts' weights, the fatal share, and an offset for each hulk.

    The offsets are then dropped. They keep a fact from getting the credit for an easy hulk.
    """

    def __init__(self, records: list[Record]) -> None:
        self._records = records
        self._facts = np.array([list(seen.values()) for each in records for seen in each.positions])
        self._fatal = np.array([seen[FATAL] for each in records for seen in each.positions])
        self._luck = np.array([list(luck.values()) for each in records for luck in each.luck])
        hulks = [each.hulk for each in records for _ in each.positions]
        self._hulks = np.unique(hulks, return_inverse=True)[1]

    def fit(self, centre: Array, bounds: Bounds) -> Array:
        offsets = self._hulks.max() + 1
        numbers, size = np.pad(centre, (0, offsets)), len(centre)
        ridge, origin = np.array([RIDGE] * size + [HULK_RIDGE] * offsets), numbers
        low = np.pad(bounds.lb, (0, offsets), constant_values=-np.inf)
        high = np.pad(bounds.ub, (0, offsets), constant_values=np.inf)

        def loss(numbers: Array, targets: Array) -> tuple[float, Array]:
            (spared, chances), away = self._parts(numbers), numbers - origin
            wins = spared * chances
            total = -targets @ np.log(wins) - (1 - targets) @ np.log1p(-wins) + ridge * away @ away / 2
            errors = (wins - targets) / (1 - wins)
            by_score = errors * (1 - chances)
            slopes = (
                by_score @ self._facts,
                [-errors @ (self._fatal / spared)],
                np.bincount(self._hulks, by_score),
            )
            return float(total), np.concatenate(slopes) + ridge * away

        targets = np.array([each.score for each in self._records for _ in each.positions])
        for _ in range(SWEEPS):
            numbers = minimize(
                loss,
                numbers,
                (targets,),
                "L-BFGS-B",
                True,
                bounds=Bounds(low, high),
                options={"maxiter": 120},
            ).x
            targets = self._returns(np.multiply(*self._parts(numbers)))
        return numbers[:size]

    def _parts(self, numbers: Array) -> tuple[Array, Array]:
        """Return each position's chance to get through the stealers' phase, and to win if it does."""
        size = self._facts.shape[1]
        scores = self._facts @ numbers[:size] + numbers[size + 1 :][self._hulks]
        return 1 - numbers[size] * self._fatal, expit(np.clip(scores, -12, 12))

    def _returns(self, chances: Array) -> Array:
        """Return each position's λ-return, without what the dice's luck added to it."""
        ends = np.cumsum([len(each.positions) for each in self._records]) - 1
        following = np.roll(chances, -1)
        following[ends] = [each.score for each in self._records]
        luck = self._luck * (chances * (1 - chances))[:, None]
        errors = following - chances
        errors -= luck @ np.linalg.lstsq(luck, errors, rcond=None)[0]
        goes_on = np.full(len(errors), TD_LAMBDA)
        goes_on[ends] = 0
        for at in reversed(range(len(errors) - 1)):
            errors[at] += goes_on[at] * errors[at + 1]
        return np.clip(chances + errors, 0, 1)


def fit(records: list[Record]) -> dict[str, Weights]:
    """Fit all games together, and then each task, drawn towards the common weights."""
    records = [each for each in records if each.positions]
    names = list(records[0].positions[0])
    prior = np.array([PRIOR.get(name, 0.0) for name in names])
    least = LEAST_SHARE * prior
    bounds = Bounds(
        np.append(np.where(prior > 0, least, -np.inf), 0), np.append(np.where(prior < 0, least, np.inf), 0.98)
    )
    common, fitted = _Games(records).fit(np.append(prior, 0.5), bounds), {}
    for task in TASKS:
        own = [each for each in records if each.task == task]
        *facts, fatal = (_Games(own).fit(common, bounds) if own else common).round(3).tolist()
        fitted[task] = Weights(fatal, dict(zip(names, facts, strict=True)))
    return fitted
