"""This module estimates the squad's losses for each place where one model might end its turn.

Each enemy is taken to come by its quickest way at everything in reach. Overwatch along that way thins it
out, a model in the way shields those behind, and flames across it stop it.
"""

from collections.abc import Callable, Mapping, Set

from msgspec import Struct

from ....board.geometry import Facing, Square, distance
from ....mission.view import Model
from .. import kill_odds, model_values
from ..distance_maps import HORIZON
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from .attacks import ThreatAttack, Watcher, through
from .threats import Swarm

# This is what is left of a threat that a gun off overwatch can still answer with CP.
_INTERRUPT = 0.85
# This is what is left of a threat whose way is on fire, since there may be another way.
_BURNT = 0.08
# A model protects friends up to this distance.
_PROTECT_RANGE = 7


class SwarmChange(Struct, frozen=True, gc=False, eq=False):
    """An action leaves a share of the stealers on some squares, and cuts the way through others."""

    left: Mapping[Square, float] = {}
    cut: Set[Square] = frozenset()
    passable: float = _BURNT


NO_CHANGE = SwarmChange()
# A protected friend or fixture has a value, and a list of the attacks on it with their chances to kill.
_Protected = tuple[float, list[tuple[ThreatAttack, float]]]
_NO_LANE: frozenset[Square] = frozenset()


class _Exposure(Struct, frozen=True, gc=False):
    """These are the attacks on the model if it stands on one square, and those left on its friends."""

    attacks: list[ThreatAttack]
    paths: set[Square]
    protected: list[_Protected]
    # This keeps the friends' loss, by the part of the model's lane that their attackers cross.
    protected_losses: dict[tuple[frozenset[Square], SwarmChange], float]


def _saturated(odds: float) -> float:
    """A model dies only once, however many come for it."""
    return 1 - 1 / (1 + odds + odds * odds / 2)


