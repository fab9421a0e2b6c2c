"""This module gives the orders by which a squad works towards each kind of objective."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from ....board.board import Board
from ....board.geometry import Square
from ....board.scenario import Carry, Destroy, Hold, Kill, Reach, Survive, Use
from ....board.search import breadth_first
from ....mission.setup import WeaponKind
from ..aims import Aim
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from . import defence_positions
from .orders import (
    BARRED,
    LEAD_STEPS,
    PACE,
    Crew,
    Order,
    Orders,
    assign_posts,
    convoy,
    fill,
    make_way,
    march,
    march_order,
    ring,
    steps_for,
)

# This is the value of a step on the way to a post.
_POST_PACE = 0.05
# This is what each step off held ground costs the model that keeps it.
_KEEPER_PACE = 1.0
# A blockade is tried when no post is more steps away than this.
_BLOCKADE = 10
# A flamer this many steps from its last shot can usually fire it on the next turn.
SPRINT_STEPS = 10


def orders_for(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    """Return the orders by which those models work towards one objective."""
    return _BY_PRIMITIVE.get(type(aim.goal), _seek_enemies)(indexed, aim, crew)


def _firing_squares(indexed: IndexedView, section: int) -> list[Square]:
    board = indexed.board
    inside = [at for at in board.sections[section] if at not in indexed.locked]
    return [to for at in inside for to in board.edges(at) if board.section_of[to] != section]


def _destroy(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    board, burners = indexed.board, [model for model in crew if indexed.can_burn(model)]
    inside = {board.section_of[target]: indexed.field([target]) for target in aim.squares}
    if not burners or not inside:
        return _seek_enemies(indexed, aim, crew)
    # The nearest pair comes first, so that two burners take a target each.
    pairs = sorted(
        (steps_for(indexed, inside[at], model), at, model.id) for at in inside for model in burners
    )
    leaders: dict[int, int] = {}
    for _, section, burner in pairs:
        if section not in leaders.values() and burner not in leaders:
            leaders[burner] = section
    tasks = {burner: section for _, section, burner in reversed(pairs)} | leaders
    found: Orders = {}
    keys = [indexed.view.models[burner] for burner in leaders]
    others = [model for model in crew if model.id not in tasks]
    fields = [indexed.field([indexed.square_of(key)]) for key in keys] if len(keys) > 1 else [{}]
    for number, key in enumerate(keys):
        section = leaders[key.id]
        near = [
            m
            for m in others
            if number == min(range(len(keys)), key=lambda i: steps_for(indexed, fields[i], m))
        ]
        found |= convoy(indexed, key, inside[section], near, () if key.charges else board.sections[section])
    for model in burners:
        section = tasks[model.id]
        outside = indexed.loaded(model, WeaponKind.TEMPLATE) and _firing_squares(indexed, section)
        field = indexed.field(outside or board.sections[section])
        leads = model.id in leaders
        sprint = leads and len(inside) == 1 and steps_for(indexed, field, model) <= SPRINT_STEPS
        rank = steps_for(indexed, inside[section], model)
        found[model.id] = Order(field, PACE, rank, key=leads, sprint=sprint)
    if any(order.sprint for order in found.values()):
        found = {model: replace(order, sprint=True) for model, order in found.items()}
    return found


def _carry(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    probe = indexed.probe
    if probe and probe.square:
        field = indexed.field([probe.square])
        nearest = min(crew, key=lambda model: steps_for(indexed, field, model))
        return {m.id: march_order(indexed, m, field, PACE, m is nearest) for m in crew}
    field = indexed.field(aim.squares)
    if key := next((model for model in crew if probe and model.id == probe.carrier), None):
        found = convoy(indexed, key, field, crew)
        # Where an escort cannot leave the board to make way, it steps aside in good time.
        if not aim.leave and steps_for(indexed, field, key) <= 2 * LEAD_STEPS:
            found |= make_way(indexed, key, aim.squares, crew)
        return found | {key.id: march_order(indexed, key, field, PACE, True)}
    return march(indexed, aim.squares, crew)


def _reach(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    found = march(indexed, aim.squares, crew)
    if aim.leave or aim.models == 1:
        return found
    outside = [at for at in map(indexed.square_of, crew) if at not in aim.squares]
    depth = breadth_first(outside, indexed.board.edges)
    room = [at for at in depth if at in aim.squares and at not in indexed.fixtures]
    return found | fill(indexed, room[: min(aim.models, len(crew))], crew)


def _hold(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    """Ring the place. Ground counts only with a model on it and no enemy, so that comes first."""
    if intruders := [at for at in aim.ground if at in indexed.at and at not in indexed.troopers]:
        return march(indexed, intruders, crew)
    if aim.ground and indexed.troopers.keys().isdisjoint(aim.ground):
        return march(indexed, aim.ground, crew)
    centre = *aim.fixtures, *aim.ground
    if not aim.ground:
        return ring(indexed, centre, _POST_PACE, crew)
    keeper = min(crew, key=lambda model: (model.square not in aim.ground, bool(model.gun)))
    others = [model for model in crew if model is not keeper]
    # A keeper in a doorway would shut the others out.
    doorways = {at: BARRED for at in aim.ground if not set(indexed.board.edges(at)) <= set(aim.ground)}
    stay = Order(indexed.field(aim.ground), _KEEPER_PACE, 0, avoid=doorways)
    return ring(indexed, centre, _POST_PACE, others) | {keeper.id: stay}


def _kill(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    if aim.blockade:
        line = defence_positions.blockade(indexed.distances, indexed.entries, indexed.rules.guard_range)
        if 0 < len(line) <= len(crew):
            found = assign_posts(indexed, line, PACE, crew)
            if max(order.rank for order in found.values()) <= _BLOCKADE or aim.hunts:
                return found
    if aim.hunts or not indexed.board.rooms:
        return _seek_enemies(indexed, aim, crew)
    return _take_cover(indexed, aim, crew)


@lru_cache(16)
def _centre(board: Board, room: tuple[Square, ...]) -> Square:
    return max(room, key=lambda at: sum(to in room for to, _ in board.steps(at)))


def _take_cover(indexed: IndexedView, _: Aim, crew: Crew) -> Orders:
    """Hold the nearest room or, on a map without one, the place where the squad stands."""
    board = indexed.board
    if not board.rooms:
        return {
            m.id: march_order(indexed, m, indexed.field([indexed.square_of(m)]), _POST_PACE) for m in crew
        }

    def total_steps(room: int) -> float:
        field = indexed.field(board.sections[room])
        return sum(steps_for(indexed, field, model) for model in crew)

    steps = indexed.field([indexed.square_of(model) for model in crew])
    rooms = sorted(board.rooms, key=lambda room: steps.get(board.sections[room][0], UNREACHABLE))[:4]
    room = board.sections[min(rooms, key=total_steps)]
    return ring(indexed, (_centre(board, room),), _POST_PACE, crew)


def _seek_enemies(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    enemies = aim.stopover or [indexed.square_of(model) for model in indexed.swarm]
    # Those that wait behind an entry cannot be shot.
    aboard = [at for at in enemies if at in indexed.at and at not in indexed.troopers]
    return march(indexed, aboard or enemies or indexed.entries, crew)


_BY_PRIMITIVE: dict[type, Callable[[IndexedView, Aim, Crew], Orders]] = {
    Reach: _reach,
    Destroy: _destroy,
    Hold: _hold,
    Kill: _kill,
    Carry: _carry,
    Survive: _take_cover,
    Use: _reach,
}
