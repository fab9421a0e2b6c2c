"""An order tells a squad model where to go, how urgently, and what to keep clear of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise

from msgspec import Struct
from msgspec.structs import replace

from ....board.geometry import Facing, Square, distance
from ....board.scenario import Carry, Destroy, Hold, Kill, Reach, Survive, Use
from ....board.search import breadth_first
from ....mission.setup import WeaponKind
from ....mission.view import Model
from ..aims import NO_AIM, Aim
from ..distance_maps import SIGHT, UNREACHABLE, Field
from ..indexed_view import IndexedView
from . import defence_positions

# These are the values of a step: as a rule, on the way to a post, and at the head of a convoy.
_PACE = 0.1
_POST_PACE = 0.05
_LEAD_PACE = 0.18
# This is what each step off held ground costs the model that keeps it.
_KEEPER_PACE = 1.0
# This is what it costs to stop on a key model's way, for each step that it would lose.
_IN_THE_WAY = 0.08
# This is the least that it costs to stop in a target, or where the flamer cannot see past.
_BARRED = 0.6
# A blockade is tried when no post is more steps away than this.
_BLOCKADE = 10
# An escort clears the way this many steps ahead of a key model.
_LEAD_STEPS = 7
# A flamer this many steps from its last shot can usually fire it on the next turn.
_SPRINT_STEPS = 10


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
    aim: Aim = NO_AIM
    # The model is to open the way to its aim first, by this console if there is one.
    on_errand: bool = False
    console: Square | None = None
    # From 1 up, the turn limit leaves no time to spare.
    hurry: float = 0
    # The key model can win by its next turn, so it waits for no escort, and they leave it the CP.
    sprint: bool = False


Orders = dict[int, Order]
Crew = Sequence[Model]


def orders_for(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    """Return the orders by which those models work towards one objective."""
    return _BY_PRIMITIVE.get(type(aim.goal), _seek_enemies)(indexed, aim, crew)


def march(indexed: IndexedView, goals: Iterable[Square], crew: Crew) -> Orders:
    field = indexed.field(goals)
    return {model.id: _march(indexed, model, field, _PACE) for model in crew}


def steps_for(indexed: IndexedView, field: Field, model: Model) -> float:
    return field.get(indexed.square_of(model), UNREACHABLE) + (model.square is None)


def _march(indexed: IndexedView, model: Model, field: Field, pace: float, key: bool = False) -> Order:
    return Order(field, pace, steps_for(indexed, field, model), key=key)


def convoy(
    indexed: IndexedView, key: Model, field: Field, escorts: Crew, doomed: Sequence[Square] = ()
) -> Orders:
    """Send the escorts ahead of the key model, and keep them off the squares that it is about to walk."""
    start = indexed.square_of(key)
    way = indexed.distances.descent(field, start, len(field)) or [start]
    line_of_fire = _line_of_fire(indexed, key, way) if doomed else []
    way = way[: len(way) - len(line_of_fire)] or [start]
    narrow = _dead_end(indexed, [start, *way], {*line_of_fire, *doomed}) if doomed else []
    rally = indexed.field(way[_LEAD_STEPS:] or way[-1:])
    clear: dict[Square, float] = {}
    for number, (square, to) in enumerate(pairwise([start, *way[: _LEAD_STEPS - 1]])):
        # A model on the corner that the way cuts blocks it as well.
        corners = dict(indexed.board.steps(square)).get(to) or ()
        for at in (to, *corners) if len(corners) == 1 else (to,):
            clear[at] = _IN_THE_WAY * (_LEAD_STEPS - number)
    zone = dict.fromkeys(doomed, _BARRED + _LEAD_PACE * len(narrow))
    # Each step into a dead end costs more than it gains, so an escort only opens the door at its mouth.
    zone |= {at: _BARRED + 2 * _LEAD_PACE * depth for depth, at in enumerate(narrow)}
    zone |= dict.fromkeys(line_of_fire, _BARRED + _LEAD_PACE * len(narrow))
    found = {}
    for model in escorts:
        rank = steps_for(indexed, field, model)
        leads = rank <= steps_for(indexed, field, key)
        found[model.id] = Order(
            rally, _LEAD_PACE if leads else _PACE, rank, avoid=clear | zone if leads else zone
        )
    if doomed and len(narrow) == len(way):
        trapped = [model for model in escorts if model.square in (*narrow, *line_of_fire)]
        found |= make_way(indexed, key, doomed, trapped) if trapped else {}
    return found


def _dead_end(indexed: IndexedView, way: list[Square], barred: set[Square]) -> list[Square]:
    """Return the steps at the end of a way on which an escort could no longer stand aside."""
    taken = barred.union(way)
    sidings = (n for n, at in enumerate(way) if not taken.issuperset(indexed.board.edges(at)) and n)
    return way[max(sidings, default=0) + 1 :]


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
        sprint = leads and len(inside) == 1 and steps_for(indexed, field, model) <= _SPRINT_STEPS
        rank = steps_for(indexed, inside[section], model)
        found[model.id] = Order(field, _PACE, rank, key=leads, sprint=sprint)
    if any(order.sprint for order in found.values()):
        found = {model: replace(order, sprint=True) for model, order in found.items()}
    return found


def _carry(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    probe = indexed.probe
    if probe and probe.square:
        field = indexed.field([probe.square])
        nearest = min(crew, key=lambda model: steps_for(indexed, field, model))
        return {m.id: _march(indexed, m, field, _PACE, m is nearest) for m in crew}
    field = indexed.field(aim.squares)
    if key := next((model for model in crew if probe and model.id == probe.carrier), None):
        found = convoy(indexed, key, field, crew)
        # Where an escort cannot leave the board to make way, it steps aside in good time.
        if not aim.leave and steps_for(indexed, field, key) <= 2 * _LEAD_STEPS:
            found |= make_way(indexed, key, aim.squares, crew)
        return found | {key.id: _march(indexed, key, field, _PACE, True)}
    return march(indexed, aim.squares, crew)


def make_way(indexed: IndexedView, key: Model, goals: Iterable[Square], crew: Crew) -> Orders:
    """Send the models that are ahead of the key model off its way, and out of any target if they can."""
    board, field, start = indexed.board, indexed.field(goals), indexed.square_of(key)
    way = [start, *indexed.distances.descent(field, start, len(field))]
    # A model on a corner that the way cuts may block it as well.
    corners = (at for square, to in pairwise(way) for at in dict(board.steps(square))[to] or ())
    needed, walls = {*way, *corners}, {start, *indexed.sealed, *indexed.fixtures}
    near = breadth_first(way[-1:], lambda at: [to for to in board.edges(at) if to not in walls])
    aside = sorted(
        (at for at in near if at not in needed),
        key=lambda at: near[at] + _LEAD_STEPS * (board.section_of[at] in indexed.targets),
    )
    lead = steps_for(indexed, field, key)
    ahead = [m for m in crew if m is not key and m.square in near and steps_for(indexed, field, m) <= lead]
    return _fill(indexed, sorted(aside[: len(ahead)], key=near.__getitem__), ahead)


def _reach(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    found = march(indexed, aim.squares, crew)
    if aim.leave or aim.models == 1:
        return found
    outside = [at for at in map(indexed.square_of, crew) if at not in aim.squares]
    depth = breadth_first(outside, indexed.board.edges)
    room = [at for at in depth if at in aim.squares and at not in indexed.fixtures]
    return found | _fill(indexed, room[: min(aim.models, len(crew))], crew)


def _fill(indexed: IndexedView, squares: Sequence[Square], crew: Crew) -> Orders:
    """Give each square the nearest model. The last is filled first, so that none blocks another."""
    free, found = list(crew), {}
    for rank, square in enumerate(reversed(squares), -len(crew)):
        field = indexed.field([square])
        free.remove(model := min(free, key=partial(steps_for, indexed, field)))
        found[model.id] = Order(field, _LEAD_PACE, rank)
    return found


def assign_posts(
    indexed: IndexedView, line: Sequence[defence_positions.DefencePosition], pace: float, crew: Crew
) -> Orders:
    """Give each post the nearest model, one with a gun if possible. The rest join the nearest post."""
    free, found = list(crew), {}
    fields = [indexed.field(post.squares) for post in line]
    unarmed = {model.id for model in free if not indexed.watch_weapon(model)}

    def cost(post: int, model: Model) -> float:
        # The steps are squared, so that a file shuffles up instead of sending its head past the rest.
        steps = steps_for(indexed, fields[post], model) + 2.5 * (model.id in unarmed)
        return steps * steps

    assigned: list[Model] = []
    for post in range(min(len(line), len(free))):
        assigned.append(min(free, key=partial(cost, post)))
        free.remove(assigned[-1])
    for a, b in 2 * list(combinations(range(len(assigned)), 2)):
        if cost(a, assigned[b]) + cost(b, assigned[a]) < cost(a, assigned[a]) + cost(b, assigned[b]):
            assigned[a], assigned[b] = assigned[b], assigned[a]
    for spot, field, model in zip(line, fields, assigned, strict=False):
        found[model.id] = Order(field, pace, steps_for(indexed, field, model), spot.facing)
    for model in free:
        found[model.id] = _march(
            indexed, model, min(fields, key=lambda to: steps_for(indexed, to, model)), _PACE
        )
    return found


def perimeter(
    indexed: IndexedView, centre: tuple[Square, ...]
) -> Sequence[defence_positions.DefencePosition]:
    view = indexed.view
    count = max(len(view.troopers), sum(len(force.recruits) for force in view.setup.forces))
    line = defence_positions.perimeter(indexed.distances, centre, indexed.entries, indexed.sealed, count)
    return line or [defence_positions.DefencePosition(centre)]


def _hold(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    """Ring the place. Ground counts only with a model on it and no enemy, so that comes first."""
    if intruders := [at for at in aim.ground if at in indexed.at and at not in indexed.troopers]:
        return march(indexed, intruders, crew)
    if aim.ground and indexed.troopers.keys().isdisjoint(aim.ground):
        return march(indexed, aim.ground, crew)
    line = perimeter(indexed, (*aim.fixtures, *aim.ground))
    if not aim.ground:
        return assign_posts(indexed, line, _POST_PACE, crew)
    keeper = min(crew, key=lambda model: (model.square not in aim.ground, bool(indexed.gun(model))))
    others = [model for model in crew if model is not keeper]
    # A keeper in a doorway would shut the others out.
    doorways = {at: _BARRED for at in aim.ground if not set(indexed.board.edges(at)) <= set(aim.ground)}
    stay = Order(indexed.field(aim.ground), _KEEPER_PACE, 0, avoid=doorways)
    return assign_posts(indexed, line, _POST_PACE, others) | {keeper.id: stay}


def _kill(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    if aim.blockade:
        line = defence_positions.blockade(indexed.distances, indexed.entries, indexed.rules.guard_range)
        if 0 < len(line) <= len(crew):
            found = assign_posts(indexed, line, _PACE, crew)
            if max(order.rank for order in found.values()) <= _BLOCKADE or aim.hunts:
                return found
    if aim.hunts or not indexed.board.rooms:
        return _seek_enemies(indexed, aim, crew)
    return _take_cover(indexed, aim, crew)


def _take_cover(indexed: IndexedView, _: Aim, crew: Crew) -> Orders:
    """Hold the nearest room or, on a map without one, the place where the squad stands."""
    board, section_of = indexed.board, indexed.board.section_of
    if not board.rooms:
        return {m.id: _march(indexed, m, indexed.field([indexed.square_of(m)]), _POST_PACE) for m in crew}

    def total_steps(room: int) -> float:
        field = indexed.field(board.sections[room])
        return sum(steps_for(indexed, field, model) for model in crew)

    steps = indexed.field([indexed.square_of(model) for model in crew])
    rooms = sorted(board.rooms, key=lambda room: steps.get(board.sections[room][0], UNREACHABLE))[:4]
    room = board.sections[min(rooms, key=total_steps)]
    centre = max(room, key=lambda at: sum(section_of[to] == section_of[at] for to, _ in board.steps(at)))
    return assign_posts(indexed, perimeter(indexed, (centre,)), _POST_PACE, crew)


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
