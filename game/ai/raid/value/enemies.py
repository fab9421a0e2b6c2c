"""This module sizes up the enemies near a raider, and what they would do to it after each ending."""

from collections.abc import Callable
from math import dist
from typing import NamedTuple

import numpy as np

from ....raid.components import Phase
from ....raid.model import Model
from ....raid.view import RaidView
from ..distance_maps import FAR
from ..escape import charge_odds
from ..estimates import gunfire, melee, onslaught
from ..grid import Array, Walks, grid_of
from ..prey import body_worth, garrison_of, progress
from .endings import Endings

_MOST_NURGLE, _HORIZON = 14, 38
# Shots are estimated at this range.
_RANGE = 6
# A hunter that is in a fight, or hears a nearer raider, still turns on this one with these probabilities.
_BUSY, _DRAWN_OFF = 0.1, 0.3
# An attacker still finds a shot with this probability, if a door that it cannot reach is closed on its way.
_ROUND_THE_DOOR = 0.15
# An enemy that is farther than this from the raider is taken to see none of its endings.
_OUT_OF_SIGHT = 26
# A rival attacks with probability `_SPITE`, plus `_GREED` for each archeotech that it expects from it.
_SPITE, _GREED, _MOST_EAGER = 0.08, 0.5, 0.9
# Each archeotech that it holds makes it this much more careful.
_CAUTION = 0.25
# Wounds that do not kill count for this share of their part in a kill.
_WOUND_COST = 0.3
# Killing one enemy is taken to need at most this many rounds.
_TOUGHEST = 6


class Threats(NamedTuple):
    """The first five have a row for each enemy. `caught` is the chance of being engaged."""

    walk: Array
    line: Array
    hunting: Array
    beside: Array
    catching: Array
    caught: Array
    harm: Array
    death: Array
    # Rivals take these shares of the raider's value, for certain attacks, in this round and the next.
    exposed: tuple[Array, Array]
    kills: Array
    interrupted: Array


def yet_to_move(view: RaidView) -> set[int]:
    """Return the raiders whose turn in this round is still to come."""
    order, turn = [model for model, _ in view.cards], view.active_turn
    return set(order[order.index(turn.model) + 1 :]) if turn and turn.model in order else set()


def _prize(view: RaidView, foe: Model) -> float:
    """Return the worth of the foe's body, with its share of its garrison's bonus."""
    garrison, bonus = garrison_of(view, foe)
    return body_worth(view, foe) + bonus / len(garrison)


