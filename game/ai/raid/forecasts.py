"""The `expert` raider foresees each near rival's route, by planning from the rival's place."""

from collections.abc import Iterator
from itertools import islice

from ...raid.model import Model
from ...raid.systems.movement import walking_speed
from ...raid.view import RaidView
from .answers import rounds_left
from .distance_maps import FAR, DistanceMaps
from .evaluation import Evaluator, Limits
from .travel_time import HORIZON
from .waypoints import Forecasts, Waypoint

_LIMITS, _LIFE_VALUE = Limits(sites=10, stops=2, routes=2, detour=4), 0.5
# On the way out a raider advances, which gains these inches a turn after doors and detours.
_ADVANCE_GAIN = 2
_MOST_ROUNDS = 8


def forecasts(view: RaidView, me: Model, maps: DistanceMaps, to_move: set[int]) -> Forecasts:
    """`to_move` are the rivals whose turn in this round is still to come."""
    walks, rounds = maps.far(me.square), min(_MOST_ROUNDS, rounds_left(view))
    return {
        rival.id: list(islice(_route(view, rival, maps, rival.id in to_move), rounds))
        for rival in view.raiders
        if rival.id != me.id and walks.get(rival.square, FAR) <= HORIZON
    }


def _route(view: RaidView, rival: Model, maps: DistanceMaps, moves: bool) -> Iterator[Waypoint]:
    evaluator = Evaluator(view, rival, maps, _LIFE_VALUE, _LIMITS)
    loot, stops, pace = evaluator.loot, evaluator.intended_stops(), walking_speed(view.rules, rival.profile)
    square, haul, taken = rival.square, float(rival.archeotech), 0
    if not moves:
        found = view.searchable(rival.id) if view.active_turn else []
        taken, haul = loot.mask(found), haul + sum(map(view.loot_value, found))
        yield Waypoint(square, haul, tuple(found))
        if not any(stop.things & ~taken for stop in stops) and square in view.extraction_squares:
            return
    for stop in stops:
        if not (things := stop.things & ~taken):
            continue
        distances = maps.far(stop.square)
        while distances.get(square, FAR) > pace + stop.reach:
            square = maps.step_towards(distances, square, pace)
            yield Waypoint(square, haul)
        square = stop.square
        for _ in range(round(stop.rounds)):
            yield Waypoint(square, haul)
        taken, haul = taken | things, haul + loot.worth(things)
        yield Waypoint(square, haul, loot.entities(things))
    way_out = maps.nearest_exit(view.exits, square)
    if moves and not taken and square in view.extraction_squares:
        yield Waypoint(square, haul)
    while way_out.get(square, FAR) > view.rules.exit_range:
        square = maps.step_towards(way_out, square, pace + _ADVANCE_GAIN)
        yield Waypoint(square, haul)
