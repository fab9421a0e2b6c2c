"""An order tells a squad model where to go, how urgently, and what to keep clear of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise

from msgspec import Struct
from msgspec.structs import replace

from ....board.geometry import Facing, Square, distance
from ....board.search import breadth_first
from ....mission.setup import WeaponKind
from ....mission.view import Model
from ..aims import NO_AIM, Aim
from ..distance_maps import SIGHT, UNREACHABLE, Field
from ..indexed_view import IndexedView
from . import defence_positions

# These are the values of a step: as a rule, and at the head of a convoy.
PACE = 0.1
LEAD_PACE = 0.18
# This is what it costs to stop on a key model's way, for each step that it would lose.
_IN_THE_WAY = 0.08
# This is the least that it costs to stop in a target, or where the flamer cannot see past.
BARRED = 0.6
# An escort clears the way this many steps ahead of a key model.
LEAD_STEPS = 7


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
    # The model is one of a ring round these squares, and watches this open ground from its post.
    guards: tuple[Square, ...] = ()
    lane: tuple[Square, ...] = ()


Orders = dict[int, Order]
Crew = Sequence[Model]


def march(indexed: IndexedView, goals: Iterable[Square], crew: Crew) -> Orders:
    field = indexed.field(goals)
    return {model.id: march_order(indexed, model, field, PACE) for model in crew}


def steps_for(indexed: IndexedView, field: Field, model: Model) -> float:
    return field.get(indexed.square_of(model), UNREACHABLE) + (model.square is None)


def march_order(indexed: IndexedView, model: Model, field: Field, pace: float, key: bool = False) -> Order:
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
    rally = indexed.field(way[LEAD_STEPS:] or way[-1:])
    clear: dict[Square, float] = {}
    for number, (square, to) in enumerate(pairwise([start, *way[: LEAD_STEPS - 1]])):
        # A model on the corner that the way cuts blocks it as well.
        corners = dict(indexed.board.steps(square)).get(to) or ()
        for at in (to, *corners) if len(corners) == 1 else (to,):
            clear[at] = _IN_THE_WAY * (LEAD_STEPS - number)
    zone = dict.fromkeys(doomed, BARRED + LEAD_PACE * len(narrow))
    # Each step into a dead end costs more than it gains, so an escort only opens the door at its mouth.
    zone |= {at: BARRED + 2 * LEAD_PACE * depth for depth, at in enumerate(narrow)}
    zone |= dict.fromkeys(line_of_fire, BARRED + LEAD_PACE * len(narrow))
    found = {}
    for model in escorts:
        rank = steps_for(indexed, field, model)
        leads = rank <= steps_for(indexed, field, key)
        found[model.id] = Order(
            rally, LEAD_PACE if leads else PACE, rank, avoid=clear | zone if leads else zone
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


def make_way(indexed: IndexedView, key: Model, goals: Iterable[Square], crew: Crew) -> Orders:
    """Send the models that are ahead of the key model off its way, and out of any target if they can."""
    board, field, start = indexed.board, indexed.field(goals), indexed.square_of(key)
    way = [start, *indexed.distances.descent(field, start, len(field))]
    # A model on a corner that the way cuts may block it as well.
    corners = (at for square, to in pairwise(way) for at in dict(board.steps(square))[to] or ())
    needed, walls = {*way, *corners}, {start, *indexed.armoured, *indexed.fixtures}
    near = breadth_first(way[-1:], lambda at: [to for to in board.edges(at) if to not in walls])
    aside = sorted(
        (at for at in near if at not in needed),
        key=lambda at: near[at] + LEAD_STEPS * (board.section_of[at] in indexed.targets),
    )
    lead = steps_for(indexed, field, key)
    ahead = [m for m in crew if m is not key and m.square in near and steps_for(indexed, field, m) <= lead]
    return fill(indexed, sorted(aside[: len(ahead)], key=near.__getitem__), ahead)


def fill(indexed: IndexedView, squares: Sequence[Square], crew: Crew) -> Orders:
    """Give each square the nearest model. The last is filled first, so that none blocks another."""
    free, found = list(crew), {}
    for rank, square in enumerate(reversed(squares), -len(crew)):
        field = indexed.field([square])
        free.remove(model := min(free, key=partial(steps_for, indexed, field)))
        found[model.id] = Order(field, LEAD_PACE, rank)
    return found


def cheapest_assignment(places: int, crew: Crew, cost: Callable[[int, Model], float]) -> list[Model]:
    """Give each place in turn its cheapest model, for as long as there are any, and then swap pairs."""
    costs = [{model.id: cost(place, model) for model in crew} for place in range(min(places, len(crew)))]
    models, assigned = {model.id: model for model in crew}, list[int]()
    free = list(models)
    for prices in costs:
        assigned.append(min(free, key=prices.__getitem__))
        free.remove(assigned[-1])
    for a, b in 2 * list(combinations(range(len(assigned)), 2)):
        first, second = assigned[a], assigned[b]
        if costs[a][second] + costs[b][first] < costs[a][first] + costs[b][second]:
            assigned[a], assigned[b] = second, first
    return [models[model] for model in assigned]


def assign_posts(
    indexed: IndexedView, line: Sequence[defence_positions.DefencePosition], pace: float, crew: Crew
) -> Orders:
    """Give each post the nearest model, one with a gun if possible. The rest join the nearest post."""
    fields, found = [indexed.field(post.squares) for post in line], {}
    unarmed = {model.id for model in crew if not indexed.watch_weapon(model)}

    def cost(post: int, model: Model) -> float:
        # The steps are squared, so that a file shuffles up instead of sending its head past the rest.
        steps = steps_for(indexed, fields[post], model) + 2.5 * (model.id in unarmed)
        return steps * steps

    assigned = cheapest_assignment(len(line), crew, cost)
    for spot, field, model in zip(line, fields, assigned, strict=False):
        found[model.id] = Order(field, pace, steps_for(indexed, field, model), spot.facing)
    for model in (each for each in crew if each.id not in found):
        found[model.id] = march_order(
            indexed, model, min(fields, key=lambda to: steps_for(indexed, to, model)), PACE
        )
    return found


def ring(indexed: IndexedView, centre: tuple[Square, ...], pace: float, crew: Crew) -> Orders:
    """Post the models on the ways from the entries to the centre."""
    posts = assign_posts(indexed, perimeter(indexed, centre), pace, crew)
    return {model: replace(order, guards=centre) for model, order in posts.items()}


def perimeter(
    indexed: IndexedView, centre: tuple[Square, ...]
) -> Sequence[defence_positions.DefencePosition]:
    view = indexed.view
    count = max(len(view.troopers), sum(len(force.recruits) for force in view.setup.forces))
    line = defence_positions.perimeter(indexed.distances, centre, indexed.entries, indexed.armoured, count)
    return line or [defence_positions.DefencePosition(centre)]
