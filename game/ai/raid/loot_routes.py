"""The loot that a raider could still fetch, and the best rounds of it."""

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
# The odds against getting away from within a guard's hearing: for being followed, and for each share of the
# raider's wounds that it takes in a turn.
_GUARD, _HARM = 0.07, 0.5
# The inches that it would walk to lower those odds by one.
_CAUTION = 30
# What doors add to a walk between two sites.
_DOORS = 1.15
_BEAM = 12


class Site(NamedTuple):
    """A square to search from. `things` has a bit for each thing that the search covers."""

    square: Square
    things: int
    safety: float


class LootRoute(NamedTuple):
    """Sites in a row. `rounds` are those after reaching the first."""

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
    """What a search would find from each square within the horizon."""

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


def _risks(view: RaidView, me: Model, distances: DistanceMaps) -> dict[Square, float]:
    """The odds against a quiet raider that ends a later turn on each square."""
    risks: dict[Square, float] = defaultdict(float)
    earshot = view.earshot(view.rules.quietest)
    for foe in view.nurgle:
        if dist(foe.square, me.square) < HORIZON:
            harm = melee(foe, me).wounds + gunfire(foe, me, earshot).wounds
            risk = _GUARD + _HARM * harm / me.wounds
            for square in distances.near(foe.square):
                # It will have wandered by then, so the edge of its hearing is blurred.
                if (margin := earshot + 2 - dist(square, foe.square)) > 0:
                    risks[square] += risk * min(1, margin / 4)
    return risks


def _sites(
    view: RaidView, me: Model, distances: DistanceMaps, hoard: LootMap, journeys: TravelTimes
) -> list[Site]:
    """For each set of things that one search can cover, the best square; the nearest and safest first."""
    risks, best = _risks(view, me, distances), dict[int, tuple[float, Square]]()
    for square, things in hoard.covered.items():
        if square in journeys.from_me and hoard.worth(things) >= WORTH_A_WALK:
            option = journeys.from_me[square] + _CAUTION * risks[square], square
            best[things] = min(best.get(things, option), option)
    return [
        Site(best[things][1], things, 1 / (1 + risks[best[things][1]]))
        for things in sorted(best, key=best.__getitem__)
    ]


class LootRouter:
    def __init__(
        self, view: RaidView, me: Model, distances: DistanceMaps, journeys: TravelTimes, stake: float
    ) -> None:
        """`stake` is what the raider has to lose, in archeotech."""
        self._atlas, self._journeys, self._stake = distances, journeys, stake
        self.hoard = LootMap(view, me)
        self._sites = _sites(view, me, distances, self.hoard, journeys)

    def chance(self, tour: LootRoute, inches: float, delay: float = 0) -> float:
        """Of making the tour and getting out, from that far from its start."""
        rounds = delay + self._journeys.rounds(inches) + tour.rounds
        return tour.safety * self._journeys.escape_from(tour.last, rounds)

    def best(self, count: int, stops: int, sites: int) -> list[LootRoute]:
        """Tours with different starts, by a beam search over that many sites."""
        known = self._sites[:sites]
        edge = self._ranked(LootRoute((site,), site.things, 0, site.safety) for site in known)
        found = list(edge)
        for _ in range(stops - 1):
            longer = self._ranked(more for _, tour in edge[:_BEAM] for more in self._extensions(tour, known))
            # One of each ending, or the beam fills with the same tour in other orders.
            edge = sorted(
                {(one[1].last, one[1].things): one for one in reversed(longer)}.values(), reverse=True
            )
            found += edge
        starts = {one[1].first: one for one in sorted(found)}
        return [tour for _, tour in sorted(starts.values(), reverse=True)[:count]]

    def _ranked(self, tours: Iterable[LootRoute]) -> list[tuple[float, LootRoute]]:
        """Each with its value, if it set off next turn from where it stands; the best first."""
        worth, from_me = self.hoard.worth, self._journeys.from_me
        values = [
            ((self._stake + worth(tour.things)) * self.chance(tour, from_me[tour.first]), tour)
            for tour in tours
        ]
        return sorted(values, reverse=True)

    def _extensions(self, tour: LootRoute, sites: list[Site]) -> Iterator[LootRoute]:
        way = self._atlas.near(tour.last)
        for site in sites:
            if site.things & ~tour.things and site.square in way:
                rounds = tour.rounds + self._journeys.rounds(way[site.square] * _DOORS)
                yield LootRoute(
                    (*tour.stops, site), tour.things | site.things, rounds, tour.safety * site.safety
                )
