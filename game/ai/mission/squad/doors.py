"""These behaviours open, shoot away and shut doors."""

from collections.abc import Iterator

from ....board.geometry import ahead
from ....mission.commands import Assault, Bust, Fire, UseDoor
from ....mission.setup import Special
from ..distance_maps import UNREACHABLE
from ..plan import Option, PricedActions
from ..reach import Stop
from . import blasts
from .attacks import SwarmChange
from .model_turn import ModelTurn

# This is what a shut bulkhead is worth for keeping out those that come later too.
SEALED = 0.6
# This is what a shot at a door in a post's lane is worth.
_CLEAR_LANE = 0.06


def open_door(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    """Open a door that is in the way or hides a target, or break a bulkhead that there is no way round."""
    assert stop.facing
    indexed, field, costs, model = turn.indexed, turn.order.field, turn.costs, turn.model.id
    prices = turn.burn_prices
    for door in indexed.distances.fronts[stop.facing][stop.square]:
        if door not in indexed.closed or (stop.opens and door == stop.square):
            continue
        hides = (
            bool(prices) and indexed.board.section_of[door] in indexed.targets and door not in indexed.locked
        )
        if not hides and field.get(door, UNREACHABLE) >= field.get(stop.square, UNREACHABLE):
            continue
        actions: PricedActions = ((UseDoor(model, door), costs.door),)
        if door in indexed.armoured and Special.DOORBUSTER in turn.profile.specials:
            actions = ((Bust(model, door), costs.bust_bulkhead),)
        elif door in indexed.armoured:
            if (
                door != ahead(stop.square, stop.facing)
                or turn.profile.assault_dice < indexed.rules.bulkhead_sixes
            ):
                continue
            actions = ((Assault(model), costs.assault),)
        if (spent := stop.spent + actions[0][1]) <= turn.budget:
            # Whatever waits behind it comes a step sooner.
            value = turn.end_value(stop, spent, SwarmChange(cut={door}, passable=1.3))[0]
            value += turn.pace * (2 if hides else 0.7)
            if hides and spent + min(prices) <= turn.budget:
                value += (
                    0.9
                    * blasts.target_worth(indexed)
                    * (indexed.board.section_of[stop.square] not in indexed.targets)
                )
            yield Option(value, stop, actions, more=True)


def clear_lane(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    """Shoot away a door behind which stealers would gather within reach of a post."""
    assert turn.gun and stop.facing
    indexed, gun, spent = turn.indexed, turn.gun, turn.indexed.fire_cost(turn.gun)
    door = next(
        (at for at in turn.order.lane[:-1] if at in indexed.closed and at not in indexed.armoured), None
    )
    if stop.before or not door or gun.ammo is not None or spent > turn.ap:
        return
    if indexed.can_hit(stop.square, stop.facing, door, gun, turn.blockers):
        value = _CLEAR_LANE + turn.end_value(stop, spent, acted=True)[0]
        yield Option(value, stop, ((Fire(turn.model.id, door, gun.id), spent),), more=True)


def _is_needed(turn: ModelTurn, steps: float) -> bool:
    """Return whether a friend has still to pass a door that is this many steps from the goal."""
    indexed, field = turn.indexed, turn.order.field
    return any(
        field.get(indexed.square_of(m), UNREACHABLE) >= steps for m in indexed.squad if m is not turn.model
    )


def close_door(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    """Shut a door on the swarm. A bulkhead stays shut, so never close one that a friend has still to pass."""
    assert stop.facing
    indexed, field, spent = turn.indexed, turn.order.field, stop.spent + turn.costs.door
    for square in indexed.distances.fronts[stop.facing][stop.square] if spent <= turn.budget else ():
        door = indexed.open_doors.get(square)
        if door is None or square in indexed.fixtures:
            continue
        if indexed.at.get(square, turn.model) is not turn.model or square in turn.order.lane[:-1]:
            continue
        beyond = field.get(square, UNREACHABLE)
        if beyond < field.get(stop.square, UNREACHABLE):
            continue
        needed = _is_needed(turn, beyond)
        if door.bulkhead and (
            needed or len(indexed.targets) > 1 or indexed.aims.may_return or turn.order.on_errand
        ):
            continue
        shut = SwarmChange(cut={square}, passable=0.02 if door.bulkhead else 0.6)
        value = (
            -turn.danger.loss(stop.square, stop.facing, False, shut)
            - turn.cp_costs[spent]
            - turn.pace * (1 + needed)
        )
        value += turn.leftover(spent) + SEALED * (door.bulkhead and turn.matters(frozenset([square])))
        yield Option(value, stop, ((UseDoor(turn.model.id, square), turn.costs.door),), more=True)
