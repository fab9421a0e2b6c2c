"""An order tells a squad model where to go, how urgently, and what to keep clear of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise

from msgspec import Struct

from ....board.geometry import Facing, Square, distance
from ....board.layout import Objective
from ....mission.setup import WeaponKind
from ....mission.view import Model
from ..distance_maps import SIGHT, UNREACHABLE, Field
from ..indexed_view import IndexedView
from . import defence_positions

# These are the values of a step: as a rule, on the way to a post, and at the head of a convoy.
_PACE = 0.1
_POST_PACE = 0.05
_LEAD_PACE = 0.18
# This is what it costs to stop on a key model's way, for each step that it would lose.
_IN_THE_WAY = 0.08
# A blockade is tried when no post is more steps away than this.
_BLOCKADE = 10
# An escort clears the way this many steps ahead of a key model.
_LEAD_STEPS = 7
# A squad that is left alone for this long goes looking for its kills.
_SEEK_TURN = 20


class Order(Struct, frozen=True):
    field: Field
    pace: float
    # Models act in this order, so that a file moves from its head.
    rank: float
    # The model faces this way on arriving.
    facing: Facing | None = None
    # This is what it costs to end the turn on these squares.
    avoid: Mapping[Square, float] = {}
    # It can win the mission, so it goes at the level's own pace and may use every CP.
    key: bool = False


Orders = dict[int, Order]


def orders(indexed: IndexedView) -> Orders:
    objective = indexed.layout.objective
    return _BY_OBJECTIVE[objective](indexed) if objective else _seek_enemies(indexed)


def _steps(indexed: IndexedView, field: Field, model: Model) -> float:
    return field.get(indexed.square_of(model), UNREACHABLE) + (model.square is None)


def _march(indexed: IndexedView, model: Model, field: Field, pace: float, key: bool = False) -> Order:
    return Order(field, pace, _steps(indexed, field, model), key=key)


def _convoy(
    indexed: IndexedView, key: Model, field: Field, escorts: Iterable[Model], doomed: Sequence[Square] = ()
) -> Orders:
    """Send the escorts ahead of the key model, and keep them off the squares that it is about to walk."""
    start = indexed.square_of(key)
    way = indexed.distances.descent(field, start, len(field)) or [start]
    line_of_fire = _line_of_fire(indexed, key, way) if doomed else []
    way = way[: len(way) - len(line_of_fire)] or [start]
    rally = indexed.field(way[_LEAD_STEPS:] or way[-1:])
    clear: dict[Square, float] = {}
    for number, (square, to) in enumerate(pairwise([start, *way[: _LEAD_STEPS - 1]])):
        # A model on the corner that the way cuts blocks it as well.
        corners = dict(indexed.board.steps(square)).get(to) or ()
        for at in (to, *corners) if len(corners) == 1 else (to,):
            clear[at] = _IN_THE_WAY * (_LEAD_STEPS - number)
    zone = dict.fromkeys(doomed, 0.6) | dict.fromkeys(line_of_fire, 0.6)
    found = {}
    for model in escorts:
        rank = _steps(indexed, field, model)
        leads = rank <= _steps(indexed, field, key)
        found[model.id] = Order(
            rally, _LEAD_PACE if leads else _PACE, rank, avoid=zone | clear if leads else zone
        )
    return found


def _line_of_fire(indexed: IndexedView, burner: Model, way: list[Square]) -> list[Square]:
    """Return the end of its way to a target, which the burner need not walk but must see along."""
    reach = max(
        (weapon.range or SIGHT for weapon, _ in indexed.loaded(burner, WeaponKind.TEMPLATE)), default=0
    )
    edge = next((at for at in way if indexed.board.section_of[at] in indexed.targets), way[-1])
    clear = indexed.board.sight.clear
    for number, square in enumerate(way):
        if distance(square, edge) <= reach and clear(square, edge, indexed.closed):
            return way[number + 1 :]
    return []


def _firing_squares(indexed: IndexedView, section: int) -> list[Square]:
    board = indexed.board
    return [to for at in board.sections[section] for to in board.edges(at) if board.section_of[to] != section]


def _burn(indexed: IndexedView) -> Orders:
    board, burners = indexed.board, indexed.view.key_models
    inside = {section: indexed.field([target]) for section, target in indexed.targets.items()}
    if not burners or not inside:
        return _seek_enemies(indexed)
    # The nearest pair comes first, so that two burners take a target each.
    pairs = sorted((_steps(indexed, inside[at], model), at, model.id) for at in inside for model in burners)
    leaders: dict[int, int] = {}
    for _, section, burner in pairs:
        if section not in leaders.values() and burner not in leaders:
            leaders[burner] = section
    tasks = {burner: section for _, section, burner in reversed(pairs)} | leaders
    found: Orders = {}
    keys = [indexed.view.models[burner] for burner in leaders]
    others = [model for model in indexed.view.troopers if model.id not in tasks]
    fields = [indexed.field([indexed.square_of(key)]) for key in keys] if len(keys) > 1 else [{}]
    for number, key in enumerate(keys):
        section = leaders[key.id]
        near = [
            m for m in others if number == min(range(len(keys)), key=lambda i: _steps(indexed, fields[i], m))
        ]
        found |= _convoy(indexed, key, inside[section], near, () if key.charges else board.sections[section])
    for model in burners:
        section = tasks[model.id]
        outside = indexed.loaded(model, WeaponKind.TEMPLATE) and _firing_squares(indexed, section)
        field = indexed.field(outside or board.sections[section])
        found[model.id] = Order(
            field, _PACE, _steps(indexed, inside[section], model), key=model.id in leaders
        )
    return found


def _escort(indexed: IndexedView) -> Orders:
    probe, troopers = indexed.probe, indexed.view.troopers
    if probe and probe.square:
        field = indexed.field([probe.square])
        nearest = min(troopers, key=lambda model: _steps(indexed, field, model))
        return {m.id: _march(indexed, m, field, _PACE, m is nearest) for m in troopers}
    field, found = indexed.field(indexed.exits), {}
    for key in indexed.view.key_models:
        found = _convoy(indexed, key, field, troopers) | {key.id: _march(indexed, key, field, _PACE, True)}
    return found or _escape(indexed)


def _escape(indexed: IndexedView) -> Orders:
    field = indexed.field(indexed.exits)
    return {model.id: _march(indexed, model, field, _PACE) for model in indexed.view.troopers}


def _assign_posts(
    indexed: IndexedView, line: Sequence[defence_positions.DefencePosition], pace: float
) -> Orders:
    """Give each post the nearest model, one with a gun if possible. The rest join the nearest post."""
    free, found = list(indexed.view.troopers), {}
    fields = [indexed.field(post.squares) for post in line]
    unarmed = {model.id for model in free if not indexed.gun(model)}

    def cost(post: int, model: Model) -> float:
        # The steps are squared, so that a file shuffles up instead of sending its head past the rest.
        steps = _steps(indexed, fields[post], model) + 2.5 * (model.id in unarmed)
        return steps * steps

    assigned: list[Model] = []
    for post in range(min(len(line), len(free))):
        assigned.append(min(free, key=partial(cost, post)))
        free.remove(assigned[-1])
    for a, b in 2 * list(combinations(range(len(assigned)), 2)):
        if cost(a, assigned[b]) + cost(b, assigned[a]) < cost(a, assigned[a]) + cost(b, assigned[b]):
            assigned[a], assigned[b] = assigned[b], assigned[a]
    for spot, field, model in zip(line, fields, assigned, strict=False):
        found[model.id] = Order(field, pace, _steps(indexed, field, model), spot.facing)
    for model in free:
        found[model.id] = _march(
            indexed, model, min(fields, key=lambda to: _steps(indexed, to, model)), _PACE
        )
    return found


def _hold(indexed: IndexedView, centre: tuple[Square, ...]) -> Orders:
    count = sum(len(force.recruits) for force in indexed.view.setup.forces)
    line = defence_positions.perimeter(
        indexed.distances, centre, indexed.layout.entries, indexed.sealed, count
    )
    return _assign_posts(indexed, line or [defence_positions.DefencePosition(centre)], _POST_PACE)


def _defend(indexed: IndexedView) -> Orders:
    return _hold(indexed, indexed.layout.ducts)


def _exterminate(indexed: IndexedView) -> Orders:
    board, troopers = indexed.board, indexed.view.troopers
    line = defence_positions.blockade(indexed.distances, indexed.layout.entries, indexed.rules.guard_range)
    if 0 < len(line) <= len(troopers):
        found = _assign_posts(indexed, line, _PACE)
        if max(order.rank for order in found.values()) <= _BLOCKADE or indexed.view.turn > _SEEK_TURN:
            return found
    if indexed.view.turn > _SEEK_TURN or not board.rooms:
        return _seek_enemies(indexed)

    def total_steps(room: int) -> float:
        field = indexed.field(board.sections[room])
        return sum(_steps(indexed, field, model) for model in troopers)

    section_of = board.section_of
    steps = indexed.field([indexed.square_of(model) for model in troopers])
    rooms = sorted(board.rooms, key=lambda room: steps.get(board.sections[room][0], UNREACHABLE))[:4]
    room = board.sections[min(rooms, key=total_steps)]
    return _hold(
        indexed,
        (max(room, key=lambda at: sum(section_of[to] == section_of[at] for to, _ in board.steps(at))),),
    )


def _seek_enemies(indexed: IndexedView) -> Orders:
    goals = [indexed.square_of(model) for model in indexed.swarm] or indexed.layout.entries
    field = indexed.field(goals)
    return {model.id: _march(indexed, model, field, _PACE) for model in indexed.view.troopers}


_BY_OBJECTIVE: dict[Objective, Callable[[IndexedView], Orders]] = {
    Objective.BURN: _burn,
    Objective.EXTERMINATE: _exterminate,
    Objective.ESCORT: _escort,
    Objective.ESCAPE: _escape,
    Objective.DEFEND: _defend,
}
