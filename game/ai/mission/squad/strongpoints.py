"""The `expert` squad plugs each way in where stealers must cross the most open ground, and backs it up."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ....board.geometry import FACINGS, Facing, Square, ahead, facing_towards
from ....board.scenario import Squares
from ....mission.view import Model
from ..distance_maps import UNREACHABLE, DistanceMaps
from ..indexed_view import IndexedView
from .defence_positions import shortest_way_in
from .orders import Orders, cheapest_assignment, steps_for

# A post is at most this many steps from what it guards.
_RADIUS = 7
# Reserves that find no room straight behind a post wait up to this many steps from it.
_REAR = 3
# A stealer cannot cross a longer lane than this in one turn.
_LANE = 7
# These are worth so many squares of lane: a post that cannot be passed, and a step nearer to the centre.
_PLUG, _STEP = 5, 0.3
# A stealer this many steps from a post counts half towards the pressure on it.
_HALF_PRESSURE = 8
# This is the value of a step towards a place in the line, for the model in front and for those behind it.
_FRONT_PACE, _REAR_PACE = 0.1, 0.05
# A post is for a gun, and the square behind it for flames. Another model there costs this many squared steps.
_UNFIT = 20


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
        places, depth = _places(indexed, line, len(crew)), indexed.field(centre)
        for (point, square), model in zip(places, _assign(indexed, places, crew), strict=True):
            post, here = point.squares[0], steps_for(indexed, depth, model)
            found[model.id] = replace(
                orders[model.id],
                field=indexed.field([square]),
                pace=_FRONT_PACE if square == post else _REAR_PACE,
                # A file moves from its head: first those that draw in, and then those that go out.
                rank=here - UNREACHABLE if here > depth.get(square, 0) else -here,
                facing=point.facing if square == post else facing_towards(square, post),
                lane=point.lane if square == post else (),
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
        field, way = shortest_way_in(distances, centre, entries, walls | held)
        choices = [
            (_score(distances, square, facing, way[:number]) - _STEP * field[square], number, facing)
            for number, square in enumerate(way)
            if 0 < field[square] <= _RADIUS and square not in held and square not in ducts
            for facing in FACINGS
        ]
        if not choices:
            break
        _, number, facing = max(choices)
        post, behind = way[number], [at for at in way[number:] if at not in ducts]
        beside = distances.board.walk([post], walls | held | ducts | {way[number - 1]}, _REAR)
        squares = tuple(dict.fromkeys([*behind, *beside]))
        line.append(Strongpoint(squares, facing, _lane(distances, post, facing, way[:number])))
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


def _places(
    indexed: IndexedView, line: tuple[Strongpoint, ...], count: int
) -> list[tuple[Strongpoint, Square]]:
    """List the posts, and then squares behind those that are under the most pressure."""
    pressure = {point: _pressure(indexed, point) for point in line}
    found = {point.squares[0]: point for point in sorted(line, key=lambda point: -pressure[point])}
    depth = dict.fromkeys(line, 1)
    while len(found) < count and depth:
        point = max(depth, key=lambda point: pressure[point] / depth[point])
        if square := next((at for at in point.squares if at not in found), None):
            found[square] = point
            depth[point] += 1
        else:
            del depth[point]
    return [(point, square) for square, point in found.items()]


def _assign(indexed: IndexedView, places: list[tuple[Strongpoint, Square]], crew: list[Model]) -> list[Model]:
    """Return a model for each place: a gun on a post if it can get there, and flames behind it."""
    fields = [indexed.field([square]) for _, square in places]

    def is_fit(model: Model) -> bool:
        return not model.burns and indexed.watch_weapon(model) is not None

    # Nobody can pass the model that is farthest out in a lane, so the post is its own.
    holders = {
        point.squares[0]: model
        for point, _ in places
        for at in (point.squares[0], *point.lane)
        if (model := indexed.troopers.get(at)) in crew and model and (at in point.lane or is_fit(model))
    }

    def cost(place: int, model: Model) -> float:
        point, square = places[place]
        if square in holders:
            return 0 if holders[square] is model else UNREACHABLE * UNREACHABLE
        steps = steps_for(indexed, fields[place], model)
        unfit = (
            not is_fit(model)
            if square == point.squares[0]
            else square == point.squares[1] and not model.burns
        )
        # The steps are squared, so that a file shuffles up instead of sending its head past the rest.
        return steps * steps + _UNFIT * unfit

    return cheapest_assignment(len(places), crew, cost)


def _pressure(indexed: IndexedView, point: Strongpoint) -> float:
    """Weigh the enemies and entries by their steps to the post. A short lane holds off fewer of them."""
    field = indexed.field(point.lane[-1:] or point.squares[:1])
    places = [*map(indexed.square_of, indexed.swarm), *indexed.entries]
    near = 0.0
    for square in places:
        steps = field.get(square, UNREACHABLE) / _HALF_PRESSURE
        near += 1 / (1 + steps * steps * steps)
    return near / (2 + len(point.lane))
