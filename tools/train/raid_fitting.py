"""Fits the network of `derelict.ai.raid.network` to chains of positions, by TD(lambda)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from derelict.ai.raid.network import BOUND, SCALE, Description, Estimate, Network, Weights, stacked
from tools.train.adam import Adam

Floats = NDArray[np.float32]
BATCH, RATE = 256, 0.004


class Sample(NamedTuple):
    """The position of a `character` is worth the best of its `estimates`, each corrected for its `inputs`.

    The dice of the turn that led to it added `luck` to its value.
    """

    estimates: Floats
    inputs: Floats
    character: int
    luck: float


class Chain(NamedTuple):
    """A seat's positions followed each other, and the `character` brought out `result`."""

    samples: list[Sample]
    result: float
    character: int


class Fitting(NamedTuple):
    hidden: int
    epochs: int
    # This share of a target is what really came later, and the rest is the next position's value.
    trace: float
    decay: float


def sample_of(
    description: Description, network: Network | None, rows: int, character: int, luck: float
) -> Sample:
    """Return the first position of the description, with that many of its best rows."""
    estimate, shared, own = description
    values = (network.corrected(description) if network else estimate).value
    best = np.resize(np.argsort(-values[:, 0], kind="stable"), rows)
    estimates, inputs = np.array(np.broadcast_arrays(*estimate)), stacked({**shared, **own}, values.shape)
    return Sample(
        estimates[:, best, 0].astype(np.float32), inputs[:, best, 0].T.astype(np.float32), character, luck
    )


def _best(layers: list[Floats], estimates: Floats, inputs: Floats) -> tuple[Estimate, Floats, Floats]:
    """Return each position's best corrected estimate, with its inputs and its hidden layer."""
    hidden = np.maximum(inputs.reshape(-1, inputs.shape[2]) @ layers[0] + layers[1], 0)
    factors = np.exp(np.clip(hidden @ layers[2] + layers[3], -BOUND, BOUND)).T.reshape(-1, *inputs.shape[:2])
    corrected = Estimate(*estimates.transpose(1, 0, 2)).corrected(factors)
    best = np.arange(len(inputs)), corrected.value.argmax(1)
    return (
        Estimate(*[part[best] for part in corrected]),
        inputs[best],
        hidden.reshape(*inputs.shape[:2], -1)[best],
    )


def _targets(chains: Sequence[Chain], now: Estimate, trace: float) -> Floats:
    """Return rows of targets for the value, the chance of getting out and the windfall."""
    estimates, targets = np.array([now.value, now.out, now.windfall]).T.tolist(), []
    for chain in reversed(chains):
        value, out, windfall, character = chain.result, 1.0, 0.0, chain.character
        for sample in reversed(chain.samples):
            if sample.character != character:
                out, windfall, character = 0, value, sample.character
            targets.append((value, out, windfall))
            own = estimates.pop()
            value = trace * value + (1 - trace) * own[0] - sample.luck
            out, windfall = trace * out + (1 - trace) * own[1], trace * windfall + (1 - trace) * own[2]
    return np.array(targets[::-1], np.float32).T


def _errors(now: Estimate, targets: Floats) -> Floats:
    """Return the slope for each output. The loss is Poisson for amounts, and logistic for the chance."""
    value, out, windfall = targets
    error = np.maximum((now.value - value) / (now.value + 0.1), -10)
    slopes = (
        error * now.out * (1 - now.out) * (now.stake + now.gain) + now.out - out,
        error * now.out * now.gain,
        error * now.windfall + now.windfall - windfall,
    )
    return np.array(slopes, np.float32).T


def fit(chains: Sequence[Chain], names: Sequence[str], fitting: Fitting) -> Weights:
    """Fit with Adam and a falling rate."""
    samples, dice = [sample for chain in chains for sample in chain.samples], np.random.default_rng(0)
    estimates = np.array([one.estimates for one in samples])
    inputs = np.array([one.inputs for one in samples])
    mean, spread = inputs.mean((0, 1), np.float64), np.maximum(inputs[::8].std((0, 1), np.float64), 0.2)
    inputs -= mean.astype(np.float32)
    inputs /= spread.astype(np.float32)
    shapes = (len(names), fitting.hidden), fitting.hidden, (fitting.hidden, 3), 3
    layers = [dice.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    adam, batches = Adam(layers, least=1e-6), min(len(samples), max(20, len(samples) // BATCH))
    for epoch in range(fitting.epochs):
        targets = _targets(chains, _best(layers, estimates, inputs)[0], fitting.trace)
        for batch in np.array_split(dice.permutation(len(samples)), batches):
            now, chosen, hidden = _best(layers, estimates[batch], inputs[batch])
            errors = _errors(now, targets[:, batch]) / len(batch)
            back = errors @ layers[2].T * (hidden > 0)
            slopes = (
                chosen.T @ back + fitting.decay * layers[0],
                back.sum(0),
                hidden.T @ errors + fitting.decay * layers[2],
                errors.sum(0),
            )
            adam.step(slopes, RATE * (1 - epoch / fitting.epochs) ** 2)
    first_layer = layers[0] / spread[:, None]
    stored = first_layer, layers[1] - mean @ first_layer, layers[2].T, layers[3]
    weights, bias, outputs, output_bias = (np.rint(SCALE * each).astype(int).tolist() for each in stored)
    return Weights(dict(zip(names, weights, strict=True)), bias, outputs, output_bias)
