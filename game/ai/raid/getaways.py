"""Nurgle judges a position by each raider's chance of getting away, with one model's square left open.

The estimate follows the raider along each of its likely courses for a few rounds. Models that stand in its
way or catch it cost it time, which the rot turns into a chance of being lost, and wounds.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ...raid.model import Model
from ...raid.setup import Rules
from ...raid.view import RaidView
from .answers import rounds_left
from .courses import ROUNDS, pace, ways_out, ways_to_loot
from .escape import charge_odds, rounds_running
from .estimates import gunfire, melee, onslaught
from .exit_odds import ExitOdds
from .getaway_weights import GetawayWeights
from .grid import Array, Indexes, grid_of
from .prey import progress

# It weighs this many other models, within this walk of the raider.
_MOST_MODELS, _GIVES_UP = 8, 24
# An advance adds these inches, which an engaged raider loses.
_ADVANCE = 3.5
# Killing one model is taken to need at most this many rounds.
_TOUGHEST = 3
# Shots are estimated at this range, and are fired from up to twice as far.
_RANGE = 6
# Nobody knows just where the raider will stop, so the edge of hearing is blurred by these inches.
_BLUR = 2.5


class _Pack(NamedTuple):
    """These are the models near a raider, a row for each. The first is the mover, on each of its squares."""

    at: Indexes
    walk: Array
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
    """On each course the raider loses `harm` wounds, is engaged for `held` rounds, and has `fights`."""

    harm: Array
    held: Array
    fights: Array


@cache
def _hearing(rules: Rules, level: int) -> Array:
    """Tell by half inches how surely the raider is heard after a sneak, after another turn, or in a fight."""
    lines = np.arange(2 * (rules.earshot * rules.loudest + 2 * _BLUR)) / 2
    levels = np.clip(level + np.array([[rules.noise.sneaking], [0], [1], [2]]), rules.quietest, rules.loudest)
    quiet, same, louder, loud = (0.4 + (levels * rules.earshot - lines) / (2 * _BLUR)).clip(0, 1)
    return np.array([quiet, 0.5 * same + 0.35 * louder + 0.15 * loud, 0.4 * same + 0.3 * (louder + loud)])


class Getaway:
    """The axes of an array are the courses, the models and the mover's squares, or the last of those."""

    def __init__(self, view: RaidView, raider: Model, weights: GetawayWeights, looting: bool = True) -> None:
        """Without `looting`, the raider is taken to run for an exit."""
        self._view, self._raider, self._weights, self._grid = view, raider, weights, grid_of(view)
        grid, out = self._grid, ways_out(view, raider)
        courses = out + ways_to_loot(view, raider) if looting else out
        self._exits, self._odds, self._walks = len(out), ExitOdds(view, raider), grid.walks(raider.square)
        self._running = (np.arange(len(courses)) < len(out))[:, None]
        self._inches = np.array([[one.inches] for one in courses])
        self._last_stop = np.where(self._running, grid.number[raider.square], [[one.end] for one in courses])
        self._stages = np.array([one.stages for one in courses]).T
        self._to_stages = np.array([[grid.walks(grid.squares[at]) for at in one] for one in self._stages])
        self._barred = np.array([one.barred for one in courses])
        self._met = np.array([one.met for one in courses])
        self._hearing = _hearing(view.rules, raider.sound)
        self.found = sum(map(view.loot_value, view.searchable(raider.id)))

    def chance(self, mover: Model, squares: Indexes, lost: Array, others: Sequence["Getaway"]) -> Array:
        """Return the chance with the mover on each square, and the raider short of `lost` more wounds.

        The noise of the `others` may keep a model awake, or draw it off.
        """
        view, raider, weights, pack = self._view, self._raider, self._weights, self._pack(mover, squares)
        engaged = 1 - (1 - pack.beside.any(0)) * (1 - pack.coming).prod(0)
        chase, blocked = self._chase(pack, engaged, others), self._blocked(pack)
        free = rounds_running(raider.profile.move, self._inches[0])
        running = rounds_running(raider.profile.move, self._inches + _ADVANCE * engaged) - free + blocked
        running = running + weights.dawdling + weights.held * chase.held + weights.engaged * engaged
        looting = weights.detour + np.maximum(self._inches / pace(raider), 0.5) + blocked
        delay = np.where(self._running, running, looting + weights.fights * chase.fights)
        aboard, wounds = delay + np.where(self._running, free, 1), np.maximum(raider.wounds - lost, 0.5)
        risk = (weights.harm * chase.harm + weights.accidents * aboard) / wounds
        odds = risk * (0.3 + risk) + weights.rivals * self._rivalry() * raider.wounds / wounds
        out = (self._odds.chance(self._last_stop, delay) + 0.02) / (1.02 + odds)
        exits, loot = out[: self._exits], out[self._exits :]
        escape = 0.6 * exits.max(0) + 0.3 * exits[0] + 0.1 * exits.mean(0)
        rich = 1 if raider.archeotech else min(1, self.found) * (1 - engaged)
        if len(loot):
            greed = (weights.greed_with_loot * rich + 0.85 * (1 - rich)) * min(1, (rounds_left(view) - 1) / 3)
            escape = escape + greed * ((loot[0] + loot.mean(0)) / 2 - escape)
        if raider.square in view.extraction_squares:
            leaves = 1 if view.last_round else 0.85 * rich + weights.leaves_empty * (1 - rich)
            risk = (pack.coming * (pack.blow + pack.shot)).sum(0) / wounds
            escape = escape + leaves * (1 / (1 + risk * risk) - escape)
        chances: Array = escape
        return chances

    def _pack(self, mover: Model, squares: Indexes) -> _Pack:
        view, raider, grid = self._view, self._raider, self._grid
        near = sorted([(self._walks[grid.number[foe.square]], foe.id) for foe in view.nurgle])
        others = [view.models[foe] for inches, foe in near if inches <= _GIVES_UP and foe != mover.id]
        models = [mover, *others[:_MOST_MODELS]]
        rows = [
            (
                foe.profile.move,
                1 / max(1 / _TOUGHEST, progress(onslaught(raider, foe), foe)),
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
        # A model that has yet to act may be shut out, or go for somebody else.
        coming = waiting * charge_odds(walk - move - 1) / 2
        return _Pack(at, walk, walk <= view.rules.diagonal, move, rounds, blow, shot, guard, coming)

    def _heard(self, lines: Array, engaged: Array | float) -> Array:
        """Return the probability that the raider is heard from those distances after its turn."""
        halves = np.minimum(np.maximum(2 * lines, 0), self._hearing.shape[1] - 1).astype(np.intp)
        quiet, plain, fighting = self._hearing.take(halves, 1)
        free = plain + (quiet - plain) * (0.55 if self._raider.sound > 1 else 0.75)
        heard: Array = free + engaged * (fighting - free)
        return heard

    def _noise_at(self, at: Indexes) -> Array:
        lines = self._grid.lines(self._stages[0, [0, -1]], at.ravel())
        heard: Array = self._heard(lines, bool(self._view.engaged(self._raider.id))).mean(0).reshape(at.shape)
        return heard

    def _chase(self, pack: _Pack, engaged: Array, others: Sequence["Getaway"]) -> _Chase:
        weights, asleep, undistracted = self._weights, np.ones(pack.at.shape), np.ones(pack.at.shape)
        for other in others:
            noise = other._noise_at(pack.at)
            asleep = asleep * (1 - noise)
            undistracted = undistracted * (1 - noise * (other._walks[pack.at] < pack.walk))
        woken, attention = weights.woken * (1 - asleep), 1 - weights.distracted * (1 - undistracted)
        lines = self._grid.lines(self._stages.ravel(), pack.at.ravel()).reshape(ROUNDS, -1, *pack.at.shape)
        turns = np.maximum(1, np.ceil(self._inches / pace(self._raider))) + ~self._running
        awake, caught, fought = attention, 1.0 * pack.beside, weights.first_fight * pack.beside
        harm, held = (pack.coming * (pack.blow + pack.shot)).sum(0), np.zeros(turns.shape)
        for stage in range(ROUNDS):
            gained = stage * (pack.move + _ADVANCE)
            heard = self._heard(lines[stage] - gained, engaged)
            awake = awake * (heard + (1 - heard) * woken) * (weights.persistence if stage else 1)
            gap = self._to_stages[stage][:, pack.at] - gained - pack.move
            nearness = np.maximum(1 - np.maximum(gap, 0) / _GIVES_UP, 0)
            catch = awake * (weights.catch * charge_odds(gap - 1) + 0.1 * nearness)
            if stage:
                # The raider may also walk into the hearing of a model that has slept.
                waits = weights.lurking * (1 - pack.guard / 2) * self._heard(lines[stage], 0)
                catch = catch + (1 - catch) * waits * charge_odds(gap + gained - 1)
            caught = np.maximum(
                caught * (0.85 - 0.4 / pack.rounds), catch * (1 - 0.4 * pack.beside / pack.rounds)
            )
            firing = np.maximum(caught, 0.4 * awake * (gap < 2 * _RANGE))
            harm = harm + (turns > stage) * (caught * pack.blow + firing * pack.shot).sum(1)
            held = held + (turns > stage + 1) * (1 - (1 - caught).prod(1))
            fought = np.maximum(fought, caught * (turns > stage + 1)[:, None])
        return _Chase(harm, held, np.minimum((fought * (pack.rounds - 0.3)).sum(1), _TOUGHEST))

    def _blocked(self, pack: _Pack) -> Array:
        """Return the rounds that the models in the way add to each course."""
        weights, speed = self._weights, pace(self._raider)
        met, narrow = self._met[:, pack.at], self._grid.narrow[pack.at]
        there = np.where(met < speed + 2, 1, weights.far_block)
        # An engaged raider can fall back past a model in any passage but the narrowest.
        killing = (pack.rounds - 1) * np.where(narrow == 1, weights.tough_in_a_lane, weights.tough)
        stopped = (
            self._barred[:, pack.at] * there * (weights.block * np.maximum(1 - met / 12, 0.35) + killing)
        )
        first = self._to_stages[0]
        ahead = first[:, pack.at] < first[:, self._grid.number[self._raider.square], None, None]
        lane = weights.lane + weights.tough_in_a_lane * (pack.rounds - 1)
        passing = ahead * np.where(narrow == 1, lane, weights.passing * (0.3 + narrow))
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
