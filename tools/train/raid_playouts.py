"""Fits the networks of `derelict.ai.raid.playouts`, by policy gradient in the playouts themselves."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from derelict.ai.raid.forbidden import NOTHING
from derelict.ai.raid.grid import Array, Indexes
from derelict.ai.raid.playouts.batch import Batch
from derelict.ai.raid.playouts.inputs import Describer, Inputs
from derelict.ai.raid.playouts.options import Options
from derelict.ai.raid.playouts.policy import (
    SCALE,
    Layers,
    PolicyWeights,
    hidden_units,
    stacked,
    summary,
    summary_names,
)
from derelict.ai.raid.playouts.rounds import Rounds
from derelict.ai.raid.playouts.scene import Scene
from tools.train.adam import Adam
from tools.train.raid_games import training_raids

# The policy has this many members, and each has that many seeds to itself.
MEMBERS, SEEDS_A_MEMBER = 4, 10_000
# These are the hidden units and the first rate of learning, for the choice and for the value.
CHOICE, VALUE = (20, 0.012), (32, 0.006)
# A step plays one of the latest raids this many times, and fits the value in this many parts.
KEPT, SAMPLES, PARTS = 60, 288, 6
# A new raid comes in after this many steps, and only every so many of the generated ones is used.
STEPS_A_RAID, STRIDE = 2, 2
# One raider in this many is careless. It chooses at that temperature, and nothing is learned from it.
CARELESS, TEMPERATURE = 7, 4
# This share of a target is what really came later, and the rest is the value of the next choice.
TRACE = 0.8
# This much archeotech is the reward for the entropy of a choice, at the first step.
ENTROPY_BONUS = 0.07
# Up to this share of the things is gone from the start, so that some walks are long, and that of the rivals.
ALREADY_TAKEN, ABSENT = 0.6, 0.1
# This is added to the variance of the inputs in every direction.
_LEAST_VARIANCE = 0.02


class Choice(NamedTuple):
    """Each raider took its `chosen` option, of those that had these `odds`."""

    options: Options
    arrays: list[Array]
    hidden: Array
    odds: Array
    chosen: Indexes
    careful: Array


class TrainedNetwork:
    """This network has one hidden layer. Its steps are taken as if its inputs were uncorrelated."""

    def __init__(self, names: Sequence[str], hidden: int, outputs: int, dice: np.random.Generator) -> None:
        self._names = names
        self.first = dice.normal(0, 0.3, (hidden, len(names))).astype(np.float32)
        self.second = dice.normal(0, 0.1, (outputs, hidden)).astype(np.float32)
        self._step = np.zeros_like(self.first)
        self._adam = Adam([self._step, self.second], least=1e-7)
        self._moments, self._whitening = np.eye(len(names)) / 10, np.eye(len(names), dtype=np.float32)

    def observe(self, inputs: Array) -> None:
        inputs = inputs[: len(self._names)]
        self._moments += 0.05 * (inputs @ inputs.T / inputs.shape[1] - self._moments)
        variances, axes = np.linalg.eigh(self._moments)
        self._whitening = (axes / np.sqrt(variances + _LEAST_VARIANCE) @ axes.T).astype(np.float32)

    def step(self, first: Array, second: Array, rate: float) -> None:
        self._step[:] = 0
        self._adam.step([first @ self._whitening, second], rate)
        self.first += self._step @ self._whitening

    def layers(self) -> Layers:
        first, second = (np.rint(SCALE * one).astype(int).tolist() for one in (self.first.T, self.second))
        return Layers(dict(zip(self._names, first, strict=True)), second)


class Learner:
    """It samples each choice by its score, and keeps what it needs to learn from the result."""

    def __init__(self, example: Inputs, dice: np.random.Generator) -> None:
        self._dice, self._choices = dice, list[Choice]()
        self._groups = np.cumsum([len(group) for group in example])[:-1]
        self._choice = TrainedNetwork([name for group in example for name in group], CHOICE[0], 1, dice)
        self._value = TrainedNetwork(summary_names(example), VALUE[0], 2, dice)

    def choose(self, options: Options, inputs: Inputs) -> Indexes:
        arrays, count = stacked(options, inputs), len(options.rows)
        hidden = hidden_units(np.split(self._choice.first / SCALE, self._groups, 1), arrays)
        careful = (options.raiders + options.rows) % CARELESS > 0
        scores = np.where(options.allowed.ravel(), self._choice.second[0] @ hidden, -np.inf).reshape(
            -1, count
        )
        odds = np.exp((scores - scores.max(0)) / np.where(careful, 1, TEMPERATURE).astype(np.float32))
        totals = odds.cumsum(0)
        chosen: Indexes = (totals > self._dice.random(count) * totals[-1]).argmax(0)
        self._choices.append(Choice(options, arrays, hidden, odds / totals[-1], chosen, careful))
        return chosen

    def learn(self, hauls: Array, left: float) -> None:
        """Learn from the choices since the last call, which led to those hauls. `left` falls from 1 to 0."""
        choices, self._choices = self._choices, []
        summaries = [summary(choice.arrays, choice.odds) / SCALE for choice in choices]
        later, gains, targets = hauls.astype(np.float32), list[Array](), list[Array]()
        for choice, inputs in zip(reversed(choices), reversed(summaries), strict=True):
            places, value = (
                (choice.options.raiders, choice.options.rows),
                self._valued(inputs, choice.options.haul)[0],
            )
            targets.insert(0, later[places])
            gains.insert(0, (later[places] - value) * choice.careful)
            later[places] = value + TRACE * (later[places] - value)
        inputs, careful = np.hstack(summaries), np.concatenate([choice.careful for choice in choices])
        for network in self._choice, self._value:
            network.observe(inputs[:, ::4])
        slopes = [self._slopes(*one, ENTROPY_BONUS * left) for one in zip(choices, gains, strict=True)]
        first, second = (sum(parts) / len(careful) for parts in zip(*slopes, strict=True))
        self._choice.step(first, second, CHOICE[1] * left)
        held, results = np.concatenate([choice.options.haul for choice in choices]), np.concatenate(targets)
        for part in np.array_split(self._dice.permutation(np.flatnonzero(careful)), PARTS):
            self._fit_value(inputs[:, part], held[part], results[part], VALUE[1] * left)

    def weights(self) -> PolicyWeights:
        return PolicyWeights(self._choice.layers(), self._value.layers())

    def _valued(self, inputs: Array, held: Array) -> tuple[Array, Array]:
        hidden = np.maximum(self._value.first @ inputs, 0)
        kept, gain = self._value.second @ hidden
        return kept * held + gain, hidden

    def _fit_value(self, inputs: Array, held: Array, results: Array, rate: float) -> None:
        values, hidden = self._valued(inputs, held)
        error = (values - results) / (len(held) * (1 + held / 4))
        errors = np.array([error * held, error])
        self._value.step((self._value.second.T @ errors * (hidden > 0)) @ inputs.T, errors @ hidden.T, rate)

    def _slopes(self, choice: Choice, gain: Array, entropy_bonus: float) -> tuple[Array, Array]:
        odds, logarithms = choice.odds, np.log(choice.odds + 1e-12)
        errors = odds * (gain + entropy_bonus * choice.careful * (logarithms - (odds * logarithms).sum(0)))
        errors[choice.chosen, np.arange(len(gain))] -= gain
        errors = errors.astype(np.float32).ravel()
        back, slopes = ((choice.hidden > 0) * errors).reshape(-1, *choice.options.allowed.shape), []
        for array in reversed(choice.arrays):
            slopes.append(back.reshape(len(back), -1) @ array.reshape(len(array), -1).T)
            back = back.sum(1)
        return self._choice.second.T * np.hstack(slopes[::-1]) / SCALE, (choice.hidden @ errors)[None]


def _scenes(first_seed: int) -> Iterator[Scene]:
    for _, game in islice(training_raids(first_seed), 0, None, STRIDE):
        view = game.view(None)
        yield Scene(view, view.raiders[0], NOTHING)


def _varied(scene: Scene, seed: int) -> Batch:
    """Give each playout its own loot, and its own starts out of the guards' hearing."""
    batch, dice, view = Batch(scene, 1, SAMPLES, seed), np.random.default_rng(seed), scene.view
    free = scene.ship.grid.numbers(filter(view.free, scene.ship.grid.squares))
    starts = free[(scene.watchers[free] == 0) & (scene.in_range[free] == 0)]
    batch.at[: scene.raiders] = dice.choice(starts, (scene.raiders, batch.size))
    batch.at[1 : scene.raiders][dice.random((scene.raiders - 1, batch.size)) < ABSENT] = scene.ship.nowhere
    taken = dice.uniform(0, ALREADY_TAKEN, batch.size)
    for bit in range(scene.things.bit_length()):
        batch.things[dice.random(batch.size) < taken] &= ~(1 << bit)
    return batch


def _example(scene: Scene) -> Inputs:
    """Return some inputs, for their names."""
    batch, first = Batch(scene, 1, 1), np.zeros(1, np.intp)
    return Describer(batch, Options(batch, first, first), leaving=False).inputs(1)


def _fitted_member(steps: int, first_seed: int) -> PolicyWeights:
    scenes, dice = _scenes(first_seed), np.random.default_rng(first_seed)
    kept = deque(islice(scenes, min(steps, KEPT // 2)), KEPT)
    learner = Learner(_example(kept[0]), dice)
    for step in range(steps):
        if step % STEPS_A_RAID == 0:
            kept.append(next(scenes))
        rounds = Rounds(_varied(kept[dice.integers(len(kept))], first_seed + step), learner.choose)
        rounds.play(0)
        learner.learn(rounds.hauls(), 1 - step / steps)
    return learner.weights()


def fitted_policy(steps: int, first_seed: int) -> list[PolicyWeights]:
    """Fit each member in that many steps, on its own ships."""
    return [_fitted_member(steps, first_seed + member * SEEDS_A_MEMBER) for member in range(MEMBERS)]
