"""The `expert` squad plugs each way in where stealers must cross the most open ground, and backs it up."""

from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from ....board.geometry import FACINGS, Facing, Square, ahead, facing_towards
from ....board.scenario import Squares
from ....mission.view import Model
from ..distance_maps import UNREACHABLE, DistanceMaps
from ..indexed_view import IndexedView
from .orders import Order, Orders, steps_for

# A post is at most this many steps from what it guards.
_RADIUS = 7
# A stealer cannot cross a longer lane than this in one turn.
_LANE = 7
# These are worth so many squares of lane: a post that cannot be passed, and a step nearer to the centre.
_PLUG, _STEP = 5, 0.3
# A stealer this many steps from a post counts half towards the pressure on it.
_HALF_PRESSURE = 8
# This is the value of a step towards a place in the line, for the model in front and for those behind it.
_FRONT_PACE, _REAR_PACE = 0.1, 0.05


class Strongpoint(Struct, frozen=True):
    """The first square is the post, and reserves wait on the others. `lane` is the open ground before it."""

    squares: Squares
    facing: Facing
    lane: Squares


def fortify(indexed: IndexedView, orders: Orders) -> Orders:
    """Give new posts to the models that were ordered to ring a place."""
    found = dict(orders)
    for centre in dict.fromkeys(order.guards for order in orders.values() if order.guards):
        crew = [model for model in indexed.view.troopers if orders[model.id].guards == centre]
        line = _line(indexed.distances, centre, indexed.entries, indexed.armoured, indexed.ducts, len(crew))
        for model, post in _man(indexed, line, crew).items():
            found[model] = replace(
                orders[model],
                field=post.field,
                pace=post.pace,
                rank=post.rank,
                facing=post.facing,
                lane=post.lane,
            )
    return found


@lru_cache(64)
def _line(
    distances: DistanceMaps,
    centre: Squares,
    entries: Squares,
    walls: frozenset[Square],
    ducts: frozenset[Square],
    count: int,
) -> tuple[Strongpoint, ...]:
    """Add a post on the shortest open way from an entry, until none is left."""
    line: list[Strongpoint] = []
    while len(line) < count:
        held = {point.squares[0] for point in line}
        field = distances.flood(dict.fromkeys(centre, 0), {}, walls | held)
        breach = min(entries, key=lambda entry: field.get(entry, UNREACHABLE), default=None)
        if breach is None or breach not in field:
            break
        way = [breach, *distances.descent(field, breach, len(field))]
        choices = [
            (_score(distances, square, facing, way[:number]) - _STEP * field[square], number, facing)
            for number, square in enumerate(way)
            if 0 < field[square] <= _RADIUS and square not in held and square not in ducts
            for facing in FACINGS
        ]
        if not choices:
            break
        _, number, facing = max(choices)
        squares = tuple(at for at in way[number:] if at not in ducts)
        line.append(Strongpoint(squares, facing, _lane(distances, way[number], facing, way[:number])))
    return tuple(line)


def _lane(distances: DistanceMaps, square: Square, facing: Facing, upstream: list[Square]) -> Squares:
    """Return the squares straight ahead, up to the first that can be reached from a side."""
    board, found = distances.board, list[Square]()
    if upstream and ahead(square, facing) in upstream:
        while len(found) < _LANE and (square := ahead(square, facing)) in board.floor:
            found.append(square)
            if len(board.edges(square)) > 2:
                break
    return tuple(found)


def _score(distances: DistanceMaps, square: Square, facing: Facing, upstream: list[Square]) -> float:
    lane = _lane(distances, square, facing, upstream)
    return len(lane) + _PLUG * (bool(lane) and len(distances.board.edges(square)) == 2)


def _man(indexed: IndexedView, line: tuple[Strongpoint, ...], crew: list[Model]) -> Orders:
    """Put a gun on each post, and the rest behind the posts that are under the most pressure."""
    free, found, taken = list(crew), Orders(), {point.squares[0] for point in line}
    pressure = {point: _pressure(indexed, point) for point in line}

    def cost(square: Square, in_front: bool, model: Model) -> float:
        unfit = (model.burns > 0 or not indexed.watch_weapon(model)) if in_front else -(model.burns > 0)
        return steps_for(indexed, indexed.field([square]), model) + 3 * unfit

    def post(point: Strongpoint, square: Square) -> None:
        in_front, field = square == point.squares[0], indexed.field([square])
        free.remove(model := min(free, key=partial(cost, square, in_front)))
        facing = point.facing if in_front else facing_towards(square, point.squares[0])
        pace, lane = (_FRONT_PACE, point.lane) if in_front else (_REAR_PACE, ())
        found[model.id] = Order(field, pace, steps_for(indexed, field, model), facing, lane=lane)

    for point in sorted(line, key=lambda point: -pressure[point]):
        post(point, point.squares[0])
    depth = dict.fromkeys(line, 1)
    while free and depth:
        point = max(depth, key=lambda point: pressure[point] / depth[point])
        if square := next((at for at in point.squares if at not in taken), None):
            taken.add(square)
            depth[point] += 1
            post(point, square)
        else:
            del depth[point]
    return found


def _pressure(indexed: IndexedView, point: Strongpoint) -> float:
    """Weigh the enemies and entries by their steps to the post. A short lane holds off fewer of them."""
    field = indexed.field(point.lane[-1:] or point.squares[:1])
    places = [*map(indexed.square_of, indexed.swarm), *indexed.entries]
    near = 0.0
    for square in places:
        steps = field.get(square, UNREACHABLE) / _HALF_PRESSURE
        near += 1 / (1 + steps * steps * steps)
    return near / (2 + len(point.lane))
