"""Exits, loot and garrisons for a random deck. The farther a room is from an exit, the more it holds."""

from itertools import product
from random import Random

from ...board.geometry import Facing, Square, distance
from ..tiled.writer import MapSpec
from .floor_plan import FloorPlan, NoRoomError, Place
from .parameters import RaidParameters, Tier
from .twists import add_twists

_AIRLOCK = 3
_EXIT_COLOURS = {Facing.NORTH: "red", Facing.SOUTH: "blue"}
_PILLARED_SIDE = 7


def _exits(plan: FloorPlan, count: int, rng: Random) -> list[Square]:
    """Add airlocks on the hull's two long sides."""
    rows = {column: [row for each, row in plan.centres if each == column] for column, _ in plan.centres}
    outermost = {Facing.NORTH: min, Facing.SOUTH: max}
    dead_ends = [
        (at, direction, line)
        for at, direction, line in plan.dead_ends(_AIRLOCK)
        if direction in outermost and at[1] == outermost[direction](rows[at[0]])
    ]
    if len(dead_ends) < count:
        raise NoRoomError
    exits = []
    for at, direction, line in rng.sample(dead_ends, count):
        plan.build(line)
        plan.add_object("exit", line[-1:], colour=_EXIT_COLOURS[direction])
        plan.doorways.get(at, []).append(line[0])
        exits.append(line[-1])
    return exits


def _fill_room(plan: FloorPlan, room: Place, tier: Tier, rng: Random) -> None:
    squares = plan.squares[room]
    (left, top), (right, bottom) = min(squares), max(squares)
    if min(right - left, bottom - top) + 1 >= _PILLARED_SIDE:
        for pillar in product((left + 1, right - 1), (top + 1, bottom - 1)):
            squares.remove(pillar)
            plan.floor.remove(pillar)
        left, top, right, bottom = left + 1, top + 1, right - 1, bottom - 1
        spots = [(x, y) for x in (left - 1, right + 1) for y in (top - 1, bottom + 1)]
    else:
        spots = [(x, y) for x, y in squares if x in (left, right) or y in (top, bottom)]
    rng.shuffle(spots)
    # Crates keep clear of doorways and of each other, so they never wall anything off.
    clear = list(plan.doorways[room])
    for number in range(tier.crates):
        if spot := next((at for at in spots if all(distance(at, other) > 1 for other in clear)), None):
            plan.add_object("crate", [spot], colour=tier.colour, vault=0 if number else tier.vault)
            clear.append(spot)
    if tier.garrisons:
        post = product(range(left + 1, right), range(top + 1, bottom))
        plan.add_object("garrison", post, models=rng.choice(tier.garrisons), bonus=tier.bonus, guard=True)


def raid_spec(params: RaidParameters, rng: Random) -> MapSpec:
    plan = FloorPlan(params.hull, rng)
    depth = plan.walk(_exits(plan, params.exits, rng))
    rooms, done = sorted(plan.rooms, key=lambda at: depth[plan.centres[at]]), 0.0
    for tier in params.tiers:
        for room in rooms[round(done * len(rooms)) : round((done + tier.share) * len(rooms))]:
            _fill_room(plan, room, tier, rng)
        done += tier.share
    return plan.spec(add_twists(plan, {"briefing": params.briefing, "raiders": params.raiders}, params, rng))
