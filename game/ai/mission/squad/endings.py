"""This module finds what a model could still do after an attack: stay, set overwatch, back off or walk on."""

from collections.abc import Iterator
from math import inf

from ....board.geometry import OPPOSITE, Facing, Square, ahead, facing_towards, lead
from ....mission import move_rules
from ..reach import Stop
from .attacks import SwarmChange
from .model_turn import ModelTurn

# A model backs off by at most this many squares.
_BACK_STEPS = 2
# A pose is given with the points that it takes to get there.
_Pose = tuple[int, Square, Facing]


def best_by_points(turn: ModelTurn, stop: Stop, change: SwarmChange, spent: int) -> list[float]:
    """Return the value of the best way to end the turn, for each number of points spent from `spent` up.

    A value includes what all those points cost, and the ground gained since the stop.
    """
    assert stop.facing
    spare, here = turn.budget - spent, turn.position_value(stop.square, stop.facing)
    loss, price = turn.danger.loss, turn.costs.overwatch
    by_points = [-inf] * (spare + 1)
    for points, square, facing in _poses(turn, stop, change, spare):
        gained = turn.position_value(square, facing) - here if points else 0
        lost = loss(square, facing, False, change)
        by_points[points] = max(by_points[points], gained - lost)
        if lost and turn.can_watch and points + price <= spare:
            watching = gained - loss(square, facing, True, change)
            by_points[points + price] = max(by_points[points + price], watching)
    endings = [(points, value) for points, value in enumerate(by_points) if value > -inf]
    costs = turn.cp_costs
    return [
        max([value - costs[used + points] for points, value in endings if used + points <= turn.budget])
        + turn.leftover(used)
        for used in range(spent, turn.budget + 1)
    ]


def _poses(turn: ModelTurn, stop: Stop, change: SwarmChange, spare: int) -> Iterator[_Pose]:
    assert stop.facing
    yield 0, stop.square, stop.facing
    if not spare:
        return
    obstacles = turn.obstacles_after(change)
    yield from _onward(turn, stop, obstacles, spare)
    if turn.danger.loss(stop.square, stop.facing, False, change):
        square, back = stop.square, turn.gait.back
        for points in range(back, min(spare, _BACK_STEPS * back) + 1, back):
            if move_rules.step_refusal(obstacles, square, to := ahead(square, OPPOSITE[stop.facing])):
                break
            yield points, (square := to), stop.facing


def _onward(turn: ModelTurn, stop: Stop, obstacles: move_rules.Obstacles, spare: int) -> list[_Pose]:
    """Follow the model's orders. Weighing every other step, from the last one back, is enough."""
    assert stop.facing
    points, square, facing, found = 0, stop.square, stop.facing, []
    for to in turn.indexed.distances.descent(turn.order.field, square, spare):
        if lead(square, facing, to) <= 0:
            towards, may_be_free = facing_towards(square, to), not turn.indexed.view.done(turn.model)
            points += move_rules.turn_cost(turn.gait, facing, towards, may_be_free) or 0
            facing = towards
        points += turn.gait.forward
        if points > spare or move_rules.step_refusal(obstacles, square, to):
            break
        found.append((points, square := to, facing))
    return found[::-2]
