"""This module finds the loot that a raider could still fetch, and the best routes through it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.systems.loot import is_vault, unsearched
from ...raid.view import RaidView
from .danger import lure_distance
from .distance_maps import FAR, NEAR, DistanceMaps
from .estimates import gunfire, melee
from .forbidden import Act, Forbidden
from .objectives import OBJECTIVE_WORTH, places_to_reach
from .prey import CHARGE, Prey, prey_of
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
_BEAM = 8
# A guard that hears a searcher adds this much to the odds against the search, by engaging it first.
_INTERRUPTED = 1.0
# A raider would walk this many inches for one more archeotech.
_GREED = 3
# Going quiet for a vault after a fight takes this many rounds.
_QUIETENING = 1.6


class Site(NamedTuple):
    """A site is a square to search or to attack `foes` from. `things` has a bit for each thing gained.

    The raider stays there for `rounds` more than the one in which it comes.
    """

    square: Square
    things: int
    safety: float
    rounds: float = 0
    foes: tuple[int, ...] = ()

    @property
    def reach(self) -> float:
        """This many inches of the way there need not be walked."""
        return CHARGE if self.foes else 0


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
    """The map tells what a search would find from each square within the horizon.

    A set of things is a mask of bits. Each prey has a bit too, which no search covers, and so has
    each objective to reach.
    """

    def __init__(self, view: RaidView, me: Model, maps: DistanceMaps, forbidden: Forbidden) -> None:
        self._view, self._me = view, me
        near = {
            thing: at
            for thing, at in unsearched(view).items()
            if dist(at, me.square) < HORIZON and not (Act.SNEAK in forbidden and is_vault(view, thing))
        }
        self._bits = {thing: 1 << i for i, thing in enumerate(near)}
        self.vaults = sum([bit for thing, bit in self._bits.items() if is_vault(view, thing)])
        prey = prey_of(view, me, maps, forbidden, HORIZON)
        self.prey: dict[int, Prey] = {1 << i: one for i, one in enumerate(prey, len(near))}
        self._bits |= {min(one.foes): bit for bit, one in self.prey.items()}
        worths = [view.loot_value(thing) for thing in near] + [one.worth for one in prey]
        places = {1 << i: squares for i, squares in enumerate(places_to_reach(view), len(worths))}
        self._places = sum(places)
        worths += [OBJECTIVE_WORTH] * len(places)
        self.unbarred = cache(self._unbarred)
        self.worth = cache(lambda things: sum([one for i, one in enumerate(worths) if things >> i & 1]))
        self.covered: dict[Square, int] = defaultdict(int)
        for bit, squares in places.items():
            for square in squares:
                self.covered[square] |= bit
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

    def mask(self, entities: Iterable[int]) -> int:
        """Return those crates, bodies and prey as things. A prey goes by the lowest id of its foes."""
        return sum([self._bits.get(entity, 0) for entity in entities])

    def bounty(self, foe: int) -> int:
        """Return the bit of the prey that killing this foe would finish, or 0."""
        return sum([bit for bit, prey in self.prey.items() if prey.foes == (foe,)])

    def _unbarred(self, square: Square) -> int:
        """Return the things covered from the square that no enemy now bars."""
        view, things = self._view, self.covered.get(square, 0)
        if not things or square in view.closed:
            return things
        return self.mask(view.lootable(self._me.id, square, vaults=True)) | things & self._places


def _risks(view: RaidView, me: Model, maps: DistanceMaps) -> dict[Square, float]:
    """Return the odds against a quiet raider that ends a later turn on each square."""
    risks: dict[Square, float] = defaultdict(float)
    earshot = view.earshot(view.rules.quietest)
    for foe in view.nurgle:
        if dist(foe.square, me.square) < HORIZON:
            harm = melee(foe, me).wounds + gunfire(foe, me, earshot).wounds
            risk = _GUARD + _HARM * harm / me.wounds
            if foe.post:
                # A guard goes back to its post, unless another raider's noise keeps it away.
                at = foe.square if lure_distance(view, me, foe, maps) < FAR else foe.post
                for square, walk in maps.near(at).items():
                    if dist(square, at) <= earshot:
                        risks[square] += (risk + _INTERRUPTED) * min(1, (NEAR - walk) / CHARGE)
                continue
            for square in maps.near(foe.square):
                # It will have wandered by then, so the edge of its hearing is blurred.
                if (margin := earshot + 2 - dist(square, foe.square)) > 0:
                    risks[square] += risk * min(1, margin / 4)
    return risks


def _sites(view: RaidView, me: Model, maps: DistanceMaps, loot: LootMap, travel: TravelTimes) -> list[Site]:
    """List a site for each set of things that one search can cover and for each prey, the best first."""
    risks, best = _risks(view, me, maps), dict[int, tuple[float, Square]]()
    for square, things in loot.covered.items():
        if square in travel.from_me and loot.worth(things) >= WORTH_A_WALK:
            option = travel.from_me[square] + _CAUTION * risks[square], square
            best[things] = min(best.get(things, option), option)
    sites = [Site(square, things, 1 / (1 + risks[square])) for things, (_, square) in best.items()]
    sites += [site for site in _hunts(view, loot) if site.square in travel.from_me]
    return sorted(
        sites,
        key=lambda site: (
            travel.from_me[site.square] + _CAUTION * (1 / site.safety - 1) - _GREED * loot.worth(site.things)
        ),
    )


def _hunts(view: RaidView, loot: LootMap) -> Iterator[Site]:
    """Yield a site for each prey, with the loot that it guards."""
    for bit, prey in loot.prey.items():
        post = view.models[prey.foes[0]].post
        guarded = loot.covered.get(post, 0) if post and dist(post, prey.square) <= CHARGE else 0
        yield Site(prey.square, bit | guarded & ~loot.vaults, prey.safety, prey.rounds, prey.foes)
        if guarded & loot.vaults:
            yield Site(prey.square, bit | guarded, prey.safety, prey.rounds + _QUIETENING, prey.foes)


class LootRouter:
    def __init__(
        self,
        view: RaidView,
        me: Model,
        maps: DistanceMaps,
        travel: TravelTimes,
        stake: float,
        forbidden: Forbidden,
    ) -> None:
        """`stake` is what the raider has to lose, in archeotech."""
        self._maps, self._travel, self._stake = maps, travel, stake
        self.loot = LootMap(view, me, maps, forbidden)
        self.sites = _sites(view, me, maps, self.loot, travel)

    def chance(self, route: LootRoute, inches: float, delay: float = 0) -> float:
        """Return the probability of finishing the route and getting out, from that far from its start."""
        rounds = delay + self._travel.rounds(inches - route.stops[0].reach) + route.rounds
        return route.safety * self._travel.escape_from(route.last, rounds)

    def after_fight(self, route: LootRoute) -> LootRoute:
        """Return what is left of the route once its first stop's prey is dead."""
        first = route.stops[0]
        waiting = _QUIETENING - 1 if first.things & self.loot.vaults else 0
        return route._replace(
            rounds=route.rounds - first.rounds + waiting, safety=route.safety / first.safety
        )

    def best(self, count: int, stops: int, sites: int) -> list[LootRoute]:
        """Find the best routes with different starts, by a beam search over that many sites."""
        known = self.sites[:sites]
        beam = self._ranked(LootRoute((site,), site.things, site.rounds, site.safety) for site in known)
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
            if site.things & ~route.things and site.square in distances and site.square != route.last:
                inches = distances[site.square] * _DOORS - site.reach
                rounds = route.rounds + self._travel.rounds(inches) + site.rounds
                yield LootRoute(
                    (*route.stops, site), route.things | site.things, rounds, route.safety * site.safety
                )
