"""Fits what the `expert` stealers expect of a square or an entry: death there, and later kills."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from derelict.ai.mission.swarm.forecast import FEATURES
from derelict.ai.mission.swarm.network import SCALE, Weights
from tools.train.adam import Adam

# A kill counts this much less for each turn that it lies ahead.
DISCOUNT = 0.85
# This share of a model's later kills is what it really made, and the rest is the estimate (TD lambda).
TRACE = 0.4
HIDDEN, EPOCHS, BATCH, DECAY = 32, 10, 256, 5e-4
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
    adam = Adam(layers, least=1e-8)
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
            adam.step(slopes, 0.006 * (1 - epoch / EPOCHS))
    first_layer = layers[0] / spread[:, None]
    stored = first_layer, layers[1] - mean @ first_layer, np.vstack(layers[2:]).T
    weights, bias, (death, kills) = (np.rint(SCALE * each).astype(int).tolist() for each in stored)
    return Weights(dict(zip(FEATURES, weights, strict=True)), bias, death, kills)
