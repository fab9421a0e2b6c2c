"""This module finds the loot that a raider could still fetch, and the best routes through it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.systems.loot import unsearched
from ...raid.view import RaidView
from .distance_maps import FAR, DistanceMaps
from .estimates import gunfire, melee
from .travel_time import HORIZON, TravelTimes

# Less than this is not worth a walk, though it is picked up in passing.
WORTH_A_WALK = 0.3
# Within a guard's hearing, the odds against getting away are `_GUARD` for being followed, plus `_HARM`
# times the share of the raider's wounds that the guard takes in a turn.
_GUARD, _HARM = 0.07, 0.5
# A raider would walk this many inches to lower those odds by one.
_CAUTION = 30
# Doors lengthen a walk between two sites by this factor.
_DOORS = 1.15
_BEAM = 12


class Site(NamedTuple):
    """A site is a square to search from. `things` has a bit for each thing that the search covers."""

    square: Square
    things: int
    safety: float


class LootRoute(NamedTuple):
    """A route visits sites in order. `rounds` are counted from reaching the first."""

    stops: tuple[Site, ...]
    things: int
    rounds: float
    safety: float

    @property
    def first(self) -> Square:
        return self.stops[0].square

    @property
    def last(self) -> Square:
        return self.stops[-1].square


class LootMap:
    """The map tells what a search would find from each square within the horizon."""

    def __init__(self, view: RaidView, me: Model) -> None:
        near = {thing: at for thing, at in unsearched(view).items() if dist(at, me.square) < HORIZON}
        worths = [view.loot_value(thing) for thing in near]
        self.worth = cache(lambda things: sum([one for i, one in enumerate(worths) if things >> i & 1]))
        self.covered: dict[Square, int] = defaultdict(int)
        reach, closed = view.rules.loot_range, view.openable
        for i, at in enumerate(near.values()):
            walks = view.walked((at,), reach)
            for square in walks:
                self.covered[square] |= 1 << i
            # Whoever stands in a doorway has opened the door.
            for door in closed:
                if dist(door, at) <= reach and any(
                    walks.get(side, FAR) + view.rules.step <= reach for side in view.board.edges(door)
                ):
                    self.covered[door] |= 1 << i


def _risks(view: RaidView, me: Model, maps: DistanceMaps) -> dict[Square, float]:
    """Return the odds against a quiet raider that ends a later turn on each square."""
    risks: dict[Square, float] = defaultdict(float)
    earshot = view.earshot(view.rules.quietest)
    for foe in view.nurgle:
        if dist(foe.square, me.square) < HORIZON:
            harm = melee(foe, me).wounds + gunfire(foe, me, earshot).wounds
            risk = _GUARD + _HARM * harm / me.wounds
            for square in maps.near(foe.square):
                # It will have wandered by then, so the edge of its hearing is blurred.
                if (margin := earshot + 2 - dist(square, foe.square)) > 0:
                    risks[square] += risk * min(1, margin / 4)
    return risks


def _sites(view: RaidView, me: Model, maps: DistanceMaps, loot: LootMap, travel: TravelTimes) -> list[Site]:
    """List the best square for each set of things that one search can cover, the nearest and safest first."""
    risks, best = _risks(view, me, maps), dict[int, tuple[float, Square]]()
    for square, things in loot.covered.items():
        if square in travel.from_me and loot.worth(things) >= WORTH_A_WALK:
            option = travel.from_me[square] + _CAUTION * risks[square], square
            best[things] = min(best.get(things, option), option)
    return [
        Site(best[things][1], things, 1 / (1 + risks[best[things][1]]))
        for things in sorted(best, key=best.__getitem__)
    ]


class LootRouter:
    def __init__(
        self, view: RaidView, me: Model, maps: DistanceMaps, travel: TravelTimes, stake: float
    ) -> None:
        """`stake` is what the raider has to lose, in archeotech."""
        self._maps, self._travel, self._stake = maps, travel, stake
        self.loot = LootMap(view, me)
        self._sites = _sites(view, me, maps, self.loot, travel)

    def chance(self, route: LootRoute, inches: float, delay: float = 0) -> float:
        """Return the probability of finishing the route and getting out, from that far from its start."""
        rounds = delay + self._travel.rounds(inches) + route.rounds
        return route.safety * self._travel.escape_from(route.last, rounds)

    def best(self, count: int, stops: int, sites: int) -> list[LootRoute]:
        """Find the best routes with different starts, by a beam search over that many sites."""
        known = self._sites[:sites]
        beam = self._ranked(LootRoute((site,), site.things, 0, site.safety) for site in known)
        found = list(beam)
        for _ in range(stops - 1):
            longer = self._ranked(
                more for _, route in beam[:_BEAM] for more in self._extensions(route, known)
            )
            # Routes with the same end and loot count once, or the beam would fill with reorderings of one.
            beam = sorted(
                {(one[1].last, one[1].things): one for one in reversed(longer)}.values(), reverse=True
            )
            found += beam
        starts = {one[1].first: one for one in sorted(found)}
        return [route for _, route in sorted(starts.values(), reverse=True)[:count]]

    def _ranked(self, routes: Iterable[LootRoute]) -> list[tuple[float, LootRoute]]:
        """Pair each route with its value if the raider set off next turn, and sort the best first."""
        worth, from_me = self.loot.worth, self._travel.from_me
        values = [
            ((self._stake + worth(route.things)) * self.chance(route, from_me[route.first]), route)
            for route in routes
        ]
        return sorted(values, reverse=True)

    def _extensions(self, route: LootRoute, sites: list[Site]) -> Iterator[LootRoute]:
        distances = self._maps.near(route.last)
        for site in sites:
            if site.things & ~route.things and site.square in distances:
                rounds = route.rounds + self._travel.rounds(distances[site.square] * _DOORS)
                yield LootRoute(
                    (*route.stops, site), route.things | site.things, rounds, route.safety * site.safety
                )
