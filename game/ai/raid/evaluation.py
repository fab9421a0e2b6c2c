"""What a raider can hope to bring out from a given square: loot here, loot to come, and a way out in time."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.view import RaidView
from .chasers import Chaser, in_the_way
from .distance_maps import FAR, DistanceMaps, Way
from .loot_routes import LootRoute, LootRouter, Site
from .travel_time import TravelTimes

# The rounds lost to each chaser, and to one in the way as a share of the time that killing it takes.
_BEHIND, _AHEAD = 0.1, 0.4
# The odds that each chaser adds of being cornered.
_CORNERED = 0.03
# What is left of a tour's loot when a rival is a move nearer to it.
_LEAVINGS = 0.5
# What getting out with nothing is worth, as a share of getting out at all.
_EMPTY_HANDED = 0.1


class Limits(NamedTuple):
    """How much a raider weighs: the sites that it knows, the most in one tour, the tours that it keeps in
    mind, and the inches of detour."""

    sites: int
    stops: int
    tours: int
    detour: float


class Goal(NamedTuple):
    """The sites that a raider means to search, and the exit that it means to take, if not the nearest."""

    stops: tuple[Site, ...] = ()
    exit: int | None = None


class Evaluator:
    def __init__(
        self, view: RaidView, me: Model, distances: DistanceMaps, life: float, foresight: Limits
    ) -> None:
        """`life` is what getting out is worth in itself, in archeotech."""
        self._view, self._me, self._atlas = view, me, distances
        self._life = life
        self._leaving = view.extraction_squares
        self._journeys = TravelTimes(view, me, distances, foresight.detour)
        self._guide = LootRouter(view, me, distances, self._journeys, life + me.archeotech)
        self._tours = [
            (tour, self._journeys.way_to([tour.first]), self._share(tour))
            for tour in self._guide.best(foresight.tours, foresight.stops, foresight.sites)
        ]
        self.hoard = self._guide.hoard
        self._ceilings: dict[Square, float] = {}
        self._errand: Goal | None = None

    def errands(self) -> Iterator[tuple[Goal, "Evaluator"]]:
        """Each thing that it might set out to do, with its prospects if it is bent on that."""
        flights = [Goal(exit=hatch) for hatch in self._journeys.exits]
        for errand in (*flights, *[Goal(tour.stops) for tour, _, _ in self._tours]):
            bent = copy(self)
            bent._errand, bent._ceilings = errand, {}
            bent._tours = [one for one in self._tours if one[0].stops == errand.stops]
            yield errand, bent

    def found_at(self, square: Square) -> float:
        return float(self.hoard.worth(self.hoard.covered.get(square, 0)))

    def ceiling(self, square: Square) -> float:
        """The value of the square if nobody follows."""
        if square not in self._ceilings:
            self._ceilings[square] = self.value(square, ())
        return self._ceilings[square]

    def value(self, square: Square, chasers: Sequence[Chaser], windfall: float = 0) -> float:
        """Of ending this turn there, with `windfall` more archeotech, if it lives through the round."""
        here = self.hoard.covered.get(square, 0)
        held: float = self._me.archeotech + windfall + self.hoard.worth(here)
        touring = self._touring(square, chasers, held, here)
        if touring and self._errand:
            return touring
        chance = 1 if square in self._leaving else self._flight(square, chasers)
        return max(self.getting_out(held) * chance, touring)

    def should_leave(self, chasers: Sequence[Chaser]) -> bool:
        """Whether extracting now beats any tour."""
        held = self._me.archeotech
        return self.getting_out(held) >= self._touring(self._me.square, chasers, held, 0)

    def getting_out(self, archeotech: float) -> float:
        return archeotech + self._life * min(1, _EMPTY_HANDED + archeotech)

    def _touring(self, square: Square, chasers: Sequence[Chaser], held: float, taken: int) -> float:
        """The value of the best tour from there, with that much in hand and those things taken."""
        best, worth = 0.0, self.hoard.worth
        for tour, way, share in self._tours:
            if more := worth(tour.things & ~taken):
                chance = self._guide.chance(tour, way.get(square, FAR), _delay(chasers, way, square))
                best = max(best, self.getting_out(held + more * share) * chance)
        return best * _uncornered(chasers)

    def _flight(self, square: Square, chasers: Sequence[Chaser]) -> float:
        """The chance of getting out by making straight for an exit."""
        journeys, errand = self._journeys, self._errand
        times = [
            journeys.rounds_out(way.get(square, FAR)) + _delay(chasers, way, square)
            for way in journeys.ways_out
        ]
        first = [times.pop(journeys.exits.index(errand.exit))] if errand and errand.exit is not None else []
        return journeys.escape(first + sorted(times)) * _uncornered(chasers)

    def _share(self, tour: LootRoute) -> float:
        mine, way = self._journeys.from_me[tour.first], self._atlas.near(tour.first)
        rivals = (rival for rival in self._view.raiders if rival.id != self._me.id)
        beaten = any(way.get(rival.square, FAR) + rival.profile.move < mine for rival in rivals)
        return _LEAVINGS if beaten else 1


def _delay(chasers: Sequence[Chaser], way: Way, square: Square) -> float:
    if not chasers:
        return 0
    return _BEHIND * sum([one.share for one in chasers]) + _AHEAD * in_the_way(chasers, way, square)


def _uncornered(chasers: Sequence[Chaser]) -> float:
    return 1 / (1 + _CORNERED * sum([one.share for one in chasers])) if chasers else 1
