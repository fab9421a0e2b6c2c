"""Fits the `expert` squad's estimate of its chance to win, and then its styles, on self-play over hulks.

The squad takes a random style each turn, and the stealers' level changes from game to game.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.squad.features import Features, features
from derelict.ai.mission.squad.priors import PRIORS, style_facts
from derelict.ai.mission.squad.styles import STYLES, StyledPlayer, task_of
from derelict.ai.mission.squad.value import KINDS, WEIGHTS, final_score, mission_kind
from derelict.mission.setup import ENEMY, SQUAD
from tools.train.hulks import TrainingGame, training_games
from tools.train.styles import Sample, fit_styles

Array = NDArray[np.float64]

HULKS = 380
GAMES_ON_A_HULK = 15
# A hulk whose first games all end alike teaches little, and is played no more.
TRIAL_GAMES = 3
OPPONENTS = ("hard", "normal", "hard", "expert", "hard", "normal", "easy")
# A position is fitted to this share of what followed it, and for the rest to the next one's estimate.
TD_LAMBDA = 0.6
# A style is judged more by the next position, as later turns add only noise to it.
STYLE_LAMBDA = 0.4
RIDGE = 1.0
# The fit is drawn towards these weights, and keeps at least a share of each. Left free, it learns what only
# goes with winning, such as stealers near the flamer, and the search would then seek that out.
PRIOR = {
    "models": 2.0,
    "few models": -1.0,
    "no model to spare": -3.0,
    "firepower": 1.0,
    "jams": -0.5,
    "scattered": -0.5,
    "fuel": 1.0,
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
    "targets": -0.5,
    "objectives": -0.5,
    "work for each model": -1.0,
    "hurry": -1.0,
    "swarm": -1.0,
    "swarm and work": -1.0,
    "near": -0.2,
    "near for each model": -0.3,
    "near and out of the line of fire": -0.4,
    "adjacent": -0.2,
    "backs turned": -0.3,
    "near a key model": -0.2,
    "open way to a key model": -0.5,
    "open way to a duct or the probe": -1.5,
    "ahead": -1.0,
    "in the way": -1.0,
    "doors in the way": -0.3,
    "escorts ahead": 0.2,
}
LEAST_SHARE = 0.25


class Turn(NamedTuple):
    task: str
    style: str
    cp: int


@dataclass
class Record:
    """This holds a game's positions at the start of each squad phase, and its score."""

    kind: str
    positions: list[Features]
    score: float
    turns: list[Turn] = field(default_factory=list)


class RecordingPlayer(StyledPlayer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.positions: list[Features] = []
        self.turns: list[Turn] = []

    def begin(self, indexed: IndexedView) -> None:
        super().begin(indexed)
        self.positions.append(features(indexed.view))
        task = task_of(indexed)
        self.adopt(self.dice.pick(STYLES[task][:1] + STYLES[task]))
        self.turns.append(Turn(task, self.style.name, indexed.view.cp))


def play(match: TrainingGame) -> Record:
    game, squad = match.start(), RecordingPlayer(match.seed)
    players = {SQUAD: squad, ENEMY: player(ENEMY, match.opponent, match.seed)}
    while decision := game.decision:
        game.apply(players[decision.seat].choose(game.view(decision.seat)))
    view = game.view(SQUAD)
    return Record(mission_kind(view), squad.positions, final_score(view), squad.turns)


def play_hulks(hulks: int) -> Iterator[Record]:
    for _, matches in groupby(training_games(hulks, GAMES_ON_A_HULK, OPPONENTS), lambda match: match.layout):
        trials = [play(match) for match in islice(matches, TRIAL_GAMES)]
        yield from trials
        if len({each.score for each in trials}) > 1:
            yield from map(play, matches)


def _chances(facts: Array, weights: Array) -> Array:
    return 1 / (1 + np.exp(-facts @ weights))


def _regress(facts: Array, targets: Array, centre: Array, bounds: Bounds) -> Array:
    """Fit a logistic regression, with a ridge penalty about `centre`."""

    def loss(weights: Array) -> tuple[float, Array]:
        scores, away = facts @ weights, weights - centre
        total = np.sum(np.logaddexp(0, scores) - targets * scores) + RIDGE * away @ away / 2
        return float(total), facts.T @ (_chances(facts, weights) - targets) + RIDGE * away

    return np.asarray(minimize(loss, centre, jac=True, method="L-BFGS-B", bounds=bounds).x)


def _returns(chances: Array, score: float, share: float) -> list[float]:
    """Return each position's λ-return."""
    returns = [score]
    for chance in chances[:0:-1]:
        returns.append(share * returns[-1] + (1 - share) * chance)
    return returns[::-1]


def _temporal_differences(records: list[Record], centre: Array, bounds: Bounds) -> Array:
    """Fit by TD(λ), whose targets hold less of the dice's noise than the final scores do."""
    if not records:
        return centre
    games = [(np.array([list(seen.values()) for seen in each.positions]), each.score) for each in records]
    facts = np.concatenate([seen for seen, _ in games])
    weights = _regress(facts, np.array([score for seen, score in games for _ in seen]), centre, bounds)
    for _ in range(10):
        targets: list[float] = []
        for seen, score in games:
            targets += _returns(_chances(seen, weights), score, TD_LAMBDA)
        weights = _regress(facts, np.array(targets), centre, bounds)
    return weights


def fit(records: list[Record]) -> dict[str, Features]:
    """Fit all games together, and then each kind of mission, drawn towards the common weights."""
    records = [each for each in records if each.positions]
    names = list(records[0].positions[0])
    prior = np.array([PRIOR.get(name, 0.0) for name in names])
    least = LEAST_SHARE * prior
    bounds = Bounds(np.where(prior > 0, least, -np.inf), np.where(prior < 0, least, np.inf))
    common, fitted = _temporal_differences(records, prior, bounds), {}
    for kind in sorted(set(KINDS.values())):
        weights = _temporal_differences([each for each in records if each.kind == kind], common, bounds)
        fitted[kind] = {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}
    return fitted


def samples(records: list[Record], weights: dict[str, Features]) -> Iterator[Sample]:
    for record in (each for each in records if each.positions):
        facts = np.array([list(seen.values()) for seen in record.positions])
        chances = _chances(facts, np.array(list(weights[record.kind].values())))
        returns = _returns(chances, record.score, STYLE_LAMBDA)
        for turn, seen, before, after in zip(record.turns, record.positions, chances, returns, strict=True):
            yield Sample(turn.task, turn.style, style_facts(seen, turn.cp), before, after - before)


def write(records: list[Record]) -> None:
    weights = fit(records)
    turns = list(samples(records, weights))
    for path, fitted in (WEIGHTS, weights), (PRIORS, fit_styles(turns, list(turns[0].facts))):
        path.write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8", newline="\n")


def train(hulks: int) -> str:
    records = list(play_hulks(hulks))
    write(records)
    return f"Fitted on {len(records)} games, {sum(each.score == 1 for each in records)} of them won."