class Danger:
    def __init__(
        self,
        indexed: IndexedView,
        model: Model,
        swarm: Swarm,
        worth: Mapping[int, float],
        reach: int,
        tactics: SquadTactics,
        stake: Callable[[Square, Facing], float],
    ) -> None:
        """`stake` gives what else is lost with the model, by where it dies."""
        self._stake = stake
        # A guard that shies from a crowd lets it through to the ducts.
        self._overrun = 0 if indexed.ducts and indexed.aims.clock_runs else tactics.overrun
        self._indexed, self._worth, self._tactics = indexed, worth[model.id], tactics
        view, here = indexed.view, indexed.square_of(model)
        self._swarm, limit = swarm, HORIZON + reach + 1
        self._threats = [threat for threat in swarm.threats if distance(threat.square, here) <= limit]
        self._near = {threat.square for threat in self._threats}
        self._protected: list[_Protected] = []
        self._protected_losses: dict[tuple[frozenset[Square], SwarmChange], float] = {}
        self._exposures: dict[Square, _Exposure] = {}
        self._losses: dict[tuple[Square, Facing, SwarmChange], float] = {}
        self._watching_losses: dict[tuple[Square, Facing, SwarmChange], float] = {}
        self._own_lanes: dict[tuple[Square, Facing], frozenset[Square]] = {}
        self._attack_paths: set[Square] = set()
        self._own_attack_paths: set[Square] = set()
        # The attacks on these squares count as looked at, but are worked out only on demand.
        self._glanced_at: list[Square] = []
        self.lasting_blockers = indexed.lasting_blockers(model)
        self._unaided_loss = 0.0
        if not self._threats:
            return
        profile, gun = view.profile(model), indexed.watch_weapon(model)
        self._model, self._gun = model, gun
        kinds = {threat.kind.id: threat.kind for threat in self._threats}
        self._rounds = {
            key: [kill_odds.assault_chances(kind, profile, faced) for faced in (False, True)]
            for key, kind in kinds.items()
        }
        self._kill_chances, self._jams_per_kill = (
            (kill_odds.overwatch_chances(gun), kill_odds.jams_per_kill(gun)) if gun else ((), 0.0)
        )
        self._tall = model.square not in indexed.short_squares
        friends = {at: other for at, other in indexed.troopers.items() if other is not model}
        self._friends, self._friend_squares = friends, frozenset(friends)
        self._watchers = [self._watcher(at, other, model) for at, other in friends.items() if other.overwatch]
        self._lanes = frozenset().union(*(watcher.lane for watcher in self._watchers))
        for at, other in friends.items():
            if swarm.ways_to(at) and distance(at, here) <= _PROTECT_RANGE:
                self._protect(at, worth[other.id] * (1 if other.activated else tactics.unmoved), other)
        for at, value in model_values.fixture_values(indexed).items():
            self._protect(at, value, None)
        self._unaided_loss = self._protected_losses[_NO_LANE, NO_CHANGE] = self.loss_without()

    @property
    def calm(self) -> bool:
        return not self._threats

    def crosses(self, squares: frozenset[Square]) -> bool:
        """Return whether the squares lie across any attack that has been looked at so far."""
        if not squares.isdisjoint(self._attack_paths):
            return True
        while self._glanced_at and squares.isdisjoint(self._own_attack_paths):
            if (square := self._glanced_at.pop()) not in self._exposures:
                self._analyse_square(square)
        return not squares.isdisjoint(self._own_attack_paths)

    def loss(self, square: Square, facing: Facing, watching: bool, change: SwarmChange = NO_CHANGE) -> float:
        """Return the worth of the models and fixtures that the squad can expect to lose."""
        if not self._threats:
            return 0.0
        losses, key = self._watching_losses if watching else self._losses, (square, facing, change)
        if (loss := losses.get(key)) is None:
            loss = losses[key] = self._compute_loss(square, facing, watching, change)
        return loss

    def least_loss(self) -> float:
        """Estimate the loss that no move by this model could prevent."""
        return 0.5 * self._unaided_loss

    def loss_at_least(self, square: Square, facing: Facing, watching: bool) -> float:
        """Return a quick lower bound on `loss`: what the friends lose, unless the model could help them."""
        if not self._threats:
            return 0.0
        self._glanced_at.append(square)
        paths, indexed = self._attack_paths, self._indexed
        if not paths or square in paths:
            return 0.0
        if watching and not paths.isdisjoint(
            indexed.distances.arc(square, facing, indexed.rules.overwatch_range)
        ):
            return 0.0
        return self._unaided_loss

    def loss_without(self, change: SwarmChange = NO_CHANGE) -> float:
        """Return the expected loss with the model gone."""
        return self._protected_loss(self._protected, _NO_LANE, change)

    def _compute_loss(self, square: Square, facing: Facing, watching: bool, change: SwarmChange) -> float:
        exposure = self._exposures.get(square) or self._analyse_square(square)
        lane = self._own_lane(square, facing, exposure, watching)
        if watching and not lane:
            return self.loss(square, facing, False, change)
        odds = behind = 0.0
        for attack in exposure.attacks:
            chance = attack.odds * self._rounds[attack.kind.id][attack.side is facing][attack.rounds][0]
            if lane and (shots := len(lane.intersection(attack.path))):
                chance *= (
                    through(
                        self._kill_chances[int(shots / attack.toughness)], self._jams_per_kill, attack.crowd
                    )
                    if watching
                    else _INTERRUPT
                )
            elif attack.direct and attack.side is not facing:
                behind += attack.odds if change is NO_CHANGE else attack.odds * _share(attack, change)
            odds += chance if change is NO_CHANGE else chance * _share(attack, change)
        key = lane & self._attack_paths if watching else _NO_LANE, change
        if (friends := exposure.protected_losses.get(key)) is None:
            friends = exposure.protected_losses[key] = self._protected_loss(exposure.protected, *key)
        own = odds and (self._worth + self._stake(square, facing)) * _saturated(odds) + self._overrun * odds
        return own + self._tactics.back_turned * (behind if behind < 1 else 1) + friends

    def _protected_loss(
        self, protected: list[_Protected], lane: frozenset[Square], change: SwarmChange
    ) -> float:
        loss = 0.0
        for worth, attacks in protected:
            odds = 0.0
            for attack, chance in attacks:
                if lane and not lane.isdisjoint(attack.path):
                    shots = int(len(lane.intersection(attack.path)) / attack.toughness)
                    chance *= through(self._kill_chances[shots], self._jams_per_kill, attack.crowd)
                odds += chance if change is NO_CHANGE else chance * _share(attack, change)
            loss += worth * _saturated(odds)
        return loss

    def _analyse_square(self, square: Square) -> _Exposure:
        watchers, protected, losses = self._watchers, self._protected, self._protected_losses
        in_lane = self._tall and square in self._lanes
        if in_lane and self._swarm.ways_to(square):
            watchers = [self._screened(watcher, square) for watcher in watchers]
        attacks = self._attacks_at(square, watchers)
        paths: set[Square] = set()
        for attack in attacks:
            paths |= attack.path
        self._own_attack_paths |= paths
        if square in self._attack_paths:
            shield = {key: self._tactics.shield * rounds[True][1][0] for key, rounds in self._rounds.items()}
            protected = [
                (
                    worth,
                    [
                        (
                            t,
                            c * shield[t.kind.id] * (t.bare / t.odds if in_lane else 1)
                            if square in t.path
                            else c,
                        )
                        for t, c in coming
                    ],
                )
                for worth, coming in protected
            ]
            losses = {}
        exposure = self._exposures[square] = _Exposure(attacks, paths, protected, losses)
        return exposure

    def _protect(self, square: Square, worth: float, friend: Model | None) -> None:
        """With no friend, it is a duct or the probe that is on the square."""
        attacks = []
        for attack in self._attacks_at(square, self._watchers):
            if friend:
                rounds = kill_odds.assault_chances(attack.kind, friend.profile, True)
            else:
                rounds = kill_odds.duct_chances(self._indexed.rules, attack.kind)
            if worth * (chance := attack.odds * rounds[attack.rounds][0]) > 0.02:
                attacks.append((attack, chance))
                self._attack_paths |= attack.path
        if attacks:
            self._protected.append((worth, attacks))

    def _attacks_at(self, square: Square, watchers: list[Watcher]) -> list[ThreatAttack]:
        coming, tactics = self._swarm.ways_to(square), self._tactics
        if coming and len(self._threats) < len(self._swarm.threats):
            coming = [way for way in coming if way.threat.square in self._near]
        found, crowd, gaits = [], 0.0, self._indexed.rules.gaits
        for way in coming[: tactics.threats]:
            ap, threat, path = way.ap, way.threat, way.squares
            bare, kind = threat.count, threat.kind
            most = gaits[kind.gait].ap
            if not path.isdisjoint(self._friend_squares):
                for at in way.path:
                    if friend := self._friends.get(at):
                        shield = tactics.shield * kill_odds.assault_chances(kind, friend.profile, True)[1][0]
                        bare, ap = bare * shield, ap + 1
            if ap == most and threat.head_start and tactics.foresight:
                bare *= threat.head_start / threat.count
            elif ap >= most:
                bare *= tactics.later * most / ap
            direct = bare == threat.count and ap < most
            bare *= tactics.fear
            odds, before = bare, crowd + (threat.count - 1) / 2
            for watcher in watchers:
                if not watcher.lane.isdisjoint(path):
                    shots = int(len(watcher.lane.intersection(path)) / threat.toughness)
                    odds *= through(watcher.kill_chances[shots], watcher.jams_per_kill, before)
            if odds > 0:
                found.append(
                    ThreatAttack(
                        threat.square,
                        path,
                        way.side,
                        most - ap if ap < most else 1,
                        before,
                        bare,
                        odds,
                        kind,
                        threat.toughness,
                        direct,
                    )
                )
            crowd += threat.count
        return found

    def _own_lane(
        self, square: Square, facing: Facing, exposure: _Exposure, watching: bool
    ) -> frozenset[Square]:
        """Return the model's lane of fire, or none if no attack that it could answer comes near it."""
        if not self._kill_chances or not (exposure.paths or (watching and self._attack_paths)):
            return _NO_LANE
        if (lane := self._own_lanes.get((square, facing))) is None:
            arc = self._indexed.distances.arc(square, facing, self._indexed.rules.overwatch_range)
            if arc.isdisjoint(exposure.paths) and (not watching or arc.isdisjoint(self._attack_paths)):
                return _NO_LANE
            assert self._gun
            lane = self._lane(square, facing, self.lasting_blockers)
            lane = self._own_lanes[square, facing] = self._indexed.watched(
                self._model, square, self._gun, lane
            )
        return lane

    def _lane(self, square: Square, facing: Facing, blockers: frozenset[Square]) -> frozenset[Square]:
        return self._indexed.distances.lane(square, facing, self._indexed.rules.overwatch_range, blockers)

    def _watcher(self, square: Square, friend: Model, mover: Model) -> Watcher:
        gun = self._indexed.watch_weapon(friend)
        assert friend.facing
        lane = self._lane(square, friend.facing, self._indexed.lasting_blockers(friend) - {mover.square})
        return Watcher(
            square,
            self._indexed.watched(friend, square, gun, lane) if gun else frozenset(),
            kill_odds.overwatch_chances(gun) if gun else (),
            kill_odds.jams_per_kill(gun) if gun else 0,
        )

    def _screened(self, watcher: Watcher, square: Square) -> Watcher:
        if square not in watcher.lane:
            return watcher
        lane = self._indexed.distances.screened(watcher.square, watcher.lane, frozenset([square]))
        return Watcher(watcher.square, lane, watcher.kill_chances, watcher.jams_per_kill)


def _share(attack: ThreatAttack, change: SwarmChange) -> float:
    if attack.source in change.left:
        return change.left[attack.source]
    return 1.0 if attack.kind.fireproof or change.cut.isdisjoint(attack.path) else change.passable
