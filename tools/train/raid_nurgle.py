"""Fits `hard` Nurgle's estimate and `expert`'s forecast, in raids against several styles of raider."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from msgspec.structs import astuple

from derelict.ai.raid import player
from derelict.ai.raid.getaway_weights import NURGLE_WEIGHTS, ForecastWeights, GetawayWeights, NurgleWeights
from derelict.ai.raid.getaways import Getaway
from derelict.ai.raid.grid import Array, grid_of
from derelict.ai.raid.nurgle import HuntingNurgle
from derelict.core.game import Player
from derelict.raid.game import RaidGame
from derelict.raid.setup import ENEMY
from derelict.raid.view import RaidView
from tools.train import raid_forecast
from tools.train.hulks import write_json
from tools.train.raid_games import training_raids
from tools.train.raid_turns import Raid, nearest_model

GAMES = 500
FIRST_SEED = 600_000
# The raiders of each raid play in the next of these styles.
STYLES = "normal", "hard", "normal", "easy", "normal", "hard"
# Each round plays this share of the raids, at `expert` or not. The forecast is fitted again after each.
ROUNDS = (0.1, False), (0.4, False), (0.5, True)
# `hard`'s weights are few and start from a guess, so one raid in this many is enough for them.
_GETAWAY_STRIDE, STEPS = 2, 2
# The logarithm of each weight is held to its default's with this stiffness, and nudged by this for a slope.
_PRIOR, _NUDGE = 12, 0.02
# No estimate is taken to be nearer than this to 0 or 1, so that one surprise does not rule the fit.
_DOUBT = 0.03
_DEFAULTS = np.array(astuple(GetawayWeights()))
# Only the weights that count rounds may pass 1.
_MOST = np.where(np.isin(GetawayWeights.__struct_fields__, ("block", "lane", "tough_in_a_lane")), 3, 1)


def record(seed: int, game: RaidGame, nurgle: Player[RaidView]) -> Raid:
    players = {seat: player(seat, STYLES[seed % len(STYLES)], seed) for seat in game.seats if seat != ENEMY}
    players[ENEMY], raid = nurgle, Raid()
    while decision := game.decision:
        raid.play(game, players[decision.seat].choose(game.view(decision.seat)))
    return raid


def _chances(raid: Raid, trials: Array) -> Iterator[tuple[Array, bool]]:
    """Yield chances by every column of weights, which take the place of a mover's squares.

    The estimate is of a run for an exit, so it is fitted only to the raiders who have loot to run with.
    """
    weights = GetawayWeights(*trials)
    for view, _ in raid.rounds:
        for raider in [one for one in view.raiders if one.archeotech]:
            mover = nearest_model(view, raider)
            squares = grid_of(view).numbers([mover.square] * trials.shape[1])
            yield Getaway(view, raider, weights).chance(mover, squares, np.zeros(1)), raider.id in raid.out


def fit(raids: Sequence[Raid], steps: int = STEPS) -> GetawayWeights:
    """Find the likeliest weights near the defaults, by Gauss-Newton steps."""
    count = len(_DEFAULTS)
    logarithms, nudges = np.zeros(count), _NUDGE * np.eye(count, count + 1, 1)
    for _ in range(steps):
        trials = _DEFAULTS[:, None] * np.exp(logarithms[:, None] + nudges)
        rows = [one for raid in raids for one in _chances(raid, trials)]
        chances = _DOUBT + (1 - 2 * _DOUBT) * np.array([one for one, _ in rows]).reshape(-1, count + 1)
        plain, out = chances[:, 0], np.array([one for _, one in rows])
        slopes = (chances[:, 1:] - plain[:, None]) / _NUDGE
        weighted = slopes.T / (plain * (1 - plain))
        logarithms += np.linalg.solve(
            weighted @ slopes + _PRIOR * np.eye(count), weighted @ (out - plain) - _PRIOR * logarithms
        )
        logarithms = np.minimum(logarithms, np.log(_MOST / _DEFAULTS))
    return GetawayWeights(*(_DEFAULTS * np.exp(logarithms)).round(2).tolist())


def fitted(raids: int) -> tuple[NurgleWeights, int]:
    """Return the weights, and the number of turns that the forecast was fitted to."""
    games, forecast = training_raids(FIRST_SEED), ForecastWeights()
    played, chains = list[Raid](), list[raid_forecast.Chain]()
    for share, far_sighted in ROUNDS:
        nurgle = HuntingNurgle(NurgleWeights(GetawayWeights(), forecast), far_sighted)
        for seed, game in islice(games, max(1, round(share * raids))):
            raid = record(seed, game, nurgle)
            chains += raid_forecast.chains_of(raid, forecast)
            # Whole cycles of the styles are kept, so that the mix stays the same.
            if (seed - FIRST_SEED) // len(STYLES) % _GETAWAY_STRIDE == 0:
                played.append(raid.without_caches())
        forecast = raid_forecast.fit(chains)
    return NurgleWeights(fit(played), forecast), sum([len(chain.samples) for chain in chains])


def train(raids: int) -> str:
    weights, turns = fitted(raids)
    write_json(NURGLE_WEIGHTS, weights)
    return f"Fitted on {turns} turns of a raider."
