"""Fits what the `expert` stealers expect of a square, from games on random hulks."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.swarm.forecast import VALUES_FILE, Forecast, SquareValues
from derelict.mission.commands import EndPhase
from derelict.mission.events import Killed, StealerPlaced
from derelict.mission.setup import ENEMY, SQUAD
from tools.train.hulks import TrainingGame, training_games

# A kill counts this much less for each turn that it lies ahead.
DISCOUNT = 0.7
MOST_TURNS = 25
HULKS = 77
OPPONENTS = ("hard", "hard", "normal", "hard")


@dataclass
class Sample:
    """A model ended a turn on a square with these features. `size` is the stealers that it stood for."""

    features: tuple[str, ...]
    turn: int
    size: int
    dies: float = 0
    kills: float = 0


def record(match: TrainingGame, enemy_ai: str) -> list[Sample]:
    game, seed = match.start(), match.seed
    players = {SQUAD: player(SQUAD, match.opponent, seed), ENEMY: player(ENEMY, enemy_ai, seed)}
    samples: list[Sample] = []
    history: defaultdict[int, list[Sample]] = defaultdict(list)
    # These models have ended a turn, and the squad's phase that follows is not over.
    waiting: dict[int, Sample] = {}
    while (decision := game.decision) and game.turn <= MOST_TURNS:
        view = game.view(decision.seat)
        command = players[decision.seat].choose(view)
        if isinstance(command, EndPhase):
            waiting = _describe(IndexedView(view)) if decision.seat == ENEMY else {}
            samples += waiting.values()
            for model, sample in waiting.items():
                history[model].append(sample)
        for event in game.apply(command):
            if isinstance(event, StealerPlaced):
                history[event.stealer] = history[event.first].copy()
            elif isinstance(event, Killed) and event.model in waiting:
                waiting[event.model].dies = 1
            elif isinstance(event, Killed) and any(model.id == event.model for model in view.troopers):
                for sample in history[event.by]:
                    sample.kills += DISCOUNT ** max(0, view.turn - sample.turn - 1) / sample.size
    return samples


def _describe(indexed: IndexedView) -> dict[int, Sample]:
    forecast, friends = Forecast(indexed), {model.square for model in indexed.swarm if model.square}
    return {
        model.id: Sample(
            forecast.features(indexed.square_of(model), friends, model.square is None),
            indexed.view.turn,
            model.value or 1,
        )
        for model in indexed.swarm
    }


def _regress(rows: list[tuple[tuple[str, ...], float]]) -> dict[str, float]:
    """Fit a logistic regression by gradient descent, and return each feature's factor on the odds."""
    weights: defaultdict[str, float] = defaultdict(float)
    order = random.Random(0)
    for rate in (0.05, 0.02, 0.01, 0.005, 0.002, 0.001):
        order.shuffle(rows)
        for features, outcome in rows:
            error = outcome - 1 / (1 + math.exp(-sum(weights[feature] for feature in features)))
            for feature in features:
                weights[feature] += rate * error
    return {feature: round(math.exp(weight), 3) for feature, weight in sorted(weights.items())}


def fit(samples: Sequence[Sample]) -> SquareValues:
    return SquareValues(
        _regress([(sample.features, sample.dies) for sample in samples]),
        _regress([(sample.features, min(1, sample.kills)) for sample in samples]),
    )


def train(hulks: int) -> str:
    samples = [sample for match in training_games(hulks, 1, OPPONENTS) for sample in record(match, "hard")]
    VALUES_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(fit(samples)), indent=1) + b"\n")
    return f"Fitted on {len(samples)} ends of a model's turn."
