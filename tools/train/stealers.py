"""Fits what the `expert` stealers expect of a square or an entry, by rounds of play and fitting.

`hard` plays the first round. The network fitted so far plays each later one, with tactics that vary from
game to game, so that it also sees what comes of choices that it would not make.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

import msgspec
import numpy as np
from numpy.typing import NDArray

from derelict.ai.mission import model_values, player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.squad.routes import likely_routes
from derelict.ai.mission.swarm.expert import ExpertSwarmPlayer, ExpertTactics
from derelict.ai.mission.swarm.forecast import FEATURES, Forecaster, Outlook
from derelict.ai.mission.swarm.network import SCALE, VALUES_FILE, Network, Weights
from derelict.core.game import Command, Event, Player
from derelict.mission import events
from derelict.mission.commands import Assault, EndPhase, PlaceBlip
from derelict.mission.setup import ENEMY, SQUAD
from derelict.mission.view import MissionView
from tools.train.hulks import TrainingGame, training_games

HULKS = 300
ROUNDS = 5
OPPONENTS = ("hard", "hard", "normal", "hard")
MOST_TURNS = 20
# A kill counts this much less for each turn that it lies ahead.
DISCOUNT = 0.85
# This share of a model's later kills is what it really made, and the rest is the estimate (TD lambda).
TRACE = 0.4
HIDDEN, EPOCHS, BATCH, DECAY = 24, 12, 256, 3e-3
Array = NDArray[np.float64]


@dataclass
class Sample:
    """A model of `size` stealers ended a turn, or was put behind an entry, with these features.

    `kills` is the worth that each killed before the `later` samples, whose numbers count on from this one.
    A sample is `cut` if the game ended in a way that says nothing of it.
    """

    features: tuple[int, ...]
    size: int = 1
    dies: bool = False
    kills: float = 0
    later: list[int] = field(default_factory=list)
    cut: bool = False


class Recorder:
    """This follows each stealer through one game."""

    def __init__(self, forecaster: Forecaster) -> None:
        self._forecaster = forecaster
        self.samples: list[Sample] = []
        # This holds each living model's last sample, by number.
        self.latest: dict[int, int] = {}
        self._squad_phase = False

    def before(self, view: MissionView, command: Command) -> None:
        indexed = IndexedView(view)
        if isinstance(command, EndPhase):
            self._squad_phase = view.seat == ENEMY
            for model in indexed.swarm if self._squad_phase else ():
                outlook = Outlook(indexed, self._forecaster.of(indexed), model)
                self._add(model.id, outlook.features(indexed.square_of(model), not model.square), model.value)
        elif isinstance(command, PlaceBlip):
            assert view.question and view.question.subject
            blip = view.models[view.question.subject]
            outlook = Outlook(indexed, self._forecaster.of(indexed), blip)
            self._add(blip.id, outlook.entry_features(indexed, command.entry), blip.value)

    def after(self, view: MissionView, command: Command, event: Event) -> None:
        if isinstance(event, events.StealerPlaced) and event.first in self.latest:
            self.latest[event.stealer] = self.latest[event.first]
        elif isinstance(event, events.Killed) and event.model in self.latest:
            self.samples[self.latest.pop(event.model)].dies |= self._squad_phase
        elif isinstance(event, events.Killed):
            self._credit(event.by, model_values.values(IndexedView(view)).get(event.model, 0))
        elif isinstance(event, events.DuctDestroyed | events.ProbeHarmed) and isinstance(command, Assault):
            self._credit(command.model, model_values.fixture_values(IndexedView(view)).get(event.square, 0))

    def _add(self, model: int, features: tuple[int, ...], size: int | None) -> None:
        if (last := self.latest.get(model)) is not None:
            self.samples[last].later.append(len(self.samples) - last)
        self.latest[model] = len(self.samples)
        self.samples.append(Sample(features, size or 1))

    def _credit(self, model: int, worth: float) -> None:
        if model in self.latest:
            sample = self.samples[self.latest[model]]
            sample.kills += worth / sample.size


def record(match: TrainingGame, stealers: Player[MissionView]) -> tuple[list[Sample], bool]:
    """Return a game's samples, and whether the squad was kept from winning."""
    forecaster = stealers.forecaster if isinstance(stealers, ExpertSwarmPlayer) else Forecaster(likely_routes)
    game, recorder = match.start(), Recorder(forecaster)
    players = {SQUAD: player(SQUAD, match.opponent, match.seed), ENEMY: stealers}
    while (decision := game.decision) and game.turn <= MOST_TURNS:
        view = game.view(decision.seat)
        command = players[decision.seat].choose(view)
        if isinstance(command, EndPhase | PlaceBlip):
            recorder.before(view, command)
        for event in game.apply(command):
            recorder.after(view, command, event)
    held_off = not game.outcome or game.outcome.winner != SQUAD
    for number in recorder.latest.values():
        recorder.samples[number].cut = held_off and not recorder.samples[number].kills
    return recorder.samples, held_off


