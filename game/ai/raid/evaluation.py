"""The evaluation of a square is the archeotech that a raider can hope to bring out from there."""

from collections.abc import Sequence
from typing import NamedTuple

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.view import RaidView
from .chasers import Chaser, in_the_way
from .distance_maps import FAR, DistanceMap, DistanceMaps
from .forbidden import NOTHING, Forbidden
from .loot_routes import LootRoute, LootRouter
from .travel_time import TravelTimes

# Each chaser costs `_BEHIND` rounds. One in the way also costs `_AHEAD` of the time to kill it.
_BEHIND, _AHEAD = 0.1, 0.4
# Each chaser adds this much to the odds of being cornered.
_CORNERED = 0.03
# This share of a route's loot is left when a rival is a move nearer to it.
_LEFT_BY_RIVAL = 0.5
# Getting out with nothing is worth this share of getting out at all.
_EMPTY_HANDED = 0.1


class Limits(NamedTuple):
    """A raider weighs at most this many loot sites, stops in a route, routes, and inches of detour."""

    sites: int
    stops: int
    routes: int
    detour: float


class Evaluator:
    def __init__(
        self,
        view: RaidView,
        me: Model,
        maps: DistanceMaps,
        life_value: float,
        limits: Limits,
        forbidden: Forbidden = NOTHING,
    ) -> None:
        """`life_value` is what getting out is worth in itself, in archeotech."""
        self._view, self._me, self._maps = view, me, maps
        self._life_value = life_value
        self._leaving = view.extraction_squares
        self._travel = TravelTimes(view, me, maps, limits.detour)
        self._router = LootRouter(view, me, maps, self._travel, life_value + me.archeotech, forbidden)
        self._routes = [
            (route, self._travel.map_to([route.first]), self._share(route))
            for route in self._router.best(limits.routes, limits.stops, limits.sites)
        ]
        self.loot = self._router.loot
        self._prey = sum(self.loot.prey)
        self._upper_bounds: dict[tuple[Square, int], float] = {}

    def upper_bound(self, square: Square, searchable: int) -> float:
        """Return the value of the square if nobody follows, when those things may be searched."""
        key = square, self.loot.covered.get(square, 0) & searchable
        if key not in self._upper_bounds:
            self._upper_bounds[key] = self.value(square, (), key[1])
        return self._upper_bounds[key]

    def value(
        self, square: Square, chasers: Sequence[Chaser], found: int, bonus: float = 0, slain: int = 0
    ) -> float:
        """Return the value of ending this turn there, if it survives the round.

        It has searched the things `found`, and gained `bonus` for killing the prey `slain`.
        """
        held: float = self._me.archeotech + bonus + self.loot.worth(found)
        route_value = self._best_route_value(square, chasers, held, found | slain)
        chance = 1 if square in self._leaving else self._escape_chance(square, chasers)
        return max(self.extraction_value(held) * chance, route_value)

    def should_leave(self, chasers: Sequence[Chaser]) -> bool:
        """Tell whether extracting now beats every loot route."""
        held = self._me.archeotech
        return self.extraction_value(held) >= self._best_route_value(self._me.square, chasers, held, 0)

    def first_prey(self) -> tuple[int, ...]:
        """Return the foes that the best loot route attacks first, unless leaving is better."""
        if self.should_leave(()):
            return ()
        return self._routes[0][0].stops[0].foes

    def extraction_value(self, archeotech: float) -> float:
        return archeotech + self._life_value * min(1, _EMPTY_HANDED + archeotech)

    def _best_route_value(self, square: Square, chasers: Sequence[Chaser], held: float, taken: int) -> float:
        """Return the value of the best route from there, with that much in hand and those things taken."""
        best, worth = 0.0, self.loot.worth
        for route, distances, share in self._routes:
            if more := worth(route.things & ~taken):
                delay = _delay(chasers, distances, square)
                if route.stops[0].foes and taken & route.stops[0].things & self._prey:
                    # The fight is won, so only the wait for a vault is left of that stop.
                    route = self._router.after_fight(route)
                chance = self._router.chance(route, distances.get(square, FAR), delay)
                best = max(best, self.extraction_value(held + more * share) * chance)
        return best * _uncornered_chance(chasers)

    def _escape_chance(self, square: Square, chasers: Sequence[Chaser]) -> float:
        """Return the probability of getting out by making straight for an exit."""
        travel = self._travel
        times = [
            travel.rounds_out(distances.get(square, FAR)) + _delay(chasers, distances, square)
            for distances in travel.exit_maps
        ]
        return travel.escape(sorted(times)) * _uncornered_chance(chasers)

    def _share(self, route: LootRoute) -> float:
        if route.stops[0].foes and self._view.models[route.stops[0].foes[0]].raider:
            return 1
        mine, distances = self._travel.from_me[route.first], self._maps.near(route.first)
        rivals = (rival for rival in self._view.raiders if rival.id != self._me.id)
        beaten = any(distances.get(rival.square, FAR) + rival.profile.move < mine for rival in rivals)
        return _LEFT_BY_RIVAL if beaten else 1


def _delay(chasers: Sequence[Chaser], distances: DistanceMap, square: Square) -> float:
    if not chasers:
        return 0
    return _BEHIND * sum([one.share for one in chasers]) + _AHEAD * in_the_way(chasers, distances, square)


def _uncornered_chance(chasers: Sequence[Chaser]) -> float:
    return 1 / (1 + _CORNERED * sum([one.share for one in chasers])) if chasers else 1
