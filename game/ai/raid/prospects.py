"""What a raider can hope to bring out from a given square: loot here, loot to come, and a way out in time."""

from collections import defaultdict
from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.systems.loot import unsearched
from ...raid.view import RaidView
from .atlas import FAR, Atlas, Way
from .danger import Danger

# Every further round aboard has its accidents.
_ROUND_SURVIVAL = 0.94
# Less than this is not worth a walk, though it is picked up in passing.
_WORTH_A_WALK = 0.3
# The inches that it takes, on average, to get past a square that an enemy stands on or next to.
_BLOCKED, _WATCHED = 3.0, 1.0
# How many exits, places to search and tours of them it keeps in mind.
_EXITS, _SITES, _TOURS = 3, 12, 3
_HORIZON = 40.0


class Site(NamedTuple):
    """A square to search from, with what a search there covers and the chance of living through it."""

    square: Square
    things: frozenset[int]
    safety: float


class Tour(NamedTuple):
    """Sites in a row. `rounds` are those after reaching the first."""

    first: Square
    last: Square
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
        # It advances now and then, and loses as much again to doors and corners.
        self._pace = min(me.profile.move, view.rules.walk + 2) + 0.5
        self._stride = me.profile.move + 6
        self._open = [hatch for hatch in view.exits if hatch.open]
        self._rot = view.setup.layout.exits_closed_per_round / len(self._open)
        self._leaving = view.extraction_squares
        self._things = unsearched(view)
        self._worth = {thing: view.loot_value(thing) for thing in self._things}
        self._nearby = [
            (thing, view.walked((at,), view.rules.loot_range))
            for thing, at in self._things.items()
            if dist(at, me.square) <= self._stride + view.rules.loot_range
        ]
        self._tolls = self._congestion()
        self._from_me = atlas.way([me.square], _HORIZON, self._tolls)
        self._ways_out = self._find_ways_out()
        self._exit_rounds: dict[Square, list[float]] = {}
        self._tours = [
            (tour, self._way_to([tour.first]), self._share(tour)) for tour in self._plan_tours(stops)
        ]
        self._known: dict[Square, tuple[float, float]] = {}

    def value(self, square: Square, windfall: float = 0) -> float:
        """Of ending this turn there, with `windfall` more archeotech, if it lives through the round."""
        if square not in self._known:
            self._known[square] = self._appraise(square)
        haul, chance = self._known[square]
        return (haul + windfall) * chance

    def should_leave(self) -> bool:
        """Whether extracting now beats any tour."""
        stay = max([self._tour_value(tour) for tour, _, _ in self._tours], default=0)
        return self._stake >= stay * self._danger.survival(self._me.square, self._me.sound)

    def _congestion(self) -> dict[Square, float]:
        tolls: dict[Square, float] = defaultdict(float)
        for foe in self._view.nurgle:
            tolls[foe.square] += _BLOCKED
            for near in self._view.board.edges(foe.square):
                tolls[near] += _WATCHED
        tolls.pop(self._me.square, None)
        return tolls

    def _way_to(self, goals: Sequence[Square]) -> Way:
        """Far enough out from the goals to cover this turn's moves."""
        inches = min(self._from_me.get(goal, FAR) for goal in goals)
        return self._atlas.way(goals, min(FAR, inches + self._stride), self._tolls)

    def _find_ways_out(self) -> list[Way]:
        here = self._me.square
        nearest = sorted(self._open, key=lambda hatch: self._atlas.exit(hatch.index).get(here, FAR))
        return [self._way_to(hatch.squares) for hatch in nearest[:_EXITS]]

    def _appraise(self, square: Square) -> tuple[float, float]:
        here = self._found_at(square)
        held = self._stake + self._total(here)
        best = held, 1 if square in self._leaving else self._escape(self._times(self._ways_out, square), 0)
        for tour, way, share in self._tours:
            haul, chance = (
                held + self._total(tour.things - here) * share,
                self._chance(tour, way.get(square, FAR)),
            )
            if haul * chance > best[0] * best[1]:
                best = haul, chance
        return best

    def _total(self, things: frozenset[int]) -> float:
        return sum([self._worth[thing] for thing in sorted(things)])

    def _found_at(self, square: Square) -> frozenset[int]:
        if square not in self._view.closed:
            return frozenset([thing for thing, near in self._nearby if square in near])
        # It would be standing in the doorway, with the door open.
        reach, beside = self._view.rules.loot_range - self._view.rules.step, self._view.board.edges(square)
        return frozenset(
            [thing for thing, near in self._nearby if any(near.get(at, FAR) <= reach for at in beside)]
        )

    def _rounds(self, inches: float) -> float:
        """To walk that far: never under one, and less for every inch saved."""
        turns = max(0, inches) / self._pace
        return max(turns + 0.45, 1 + 0.2 * turns)

    def _times(self, ways: Sequence[Way], square: Square) -> list[float]:
        """The rounds from there to each of the nearest exits."""
        reach = self._view.rules.exit_range
        return sorted([self._rounds(way.get(square, FAR) - reach) for way in ways])[:_EXITS]

    def _escape(self, times: list[float], delay: float) -> float:
        """The chance of getting out, setting off that many rounds after this one."""
        missed = 1.0
        for detours, rounds in enumerate(times):
            missed *= min(1, (delay + rounds + detours) * self._rot)
        # Even with no hope left, nearer is better.
        return float((1.001 - missed) * _ROUND_SURVIVAL ** (delay + times[0]))

    def _share(self, tour: Tour) -> float:
        """What rivals who are nearer will leave of it."""
        mine, way = self._from_me[tour.first], self._atlas.near(tour.first)
        return (
            0.5
            if any(
                way.get(rival.square, FAR) < mine - 6
                for rival in self._view.raiders
                if rival.id != self._me.id
            )
            else 1
        )

    def _chance(self, tour: Tour, inches: float) -> float:
        if tour.last not in self._exit_rounds:
            ways = [self._atlas.exit(hatch.index) for hatch in self._open]
            self._exit_rounds[tour.last] = self._times(ways, tour.last)
        return tour.safety * self._escape(self._exit_rounds[tour.last], self._rounds(inches) + tour.rounds)

    def _tour_value(self, tour: Tour) -> float:
        return (self._stake + self._total(tour.things)) * self._chance(tour, self._from_me[tour.first])

    def _sites(self) -> list[Site]:
        """For each thing worth a walk, the nearest square from which to search it."""
        squares: dict[Square, float] = {}
        for thing, at in self._things.items():
            if self._worth[thing] >= _WORTH_A_WALK and dist(at, self._me.square) < _HORIZON:
                # Well within reach, so that a door just outside does not matter.
                spots = [
                    spot
                    for spot, inches in self._atlas.searchable(at).items()
                    if inches <= 4.5 and spot in self._from_me
                ]
                if spots:
                    spot = min(spots, key=self._from_me.__getitem__)
                    squares[spot] = self._from_me[spot]
        return [self._site(square) for square in sorted(squares, key=squares.__getitem__)[:_SITES]]

    def _site(self, square: Square) -> Site:
        things = [thing for thing, at in self._things.items() if square in self._atlas.searchable(at)]
        # The guards will have wandered by then, for better or worse.
        return Site(square, frozenset(things), 0.2 + 0.8 * self._danger.survival(square, 1))

    def _plan_tours(self, stops: int) -> list[Tour]:
        sites, tours = self._sites(), []
        for site in sites:
            chain = [Tour(site.square, site.square, site.things, 0, site.safety)]
            for _ in range(stops - 1):
                longer = [
                    self._extended(chain[-1], more) for more in sites if not more.things <= chain[-1].things
                ]
                chain.append(max(longer, key=self._tour_value, default=chain[-1]))
            tours.append(max(chain, key=self._tour_value))
        return sorted(tours, key=self._tour_value, reverse=True)[:_TOURS]

    def _extended(self, tour: Tour, site: Site) -> Tour:
        rounds = tour.rounds + self._rounds(self._atlas.far(site.square).get(tour.last, FAR))
        return Tour(tour.first, site.square, tour.things | site.things, rounds, tour.safety * site.safety)