def _targets(samples: Sequence[Sample], estimates: list[float]) -> Array:
    """Return the discounted worth that each sample's stealers went on to kill."""
    returns = estimates.copy()
    for number in reversed(range(len(samples))):
        sample = samples[number]
        if not sample.cut:
            later = sum(
                samples[at].size * (TRACE * returns[at] + (1 - TRACE) * estimates[at])
                for at in (number + ahead for ahead in sample.later)
            )
            returns[number] = sample.kills + DISCOUNT * later / sample.size
    return np.array(returns)


def _forward(layers: list[Array], inputs: Array) -> tuple[Array, Array]:
    """Return the hidden layer, and the two outputs as a chance and a mean."""
    hidden = np.maximum(inputs @ layers[0] + layers[1], 0)
    outputs = np.exp(np.minimum(hidden @ layers[2] + layers[3], 4))
    outputs[:, 0] /= 1 + outputs[:, 0]
    return hidden, outputs


def fit(samples: Sequence[Sample]) -> Weights:
    """Fit death by logistic loss and kills by Poisson loss, with Adam and a falling rate."""
    raw, dice = np.array([sample.features for sample in samples], float), np.random.default_rng(0)
    mean, spread = raw.mean(0), np.maximum(raw.std(0), 0.3)
    inputs, dies = (raw - mean) / spread, [sample.dies for sample in samples]
    layers = [
        dice.normal(0, 0.1, (len(FEATURES), HIDDEN)),
        np.zeros(HIDDEN),
        dice.normal(0, 0.1, (HIDDEN, 2)),
        np.array([-2.0, -1.5]),
    ]
    moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in layers]
    for epoch in range(EPOCHS):
        targets = np.column_stack([dies, _targets(samples, _forward(layers, inputs)[1][:, 1].tolist())])
        for batch in np.array_split(dice.permutation(len(samples)), max(20, len(samples) // BATCH)):
            hidden, outputs = _forward(layers, inputs[batch])
            errors = (outputs - targets[batch]) / len(batch)
            back = errors @ layers[2].T * (hidden > 0)
            slopes = (
                inputs[batch].T @ back + DECAY * layers[0],
                back.sum(0),
                hidden.T @ errors + DECAY * layers[2],
                errors.sum(0),
            )
            for layer, slope, (first, second) in zip(layers, slopes, moments, strict=True):
                first += 0.1 * (slope - first)
                second += 0.01 * (slope * slope - second)
                layer -= 0.006 * (1 - epoch / EPOCHS) * first / (np.sqrt(second) + 1e-8)
    first_layer = layers[0] / spread[:, None]
    stored = first_layer, layers[1] - mean @ first_layer, np.vstack(layers[2:]).T
    weights, bias, (death, kills) = (np.rint(SCALE * each).astype(int).tolist() for each in stored)
    return Weights(dict(zip(FEATURES, weights, strict=True)), bias, death, kills)


def varied_tactics(seed: int) -> ExpertTactics:
    dice = random.Random(seed)
    return ExpertTactics(
        life=dice.choice((0.08, 0.25)),
        step=dice.choice((0.012, 0.035)),
        patience=dice.choice((0.5, 1.1)),
        pack=dice.choice((0.06, 0.2)),
        entry_steps=dice.choice((30, 200)),
        reveal_steps=dice.choice((4, 14)),
        crowding=dice.choice((1, 3)),
        siege_patience=0.8,
    )


def train(hulks: int) -> str:
    games, samples, weights = training_games(hulks, 1, OPPONENTS), list[Sample](), None
    while batch := list(islice(games, max(1, hulks // ROUNDS))):
        for match in batch:
            stealers = (
                ExpertSwarmPlayer(match.seed, likely_routes, varied_tactics(match.seed), Network(weights))
                if weights
                else player(ENEMY, "hard", match.seed)
            )
            samples += record(match, stealers)[0]
        weights = fit(samples)
    VALUES_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(weights), indent=0) + b"\n")
    return f"Fitted on {len(samples)} places where a model waited."
