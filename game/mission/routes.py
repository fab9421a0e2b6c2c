"""This module finds the cheapest steps and turns to each square and facing that a model can afford."""

import heapq
from collections.abc import Iterator

from msgspec import Struct

from ..board.geometry import FACINGS, Facing, Square
from . import move_rules
from .commands import Step, Turn
from .components import Actions, Lurking
from .game import MissionGame
from .setup import Gait
from .state import MissionState
from .systems import movement, payment

Pose = tuple[Square, Facing | None]
# A node is a pose, and whether a free turn led to it.
_Node = tuple[Square, Facing | None, bool]


class Route(Struct, frozen=True):
    commands: tuple[Step | Turn, ...]
    ap: int
    cp: int
    square: Square
    facing: Facing | None


def routes(game: MissionGame, model: int, wholly_cp: bool = False, keep: int = 0) -> dict[Pose, Route]:
    """Return the routes that leave `keep` points, cheapest first. A model that is done pays wholly in CP."""
    state, actions = game.state, game.world.get(model, Actions)
    wholly_cp = wholly_cp or payment.is_done(state, model)
    ap = 0 if wholly_cp else actions.ap
    budget = max(0, ap + (payment.cp_left(state) if model in state.squad else 0) - keep)
    placed = state.placed(model)
    if wholly_cp and model not in state.squad:
        budget = -1

    # Ties go to the fewest commands, since each action of a stealer draws fire, and then to straight steps.
    frontier: list[tuple[int, int, int, int, _Node, tuple[Step | Turn, ...]]] = []
    if placed:
        frontier.append((0, 0, 0, 0, (placed.square, placed.facing, actions.turned_free), ()))
    elif (entrance := _entrance(state, model, wholly_cp)) and state.gait(model).forward <= budget:
        frontier.append((state.gait(model).forward, 1, 0, 0, entrance[0], (entrance[1],)))

    found: dict[Pose, Route] = {}
    seen: set[_Node] = set()
    pushed = 0
    while frontier:
        spent, length, diagonals, _, node, commands = heapq.heappop(frontier)
        if node in seen:
            continue
        seen.add(node)
        found.setdefault(node[:2], Route(commands, min(spent, ap), max(0, spent - ap), *node[:2]))
        for price, onward, command in _moves(state, model, state.gait(model), node, wholly_cp):
            if spent + price <= budget and onward not in seen:
                pushed += 1
                slanted = diagonals + (onward[0][0] != node[0][0] and onward[0][1] != node[0][1])
                heapq.heappush(
                    frontier, (spent + price, length + 1, slanted, pushed, onward, (*commands, command))
                )
    return found


def _entrance(state: MissionState, model: int, cp: bool) -> tuple[_Node, Step] | None:
    start, lurking = movement.arrival(state, model), state.world.find(model, Lurking)
    if start is None or (lurking and lurking.held):
        return None
    step = Step(model, start.square, cp=cp)
    return (
        ((start.square, start.facing, False), step)
        if isinstance(movement.price_step(state, step), int)
        else None
    )


def _moves(
    state: MissionState, model: int, gait: Gait, node: _Node, cp: bool
) -> Iterator[tuple[int, _Node, Step | Turn]]:
    square, facing, turned_free = node
    for to in move_rules.free_steps(move_rules.obstacles_for(state.obstacles, state.profile(model)), square):
        price = move_rules.step_cost(gait, square, facing, to)
        if price is not None and (facing or not movement.exposed(state, model, to)):
            yield price, (to, facing, False), Step(model, to, cp=cp)
    for other in FACINGS:
        if facing and other is not facing:
            price = move_rules.turn_cost(gait, facing, other, not cp and not turned_free)
            if price is not None:
                yield price, (square, other, price == 0), Turn(model, other, cp=cp)
