"""A hunter is a Nurgle model that takes the turn which leaves the raiders least likely to get away."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

import numpy as np

from ...board.geometry import AROUND, Square
from ...core.game import Command, Refusal
from ...raid.commands import Charge, Declare, Gait, Move
from ...raid.components import TurnStep
from ...raid.model import Model
from ...raid.paths import drift_end
from ...raid.systems.charges import charge_chance
from ...raid.systems.movement import obstacles
from ...raid.systems.sound import audible
from ...raid.view import RaidView
from .answers import best_shot
from .distance_maps import FAR, distance_maps_of
from .estimates import NO_DAMAGE, DamageEstimate, blockers, both, damage_from, melee, shot_from
from .foresight import Foresight
from .grid import Array, grid_of

# It minds those that it hears, and the nearest others within its horizon, up to this many.
_MOST_RAIDERS = 4
# It weighs attacks from this many squares near each.
_ATTACK_SQUARES = 30
# A raider counts for 1, a prisoner for less, and each archeotech adds to that.
_PRISONER, _HAUL = 0.1, 0.02
# Each wound is worth this many raiders in itself, so that it attacks even one whose fate is settled.
_BLOOD = 0.01
# It leaves a fight only to stop this many more raiders.
_FALLING_BACK = 0.04
# Of equal squares it takes the one nearest a raider that it hears.
_APPROACH = 0.0003
_LEAST_SURVIVAL = 0.01
# A low, a middling and a high roll stand for the 2d6 of a drift.
_DRIFTS = 4, 7, 10


class Result(NamedTuple):
    """The hunter ends on `square`, and has done that damage to `target`."""

    square: Square
    target: int = 0
    damage: DamageEstimate = NO_DAMAGE


class Option(NamedTuple):
    command: Command | None
    results: Sequence[tuple[float, Result]]


def _lost(raider: Model, wounds: Array, kill: Array) -> Array:
    """Return the wounds that attacks take from the raider if it lives."""
    lost: Array = np.maximum(wounds - kill * raider.wounds, 0) / np.maximum(1 - kill, _LEAST_SURVIVAL)
    return lost


class Hunter:
    def __init__(self, view: RaidView, me: Model, foresight: Foresight) -> None:
        self._view, self._me, self._heard = view, me, audible(view, me)
        self._maps, self._costs = distance_maps_of(view), dict[Result, float]()
        horizon, self._chances = foresight
        near = sorted(view.raiders, key=lambda raider: self._walk(raider, me.square))[:_MOST_RAIDERS]
        close = [raider for raider in near if self._walk(raider, me.square) <= horizon]
        self._raiders = [raider for raider in view.raiders if raider in close or raider in self._heard]

    def command(self) -> Command | None:
        """Return its best move or attack, or None if it does best to make none. It must hear a raider."""
        view, me = self._view, self._me
        turn = view.turn_of(me.id)
        moving = turn.stage is TurnStep.MOVE and not turn.spent
        options = list(self._attacks_from_here())
        # An attack that leaves it where it is can do no harm, so it never passes one up.
        if all(isinstance(one.command, Charge) for one in options):
            options.insert(0, Option(None, [(1, Result(me.square))]))
        free = moving and not view.engaged(me.id)
        advancing = free and turn.gait is Gait.STAY
        farther = view.reach(me.id, Gait.ADVANCE).costs if advancing else {}
        if moving:
            options += [Option(Move(me.id, at), [(1, Result(at))]) for at in view.reach(me.id).costs]
        if free and turn.gait is not Gait.ADVANCE:
            options += self._moves_to_attack()
        if len(options) == 1:
            return options[0].command
        results = [result for option in options for _, result in option.results]
        self._judge([Result(me.square), *map(Result, farther), *results])
        options += self._advances(farther)
        return min(options, key=self._cost).command

    def gain_from_wandering(self) -> float:
        """Return how many more raiders an idle model should stop by drifting than by staying."""
        view, me = self._view, self._me
        if not self._raiders:
            return 0
        solid = obstacles(view, me)
        ends = [
            Result(drift_end(view.steps, me.square, way, roll, solid)) for way in AROUND for roll in _DRIFTS
        ]
        ends = [end for end in ends if not view.engaged(me.id, end.square)]
        self._judge([Result(me.square), *ends])
        return sum([self._costs[Result(me.square)] - self._costs[end] for end in ends]) / max(1, len(ends))

    def _cost(self, option: Option) -> float:
        flees = isinstance(option.command, Move) and bool(self._view.engaged(self._me.id))
        return sum([odds * self._costs[result] for odds, result in option.results]) + _FALLING_BACK * flees

    def _walk(self, raider: Model, square: Square) -> float:
        return self._maps.far(raider.square).get(square, FAR)

    def _judge(self, results: list[Result]) -> None:
        """Work out how many raiders should get away after each result."""
        view, results, grid = self._view, list(dict.fromkeys(results)), grid_of(self._view)
        squares = grid.numbers([result.square for result in results])
        targets = np.array([result.target for result in results])
        wounds, kill = np.array([result.damage for result in results], float).T
        walks = [grid.walks(raider.square)[squares] for raider in self._heard]
        costs = (_APPROACH * np.min(walks, 0) if walks else 0) - _BLOOD * wounds
        wounded = [(raider, (targets == raider.id) * _lost(raider, wounds, kill)) for raider in self._raiders]
        chances = self._chances(view, self._me, squares, wounded)
        for raider, chance in zip(self._raiders, chances, strict=True):
            free = grid.walks(raider.square)[squares] > view.rules.diagonal
            found = free * sum(map(view.loot_value, view.searchable(raider.id)))
            assert raider.raider
            worth = (_PRISONER if raider.raider.prisoner else 1) + _HAUL * (raider.archeotech + found)
            costs = costs + worth * chance * (1 - (targets == raider.id) * kill)
        self._costs = dict(zip(results, costs.tolist(), strict=True))

    def _advances(self, inches: dict[Square, float]) -> Iterator[Option]:
        """Yield the advance with its best end for each roll, unless none is beyond a normal move."""
        best_first = sorted([Result(self._me.square), *map(Result, inches)], key=self._costs.__getitem__)
        move = self._view.move_left(self._me.id)
        ends = [
            next(end for end in best_first if inches.get(end.square, 0) <= move + die) for die in range(1, 7)
        ]
        if any(inches.get(end.square, 0) > move for end in ends):
            yield Option(Declare(self._me.id, Gait.ADVANCE), [(1 / 6, end) for end in ends])

    def _attacks_from_here(self) -> Iterator[Option]:
        view, me = self._view, self._me
        if foes := view.engaged(me.id):
            for foe in foes:
                for fight in view.fights(me.id, foe.id)[:1]:
                    first = best_shot(view, me.id, foe.id) or fight
                    yield Option(first, [(1, Result(me.square, foe.id, damage_from(view, fight)))])
            return
        for raider in self._heard:
            shot, plan = best_shot(view, me.id, raider.id), view.charge_odds(me.id, raider.id)
            way = None if isinstance(plan, Refusal) else (plan.path[-1], plan.chance)
            if shot:
                yield Option(shot, [(1, Result(me.square, raider.id, damage_from(view, shot)))])
            if way:
                damage = damage_from(view, shot) if shot else NO_DAMAGE
                yield Option(shot or Charge(me.id, raider.id), self._charged(me.square, raider, damage, way))

    def _charged(
        self, start: Square, raider: Model, shot: DamageEstimate, way: tuple[Square, float]
    ) -> list[tuple[float, Result]]:
        (end, odds), struck = way, both(shot, melee(self._me, raider), raider)
        return [(odds, Result(end, raider.id, struck)), (1 - odds, Result(start, raider.id, shot))]

    def _moves_to_attack(self) -> Iterator[Option]:
        view, me = self._view, self._me
        reach, opaque = view.reach(me.id), blockers(view, me)
        for raider in self._raiders:
            masked = any(not foe.raider for foe in view.engaged(raider.id))
            ends = sorted([at for at in view.contact(raider.square) if view.free(at)])
            for start in sorted(reach.costs, key=lambda at: self._walk(raider, at))[:_ATTACK_SQUARES]:
                opened = view.closed.intersection(reach.path(start))
                if not view.heard(raider, start) or not view.board.sight.clear(
                    start, raider.square, opaque - opened
                ):
                    continue
                move, shot = Move(me.id, start), NO_DAMAGE if masked else shot_from(view, me, start, raider)
                if shot.wounds:
                    yield Option(move, [(1, Result(start, raider.id, shot))])
                if ends:
                    end = min(ends, key=lambda at: dist(at, start))
                    if odds := charge_chance(me, max(1, dist(start, end), self._walk(raider, start) - 1.5)):
                        yield Option(move, self._charged(start, raider, shot, (end, odds)))
