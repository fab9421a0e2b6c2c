"""Tunes a random mission by simulation, one game at a time.

Each game is played at the step that looks nearest to the wanted win rate, and every result so far goes into
the next estimate. A deck on which no step would do is drawn again. Only counts of games bound the work, and
the arithmetic rounds alike on every system, so one request always gives one hulk.
"""

from functools import cache, lru_cache
from math import fsum, prod
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..board.layout import Layout, Mode
from ..content.generator.requested import requested_spec, tuning_parameters
from ..content.hulk_request import HulkChoices, HulkRequest
from ..content.packs.active import without_packs
from ..content.squads import mission_data, mission_setup, parse_squad
from ..content.starter_map import Hulk, load_hulk
from ..core.dice import derive_seed
from .modes import ruleset
from .seats import AiPlayers

# The step at which a deck is even may lie this far beyond either end of its scale.
_BEYOND = 8


class Trial(Struct, frozen=True):
    """One simulated game, on deck number `draw`."""

    draw: int
    step: int
    won: bool


class Estimate(NamedTuple):
    """`rate` is the squad's expected win rate at that step of that deck."""

    draw: int
    step: int
    rate: float


@cache
def _win_chance(odds_ratio: float, steps_below_even: int) -> float:
    # Libraries may round a power differently, but not a product.
    odds, upsets = prod([odds_ratio] * abs(steps_below_even)), tuning_parameters().upsets
    return upsets + (1 - 2 * upsets) * (odds if steps_below_even > 0 else 1) / (1 + odds)


def _rates(choices: HulkChoices, trials: list[Trial]) -> list[float]:
    """Return the win rate to expect at each step, by Bayes' rule over the step at which the deck is even."""
    params = tuning_parameters()
    scale = params.scale(choices.objective)
    weights = {}
    for even in range(-_BEYOND, len(scale.steps) + _BEYOND):
        off = (even - scale.even[choices.objective][choices.size]) / params.spread
        # This is Student's t with three degrees of freedom, since some decks are far from typical.
        weight = 1 / ((3 + off * off) * (3 + off * off))
        for trial in trials:
            chance = _win_chance(scale.odds_ratio, even - trial.step)
            weight *= chance if trial.won else 1 - chance
        weights[even] = weight
    total = fsum(weights.values())
    return [
        fsum(weight * _win_chance(scale.odds_ratio, even - step) for even, weight in weights.items()) / total
        for step in range(len(scale.steps))
    ]


class Tuning(Struct, frozen=True):
    """A request and the games played for it so far."""

    request: HulkRequest
    trials: tuple[Trial, ...] = ()

    @property
    def band(self) -> tuple[float, float]:
        return tuning_parameters().bands[self.request.choices().difficulty]

    def _miss(self, estimate: Estimate) -> float:
        return abs(estimate.rate - fsum(self.band) / 2)

    def in_band(self, estimate: Estimate) -> bool:
        return self.band[0] <= estimate.rate <= self.band[1]

    def _on(self, draw: int) -> list[Trial]:
        return [trial for trial in self.trials if trial.draw == draw]

    def _estimate(self, draw: int) -> Estimate:
        rates = _rates(self.request.choices(), self._on(draw))
        return min((Estimate(draw, step, rate) for step, rate in enumerate(rates)), key=self._miss)

    def _state(self) -> tuple[Estimate, int]:
        """Return the best estimate so far, and how many more games it should take."""
        params, draw = tuning_parameters(), self.trials[-1].draw if self.trials else 0
        estimate, played = self._estimate(draw), len(self._on(draw))
        left = params.most_games - len(self.trials)
        if self.in_band(estimate) or played < params.least_games:
            return estimate, min(params.games - played, left)
        # A new deck with only a few games behind it would be a worse bet than the best of the old ones.
        if left >= 2 * params.least_games:
            return self._estimate(draw + 1), min(params.games, left)
        return min(map(self._estimate, range(draw + 1)), key=self._miss), 0

    @property
    def estimate(self) -> Estimate:
        return self._state()[0]

    @property
    def games_left(self) -> int:
        """This grows again if the deck has to be redrawn."""
        return self._state()[1]

    @property
    def hulk(self) -> Hulk:
        return _hulk(self.request, *self.estimate[:2])

    def after(self, won: bool) -> "Tuning":
        """Return the tuning with the result of a game at the estimated step."""
        return replace(self, trials=(*self.trials, Trial(*self.estimate[:2], won)))

    def summary(self) -> str:
        estimate = self.estimate
        missed = "" if self.in_band(estimate) else " That is as near as this seed comes; try another."
        return (
            f"Tuned in {len(self.trials)} games: the computer's squad should win"
            f" about {5 * round(20 * estimate.rate)}% against its own stealers.{missed}"
        )


def _hulk(request: HulkRequest, draw: int, step: int) -> Hulk:
    return Hulk(request.name, requested_spec(request.choices(), draw, step))


@lru_cache(maxsize=8)
def _layout(request: HulkRequest, draw: int, step: int) -> Layout:
    return load_hulk(_hulk(request, draw, step)).layout


def squad_wins(layout: Layout, number: int, seed: int) -> bool:
    """Play a game of the computer against itself. The species take turns, by the game's `number`."""
    species, level = list(mission_data().species), tuning_parameters().level
    setup = mission_setup(layout, [parse_squad(species[number % len(species)])])
    rules, seed = ruleset(Mode.MISSION), derive_seed(seed, number)
    game, players = rules.game.start(setup, seed), AiPlayers(Mode.MISSION, seed)
    while decision := game.decision:
        game.apply(players.command(game, decision.seat, level))
    return bool(rules.tally(game.view(None), [])["squad_wins"])


def next_trial(tuning: Tuning) -> Tuning:
    """Play one more game. Packs are left out, so that everyone gets the same hulk."""
    draw, step, _ = tuning.estimate
    with without_packs():
        layout = _layout(tuning.request, draw, step)
        won = squad_wins(layout, len(tuning.trials), derive_seed(tuning.request.seed, "tuning"))
    return tuning.after(won)
