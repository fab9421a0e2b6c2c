"""A forecast gives the odds of each option in a raider's next turn, and the chance of getting away after it.

The axes of an array are the ways in which the rot may fall, the options, and the mover's squares.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ....raid.model import Model
from ....raid.setup import NEVER
from ....raid.view import RaidView
from ..estimates import onslaught
from ..getaway_weights import ForecastWeights
from ..getaways import LEAVES_RICH
from ..grid import Array, Indexes, grid_of
from .goals import goals_of
from .inputs import Inputs, factor, fading
from .options import Options
from .threats import Fears, Pressure, Threats, attack_odds

# The forecast weighs this many other models, within this walk of the raider.
_MOST_MODELS, _FARTHEST = 8, 30
# A raider minds at most this many hearers.
_CROWD = 4
# A rival is less of a threat the farther it is, and none from these inches.
_RIVALS = 20
# Each other raider that a model could attack takes this share of the attention that this one has.
_DISTRACTION = 0.7
# A model that has yet to act in this phase attacks a raider in its reach with this probability.
_PENDING = 0.6
# A raider at an exit leaves with this probability if it has no loot.
_LEAVES_POOR = 0.15
# No raider who lives has fewer wounds than this, and none is surer than `_SUREST` to be killed.
_FEWEST_WOUNDS, _SUREST = 0.8, 0.97
_TINY = 1e-30


class Noise(NamedTuple):
    """With these probabilities a model `hears` the raider in the next phase, and has it `in_reach` too."""

    hears: Array
    in_reach: Array


class Escape(NamedTuple):
    """If the raider `survives` the next phase, it `leaves` at once or has the odds that the inputs give.

    The `fixed` inputs hold wherever the mover stands, and the `moving` ones however the rot falls.
    """

    survives: Array
    leaves: Array
    fixed: Inputs
    moving: Inputs


class Forecast:
    def __init__(
        self, view: RaidView, raider: Model, mover: Model, at: Indexes, lost: Array, weights: ForecastWeights
    ) -> None:
        """The mover stands `at` each of some squares, and there the raider is short of `lost` more wounds."""
        self._view, self._raider, self._weights, grid = view, raider, weights, grid_of(view)
        walks, self.goals = grid.walks(raider.square), goals_of(view, raider)
        near = sorted([(walks[grid.number[foe.square]], foe.id) for foe in view.nurgle if foe.id != mover.id])
        self._mover = mover
        self._others = others = [
            view.models[foe] for inches, foe in near[:_MOST_MODELS] if inches <= _FARTHEST
        ]
        rivals = [rival for rival in view.raiders if rival.id != raider.id]
        places = grid.numbers([foe.square for foe in others])
        self._take_wounds(lost, walks[places])
        self.options = options = Options(view, raider, self.goals.endings, [*others, *rivals], mover, at)
        alive = 1 - options.kills_mover[None], 1 - options.kills_others[: len(others)]
        self._by_mover = Threats(view, raider, self.goals, options.rows, [mover], at[None], alive[0])
        self._by_others = Threats(view, raider, self.goals, options.rows, others, places[:, None], alive[1])
        harm = np.array([onslaught(rival, raider).wounds for rival in rivals], np.float32)
        self._rivalry = (fading(options.to_others[:, len(others) :], _RIVALS) * harm).sum(1, keepdims=True)
        self.choice_inputs = self._choice_inputs()
        fixed, moving = (factor(inputs, weights.choice) for inputs in self.choice_inputs)
        odds = fixed * (moving * options.possible)
        rots = np.array([rot.chance for rot in self.goals.rots], np.float32)[:, None, None]
        # This is the probability of each rot and option together.
        self.odds: Array = odds * (rots / (odds.sum(1, keepdims=True) + _TINY))
        self._stays = 1 - self._leaves_now()

    def noise(self) -> dict[int, Noise]:
        """Tell how each model will hear the raider. The others are judged over all the mover's squares."""
        odds = self.odds.sum(0) * self._stays
        mover, others = odds * self._by_mover.hears[0], odds.mean(1, keepdims=True) * self._by_others.hears
        noises = map(Noise, others.sum(1), (others * self._by_others.reach).sum(1))
        return {
            self._mover.id: Noise(mover.sum(0), (mover * self._by_mover.reach[0]).sum(0)),
            **{foe.id: noise for foe, noise in zip(self._others, noises, strict=True)},
        }

    def escape(self, noises: Sequence[dict[int, Noise]]) -> Escape:
        """The `noises` of the other raiders may keep a model awake, or draw it off."""
        on_others = np.array([_effects(noises, foe) for foe in self._others], np.float32).reshape(-1, 2, 1, 1)
        by_mover = self._by_mover.pressure(*_effects(noises, self._mover))
        total = Pressure(*map(np.add, by_mover, self._by_others.pressure(on_others[:, 0], on_others[:, 1])))
        goals, frailty, caught = self.goals, 1 / self._wounds, np.minimum(total.attacks, 1)
        softness = frailty * fmean([onslaught(foe, self._raider).wounds for foe in self._view.nurgle])
        moving = {
            "frailty": frailty,
            "hurt": 1 - self._wounds / (self._raider.profile.wounds + self._spare),
            "softness": np.minimum(softness, 1),
            "softness_on_a_guarded_trip": np.minimum(softness, 1) * self._column(goals.guarded),
            "rivals": self._rivalry * frailty,
            "caught": caught,
            "outnumbered": total.attacks - caught,
            "caught_searching": caught * self._column(np.minimum(goals.found, 1)),
            "harm": total.wounds * frailty,
            "following": total.following,
            "following_harm": total.following_wounds * frailty,
            "lurking": total.lurking,
            "lurking_harm": total.lurking_wounds * frailty,
            "ahead": total.ahead,
        }
        survives = self._survival(total.kill, total.squared_wounds)
        return Escape(survives, self._column(goals.leaves), self._columns(goals.escape), moving)

    def chance(self, noises: Sequence[dict[int, Noise]]) -> Array:
        """Return the chance that the raider gets away, with the mover on each of its squares."""
        survives, leaves, fixed, moving = self.escape(noises)
        odds = factor(fixed, self._weights.escape) * factor(moving, self._weights.escape)
        later = (survives * (self.odds * (leaves + odds) / (1 + odds)).sum(0)).sum(0)
        chances: Array = self._survives_now * (1 + self._stays * (later - 1))
        return chances

    def _take_wounds(self, lost: Array, walks: Array) -> None:
        """Allow for the wounds `lost`, and for the other models that have yet to act, from those `walks`."""
        raider, others = self._raider, self._others
        # A last-wound roll is worth about one more wound.
        self._spare = spare = float(raider.profile.last_wound < NEVER)
        attacks = _PENDING * attack_odds(walks - [foe.profile.move for foe in others])
        attacks = attacks * np.array([foe.awake for foe in others], bool)
        wounds, kill = np.array([onslaught(foe, raider) for foe in others], float).reshape(-1, 2).T
        self._wounds_now = raider.wounds + spare
        self._wounds = np.maximum(raider.wounds - lost, _FEWEST_WOUNDS) + spare
        self._survives_now = self._survival((attacks * kill).sum(), (attacks * wounds * wounds).sum())
        left = np.maximum(self._wounds - (attacks * wounds).sum(), _FEWEST_WOUNDS + spare)
        self._wounds = left.astype(np.float32)

    def _survival(self, kill: Array, squared_wounds: Array) -> Array:
        """Attacks that would `kill` the raider as it is now are likelier to once it has lost wounds."""
        frailer = 1 / np.square(self._wounds) - 1 / (self._wounds_now * self._wounds_now)
        survives: Array = 1 - np.minimum(kill + squared_wounds * frailer, _SUREST)
        return survives

    def _column(self, values: Array) -> Array:
        """Turn a value for each ending into a column with a row for each option."""
        return values[..., self.options.rows, None].astype(np.float32)

    def _columns(self, inputs: Inputs) -> Inputs:
        return {name: self._column(values) for name, values in inputs.items()}

    def _choice_inputs(self) -> tuple[Inputs, Inputs]:
        """Return the inputs that hold wherever the mover stands, and then the rest."""
        fears = Fears(*map(np.add, self._by_mover.fears(), self._by_others.fears()))
        goals, options, caught = self.goals, self.options, np.minimum(fears.attacks, 1)
        staying, kills = self._column(1 - goals.leaves[-1]), options.kills_mover + options.kills_others.sum(0)
        moving = {
            "hearers": np.minimum(fears.hearers, _CROWD) * staying,
            "caught": caught * staying,
            "caught_searching": caught * self._column(goals.found / (1 + goals.held)),
            "harm": np.minimum(fears.wounds / self._wounds, 1),
            "stopping": fears.stopping * staying,
            "roll_needed": options.roll_needed,
            "high_roll_needed": np.square(options.roll_needed),
            "kills": kills,
            "spoils": kills * (options.spoils / (options.spoils + 1 + self._column(goals.held))),
        }
        fixed = {"on_rival": options.on_rival, "rivals": self._rivalry / self._wounds_now}
        return self._columns(goals.choice) | fixed, moving

    def _leaves_now(self) -> Array:
        view, raider = self._view, self._raider
        if raider.square not in view.extraction_squares:
            return np.zeros(1, np.float32)
        found = sum(map(view.loot_value, view.searchable(raider.id)))
        rich = np.minimum(1, raider.archeotech + found * ~self.options.engaged)
        leaves: Array = (_LEAVES_POOR + (LEAVES_RICH - _LEAVES_POOR) * rich).astype(np.float32)
        return leaves


def _effects(noises: Sequence[dict[int, Noise]], model: Model) -> tuple[Array, Array]:
    """Return the probability that those noises wake the model, and the attention that they leave it."""
    asleep, busy = np.ones(1, np.float32), np.zeros(1, np.float32)
    for hears, in_reach in [noise[model.id] for noise in noises if model.id in noise]:
        asleep, busy = asleep * (1 - hears), busy + in_reach
    return 1 - asleep, 1 / (1 + _DISTRACTION * busy)


def forecast_chances(
    weights: ForecastWeights,
    view: RaidView,
    mover: Model,
    at: Indexes,
    wounded: Sequence[tuple[Model, Array]],
) -> list[Array]:
    """Return each raider's chance of getting away, with the mover `at` each square and those wounds lost."""
    if view.last_round or not view.open_exits:
        return [np.full(len(at), float(raider.square in view.extraction_squares)) for raider, _ in wounded]
    forecasts = [Forecast(view, raider, mover, at, lost, weights) for raider, lost in wounded]
    noises = [one.noise() for one in forecasts]
    return [one.chance(noises[:index] + noises[index + 1 :]) for index, one in enumerate(forecasts)]
