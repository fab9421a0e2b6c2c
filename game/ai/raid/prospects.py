"""What a raider can hope to bring out from a given square: loot here, loot to come, and a way out in time."""

from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.systems.loot import unsearched
from ...raid.view import RaidView
from .atlas import FAR, Atlas
from .danger import Danger

# Every further round aboard has its accidents.
_ROUND_SURVIVAL = 0.96
# Less than this is not worth a walk, though it is picked up in passing.
_WORTH_A_WALK = 0.3
_SITES = 14
_TOURS = 5


class Site(NamedTuple):
    """A place to search from, with the distances to the thing that draws the raider there."""

    way: dict[Square, float]
    vantage: Square
    things: frozenset[int]
    safety: float


class Tour(NamedTuple):
    """Sites in a row. `rounds` are those after reaching the first."""

    first: Site
    last: Site
    things: frozenset[int]
    rounds: float
    safety: float


class Prospects:
    def __init__(
        self, view: RaidView, me: Model, atlas: Atlas, danger: Danger, life: float, stops: int
    ) -> None:
        """`life` is what getting out is worth in itself, in archeotech; `stops` the sites in a tour."""
        self._view, self._me, self._atlas, self._danger = view, me, atlas, danger
        self._stake = life + me.archeotech
        # It advances about every other turn.
        self._pace = min(me.profile.move, view.rules.walk + 2) + 1.2
        self._ways = [atlas.exits[hatch.index] for hatch in view.exits if hatch.open]
        self._rot = view.setup.layout.exits_closed_per_round / len(self._ways)
        self._things = unsearched(view)
        self._worth = {thing: view.loot_value(thing) for thing in self._things}
        self._leaving = view.extraction_squares
        self._exit_rounds: dict[Square, list[float]] = {}
        radius = me.profile.move + 6 + view.rules.loot_range
        self._nearby = [
            (thing, view.walked((at,), view.rules.loot_range))
            for thing, at in self._things.items()
            if dist(at, me.square) <= radius
        ]
        self._tours = self._plan_tours(stops)
        self._known: dict[Square, tuple[float, float]] = {}

    def value(self, square: Square, windfall: float = 0) -> float:
        """Of ending this turn there, with `windfall` more archeotech, if it lives through the round."""
        if square not in self._known:
            self._known[square] = self._appraise(square)
        haul, chance = self._known[square]
        return (haul + windfall) * chance

    def should_leave(self) -> bool:
        """Whether extracting now beats any tour."""
        square = self._me.square
        stay = max([self._tour_value(tour, square) for tour in self._tours], default=0)
        return self._stake >= stay * self._danger.survival(square, self._me.sound)

    def _appraise(self, square: Square) -> tuple[float, float]:
        here = self._found_at(square)
        held = self._stake + sum([self._worth[thing] for thing in here])
        best = held, 1 if square in self._leaving else self._escape(square, 0)
        for tour in self._tours:
            haul = held + sum([self._worth[thing] for thing in tour.things - here]) * self._share(tour)
            chance = self._tour_chance(tour, square)
            if haul * chance > best[0] * best[1]:
                best = haul, chance
        return best

    def _found_at(self, square: Square) -> frozenset[int]:
        if square not in self._view.closed:
            return frozenset([thing for thing, near in self._nearby if square in near])
        # It would be standing in the doorway, with the door open.
        reach, beside = self._view.rules.loot_range - self._view.rules.step, self._view.board.edges(square)
        return frozenset(
            [thing for thing, near in self._nearby if any(near.get(at, FAR) <= reach for at in beside)]
        )

    def _rounds(self, inches: float) -> float:
        """To walk that far: never much under one, and less for every inch saved."""
        turns = max(0, inches) / self._pace
        return max(turns + 0.45, 1 + 0.1 * turns)

    def _escape(self, square: Square, delay: float) -> float:
        """The chance of getting out from there, setting off that many rounds after this one."""
        if square not in self._exit_rounds:
            reach = self._view.rules.exit_range
            self._exit_rounds[square] = sorted(
                [self._rounds(way.get(square, FAR) - reach) for way in self._ways]
            )[:3]
        times = self._exit_rounds[square]
        missed = 1.0
        for detours, rounds in enumerate(times):
            missed *= min(1, (delay + rounds + 0.5 * detours) * self._rot)
        # Even with no hope left, nearer is better.
        return float((1.001 - missed) * _ROUND_SURVIVAL ** (delay + times[0]))

    def _share(self, tour: Tour) -> float:
        """What rivals who are nearer will leave of it."""
        way, mine = tour.first.way, tour.first.way[self._me.square]
        return 0.5 if any(way.get(rival.square, FAR) < mine - 3 for rival in self._view.raiders) else 1

    def _tour_chance(self, tour: Tour, square: Square) -> float:
        inches = tour.first.way.get(square, FAR) - tour.first.way[tour.first.vantage]
        return tour.safety * self._escape(tour.last.vantage, self._rounds(inches) + tour.rounds)

    def _tour_value(self, tour: Tour, square: Square) -> float:
        haul = self._stake + sum([self._worth[thing] for thing in tour.things]) * self._share(tour)
        return haul * self._tour_chance(tour, square)

    def _site(self, at: Square, origin: Square) -> Site | None:
        field, reach = self._atlas.far(at), self._view.rules.loot_range
        if origin not in field.costs:
            return None
        vantage = [square for square in field.path(origin) if field.costs[square] <= reach - 1.5][-1]
        things = frozenset(
            thing
            for thing, other in self._things.items()
            if dist(other, vantage) <= reach and self._atlas.near(other).get(vantage, FAR) <= reach
        )
        # The guards will have wandered by then, for better or worse.
        return Site(field.costs, vantage, things, 0.25 + 0.75 * self._danger.survival(vantage, 1))

    def _plan_tours(self, stops: int) -> list[Tour]:
        start = self._me.square
        draws = [at for thing, at in self._things.items() if self._worth[thing] >= _WORTH_A_WALK]
        draws.sort(key=lambda at: dist(at, start))
        sites = [site for at in draws[:_SITES] if (site := self._site(at, start))]
        best = {i: Tour(site, site, site.things, 0, site.safety) for i, site in enumerate(sites)}
        for i, tour in best.items():
            for _ in range(stops - 1):
                longer = [self._extended(tour, site) for site in sites if not site.things <= tour.things]
                tour = max(longer, key=lambda one: self._tour_value(one, start), default=tour)
                best[i] = max(best[i], tour, key=lambda one: self._tour_value(one, start))
        distinct = {(tour.first.things, tour.things): tour for tour in reversed(best.values())}
        return sorted(distinct.values(), key=lambda tour: -self._tour_value(tour, start))[:_TOURS]

    def _extended(self, tour: Tour, site: Site) -> Tour:
        inches = site.way.get(tour.last.vantage, FAR) - site.way[site.vantage]
        return Tour(
            tour.first,
            site,
            tour.things | site.things,
            tour.rounds + self._rounds(inches),
            tour.safety * site.safety,
        )
