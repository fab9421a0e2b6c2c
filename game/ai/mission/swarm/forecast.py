"""This module describes where a stealer ends its turn, by what the squad can do and where it is bound.

Every feature is a small whole number that any map and objective has.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ....board.geometry import Square, ahead, distance
from ....mission.entries import guard_zone
from ....mission.setup import WeaponKind
from ....mission.view import Model, Role
from .. import kill_odds, model_values, stealer_kinds
from ..distance_maps import SIGHT, Field
from ..indexed_view import IndexedView
from .gunnery import Coverage

# A squad on the move is taken to come this many steps in a turn.
_MARCH = 4
# Steps are counted up to this many.
_FAR = 20
# A stealer that is this many steps from its prey can strike.
_STRIKE = 5
# These are the ways that the squad is expected to go, by model.
Routes = dict[int, list[Square]]
RouteGuess = Callable[[IndexedView], Routes]


class Mission(NamedTuple):
    troopers: int
    key_models: int
    template_shots: int
    turns_to_hold: int
    turns_to_limit: int
    objectives_left: int
    kills_count: int
    route_steps: int
    key_route_steps: int
    moving_tenths: int
    spare_shots: int
    escorts_ahead: int
    swarm: int
    turn: int


class Ground(NamedTuple):
    best_gun: int
    all_guns: int
    through_doors: int
    template: int
    exits: int
    steps_to_squad: int
    steps_to_next_turn: int
    steps_to_turn_after: int
    steps_to_route: int
    steps_along_route: int
    steps_to_key: int
    steps_to_key_next_turn: int
    steps_to_key_route: int
    steps_to_fixture: int
    way_under_guns: int
    way_under_templates: int
    way_in_view_next_turn: int
    doors_on_way: int
    doors_on_way_to_key: int
    steps_to_key_turn_after: int
    on_lead_route: int
    seen_from_route: int
    section_on_route: int
    steps_ahead: int
    lane_to_prey: int
    prey_faces_it: int
    prey_gun_tenths: int
    prey_weakness_tenths: int


class Company(NamedTuple):
    outside: int
    arriving: int
    waits: int
    blip: int
    size: int
    close_in_front: int
    all_in_front: int
    in_front_next_turn: int
    same_front: int
    same_section: int
    friends_under_guns: int
    friends_in_reach: int
    same_front_on_key: int
    fronts_on_key: int


FEATURES = Mission._fields + Ground._fields + Company._fields


class _Ways:
    """These are the shortest ways to the nearest of some squares."""

    def __init__(self, indexed: IndexedView, goals: Iterable[Square]) -> None:
        self._distances, squares = indexed.distances, sorted(set(goals))
        self._field: Field = indexed.field(squares) if squares else {}
        self._ways: dict[Square, tuple[Square, ...]] = {}

    def steps(self, square: Square) -> int:
        return int(min(_FAR, self._field.get(square, _FAR)))

    def way(self, square: Square) -> tuple[Square, ...]:
        """Return the way from the square, which is its first. From afar, it is that square alone."""
        if square not in self._ways:
            onward = self._distances.descent(self._field, square, 1) if self.steps(square) < _FAR else None
            self._ways[square] = (square, *self.way(onward[0])) if onward else (square,)
        return self._ways[square]


class Forecast:
    """The forecast holds for as long as the squad and the doors stay as they are."""

    def __init__(self, indexed: IndexedView, routes: Routes) -> None:
        self._indexed, self.coverage = indexed, Coverage(indexed)
        keys = [routes[model.id] for model in indexed.view.key_models if model.square]
        self._prey = {
            side: model for at, model in indexed.troopers.items() for side in indexed.board.edges(at)
        }
        self._along: dict[Square, int] = {}
        for route in routes.values():
            for steps, at in enumerate(route):
                self._along[at] = min(steps, self._along.get(at, steps))
        self.to_squad, self.to_next = _Ways(indexed, self._prey), self._ways_after(routes.values(), 1)
        self._to_later, self.to_route = self._ways_after(routes.values(), 2), _Ways(indexed, self._along)
        self._to_key, self.to_key_next = self._ways_after(keys, 0), self._ways_after(keys, 1)
        self._to_key_later = self._ways_after(keys, 2)
        # The squad cannot win before one of these routes has been walked.
        leads = [route for route in keys or sorted(routes.values(), key=len)[:1] if len(route) > 1]
        if indexed.aims.clock_runs or not indexed.aims.main.destination:
            leads = []
        self.blocked_routes = {at: route for route in leads for at in route[1 : 3 * _MARCH]}
        self._near_sections = {indexed.board.section_of[at] for at in self.blocked_routes}
        ahead_of_leads = frozenset(at for route in leads for at in route[: 2 * _MARCH])
        self._seen_from_route = indexed.distances.in_view_of_any(ahead_of_leads)
        self._to_goal = indexed.field([route[-1] for route in leads]) if leads else {}
        self._lead_steps = min(map(len, leads), default=0)
        self._watched = {
            at
            for square, model in indexed.troopers.items()
            if model.facing and model.gun
            for at in indexed.distances.lane(square, model.facing, SIGHT, indexed.lasting_blockers(model))
        }
        self._to_key_route = _Ways(indexed, (at for route in keys for at in route))
        fixtures = [at for at, worth in model_values.fixture_values(indexed).items() if worth]
        self._to_fixture = _Ways(indexed, (side for at in fixtures for side in indexed.board.edges(at)))
        self.mission = _mission(indexed, list(routes.values()), keys)
        self._ground: dict[Square, Ground] = {}

    def ground(self, square: Square) -> Ground:
        if square not in self._ground:
            self._ground[square] = self._describe(square)
        return self._ground[square]

    def _ways_after(self, routes: Iterable[list[Square]], turns: int) -> _Ways:
        return _Ways(self._indexed, (route[: turns * _MARCH + 1][-1] for route in routes))

    def _describe(self, square: Square) -> Ground:
        indexed, coverage, section_of = self._indexed, self.coverage, self._indexed.board.section_of
        way, next_way = self.to_squad.way(square), self.to_next.way(square)
        last, templates = way[-_STRIKE - 1 :], coverage.template_by_section
        return Ground(
            coverage.best_gun.get(square, 0),
            min(20, coverage.all_guns[square]),
            coverage.through_doors.get(square, 0),
            templates.get(section_of[square], 0),
            len(indexed.board.edges(square)),
            self.to_squad.steps(square),
            self.to_next.steps(square),
            self._to_later.steps(square),
            self.to_route.steps(square),
            min(_FAR, self._along.get(self.to_route.way(square)[-1], 0)),
            self._to_key.steps(square),
            self.to_key_next.steps(square),
            self._to_key_route.steps(square),
            self._to_fixture.steps(square),
            sum(coverage.best_gun.get(at, 0) >= 6 for at in way),
            max(templates.get(section_of[at], 0) for at in last),
            len(indexed.distances.in_view(next_way[-1]).intersection(next_way)),
            len(indexed.closed.intersection(next_way[:-1])),
            len(indexed.closed.intersection(self.to_key_next.way(square)[:-1])),
            self._to_key_later.steps(square),
            int(square in self.blocked_routes),
            int(square in self._seen_from_route),
            int(section_of[square] in self._near_sections),
            int(max(-_FAR // 2, min(_FAR // 2, self._lead_steps - self._to_goal.get(square, 0)))),
            len(self._watched.intersection(last)),
            *self._describe_prey(way[-1]),
        )

    def _describe_prey(self, side: Square) -> tuple[int, int, int]:
        indexed, prey = self._indexed, self._prey.get(side)
        if prey is None:
            return 1, 3, 6
        assert prey.square and prey.facing
        gun, kind = prey.gun, stealer_kinds.usual_kind(indexed.view)
        kills, dies = kill_odds.assault_chances(kind, prey.profile, True)[1]
        faces = ahead(prey.square, prey.facing) == side
        return int(faces), int(10 * kill_odds.shot(gun)) if gun else 0, max(0, int(10 * (kills - dies)))


class Forecaster:
    """This keeps a forecast for as long as it holds."""

    def __init__(self, guess: RouteGuess) -> None:
        self._guess = guess
        self._kept: tuple[object, Forecast] | None = None

    def of(self, indexed: IndexedView) -> Forecast:
        poses = [(at, model.facing) for at, model in indexed.troopers.items()]
        basis = indexed.view.turn, poses, indexed.closed, indexed.fixtures
        if self._kept is None or self._kept[0] != basis:
            self._kept = basis, Forecast(indexed, self._guess(indexed))
        return self._kept[1]


def _mission(indexed: IndexedView, routes: list[list[Square]], key_routes: list[list[Square]]) -> Mission:
    route_steps = [len(route) - 1 for route in routes]
    view, aims, limit = indexed.view, indexed.aims, indexed.layout.turn_limit
    shots = sum(n or 0 for model in view.troopers for _, n in indexed.loaded(model, WeaponKind.TEMPLATE))
    key_steps = min([_FAR, *map(len, key_routes)])
    return Mission(
        min(12, len(view.troopers)),
        min(4, len(view.key_models)),
        min(12, shots),
        min(10, aims.main.turns_left or 10),
        min(10, limit - view.turn if limit else 10),
        min(3, sum(not aim.optional for aim in aims.unmet)),
        int(aims.counts_kills),
        max(route_steps, default=0),
        key_steps,
        10 * sum(steps > 1 for steps in route_steps) // max(1, len(route_steps)),
        max(0, min(3, shots - len(indexed.targets))),
        min(3, len(indexed.troopers.keys() & {at for route in key_routes for at in route[1 : 2 * _MARCH]})),
        min(_FAR, sum(model.value or 1 for model in indexed.swarm)),
        min(10, view.turn),
    )


class Outlook:
    """This gives the features of each place for one model, with the rest of the swarm where it stands."""

    def __init__(self, indexed: IndexedView, forecast: Forecast, model: Model) -> None:
        self._forecast, self._model, self._section_of = forecast, model, indexed.board.section_of
        self._friends: set[Square] = set()
        self._sections, self._fronts = Counter[int](), Counter[Square]()
        self._in_reach, self._key_fronts = 0, Counter[tuple[Square, ...]]()
        # These have yet to act. Each has its square and its AP.
        self._ready: list[tuple[Square, int]] = []
        for other in indexed.swarm:
            if other.id != model.id:
                at, size = indexed.square_of(other), other.value or 1
                self._fronts[forecast.to_squad.way(at)[-1]] += size
                self._in_reach += size * (forecast.to_next.steps(at) <= _STRIKE)
                if 0 < forecast.to_key_next.steps(at) <= _STRIKE + _MARCH:
                    self._key_fronts[forecast.to_key_next.way(at)[-3:]] += size
                if not (other.activated or other.held):
                    self._ready += [(at, other.ap)] * size
                if other.square:
                    self._friends.add(at)
                    self._sections[self._section_of[at]] += 1
        self._under_guns = len(self._friends.intersection(forecast.coverage.best_gun))

    def features(self, square: Square, outside: bool = False, waits: bool = False) -> tuple[int, ...]:
        """Describe the model on the square or, if `outside`, behind the entry there.

        A new blip that `waits` may not come on in this turn.
        """
        forecast, model, friends = self._forecast, self._model, self._friends
        way = forecast.to_squad.way(square)
        company = Company(
            int(outside),
            int(not (model.square or model.entry)),
            int(waits),
            int(model.role is Role.BLIP),
            model.value or 1,
            len(friends.intersection(way[: _STRIKE + 1])),
            min(8, len(friends.intersection(way))),
            min(8, len(friends.intersection(forecast.to_next.way(square)))),
            min(12, self.same_front(square)),
            min(6, self._sections[self._section_of[square]]),
            min(6, self._under_guns),
            min(12, self._in_reach),
            min(6, self._key_fronts[forecast.to_key_next.way(square)[-3:]]),
            min(3, len(self._key_fronts)),
        )
        return forecast.mission + forecast.ground(square) + company

    def same_front(self, square: Square) -> int:
        """Return how many other stealers would reach the squad at the same place."""
        return self._fronts[self._forecast.to_squad.way(square)[-1]]

    def is_far(self, square: Square) -> bool:
        """Return whether a model there is too far from the squad and its way to do anything but close in."""
        forecast = self._forecast
        return min(forecast.to_squad.steps(square), forecast.to_route.steps(square)) > 2 * _STRIKE + 2

    def followers(self, prey: Square) -> int:
        """Return how many friends could still get at the squad near that square in this phase."""
        steps = self._forecast.to_squad.steps
        return sum(steps(at) < ap and distance(at, prey) <= ap for at, ap in self._ready)

    def blocks(self, square: Square) -> tuple[int, int] | None:
        """Return the length of the lead's route that a model there would block, and the friends on it."""
        route = self._forecast.blocked_routes.get(square)
        return (len(route), len(self._friends.intersection(route))) if route else None

    def entry_features(self, indexed: IndexedView, entry: Square) -> tuple[int, ...]:
        """Describe a new blip behind the entry."""
        zone = guard_zone(indexed.board, entry, indexed.rules.guard_range)
        return self.features(entry, outside=True, waits=not zone.isdisjoint(indexed.troopers))
