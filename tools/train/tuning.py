"""Tunes a side's numbers for each task, from pairs of games that nudge all of them in opposite ways.

The two games of a pair have the same hulk, squad and opponent. Regression on the difference between their
results gives each number's slope, with the dice's luck taken out. A task's slope is drawn towards the slope
that all tasks share, so a number moves only as far as its evidence goes.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.squad.luck import KINDS
from derelict.ai.mission.tasks import TASKS, task_of
from derelict.mission.setup import SQUAD
from tools.train.hulks import TrainingGame, training_games

Array = NDArray[np.float64]
Numbers = dict[str, float]

PAIRS_ON_A_HULK = 9
# A hulk whose first pairs all end alike teaches little, and is played no more.
TRIAL_PAIRS = 2
PAIRS_BETWEEN_FITS = 60
# A slope is taken to fall by this much for each nudge that a number has moved along it.
CURVATURE = 0.025
# These are the spreads expected of the slopes that the tasks share, and of each task's own part.
SHARED_SPREAD, OWN_SPREAD, LUCK_SPREAD = 0.011, 0.013, 0.03
# This is the variance of half the difference between a pair's results.
NOISE = 0.07


class Knob(NamedTuple):
    """A nudge multiplies or divides the number by `factor`. Some tasks have a start of their own."""

    factor: float
    start: float
    starts: Mapping[str, float] = {}


class Result(NamedTuple):
    """The score is 1 if the side that is tuned wins, and otherwise 0."""

    score: float
    luck: Numbers


class Tuner:
    def __init__(self, knobs: Mapping[str, Knob]) -> None:
        self._knobs = knobs
        # For each task, this is how many nudges each number has moved from its start.
        self._moved = {task: np.zeros(len(knobs)) for task in TASKS}
        self._rows: list[Array] = []
        self._differences: list[float] = []

    def numbers(self) -> dict[str, Numbers]:
        return {task: self._at(task, moved) for task, moved in self._moved.items()}

    def play_pair(
        self, task: str, seed: int, play: Callable[[dict[str, Numbers]], Result]
    ) -> tuple[Result, Result]:
        dice, moved = random.Random(seed), self._moved[task]
        nudges = np.array([dice.choice((-1.0, 1.0)) for _ in self._knobs])
        up, down = (play(self.numbers() | {task: self._at(task, moved + sign * nudges)}) for sign in (1, -1))
        facts = np.concatenate([nudges, [(up.luck[kind] - down.luck[kind]) / 2 for kind in KINDS]])
        self._rows.append(np.concatenate([facts, *(facts * (each == task) for each in TASKS)]))
        # This is what the pair would have shown at the start, so that pairs of all ages fit one line.
        self._differences.append((up.score - down.score) / 2 + CURVATURE * nudges @ moved)
        if len(self._rows) % PAIRS_BETWEEN_FITS == 0:
            self.fit()
        return up, down

    def fit(self) -> None:
        size, rows = len(self._knobs), np.array(self._rows)
        shared = [SHARED_SPREAD] * size + [1] * len(KINDS)
        spreads = np.array(shared + ([OWN_SPREAD] * size + [LUCK_SPREAD] * len(KINDS)) * len(TASKS))
        solved = np.linalg.solve(rows.T @ rows + np.diag(NOISE / spreads**2), rows.T @ self._differences)
        common, *own = solved.reshape(-1, len(shared))[:, :size]
        self._moved = {task: (common + slopes) / CURVATURE for task, slopes in zip(TASKS, own, strict=True)}

    def _at(self, task: str, moved: Array) -> Numbers:
        """The numbers are rounded, so that a last bit of the fit cannot change a game."""
        return {
            name: float(f"{knob.starts.get(task, knob.start) * knob.factor**nudges:.3g}")
            for (name, knob), nudges in zip(self._knobs.items(), moved, strict=True)
        }


def tune(
    tuner: Tuner,
    pairs: int,
    opponents: Sequence[str],
    play: Callable[[TrainingGame, dict[str, Numbers]], Result],
) -> Iterator[int]:
    """Play that many pairs, and yield the count after each."""
    played = count(1)
    for _, matches in groupby(training_games(pairs, PAIRS_ON_A_HULK, opponents), lambda match: match.layout):
        scores: set[float] = set()
        for number, match in enumerate(matches):
            if number == TRIAL_PAIRS and len(scores) == 1:
                break
            task = task_of(IndexedView(match.start().view(SQUAD)))
            results = tuner.play_pair(task, match.seed, lambda numbers, match=match: play(match, numbers))
            scores.update(result.score for result in results)
            yield (so_far := next(played))
            if so_far == pairs:
                tuner.fit()
                return
