"""Exits, loot and garrisons for a random deck. The farther a room is from an exit, the more it holds."""

from itertools import product
from random import Random

from ...board.geometry import Facing, Square, distance
from ..tiled.writer import MapSpec
from .floor_plan import CrampedError, FloorPlan, Place
from .parameters import RaidParameters, Tier

_AIRLOCK = 3
_PILLARED_SIDE = 7


def _exits(deck: FloorPlan, count: int, rng: Random) -> list[Square]:
    """Airlocks on the hull's two long sides."""
    rows = {column: [row for each, row in deck.centres if each == column] for column, _ in deck.centres}
    outermost = {Facing.NORTH: min, Facing.SOUTH: max}
    sites = [
        (at, line)
        for at, way, line in deck.sites(_AIRLOCK)
        if way in outermost and at[1] == outermost[way](rows[at[0]])
    ]
    if len(sites) < count:
        raise CrampedError
    exits = []
    for at, line in rng.sample(sites, count):
        deck.build(line)
        deck.mark("exit", line[-1:])
        deck.mouths.get(at, []).append(line[0])
        exits.append(line[-1])
    return exits


def _furnish(deck: FloorPlan, room: Place, tier: Tier, rng: Random) -> None:
    squares = deck.squares[room]
    (left, top), (right, bottom) = min(squares), max(squares)
    if min(right - left, bottom - top) + 1 >= _PILLARED_SIDE:
        for pillar in product((left + 1, right - 1), (top + 1, bottom - 1)):
            squares.remove(pillar)
            deck.floor.remove(pillar)
        left, top, right, bottom = left + 1, top + 1, right - 1, bottom - 1
        spots = [(x, y) for x in (left - 1, right + 1) for y in (top - 1, bottom + 1)]
    else:
        spots = [(x, y) for x, y in squares if x in (left, right) or y in (top, bottom)]
    rng.shuffle(spots)
    # Crates keep clear of doorways and of each other, so they never wall anything off.
    clear = list(deck.mouths[room])
    for _ in range(tier.crates):
        if spot := next((at for at in spots if all(distance(at, other) > 1 for other in clear)), None):
            deck.mark("crate", [spot], colour=tier.colour)
            clear.append(spot)
    if models := rng.choice(tier.garrisons):
        post = product(range(left + 1, right), range(top + 1, bottom))
        deck.mark("garrison", post, models=models, bonus=tier.bonus)


def raid_blueprint(recipe: RaidParameters, rng: Random) -> MapSpec:
    deck = FloorPlan(recipe.hull, rng)
    depth = deck.walk(_exits(deck, recipe.exits, rng))
    rooms, done = sorted(deck.rooms, key=lambda at: depth[deck.centres[at]]), 0.0
    for tier in recipe.tiers:
        for room in rooms[round(done * len(rooms)) : round((done + tier.share) * len(rooms))]:
            _furnish(deck, room, tier, rng)
        done += tier.share
    return deck.blueprint({"briefing": recipe.briefing, "exits_closed_per_round": 1})
