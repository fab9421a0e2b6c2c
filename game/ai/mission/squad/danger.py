"""What the swarm's next phase would cost the squad, for each place where one model might end its turn.

Each enemy is taken to come by its quickest way at everything in reach. Overwatch along that way thins it
out, a model in the way shields those behind, and flames across it stop it.
"""

from collections.abc import Mapping, Set

from msgspec import Struct

from ....board.geometry import Facing, Square, distance
from ....mission.view import Model, Role
from .. import kill_odds, model_values
from ..distance_maps import HORIZON, Approach
from ..indexed_view import IndexedView
from ..levels import SquadTactics

# What is left of a threat that a gun off overwatch can still answer with CP.
_INTERRUPT = 0.85
# What is left of one whose way is on fire: there may be another way.
_BURNT = 0.08
# A friend that has yet to act will partly look after itself.
_UNMOVED = 0.4
# How far off a friend is still looked after.
_WARD_RANGE = 7


class Threat(Struct, frozen=True, gc=False):
    """`count` stealers at `square`, or `delay` AP from it."""

    square: Square
    count: float
    delay: int
    approaches: Mapping[Square, Approach]


class ThreatAttack(Struct, frozen=True, gc=False):
    """One threat's attack on one square. `bare` leaves out the friends' overwatch; `crowd` come before it."""

    source: Square
    path: tuple[Square, ...]
    side: Facing
    rounds: int
    crowd: float
    bare: float
    odds: float


class Watcher(Struct, frozen=True, gc=False):
    square: Square
    lane: frozenset[Square]
    gauntlet: tuple[float, ...]
    wear: float


class SwarmChange(Struct, frozen=True, gc=False):
    """What an action does to the swarm: the share that is left on some squares, and squares that it cuts."""

    left: Mapping[Square, float] = {}
    cut: Set[Square] = frozenset()
    passable: float = _BURNT


_NOTHING = SwarmChange()
# A friend or fixture: what it is worth, and each thrust at it with its chance to kill.
_Ward = tuple[float, list[tuple[ThreatAttack, float]]]


def blip_size(indexed: IndexedView) -> float:
    bag = indexed.rules.bag
    return sum(size * count for size, count in enumerate(bag, 1)) / sum(bag)


def threats(indexed: IndexedView) -> list[Threat]:
    counts: dict[tuple[Square, int], float] = {}
    size = blip_size(indexed)
    for model in indexed.swarm:
        place = indexed.whereabouts(model), int(model.square is None)
        counts[place] = counts.get(place, 0) + (size if model.role is Role.BLIP else 1)
    walls, burning = indexed.sealed | indexed.fixtures, indexed.flames
    distances, closed = indexed.distances, indexed.closed
    return [
        Threat(
            at, count, delay, distances.approaches(at, closed, walls if at in burning else walls | burning)
        )
        for (at, delay), count in counts.items()
        if not (delay and at in burning)
    ]


def _through(deadly: float, wear: float, crowd: float) -> float:
    """The share of a threat that gets through overwatch, which a crowd before it may have jammed."""
    return 1 - deadly / (1 + 0.6 * wear * crowd)


def _saturated(odds: float) -> float:
    """A model dies only once, however many come for it."""
    return 1 - 1 / (1 + odds + odds * odds / 2)


