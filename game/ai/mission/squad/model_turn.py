"""One squad model's turn: where it can go, and what standing there is worth."""

from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from ....board.geometry import Facing, Square, distance, front_squares
from ....board.layout import Objective
from ....mission.commands import Fire, SetOverwatch
from ....mission.setup import Weapon, WeaponKind
from ....mission.view import Model
from .. import model_values
from ..distance_maps import NO_WAY
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from ..plan import Deeds
from ..reach import MoveSearch, Stop
from .danger import Danger, SwarmChange, Threat
from .orders import Order

# Overwatch is worth this with no enemy about: new blips come on before the next turn.
VIGILANCE = 0.004
# By this turn a squad is twice as hasty: the swarm only grows.
_IMPATIENCE = 14
# How many steps ahead a door is shot at in passing.
_DOORS = 8
# This near its post, a model already faces as it will there.
_NEAR_POST = 4
# What an AP is worth that a kill leaves over.
_LEFTOVER = 0.02


class ModelTurn:
    def __init__(
        self,
        indexed: IndexedView,
        model: Model,
        order: Order,
        tactics: SquadTactics,
        swarm: list[Threat],
        worths: Mapping[int, float],
        cp_price: float,
    ) -> None:
        view = indexed.view
        self.indexed, self.model, self.order, self.tactics, self.worths = (
            indexed,
            model,
            order,
            tactics,
            worths,
        )
        self.profile, self.costs = view.profile(model), indexed.rules.costs
        self.gun = None if model.jammed else indexed.gun(model)
        self.ap = 0 if view.done(model) else model.ap
        cp = view.cp or 0
        self.budget = self.ap + (cp if order.key else min(cp, max(tactics.reach, 1 - self.ap)))
        # The last CP are the dearest.
        self._bills = [0.0] * (self.ap + 1)
        for left in range(cp, 0, -1):
            self._bills.append(self._bills[-1] + cp_price * (1.3 if left <= 2 else 0.8))
        self.danger = Danger(indexed, model, swarm, worths, min(self.budget, 5), tactics)
        lateness = view.turn / _IMPATIENCE if indexed.layout.objective is not Objective.DEFEND else 0
        self._urgency = tactics.haste * (1 + lateness * lateness)
        self.pace = (tactics.dash if order.key else order.pace) * self._urgency
        self.kill = tactics.kill * (2 if indexed.layout.objective is Objective.EXTERMINATE else 1)
        self._steps = order.field.get(indexed.whereabouts(model), NO_WAY)
        # A key model is in less of a hurry once it would have nobody before it.
        escorts = [
            order.field.get(at, NO_WAY) for at, other in indexed.troopers.items() if other is not model
        ]
        self._van = min(*escorts, self._steps) if order.key and tactics.wary and escorts else -1
        self._gait = indexed.rules.gaits[self.profile.gait]
        self._watch: Deeds = ((SetOverwatch(model.id), self.costs.overwatch),)
        self._in_sight: dict[Square, list[Square]] = {}

    def stops(self) -> list[Stop]:
        gait = self._gait
        if self.indexed.view.done(self.model):
            gait = replace(gait, turn=gait.turn or 1)
        return MoveSearch(self.indexed, self.model).stops(gait, self.budget)

    def bill(self, spent: int) -> float:
        """What the CP among that many points would have been worth later."""
        return self._bills[spent] + 1e-4 * spent

    def leftover(self, spent: int) -> float:
        """Points that a deed leaves over will find a use."""
        return max(0, self.ap - spent) * _LEFTOVER

    def ground(self, square: Square, facing: Facing) -> float:
        """What the objective gains from the model's standing there."""
        order = self.order
        field = order.field
        steps = field.get(square, NO_WAY)
        if order.facing and steps <= _NEAR_POST:
            steps += 0.8 * (facing is not order.facing)
        elif steps and min([field.get(to, NO_WAY) for to in front_squares(square, facing)]) >= steps:
            steps += self._gait.turn or 0.3
        # Running away costs double: the swarm is faster, and only grows.
        steps += max(0, steps - self._steps - 1)
        steps += self.tactics.restraint * max(0, self._van + 1 - steps)
        return self.pace * (self._steps - steps) - self._urgency * order.avoid.get(square, 0)

    def settle(
        self, stop: Stop, spent: int, change: SwarmChange | None = None, acted: bool = False
    ) -> tuple[float, Deeds]:
        """The value of ending the turn there with that much spent, on overwatch if that is better."""
        assert stop.facing
        changes = (change,) if change else ()
        loss, square, facing = self.danger.loss, stop.square, stop.facing
        if self.model.overwatch and not (spent or stop.before or acted):
            return VIGILANCE - loss(square, facing, True, *changes), ()
        value = -loss(square, facing, False, *changes) - self.bill(spent)
        if (
            self.gun
            and (total := spent + self.costs.overwatch) <= self.budget
            and VIGILANCE - self.bill(total) > value
        ):
            lane = len(self.indexed.distances.lane(square, facing, 6, self.danger.screens))
            watching = VIGILANCE * min(lane, 6) / 6 - loss(square, facing, True, *changes) - self.bill(total)
            if watching > value:
                return watching, self._watch
        return value, ()

    def has_free_shot(self, stop: Stop, weapon: Weapon) -> bool:
        if weapon.heavy:
            return False
        if stop.before:
            return stop.spent > stop.before.spent
        return stop.spent > 0 or self.indexed.view.free_shot == self.model.id

    @cached_property
    def blasts(self) -> dict[tuple[frozenset[Square], float], tuple[float, SwarmChange]]:
        """Blasts already weighed, by their squares and chance to kill."""
        return {}

    @cached_property
    def way_ahead(self) -> list[Square]:
        """The squares that the model would walk next, if the squad has anywhere to go."""
        indexed = self.indexed
        if not model_values.goal_squares(indexed):
            return []
        return indexed.distances.descent(
            self.order.field, indexed.whereabouts(self.model), self.ap or self._gait.ap
        )

    def matters(self, squares: frozenset[Square]) -> bool:
        """Whether an enemy is on one of the squares, or might come that way."""
        return self.indexed.has_enemy(squares) or self.danger.crosses(squares)

    @cached_property
    def templates(self) -> list[tuple[Weapon, int | None]]:
        return self.indexed.loaded(self.model, WeaponKind.TEMPLATE)

    @cached_property
    def blockers(self) -> frozenset[Square]:
        return self.indexed.blockers(self.model)

    def marks(self, stop: Stop, weapon: Weapon) -> list[Square]:
        """The stealers that the weapon can hit from there, nearest first."""
        assert stop.facing
        indexed, origin = self.indexed, stop.square
        seen = self._in_sight.get(origin)
        if seen is None:
            found = indexed.distances.in_view(origin).intersection(indexed.stealers)
            seen = self._in_sight[origin] = sorted(found, key=lambda at: (distance(origin, at), at))
        return seen and [at for at in seen if indexed.can_hit(origin, stop.facing, at, weapon, self.blockers)]

    def passing_shot(self, stop: Stop) -> Fire | None:
        """The free shot at a stop on the way: at a stealer, or else at a door that is in the way."""
        assert stop.facing
        gun, indexed = self.gun, self.indexed
        if gun is None or gun.heavy or gun.ammo is not None:
            return None
        if marks := self.marks(stop, gun):
            return Fire(self.model.id, marks[0], gun.id)
        # A squad that is to hold ground wants its doors whole.
        if not self.tactics.wary or self.order.facing:
            return None
        for square in indexed.distances.descent(self.order.field, stop.square, _DOORS):
            if square in indexed.closed:
                hits = square not in indexed.sealed and indexed.can_hit(
                    stop.square, stop.facing, square, gun, self.blockers
                )
                return Fire(self.model.id, square, gun.id) if hits else None
        return None
