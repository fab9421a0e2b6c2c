"""Fits the weights of Nurgle's estimate that a raider gets away, to who really did in raids against it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple

from derelict.ai.raid import player
from derelict.ai.raid.getaway_weights import NURGLE_WEIGHTS, GetawayWeights
from derelict.ai.raid.getaways import Getaway
from derelict.ai.raid.grid import Array, grid_of
from derelict.ai.raid.nurgle import HuntingNurgle
from derelict.raid.commands import EndPhase
from derelict.raid.components import Fate
from derelict.raid.game import RaidGame
from derelict.raid.setup import ENEMY
from derelict.raid.view import RaidView
from tools.train.hulks import write_json
from tools.train.raid_games import training_raids

GAMES = 360
FIRST_SEED = 600_000
STEPS = 2
# The logarithm of each weight is held to its default's with this stiffness, and nudged by this for a slope.
_PRIOR, _NUDGE = 12, 0.02
_DEFAULTS = np.array(astuple(GetawayWeights()))
# Only the weights that count rounds may pass 1.
_MOST = np.where(np.isin(GetawayWeights.__struct_fields__, ("block", "lane", "tough_in_a_lane")), 3, 1)


class Raid(NamedTuple):
    """These are the positions after each Nurgle phase, and the raiders who got out in the end."""

    views: list[RaidView]
    out: set[int]


def record(seed: int, game: RaidGame) -> Raid:
    players = {seat: player(seat, "normal", seed) for seat in game.seats}
    players[ENEMY], views = HuntingNurgle(GetawayWeights(), far_sighted=True), []
    while decision := game.decision:
        view = game.view(decision.seat)
        if isinstance(command := players[decision.seat].choose(view), EndPhase) and view.nurgle:
            views.append(view)
        game.apply(command)
    return Raid(
        views, {one.id for one in game.state.characters if one.gone and one.gone.fate is Fate.EXTRACTED}
    )


def _chances(raid: Raid, trials: Array) -> Iterator[tuple[Array, bool]]:
    """Yield each raider's chance by every column of weights, which take the place of a mover's squares."""
    weights = GetawayWeights(*trials)
    for view in raid.views:
        grid, getaways = grid_of(view), [Getaway(view, raider, weights) for raider in view.raiders]
        places = grid.numbers([foe.square for foe in view.nurgle])
        for raider, getaway in zip(view.raiders, getaways, strict=True):
            mover = view.nurgle[grid.walks(raider.square)[places].argmin()]
            squares = grid.numbers([mover.square] * trials.shape[1])
            others = [one for one in getaways if one is not getaway]
            yield getaway.chance(mover, squares, np.zeros(1), others), raider.id in raid.out


def fit(raids: list[Raid], steps: int = STEPS) -> GetawayWeights:
    """Find the likeliest weights near the defaults, by Gauss-Newton steps."""
    count = len(_DEFAULTS)
    logarithms, nudges = np.zeros(count), _NUDGE * np.eye(count, count + 1, 1)
    for _ in range(steps):
        trials = _DEFAULTS[:, None] * np.exp(logarithms[:, None] + nudges)
        chances, out = map(
            np.array, zip(*[one for raid in raids for one in _chances(raid, trials)], strict=True)
        )
        # No estimate is taken as certain, so that one surprise does not rule the fit.
        chances = 0.03 + 0.94 * chances
        plain = chances[:, 0]
        slopes = (chances[:, 1:] - plain[:, None]) / _NUDGE
        weighted = slopes.T / (plain * (1 - plain))
        logarithms += np.linalg.solve(
            weighted @ slopes + _PRIOR * np.eye(count), weighted @ (out - plain) - _PRIOR * logarithms
        )
        logarithms = np.minimum(logarithms, np.log(_MOST / _DEFAULTS))
    return GetawayWeights(*(_DEFAULTS * np.exp(logarithms)).round(2).tolist())


def train(raids: int) -> str:
    played = [record(seed, game) for seed, game in islice(training_raids(FIRST_SEED), raids)]
    write_json(NURGLE_WEIGHTS, fit(played), indent=0)
    positions = sum([len(view.raiders) for raid in played for view in raid.views])
    return f"Fitted on {positions} positions of a raider."