class Danger:
    def __init__(
        self,
        indexed: IndexedView,
        model: Model,
        swarm: list[Threat],
        worth: Mapping[int, float],
        reach: int,
        tactics: SquadTactics,
    ) -> None:
        self._situation, self._worth, self._tactics = indexed, worth[model.id], tactics
        view, rules, here = indexed.view, indexed.rules, indexed.whereabouts(model)
        self._ap = rules.gaits[rules.stealer.gait].ap
        self._threats = [threat for threat in swarm if distance(threat.square, here) <= HORIZON + reach + 1]
        self._thrusts: dict[Square, list[ThreatAttack]] = {}
        self._wards: list[_Ward] = []
        self._by_square: dict[Square, tuple[float, list[_Ward]]] = {}
        self._losses: dict[tuple[Square, Facing, bool], float] = {}
        self._ways: set[Square] = set()
        self._own_ways: set[Square] = set()
        self.screens = indexed.screens(model)
        if not self._threats:
            return
        profile, gun = view.profile(model), indexed.gun(model)
        self._rounds = {
            faced: kill_odds.assault_chances(rules.stealer, profile, faced) for faced in (False, True)
        }
        self._gauntlet, self._wear = (
            (kill_odds.overwatch_chances(gun), kill_odds.wear(gun)) if gun else ((), 0.0)
        )
        self._tall = model.square not in indexed.stunty
        friends = {at: other for at, other in indexed.troopers.items() if other is not model}
        self._shields = {
            at: tactics.shield * kill_odds.assault_chances(rules.stealer, view.profile(other), True)[1][0]
            for at, other in friends.items()
        }
        self._watchers = [self._watcher(at, other, model) for at, other in friends.items() if other.overwatch]
        self._lanes = frozenset().union(*(watcher.lane for watcher in self._watchers))
        for at, other in friends.items():
            if distance(at, here) <= _WARD_RANGE:
                rounds = kill_odds.assault_chances(rules.stealer, view.profile(other), True)
                self._ward(at, worth[other.id] * (1 if other.activated else _UNMOVED), rounds)
        for at, value in model_values.fixture_worths(indexed).items():
            self._ward(at, value, kill_odds.smashing(rules))

    @property
    def calm(self) -> bool:
        return not self._threats

    def crosses(self, squares: frozenset[Square]) -> bool:
        """Whether the squares lie across any attack that has been looked at so far."""
        return not squares.isdisjoint(self._ways) or not squares.isdisjoint(self._own_ways)

    def loss(self, square: Square, facing: Facing, watching: bool, change: SwarmChange = _NOTHING) -> float:
        """The worth of the models and fixtures that the squad can expect to lose."""
        if not self._threats:
            return 0.0
        if change is not _NOTHING:
            return self._reckon(square, facing, watching, change)
        loss = self._losses.get((square, facing, watching))
        if loss is None:
            loss = self._losses[square, facing, watching] = self._reckon(square, facing, watching, change)
        return loss

    def least_loss(self) -> float:
        """A guess at what no move of the model's could save."""
        return 0.5 * self.loss_without()

    def loss_without(self, change: SwarmChange = _NOTHING) -> float:
        """As `loss`, with the model gone."""
        return self._to_wards(self._wards, frozenset(), change)

    def _reckon(self, square: Square, facing: Facing, watching: bool, change: SwarmChange) -> float:
        if square not in self._by_square:
            self._survey(square)
        unwatched, wards = self._by_square[square]
        thrusts = self._thrusts[square]
        lane = self._lane(square, facing) if self._gauntlet and (thrusts or watching) else frozenset()
        odds = 0.0
        for thrust in thrusts:
            chance = thrust.odds * self._rounds[thrust.side is facing][thrust.rounds][0]
            if lane and (shots := len(lane.intersection(thrust.path))):
                chance *= (
                    _through(self._gauntlet[shots], self._wear, thrust.crowd) if watching else _INTERRUPT
                )
            odds += chance if change is _NOTHING else chance * _share(thrust, change)
        own = self._worth * _saturated(odds)
        if change is _NOTHING and not (watching and lane):
            return own + unwatched
        return own + self._to_wards(wards, lane if watching else frozenset(), change)

    def _to_wards(self, wards: list[_Ward], lane: frozenset[Square], change: SwarmChange) -> float:
        loss = 0.0
        for worth, thrusts in wards:
            odds = 0.0
            for thrust, chance in thrusts:
                if lane and not lane.isdisjoint(thrust.path):
                    shots = len(lane.intersection(thrust.path))
                    chance *= _through(self._gauntlet[shots], self._wear, thrust.crowd)
                odds += chance if change is _NOTHING else chance * _share(thrust, change)
            loss += worth * _saturated(odds)
        return loss

    def _survey(self, square: Square) -> None:
        watchers, wards = self._watchers, self._wards
        in_lane = self._tall and square in self._lanes
        if in_lane:
            watchers = [self._screened(watcher, square) for watcher in watchers]
        self._thrusts[square] = self._thrusts_at(square, watchers)
        for thrust in self._thrusts[square]:
            self._own_ways.update(thrust.path)
        if square in self._ways:
            shield = self._tactics.shield * self._rounds[True][1][0]
            wards = [
                (
                    worth,
                    [
                        (t, c * shield * (t.bare / t.odds if in_lane else 1) if square in t.path else c)
                        for t, c in thrusts
                    ],
                )
                for worth, thrusts in wards
            ]
        self._by_square[square] = self._to_wards(wards, frozenset(), _NOTHING), wards

    def _ward(self, square: Square, worth: float, rounds: tuple[tuple[float, float], ...]) -> None:
        thrusts = [(t, t.odds * rounds[t.rounds][0]) for t in self._thrusts_at(square, self._watchers)]
        if thrusts := [(thrust, chance) for thrust, chance in thrusts if worth * chance > 0.02]:
            self._wards.append((worth, thrusts))
            for thrust, _ in thrusts:
                self._ways.update(thrust.path)

    def _thrusts_at(self, square: Square, watchers: list[Watcher]) -> list[ThreatAttack]:
        coming = [
            (way.ap + threat.delay, number, way)
            for number, threat in enumerate(self._threats)
            if (way := threat.approaches.get(square))
        ]
        found, crowd = [], 0.0
        for ap, number, way in sorted(coming)[: self._tactics.threats]:
            threat = self._threats[number]
            path = (threat.square, *way.path) if threat.delay else way.path
            bare = threat.count
            for at in path:
                if at in self._shields:
                    bare, ap = bare * self._shields[at], ap + 1
            if ap >= self._ap:
                bare *= self._tactics.later * self._ap / ap
            odds, before = bare, crowd + (threat.count - 1) / 2
            for watcher in watchers:
                if not watcher.lane.isdisjoint(path):
                    shots = len(watcher.lane.intersection(path))
                    odds *= _through(watcher.gauntlet[shots], watcher.wear, before)
            if odds > 0:
                found.append(
                    ThreatAttack(threat.square, path, way.side, max(1, self._ap - ap), before, bare, odds)
                )
            crowd += threat.count
        return found

    def _lane(
        self, square: Square, facing: Facing, screens: frozenset[Square] | None = None
    ) -> frozenset[Square]:
        indexed, screens = self._situation, self.screens if screens is None else screens
        return indexed.distances.lane(square, facing, indexed.rules.overwatch_range, screens)

    def _watcher(self, square: Square, friend: Model, mover: Model) -> Watcher:
        gun = self._situation.gun(friend)
        assert friend.facing
        lane = self._lane(square, friend.facing, self._situation.screens(friend) - {mover.square})
        return Watcher(
            square,
            lane if gun else frozenset(),
            kill_odds.overwatch_chances(gun) if gun else (),
            kill_odds.wear(gun) if gun else 0,
        )

    def _screened(self, watcher: Watcher, square: Square) -> Watcher:
        if square not in watcher.lane:
            return watcher
        clear, screen = self._situation.board.sight.clear, {square}
        lane = frozenset([at for at in watcher.lane if clear(watcher.square, at, screen)])
        return Watcher(watcher.square, lane, watcher.gauntlet, watcher.wear)


def _share(thrust: ThreatAttack, change: SwarmChange) -> float:
    if thrust.source in change.left:
        return change.left[thrust.source]
    return 1.0 if change.cut.isdisjoint(thrust.path) else change.passable
