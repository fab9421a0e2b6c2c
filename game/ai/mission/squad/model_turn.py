"""This module finds where one squad model can go, and what standing there is worth."""

from collections.abc import Callable, Mapping, Set
from functools import lru_cache
from math import inf

from msgspec.structs import replace

from ....board.geometry import Square, in_fire_arc, nearest_first
from ....core.cached import cached_property
from ....mission import combat_rules
from ....mission.commands import Fire, SetOverwatch
from ....mission.move_rules import Obstacles
from ....mission.setup import Special, Weapon, WeaponKind
from ....mission.view import Model
from .. import stealer_kinds
from ..distance_maps import SIGHT, UNREACHABLE
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from ..plan import PricedActions
from ..reach import MoveSearch, Stop
from . import stakes
from .attacks import NO_CHANGE, SwarmChange
from .danger import Danger
from .ground import Ground
from .orders import Order
from .threats import Swarm

# Overwatch is worth this with no enemy about: new blips come on before the next turn.
IDLE_OVERWATCH = 0.004
# A door up to this many steps ahead is shot at in passing.
_DOORS = 8
# This is the value of an AP that is left over after a kill.
_LEFTOVER = 0.02
# This is what a step is worth in a sprint, since each makes a win on the next turn likelier.
_SPRINT_PACE = 0.6

# A squad with charges values a kill at least this highly, and lets a plan count on at least this many CP.
_CHARGE_KILL = 0.9
_CHARGE_REACH = 4


def _without_flames(tactics: SquadTactics) -> SquadTactics:
    return replace(
        tactics,
        haste=tactics.haste * tactics.charge_haste,
        kill=max(tactics.kill, _CHARGE_KILL),
        reach=max(tactics.reach, _CHARGE_REACH),
    )


@lru_cache(512)
def _cp_costs(ap: int, cp: int, price: float) -> tuple[float, ...]:
    """Return, for each number of points, what the CP among them would have been worth later."""
    costs = [0.0] * (ap + 1)
    # The last CP are the dearest.
    for left in range(cp, 0, -1):
        costs.append(costs[-1] + price * (1.3 if left <= 2 else 0.8))
    return tuple([cost + 1e-4 * spent for spent, cost in enumerate(costs)])


