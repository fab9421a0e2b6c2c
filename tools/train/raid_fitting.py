"""Fits a network of `derelict.ai.raid.network` to chains of positions, by TD(lambda)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from derelict.ai.raid.network import LEAST, MOST, SCALE, Description, Network, Weights, stacked
from tools.train.adam import Adam

Floats = NDArray[np.float32]
BATCH, RATE = 256, 0.004


class Sample(NamedTuple):
    """A position is worth the best of its `estimates`, each corrected for its row of `inputs`."""

    estimates: Floats
    inputs: Floats


class Chain(NamedTuple):
    """These positions followed each other, and `result` came of them."""

    samples: list[Sample]
    result: float


class Fitting(NamedTuple):
    hidden: int
    epochs: int
    # This share of a target is what really came later, and the rest is the next position's value.
    trace: float
    decay: float


def sample_of(description: Description, network: Network | None, rows: int) -> Sample:
    """Return the first position of the description, with that many of its best rows."""
    estimates, shared, own = description
    values = network.corrected(description) if network else estimates
    best = np.resize(np.argsort(-values[:, 0], kind="stable"), rows)
    inputs = stacked({**shared, **own}, estimates.shape)
    return Sample(estimates[best, 0].astype(np.float32), inputs[:, best, 0].T.astype(np.float32))


def _values(layers: list[Floats], estimates: Floats, inputs: Floats) -> tuple[Floats, Floats, Floats]:
    """Return each position's value, with the inputs and the hidden layer of its best row."""
    hidden = np.maximum(inputs.reshape(-1, inputs.shape[2]) @ layers[0] + layers[1], 0)
    values = estimates * np.exp(np.clip(hidden @ layers[2] + layers[3], LEAST, MOST)).reshape(estimates.shape)
    rows, best = np.arange(len(values)), values.argmax(1)
    return values[rows, best], inputs[rows, best], hidden.reshape(*values.shape, -1)[rows, best]


def _targets(chains: Sequence[Chain], values: list[float], trace: float) -> Floats:
    targets = []
    for chain in reversed(chains):
        target = chain.result
        for _ in chain.samples:
            targets.append(target)
            target = trace * target + (1 - trace) * values.pop()
    return np.array(targets[::-1], np.float32)


def fit(chains: Sequence[Chain], names: Sequence[str], fitting: Fitting) -> Weights:
    """Fit by Poisson loss, with Adam and a falling rate."""
    samples, dice = [sample for chain in chains for sample in chain.samples], np.random.default_rng(0)
    estimates, inputs = (
        np.array([one.estimates for one in samples]),
        np.array([one.inputs for one in samples]),
    )
    mean, spread = inputs.mean((0, 1), np.float64), np.maximum(inputs[::8].std((0, 1), np.float64), 0.2)
    inputs -= mean.astype(np.float32)
    inputs /= spread.astype(np.float32)
    shapes = (len(names), fitting.hidden), fitting.hidden, fitting.hidden, 1
    layers = [dice.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    adam = Adam(layers, least=1e-6)
    scale = np.float32(1 / np.mean([chain.result for chain in chains]))
    batches = min(len(samples), max(20, len(samples) // BATCH))
    for epoch in range(fitting.epochs):
        targets = _targets(chains, _values(layers, estimates, inputs)[0].tolist(), fitting.trace)
        for batch in np.array_split(dice.permutation(len(samples)), batches):
            values, chosen, hidden = _values(layers, estimates[batch], inputs[batch])
            errors = (values - targets[batch]) * scale / len(batch)
            back = errors[:, None] * layers[2] * (hidden > 0)
            slopes = (
                chosen.T @ back + fitting.decay * layers[0],
                back.sum(0),
                errors @ hidden + fitting.decay * layers[2],
                errors.sum(),
            )
            adam.step(slopes, RATE * (1 - epoch / fitting.epochs) ** 2)
    first_layer = layers[0] / spread[:, None]
    stored = first_layer, layers[1] - mean @ first_layer, layers[2], layers[3][0]
    weights, bias, output, output_bias = (np.rint(SCALE * each).astype(int).tolist() for each in stored)
    return Weights(dict(zip(names, weights, strict=True)), bias, output, output_bias)
