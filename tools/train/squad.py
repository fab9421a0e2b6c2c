"""Fits the `expert` squad's estimate of its chance to win, on self-play over random hulks.

The squad takes a random style each turn, and the stealers' level changes from game to game.
"""

import json

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.squad.player import SquadPlayer
from derelict.ai.mission.squad.styles import STYLES
from derelict.ai.mission.squad.value import WEIGHTS, Features, features, final_score
from derelict.mission.setup import ENEMY, SQUAD
from tools.train.hulks import TrainingGame, training_games

Array = NDArray[np.float64]
# A game's positions at the start of each squad phase, and its score.
Record = tuple[list[Features], float]

HULKS = 60
GAMES_ON_A_HULK = 3
OPPONENTS = ("hard", "normal", "easy", "normal")
# A position is fitted to this share of what followed it, and for the rest to the next one's estimate.
TD_LAMBDA = 0.6
RIDGE = 1.0
# The fit is drawn towards these weights, and keeps at least a share of each. Left free, it learns what only
# goes with winning, such as stealers near the flamer, and the search would then seek that out.
PRIOR = {
    "models": 2.5,
    "few models": -1.0,
    "no model to spare": -3.0,
    "jams": -0.5,
    "fuel": 1.0,
    "probe dropped": -0.5,
    "steps": -1.5,
    "first steps": -2.5,
    "squad's steps": -0.5,
    "kills wanted": -2.0,
    "first kills wanted": -1.5,
    "targets": -0.5,
    "objectives": -0.5,
    "hurry": -1.5,
    "swarm": -1.5,
    "near": -0.4,
    "near for each model": -0.4,
    "near and out of the line of fire": -0.5,
    "adjacent": -0.3,
    "near a key model": -0.6,
    "near a duct or the probe": -1.5,
    "ahead": -1.5,
}
LEAST_SHARE = 0.4


class RecordingPlayer(SquadPlayer):
    def __init__(self, seed: int) -> None:
        super().__init__(STYLES[0].tactics, seed)
        self.positions: list[Features] = []

    def begin(self, indexed: IndexedView) -> None:
        super().begin(indexed)
        self.positions.append(features(indexed.view))
        self.tactics = self.dice.pick([*STYLES, *STYLES[:1] * len(STYLES)]).tactics


def play(match: TrainingGame) -> Record:
    game, seed = match.start(), match.seed
    squad = RecordingPlayer(seed)
    players = {SQUAD: squad, ENEMY: player(ENEMY, match.opponent, seed)}
    while decision := game.decision:
        game.apply(players[decision.seat].choose(game.view(decision.seat)))
    return squad.positions, final_score(game.view(SQUAD))


def _chances(facts: Array, weights: Array) -> Array:
    return 1 / (1 + np.exp(-facts @ weights))


def _regress(facts: Array, targets: Array, prior: Array) -> Array:
    """Fit a logistic regression, with a ridge penalty about the prior."""

    def loss(weights: Array) -> tuple[float, Array]:
        scores, away = facts @ weights, weights - prior
        total = np.sum(np.logaddexp(0, scores) - targets * scores) + RIDGE * away @ away / 2
        return float(total), facts.T @ (_chances(facts, weights) - targets) + RIDGE * away

    least = LEAST_SHARE * prior
    bounds = Bounds(np.where(prior > 0, least, -np.inf), np.where(prior < 0, least, np.inf))
    return np.asarray(minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds).x)


def fit(records: list[Record]) -> dict[str, float]:
    """Fit by TD(λ), whose targets hold less of the dice's noise than the final scores do."""
    games = [(np.array([list(each.values()) for each in seen]), score) for seen, score in records if seen]
    facts = np.concatenate([seen for seen, _ in games])
    names = next(seen[0] for seen, _ in records if seen)
    prior = np.array([PRIOR.get(name, 0.0) for name in names])
    weights = _regress(facts, np.array([score for seen, score in games for _ in seen]), prior)
    for _ in range(10):
        targets: list[float] = []
        for seen, score in games:
            returns = [score]
            for chance in _chances(seen, weights)[:0:-1]:
                returns.append(TD_LAMBDA * returns[-1] + (1 - TD_LAMBDA) * chance)
            targets += reversed(returns)
        weights = _regress(facts, np.array(targets), prior)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def train(hulks: int) -> str:
    records = [play(match) for match in training_games(hulks, GAMES_ON_A_HULK, OPPONENTS)]
    WEIGHTS.write_text(json.dumps(fit(records), indent=1) + "\n", encoding="utf-8", newline="\n")
    return f"Fitted on {len(records)} games, {sum(score == 1 for _, score in records)} of them won."