class ModelTurn:
    # Slots keep these quick to read, whichever of the cached properties have been filled in.
    __slots__ = (
        "__dict__", "_changes", "_in_sight", "_targets", "_watch", "ap", "budget", "burn_prices", "can_watch",
        "costs", "cp_costs", "danger", "gait", "ground", "gun", "indexed", "kill", "model", "order", "pace",
        "position_value", "profile", "tactics", "templates", "values",
    )  # fmt: skip

    def __init__(
        self,
        indexed: IndexedView,
        model: Model,
        order: Order,
        tactics: SquadTactics,
        swarm: Swarm,
        values: Mapping[int, float],
        cp_price: float,
        cp: int,
    ) -> None:
        """The model may spend `cp` of the squad's CP, each at about `cp_price`."""
        view = indexed.view
        if tactics.wary and view.key_models and any(key.charges for key in view.key_models):
            tactics = _without_flames(tactics)
        self.indexed, self.model, self.order, self.tactics, self.values = (
            indexed,
            model,
            order,
            tactics,
            values,
        )
        self.profile, self.costs = model.profile, indexed.rules.costs
        self.gun = None if model.jammed else model.gun
        self.can_watch = not model.jammed and indexed.watch_weapon(model) is not None
        self.ap = 0 if view.done(model) else model.ap
        reach = 0 if order.sprint and not any(key.activated for key in view.key_models) else tactics.reach
        self.budget = self.ap + (cp if order.key else min(cp, max(reach, 1 - self.ap)))
        self.cp_costs = _cp_costs(self.ap, cp, cp_price)
        self.templates = indexed.loaded(model, WeaponKind.TEMPLATE) if model.burns else []
        # This is the cost of each way that the model has to destroy a target from outside it.
        self.burn_prices = [indexed.fire_cost(weapon) for weapon, _ in self.templates]
        if model.charges and indexed.rules.charge_range:
            self.burn_prices.append(self.costs.charge)
        self.gait = indexed.rules.gaits[self.profile.gait]
        ground, aims = self._ground(), indexed.aims
        self.ground, self.pace, self.position_value = ground, ground.pace, ground.value
        self.danger = Danger(indexed, model, swarm, values, min(self.budget, 5), tactics, ground)
        holds = aims.clock_runs or not (aims.main.destination or order.on_errand)
        self.kill = tactics.kill * (2 if aims.counts_kills else 1) * (tactics.sally if holds else 1)
        self._watch: PricedActions = ((SetOverwatch(model.id), self.costs.overwatch),)
        self._in_sight: dict[Square, list[Square]] = {}
        self._targets: dict[Square, list[Square]] = {}
        self._changes: dict[tuple[tuple[Square, float], ...], SwarmChange] = {(): NO_CHANGE}

    def _ground(self) -> Ground:
        indexed, model, order, tactics = self.indexed, self.model, self.order, self.tactics
        lateness = max(order.hurry, 0 if indexed.aims.clock_runs else indexed.view.turn / tactics.late_turn)
        urgency = tactics.haste * (1 + lateness * lateness)
        pace = (tactics.dash if order.key else order.pace) * urgency
        if order.sprint and order.key:
            pace = max(pace, _SPRINT_PACE)
        steps, lead_steps = order.field.get(indexed.square_of(model), UNREACHABLE), -1.0
        # A key model is in less of a hurry once it would have nobody before it.
        if order.key and tactics.wary and not order.sprint:
            escorts = [order.field.get(at, UNREACHABLE) for at in indexed.troopers if at != model.square]
            lead_steps = min(*escorts, steps) if escorts else -1
        # Overwatch from behind cannot cover a carrier against enemies that evade it.
        hunted = order.aim.carries and any(kind.evasive for kind in indexed.view.setup.kinds.values())
        restraint = 1 if hunted and Special.WARP_JUMP not in self.profile.specials else tactics.restraint
        # A squad that is late must push on, whatever it costs.
        forfeit = tactics.forfeit / (1 + lateness * lateness)
        return Ground(
            order,
            indexed.distances.fronts,
            steps,
            pace,
            urgency,
            self.gait.turn or 0.3,
            lead_steps,
            restraint,
            forfeit,
        )

    def stops(self) -> list[Stop]:
        gait = self.gait
        if self.indexed.view.done(self.model):
            gait = replace(gait, turn=gait.turn or 1)
        return MoveSearch(self.indexed, self.model).stops(gait, self.budget)

    def leftover(self, spent: int) -> float:
        """Return the value of the AP that are left over."""
        return (self.ap - spent) * _LEFTOVER if spent < self.ap else 0.0

    def end_value(
        self,
        stop: Stop,
        spent: int,
        change: SwarmChange = NO_CHANGE,
        acted: bool = False,
        needed: float = -inf,
    ) -> tuple[float, PricedActions]:
        """Return the value of ending the turn there with that much spent, on overwatch if that is better.

        A value of `needed` or less is of no use to the caller, and may be given too low.
        """
        danger, square, facing = self.danger, stop.square, stop.facing
        assert facing
        if not (spent or stop.before or acted) and self.model.overwatch:
            return IDLE_OVERWATCH - danger.loss(square, facing, True, change), ()
        value, cost, changed = -inf, self.cp_costs[spent], change is not NO_CHANGE
        if changed or danger.may_lose_less(square, facing, False, -cost - needed):
            value = -danger.loss(square, facing, False, change) - cost
        if not self.can_watch or (total := spent + self.costs.overwatch) > self.budget:
            return value, ()
        cost, needed = self.cp_costs[total], value if value > needed else needed
        if IDLE_OVERWATCH - cost <= needed or (
            not changed and not danger.may_lose_less(square, facing, True, IDLE_OVERWATCH - cost - needed)
        ):
            return value, ()
        lost = danger.loss(square, facing, True, change)
        if IDLE_OVERWATCH - lost - cost > needed:
            lane = len(self.indexed.distances.lane(square, facing, 6, danger.lasting_blockers))
            if (watching := IDLE_OVERWATCH * min(lane, 6) / 6 - lost - cost) > value:
                return watching, self._watch
        return value, ()

    def has_free_shot(self, stop: Stop, weapon: Weapon) -> bool:
        if weapon.heavy:
            return False
        if stop.before:
            return stop.spent > stop.before.spent
        return stop.spent > 0 or self.indexed.view.free_shot == self.model.id

    @cached_property
    def relevance(self) -> Callable[[Square], float]:
        """Return the share of a kill that a stealer on each square is worth."""
        weighs = self.tactics.foresight and not self.order.on_errand
        return (stakes.relevance(self.indexed) if weighs else None) or (lambda _: 1)

    @cached_property
    def friendly_sections(self) -> frozenset[Square]:
        """Return the squares of the sections that hold a friend, a duct or the probe."""
        indexed = self.indexed
        taken = [at for at in (*indexed.troopers, *indexed.fixtures) if at != self.model.square]
        return indexed.distances.squares_of(frozenset(map(indexed.board.section_of.__getitem__, taken)))

    @cached_property
    def blasts(self) -> dict[tuple[frozenset[Square], float], tuple[float, SwarmChange]]:
        """Cache the blasts already scored, by their squares and chance to kill."""
        return {}

    @cached_property
    def way_ahead(self) -> list[Square]:
        """Return the squares that the model would walk next, if the squad has anywhere to go."""
        indexed = self.indexed
        if not indexed.aims.main.squares:
            return []
        return indexed.distances.descent(
            self.order.field, indexed.square_of(self.model), self.ap or self.gait.ap
        )

    def matters(self, squares: frozenset[Square]) -> bool:
        """Return whether an enemy is on one of the squares, or might come that way."""
        return self.indexed.has_enemy(squares) or self.danger.crosses(
            self.indexed.distances.masks.cached(squares)
        )

    @cached_property
    def worth_burning(self) -> int:
        """Return the mask of the enemies and the targets."""
        indexed, masks = self.indexed, self.indexed.distances.masks
        return masks.cached(indexed.enemy_squares) | masks.cached(indexed.target_squares)

    @cached_property
    def friend_squares(self) -> Set[Square]:
        return self.indexed.troopers.keys() - {self.model.square}

    @cached_property
    def blockers(self) -> frozenset[Square]:
        return self.indexed.blockers(self.model)

    def targets_in_arc(self, stop: Stop, weapon: Weapon) -> list[Square]:
        """Return the stealers that the weapon can hit from there, nearest first."""
        assert stop.facing
        indexed, origin, facing = self.indexed, stop.square, stop.facing
        if (seen := self._targets.get(origin)) is None:
            seen = []
            for at in indexed.distances.in_view(origin) & indexed.stealer_squares:
                if indexed.board.sight.clear(origin, at, self.blockers):
                    seen.append(at)
            seen = self._targets[origin] = nearest_first(origin, seen) if len(seen) > 1 else seen
        found = []
        for at in seen:
            if in_fire_arc(origin, facing, at) and combat_rules.in_range(weapon, origin, at):
                found.append(at)
        return found

    def enemies_in_view(self, origin: Square) -> list[Square]:
        """Return the stealers and blips that no wall hides from there, nearest first."""
        if (seen := self._in_sight.get(origin)) is None:
            found = self.indexed.distances.in_view(origin).intersection(self.indexed.enemy_squares)
            seen = self._in_sight[origin] = nearest_first(origin, found)
        return seen

    def change_after(self, *hits: tuple[Square, float]) -> SwarmChange:
        """Each hit leaves a share of what is on its square. The same hits give the very same change."""
        return self._changes.get(hits) or self._changes.setdefault(hits, SwarmChange(dict(hits)))

    def obstacles_after(self, change: SwarmChange) -> Obstacles:
        """Return what is in the model's way once the change has killed stealers or lit flames."""
        now, dead = self._obstacles, [at for at, left in change.left.items() if not left]
        return replace(now, solid=now.solid - set(dead), flames=self.indexed.flames | change.cut)

    @cached_property
    def _obstacles(self) -> Obstacles:
        return self.indexed.obstacles(self.model)

    def passing_shot(self, stop: Stop) -> Fire | None:
        """Return the free shot at a stop on the way: at a stealer, or else at a door that is in the way."""
        assert stop.facing
        gun, indexed = self.gun, self.indexed
        if gun is None or gun.heavy or gun.ammo is not None:
            return None
        targets = self.targets_in_arc(stop, gun) if indexed.stealers else []
        if targets and self.tactics.wary:
            targets = stealer_kinds.free_targets(indexed, targets, self.model, stop.square)
        if targets:
            return Fire(self.model.id, targets[0], gun.id)
        # A squad that is to hold ground wants its doors whole.
        if not self.tactics.wary or self.order.facing:
            return None
        if indexed.closed.isdisjoint(indexed.distances.arc(stop.square, stop.facing, SIGHT)):
            return None
        for square in indexed.distances.descent(self.order.field, stop.square, _DOORS):
            if square in indexed.closed:
                hits = square not in indexed.armoured and indexed.can_hit(
                    stop.square, stop.facing, square, gun, self.blockers
                )
                return Fire(self.model.id, square, gun.id) if hits else None
        return None