class Enemies:
    """Each array is a column, with a row for each of the `models`."""

    def __init__(self, view: RaidView, me: Model) -> None:
        self._view, self._me, self._grid = view, me, grid_of(view)
        near = sorted((dist(foe.square, me.square), foe.id) for foe in view.nurgle)[:_MOST_NURGLE]
        rivals = [rival for rival in view.raiders if rival.id != me.id]
        self.models = [view.models[foe] for inches, foe in near if inches <= _HORIZON] + rivals
        self.squares = self._grid.numbers([foe.square for foe in self.models])
        self.walks = Walks(view, me.square, [self._grid.walks(foe.square) for foe in self.models])
        waiting, column = yet_to_move(view), self.column
        self.rival = column(lambda foe: foe.raider is not None)
        self.nurgle = 1 - self.rival
        self.to_move = column(lambda foe: foe.id in waiting)
        self.haul, self._move = column(lambda foe: foe.archeotech), column(lambda foe: foe.profile.move)
        self.busy = column(lambda foe: any(other.id != me.id for other in view.engaged(foe.id)))
        self.lure = column(lambda foe: self._lure(foe, rivals))
        self.rounds = column(lambda foe: 1 / max(1 / _TOUGHEST, progress(onslaught(me, foe), foe)))
        self.my_kill = column(lambda foe: onslaught(me, foe).kill)
        self.prize = column(lambda foe: _prize(view, foe))
        self._range = column(lambda foe: max([one.range for one in foe.armed.weapons], default=0))
        attacks = [(*melee(foe, me), *gunfire(foe, me, _RANGE), *onslaught(foe, me)) for foe in self.models]
        self.blow, self._blow_kill, self._shot, self._shot_kill, self.assault, self.assault_kill = (
            np.array(attacks, float).reshape(-1, 6).T[:, :, None]
        )
        self._sighted = np.full((len(self.models), len(self._grid.squares)), FAR)
        for row, foe in enumerate(self.models):
            if dist(foe.square, me.square) <= _OUT_OF_SIGHT:
                self._sighted[row] = self._grid.sighted(foe.square, foe.profile.move)
        self._pending = view.phase in (Phase.RAIDERS, Phase.NURGLE)
        self._rotten = view.contaminated

    def column(self, measure: Callable[[Model], float]) -> Array:
        return np.array([measure(foe) for foe in self.models], float)[:, None]

    def threats(self, endings: Endings) -> Threats:
        view, me = self._view, self._me
        walk, line = self.walks.to(endings.squares), self._grid.lines(self.squares, endings.squares)
        beside, earshot = (walk <= view.rules.diagonal) & endings.alive, endings.level * view.rules.earshot
        gap, free = walk - self._move, np.where(beside, 1, 1 - (1 - _BUSY) * self.busy) * endings.alive
        sighted, shut = self._sighted[:, endings.squares], self.walks.shut_off(endings.squares, self._move)
        clear = np.maximum((sighted <= earshot) * np.where(shut, _ROUND_THE_DOOR, 1), beside)
        charge, shot = charge_odds(gap - 1) * clear, clear * (sighted <= self._range) * ~beside
        hunting = self.nurgle * (line <= earshot) * free * np.where(self.lure < walk, _DRAWN_OFF, 1)
        acting = hunting * self._pending
        harm = (acting * (charge * self.blow + shot * self._shot)).sum(0) + self._rot(endings)
        spared = (1 - acting * charge * self._blow_kill) * (1 - acting * shot * self._shot_kill)
        # Attacks that cannot kill alone may do so together.
        cubed = (harm / me.wounds) * (harm / me.wounds) * (harm / me.wounds)
        death = np.maximum(1 - spared.prod(0), cubed / (1 + cubed))
        able = self.rival * free
        kills = able * (shot * self._shot_kill + charge * (self.assault_kill - self._shot_kill))
        wounds = able * (shot * self._shot + charge * (self.assault - self._shot)) / me.wounds
        loss = kills + _WOUND_COST * (wounds - kills)
        catching = np.maximum(acting * charge, beside)
        caught = 1 - (1 - catching).prod(0)
        interrupted = (able * charge * self.to_move).sum(0)
        exposed = loss * self.to_move, loss
        return Threats(
            walk,
            line,
            hunting,
            beside,
            catching,
            caught,
            harm / me.wounds,
            death,
            exposed,
            kills,
            interrupted,
        )

    def robbed(self, threats: Threats, haul: Array) -> tuple[Array, Array]:
        """Return the shares of its value that rivals take from the raider in this round, and in the next."""
        greed = _GREED * threats.kills * (1 + haul) / (1 + _CAUTION * self.haul)
        eager = np.minimum(_SPITE + greed + threats.beside / 2, _MOST_EAGER)
        now, later = threats.exposed
        # A rival draws the higher card half the time.
        return 1 - (1 - eager * now).prod(0), 1 - (1 - eager * later / 2).prod(0)

    def _rot(self, endings: Endings) -> Array | float:
        if not (self._rotten and self._pending):
            return 0
        sections, squares = self._view.board.section_of, self._grid.squares
        inside = [sections[squares[number]] in self._rotten for number in endings.squares.tolist()]
        return np.where(inside, self._view.rules.rot_wounds.mean, 0)

    def _lure(self, foe: Model, rivals: list[Model]) -> float:
        """Return a Nurgle model's walk to the nearest other raider that it hears."""
        walks, number = self._grid.walks(foe.square), self._grid.number
        heard = [rival for rival in rivals if not foe.raider and self._view.heard(rival, foe.square)]
        return min([walks[number[rival.square]] for rival in heard], default=FAR)
