"""Fits Nurgle's forecast: its choices to the turns that raiders took, and its escapes to who got out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from derelict.ai.raid.forecast.inputs import Inputs
from derelict.ai.raid.forecast.next_turn import Forecast
from derelict.ai.raid.getaway_weights import ForecastWeights
from derelict.ai.raid.grid import Array, grid_of
from derelict.raid.view import RaidView
from tools.train.raid_turns import Raid, Turn, nearest_model

# The ending that was taken is set against this many others, drawn at random to save memory.
_DRAWN = 40
# A turn that ends farther than these inches from every ending of its kind was not foreseen, and is left out.
_MATCH = 1.5
# This share of a target is what really came later, and the rest is the next turn's estimate.
_TRACE = 0.5
# A fit takes this many steps, of which the first few are cut short so as not to overshoot.
_STEPS, _SHORT_STEPS = 12, 4
# Each weight is held to 0 with the first stiffness, or with the second if it must be 0.
_PRIOR, _RIGID = 4, 1e9
# This is added to the variance of every estimate, so that one surprise does not rule the fit.
_DOUBT = 0.02


class Sample(NamedTuple):
    """`choices` has the inputs of some options. The raider took the first, to which the rest belongs."""

    choices: Inputs
    survives: float
    leaves: float
    prospects: Inputs
    dangers: Inputs


class Chain(NamedTuple):
    samples: list[Sample]
    out: bool


def _picked(inputs: Inputs, rot: int, rows: Array) -> Inputs:
    """Return the inputs of those endings, after that rot."""
    columns = {name: (one[rot] if one.ndim == 3 else one).ravel() for name, one in inputs.items()}
    return {name: one.take(rows, mode="clip").astype(np.float32) for name, one in columns.items()}


def _samples(
    view: RaidView, turns: dict[int, Turn], weights: ForecastWeights
) -> Iterator[tuple[int, Sample]]:
    grid, dice = grid_of(view), np.random.default_rng(view.round)
    movers = [nearest_model(view, raider) for raider in view.raiders]
    forecasts = [
        Forecast(view, raider, mover, grid.numbers([mover.square]), np.zeros(1), weights)
        for raider, mover in zip(view.raiders, movers, strict=True)
    ]
    noises = [one.noise() for one in forecasts]
    for index, (raider, mover, forecast) in enumerate(zip(view.raiders, movers, forecasts, strict=True)):
        if not (turn := turns.get(raider.id)) or (raider.raider and raider.raider.prisoner):
            continue
        (kinds, squares, _), rots, options = forecast.goals.endings, forecast.goals.rots, forecast.options
        alike = (kinds[options.rows] == turn.kind) & (options.on_mover == (turn.target == mover.id))
        misses = np.where(alike, grid.lines(grid.numbers([turn.square]), squares[options.rows])[0], np.inf)
        if misses.min(initial=np.inf) > _MATCH:
            continue
        rot = next((case for case, one in enumerate(rots) if one.closing[0] not in turn.exits), len(rots) - 1)
        taken = misses.argmin(keepdims=True)
        others = np.resize(dice.permutation(len(misses)), _DRAWN)
        fixed, moving = forecast.choice_inputs
        escape = forecast.escape(noises[:index] + noises[index + 1 :])
        yield (
            raider.id,
            Sample(
                _picked(fixed | moving, rot, np.append(taken, others)),
                escape.survives[taken].item(),
                escape.leaves[rot, taken].item(),
                _picked(escape.fixed, rot, taken),
                _picked(escape.moving, rot, taken),
            ),
        )


def chains_of(raid: Raid, weights: ForecastWeights) -> list[Chain]:
    """Return a chain for each raider. The weights so far tell which models each raider's noise will wake."""
    samples: dict[int, list[Sample]] = {}
    for view, turns in raid.rounds:
        for raider, sample in _samples(view, turns, weights) if turns else ():
            samples.setdefault(raider, []).append(sample)
    return [Chain(chain, raider in raid.out) for raider, chain in samples.items()]


def _stacked(inputs: Sequence[Inputs]) -> Array:
    return np.array([list(one.values()) for one in inputs]).transpose(0, 2, 1)


def _fit_choice(inputs: Array) -> Array:
    """Fit a conditional logit by Newton's method."""
    weights, prior = np.zeros(inputs.shape[2]), _PRIOR * np.eye(inputs.shape[2])
    for step in range(_STEPS):
        scores = inputs @ weights.astype(np.float32)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        odds /= odds.sum(1, keepdims=True)
        centred = inputs - (odds[:, :, None] * inputs).sum(1, keepdims=True)
        spread = (centred * np.sqrt(odds)[:, :, None]).reshape(-1, len(weights))
        change = np.linalg.solve(spread.T @ spread + prior, centred[:, 0].sum(0) - prior @ weights)
        weights += change * min(1, (step + 1) / _SHORT_STEPS)
    return weights


def _targets(chains: Sequence[Chain], estimates: Array) -> Array:
    left, targets = estimates.tolist(), []
    for chain in reversed(chains):
        target = float(chain.out)
        for _ in chain.samples:
            targets.append(target)
            target = _TRACE * target + (1 - _TRACE) * left.pop()
    return np.array(targets[::-1])


def _fit_escape(chains: Sequence[Chain]) -> Array:
    """Fit the odds of getting away by TD(lambda), in Gauss-Newton steps.

    A danger that seems to help a raider is held at 0, or Nurgle's search would learn to avoid causing it.
    """
    samples = [sample for chain in chains for sample in chain.samples]
    inputs = _stacked([one.prospects | one.dangers for one in samples])[:, 0].astype(float)
    survives, leaves = np.array([(one.survives, one.leaves) for one in samples]).T
    weights, stiffness = np.zeros(inputs.shape[1]), np.full(inputs.shape[1], float(_PRIOR))
    dangers = np.arange(len(weights)) >= len(samples[0].prospects)
    for step in range(_STEPS):
        stiffness[dangers & (weights > 0) & (step >= _STEPS / 2)] = _RIGID
        prior = np.diag(stiffness)
        later = 1 / (1 + np.exp(-inputs @ weights))
        chances = survives * (leaves + (1 - leaves) * later)
        slopes = inputs.T * (survives * (1 - leaves) * later * (1 - later))
        weighted = slopes / (chances * (1 - chances) + _DOUBT)
        errors = _targets(chains, chances) - chances
        weights += np.linalg.solve(weighted @ slopes.T + prior, weighted @ errors - prior @ weights)
    return weights


def fit(chains: Sequence[Chain]) -> ForecastWeights:
    samples = [sample for chain in chains for sample in chain.samples]
    choice, escape = _fit_choice(_stacked([one.choices for one in samples])), _fit_escape(chains)
    return ForecastWeights(
        dict(zip(samples[0].choices, choice.round(3).tolist(), strict=True)),
        dict(zip(samples[0].prospects | samples[0].dangers, escape.round(3).tolist(), strict=True)),
    )
