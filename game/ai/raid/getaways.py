"""`hard` Nurgle judges a position by each raider's chance of getting away, with one model's square left open.

The estimate follows the raider along its likely ways out for a few rounds. Models that stand in its way or
catch it cost it time, which the rot turns into a chance of being lost, and wounds.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ...raid.model import Model
from ...raid.setup import Rules
from ...raid.view import RaidView
from .courses import ROUNDS, pace, ways_out
from .escape import charge_odds, rounds_running
from .estimates import gunfire, melee, onslaught
from .exit_odds import ExitOdds
from .getaway_weights import GetawayWeights
from .grid import Array, Indexes, grid_of
from .prey import progress

# An advance adds these inches, which an engaged raider loses.
ADVANCE = 3.5
# It weighs this many other models, within this walk of the raider.
_MOST_MODELS, _GIVES_UP = 8, 24
# Killing one model is taken to need at most this many rounds.
_TOUGHEST = 3
# Shots are estimated at this range, and are fired from up to twice as far.
_RANGE = 6

# Nobody knows just where the raider will stop, so the edge of hearing is blurred by these inches.
_BLUR = 2.5
# On that edge, the raider is heard with this probability.
_ON_THE_EDGE = 0.4
# These are the odds of getting no louder, one level louder and two, in a plain turn and in a fight.
_PLAIN_NOISE, _FIGHT_NOISE = (0.5, 0.35, 0.15), (0.4, 0.3, 0.3)
# A free raider keeps quiet with the first probability if it is loud, and with the second if it is not.
_GOES_QUIET, _STAYS_QUIET = 0.55, 0.75

# A model that has yet to act may be shut out, or go for somebody else. It comes with this probability.
_COMES = 0.5
# A hunter that is right behind has this chance of a catch besides its charge, as the raider may turn back.
_TURNS_BACK = 0.1
# A sleeping guard counts for this share of a wanderer, since it goes back to its post.
_SLEEPING_GUARD = 0.5
# A model keeps its hold for a round with `_HOLDS`, less `_FIGHTS` times the chance that a blow kills it.
_HOLDS, _FIGHTS = 0.85, 0.4
# A hunter within range finds a line of fire with this probability.
_FIRES = 0.4

# A block is sure to be there still if the raider meets it within a move and these inches.
_SOON = 2
# A block costs less the farther on it is, by all of it in `_BLOCK_FADES` inches, but keeps `_LEAST_BLOCK`.
_BLOCK_FADES, _LEAST_BLOCK = 12, 0.35
# Passing an engaged model in the open is as hard as in a passage that it seals by this share.
_IN_THE_OPEN = 0.3

# No raider who lives has fewer wounds than this.
_FEWEST_WOUNDS = 0.5
# Harm that is a share of the raider's wounds adds its square to the odds against it, and this much of itself.
_LUCKY_BLOW = 0.3
# Even a raider with no way out in time is given this chance, so that harming it still counts.
_DOUBT = 0.02
# The raider takes its best way out, its nearest, or any one, with these probabilities.
_BEST_WAY, _NEAREST_WAY, _ANY_WAY = 0.6, 0.3, 0.1
# A raider at an exit leaves with this probability if it has loot.
LEAVES_RICH = 0.85


class _Pack(NamedTuple):
    """These are the models near a raider, a row for each. The first is the mover, on each of its squares."""

    at: Indexes
    beside: Array
    move: Array
    # The raider needs this many rounds to kill the model.
    rounds: Array
    blow: Array
    shot: Array
    guard: Array
    # This is the probability that the model has yet to act in this phase, and will engage the raider.
    coming: Array


class _Chase(NamedTuple):
    """On each course the raider loses `harm` wounds, and is engaged for `held` rounds."""

    harm: Array
    held: Array


def rounds_to_kill(raider: Model, foe: Model) -> float:
    return 1 / max(1 / _TOUGHEST, progress(onslaught(raider, foe), foe))


@cache
def _hearing(rules: Rules, level: int) -> Array:
    """Tell by half inches how surely the raider is heard after a sneak, after another turn, or in a fight."""
    lines = np.arange(2 * (rules.earshot * rules.loudest + 2 * _BLUR)) / 2
    levels = np.clip(level + np.array([[rules.noise.sneaking], [0], [1], [2]]), rules.quietest, rules.loudest)
    heard = (_ON_THE_EDGE + (levels * rules.earshot - lines) / (2 * _BLUR)).clip(0, 1)
    plain, fighting = ((np.array(odds)[:, None] * heard[1:]).sum(0) for odds in (_PLAIN_NOISE, _FIGHT_NOISE))
    return np.array([heard[0], plain, fighting])


class Getaway:
    """The axes of an array are the courses, the models and the mover's squares, or the last of those."""

    def __init__(self, view: RaidView, raider: Model, weights: GetawayWeights) -> None:
        self._view, self._raider, self._weights, self._grid = view, raider, weights, grid_of(view)
        grid, courses = self._grid, ways_out(view, raider)
        self._odds, self._walks = ExitOdds(view, raider), grid.walks(raider.square)
        self._inches = np.array([[one.inches] for one in courses])
        self._stages = np.array([one.stages for one in courses]).T
        self._to_stages = np.array([[grid.walks(grid.squares[at]) for at in one] for one in self._stages])
        self._barred = np.array([one.barred for one in courses])
        self._met = np.array([one.met for one in courses])
        self._hearing = _hearing(view.rules, raider.sound)

    def chance(self, mover: Model, squares: Indexes, lost: Array) -> Array:
        """Return the chance with the mover on each square, and the raider short of `lost` more wounds."""
        view, raider, weights, pack = self._view, self._raider, self._weights, self._pack(mover, squares)
        engaged = 1 - (1 - pack.beside.any(0)) * (1 - pack.coming).prod(0)
        chase, free = self._chase(pack, engaged), rounds_running(raider.profile.move, self._inches[0])
        delay = rounds_running(raider.profile.move, self._inches + ADVANCE * engaged) - free
        delay = delay + self._blocked(pack) + weights.dawdling
        delay = delay + weights.held * chase.held + weights.engaged * engaged
        wounds = np.maximum(raider.wounds - lost, _FEWEST_WOUNDS)
        risk = (weights.harm * chase.harm + weights.accidents * (delay + free)) / wounds
        odds = risk * (_LUCKY_BLOW + risk) + weights.rivals * self._rivalry() * raider.wounds / wounds
        ways = (self._odds.chance(self._grid.numbers([raider.square]), delay) + _DOUBT) / (1 + _DOUBT + odds)
        escape: Array = _BEST_WAY * ways.max(0) + _NEAREST_WAY * ways[0] + _ANY_WAY * ways.mean(0)
        if raider.square in view.extraction_squares:
            found = sum(map(view.loot_value, view.searchable(raider.id)))
            rich = 1 if raider.archeotech else min(1, found) * (1 - engaged)
            leaves = 1 if view.last_round else LEAVES_RICH * rich + weights.leaves_empty * (1 - rich)
            risk = (pack.coming * (pack.blow + pack.shot)).sum(0) / wounds
            escape = escape + leaves * (1 / (1 + risk * risk) - escape)
        return escape

    def _pack(self, mover: Model, squares: Indexes) -> _Pack:
        view, raider, grid = self._view, self._raider, self._grid
        near = sorted([(self._walks[grid.number[foe.square]], foe.id) for foe in view.nurgle])
        others = [view.models[foe] for inches, foe in near if inches <= _GIVES_UP and foe != mover.id]
        models = [mover, *others[:_MOST_MODELS]]
        rows = [
            (
                foe.profile.move,
                rounds_to_kill(raider, foe),
                melee(foe, raider).wounds,
                gunfire(foe, raider, _RANGE).wounds,
                foe.post is not None,
                foe.awake and foe is not mover,
            )
            for foe in models
        ]
        move, rounds, blow, shot, guard, waiting = np.array(rows, float).T[:, :, None]
        at = grid.numbers([foe.square for foe in models])[:, None].repeat(len(squares), 1)
        at[0] = squares
        walk = self._walks[at]
        coming = waiting * charge_odds(walk - move - 1) * _COMES
        return _Pack(at, walk <= view.rules.diagonal, move, rounds, blow, shot, guard, coming)

    def _heard(self, lines: Array, engaged: Array | float) -> Array:
        """Return the probability that the raider is heard from those distances after its turn."""
        halves = np.minimum(np.maximum(2 * lines, 0), self._hearing.shape[1] - 1).astype(np.intp)
        quiet, plain, fighting = self._hearing.take(halves, 1)
        loud = self._raider.sound > self._view.rules.quietest
        free = plain + (quiet - plain) * (_GOES_QUIET if loud else _STAYS_QUIET)
        heard: Array = free + engaged * (fighting - free)
        return heard

    def _chase(self, pack: _Pack, engaged: Array) -> _Chase:
        weights, turns = self._weights, np.maximum(1, np.ceil(self._inches / pace(self._raider)))
        lines = self._grid.lines(self._stages.ravel(), pack.at.ravel()).reshape(ROUNDS, -1, *pack.at.shape)
        awake, caught = np.ones(pack.at.shape), pack.beside.astype(float)
        harm, held = (pack.coming * (pack.blow + pack.shot)).sum(0), np.zeros(turns.shape)
        for stage in range(ROUNDS):
            gained = stage * (pack.move + ADVANCE)
            awake = (
                awake * self._heard(lines[stage] - gained, engaged) * (weights.persistence if stage else 1)
            )
            gap = self._to_stages[stage][:, pack.at] - gained - pack.move
            nearness = np.maximum(1 - np.maximum(gap, 0) / _GIVES_UP, 0)
            catch = awake * (weights.catch * charge_odds(gap - 1) + _TURNS_BACK * nearness)
            if stage:
                # The raider may also walk into the hearing of a model that has slept.
                stays = weights.lurking * (1 - pack.guard * (1 - _SLEEPING_GUARD))
                catch = catch + (1 - catch) * (stays * self._heard(lines[stage], 0)) * charge_odds(
                    gap + gained - 1
                )
            caught = np.maximum(
                caught * (_HOLDS - _FIGHTS / pack.rounds), catch * (1 - _FIGHTS * pack.beside / pack.rounds)
            )
            firing = np.maximum(caught, _FIRES * awake * (gap < 2 * _RANGE))
            harm = harm + (turns > stage) * (caught * pack.blow + firing * pack.shot).sum(1)
            held = held + (turns > stage + 1) * (1 - (1 - caught).prod(1))
        return _Chase(harm, held)

    def _blocked(self, pack: _Pack) -> Array:
        """Return the rounds that the models in the way add to each course."""
        weights, met, narrow = self._weights, self._met[:, pack.at], self._grid.narrow[pack.at]
        there = np.where(met < pace(self._raider) + _SOON, 1, weights.far_block)
        # An engaged raider can fall back past a model in any passage but the narrowest.
        killing = (pack.rounds - 1) * np.where(narrow == 1, weights.tough_in_a_lane, weights.tough)
        stopping = weights.block * np.maximum(1 - met / _BLOCK_FADES, _LEAST_BLOCK)
        stopped = self._barred[:, pack.at] * there * (stopping + killing)
        first = self._to_stages[0]
        ahead = first[:, pack.at] < first[:, self._grid.number[self._raider.square], None, None]
        lane = weights.lane + weights.tough_in_a_lane * (pack.rounds - 1)
        passing = ahead * np.where(narrow == 1, lane, weights.passing * (_IN_THE_OPEN + narrow))
        rounds: Array = np.where(pack.beside, passing, stopped).sum(1)
        return rounds

    def _rivalry(self) -> float:
        """Sum the chances that the rivals would kill the raider, each the less for being far."""
        raider, number = self._raider, self._grid.number
        return sum(
            [
                max(0, 1 - float(self._walks[number[rival.square]]) / _GIVES_UP)
                * onslaught(rival, raider).kill
                for rival in self._view.raiders
                if rival.id != raider.id
            ]
        )


def getaway_chances(
    weights: GetawayWeights, view: RaidView, mover: Model, at: Indexes, wounded: Sequence[tuple[Model, Array]]
) -> list[Array]:
    """Return each raider's chance of getting away, with the mover `at` each square and those wounds lost."""
    return [Getaway(view, raider, weights).chance(mover, at, lost) for raider, lost in wounded]
