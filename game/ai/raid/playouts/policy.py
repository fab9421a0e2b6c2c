"""One small network picks the raiders' options in a playout, and another values where it is cut off.

`python -m tools.train raiders` fits both. Inputs and weights are whole numbers, so every sum is exact, in
whatever order a machine adds it up.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from msgspec import Struct, json

from ....content.folders import ASSETS
from ..grid import Array, Indexes
from .inputs import Inputs
from .options import GOALS, Options, Pace

PLAYOUT_WEIGHTS = ASSETS / "data" / "raider_playouts.json"
# Inputs and weights are multiples of one part in this many, which keeps their sums exact in 32 bits.
SCALE = 64


class Layers(Struct):
    """Each input has a weight for each hidden unit, and so has each output."""

    inputs: dict[str, list[int]]
    outputs: list[list[int]]


class PolicyWeights(Struct):
    """`choice` scores an option. `value` gives the share of its haul that a raider keeps, and its gain."""

    choice: Layers
    value: Layers


def stacked(options: Options, inputs: Inputs) -> list[Array]:
    """Return each group of inputs as one array of whole numbers, with a first axis for their names."""
    arrays = []
    for axes, group in enumerate(inputs, 1):
        array = np.empty((len(group), *options.allowed.shape[-axes:]), np.float32)
        for row, values in enumerate(group.values()):
            array[row] = values
        array *= SCALE
        arrays.append(np.rint(array, out=array))
    return arrays


def hidden_units(layers: Sequence[Array], arrays: Sequence[Array]) -> Array:
    """Return the hidden layer, with a column for each option. Each group of inputs has its own weights."""
    raider, goal, pace = (
        (layer @ array.reshape(len(array), -1)).reshape(-1, *array.shape[1:])
        for layer, array in zip(layers, arrays, strict=True)
    )
    goal += raider[:, None]
    pace += goal[:, None]
    hidden: Array = np.maximum(pace, 0, out=pace).reshape(len(pace), -1)
    return hidden


def summary(arrays: Sequence[Array], odds: Array) -> Array:
    """Describe each raider by the options that it takes with those odds, and by the most of any goal."""
    raider, goal, pace = arrays
    odds = odds.reshape(-1, GOALS, odds.shape[-1])
    return np.vstack([raider, (goal * odds.sum(0)).sum(1), (pace * odds).sum((1, 2)), goal.max(1)])


def summary_names(inputs: Inputs) -> list[str]:
    return [*inputs.raider, *inputs.goal, *inputs.pace, *[f"most_{name}" for name in inputs.goal]]


class _Network:
    def __init__(self, layers: Layers) -> None:
        self.first = cache(lambda names: np.array([layers.inputs[name] for name in names], np.float32).T)
        self.second = np.array(layers.outputs, float)


class Policy:
    """The playouts take its members in turn. Each was fitted apart, so their faults partly cancel."""

    def __init__(self, members: Sequence[PolicyWeights]) -> None:
        self._choices = [_Network(member.choice) for member in members]
        self._values = [_Network(member.value) for member in members]

    def choose(self, options: Options, inputs: Inputs, bonuses: Array | float = 0) -> Indexes:
        """Return each raider's choice, as an index into its paces and goals. `bonuses` add to the scores."""
        return self._best(options, inputs, stacked(options, inputs), bonuses)

    def value(self, options: Options, inputs: Inputs) -> Array:
        """Return what each raider's seat can expect."""
        arrays, names = stacked(options, inputs), tuple(summary_names(inputs))
        chosen = np.arange(len(Pace) * GOALS)[:, None] == self._best(options, inputs, arrays, 0)
        summaries, outputs = summary(arrays, chosen.astype(np.float32)), np.empty((2, len(options.rows)))
        for network, columns in _shared_out(self._values, options):
            outputs[:, columns] = network.second @ np.maximum(network.first(names) @ summaries[:, columns], 0)
        kept, gain = outputs / SCALE**3
        values: Array = np.maximum(kept * options.haul + gain, 0)
        return values

    def _best(self, options: Options, inputs: Inputs, arrays: list[Array], bonuses: Array | float) -> Indexes:
        scores = np.empty(options.allowed.shape)
        for network, columns in _shared_out(self._choices, options):
            layers = [network.first(tuple(group)) for group in inputs]
            hidden = hidden_units(layers, [array.take(columns, -1) for array in arrays])
            scores[..., columns] = (network.second @ hidden).reshape(len(Pace), GOALS, -1)
        scores = np.where(options.allowed, scores + bonuses * SCALE**3, -np.inf)
        best: Indexes = scores.reshape(-1, len(options.rows)).argmax(0)
        return best


def _shared_out(networks: list[_Network], options: Options) -> Iterator[tuple[_Network, Indexes]]:
    turns = options.rows % len(networks)
    for turn, network in enumerate(networks):
        if len(columns := np.flatnonzero(turns == turn)):
            yield network, columns


@cache
def shipped_policy() -> Policy:
    return Policy(json.decode(PLAYOUT_WEIGHTS.read_bytes(), type=list[PolicyWeights]))
