"""This module estimates the squad's losses for each place where one model might end its turn.

Each enemy is taken to come by its quickest way at everything in reach. Overwatch along that way thins it
out, a model in the way shields those behind, and flames across it stop it.
"""

from collections.abc import Mapping, Set

from msgspec import Struct
from msgspec.structs import replace

from ....board.geometry import Facing, Square, distance
from ....mission.view import Model
from .. import kill_odds, model_values
from ..distance_maps import HORIZON
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from .attacks import ThreatAttack, Watcher, through
from .ground import Ground
from .threats import Swarm, attack_path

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
# Lanes and paths are masks of squares.
_NO_LANE = 0
_NO_SQUARES: frozenset[Square] = frozenset()


class _Exposure(Struct, frozen=True, gc=False):
    """These are the attacks on the model if it stands on one square, and those left on its friends."""

    attacks: list[ThreatAttack]
    paths: int
    protected: list[_Protected]
    # This keeps the friends' loss, by the part of the model's lane that their attackers cross.
    protected_losses: dict[tuple[int, SwarmChange], float]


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
        ground: Ground,
    ) -> None:
        self._ground = ground
        # A guard that shies from a crowd lets it through to the ducts.
        self._overrun = 0 if indexed.ducts and indexed.aims.clock_runs else tactics.overrun
        self._indexed, self._worth, self._tactics = indexed, worth[model.id], tactics
        self._distances, self._reach = indexed.distances, indexed.rules.overwatch_range
        self._swarm, self._masks = swarm, indexed.distances.masks
        here, limit = indexed.square_of(model), HORIZON + reach + 1
        self._threats = [threat for threat in swarm.threats if distance(threat.square, here) <= limit]
        self._protected: list[_Protected] = []
        self._protected_losses: dict[tuple[int, SwarmChange], float] = {}
        self._exposures: dict[Square, _Exposure] = {}
        self._losses: dict[tuple[Square, Facing, bool, SwarmChange], float] = {}
        self._own_lanes: dict[tuple[Square, Facing], int] = {}
        self._attack_paths = self._own_attack_paths = 0
        # The attacks on these squares count as looked at, but are worked out only on demand.
        self._glanced_at: list[Square] = []
        self.lasting_blockers = indexed.lasting_blockers(model)
        self._unaided_loss = 0.0
        if not self._threats:
            return
        self._near = {threat.square for threat in self._threats}
        self._model, self._gun = model, (gun := indexed.watch_weapon(model))
        self._rounds = swarm.assaults_on[model.profile]
        self._kill_chances, self._jams_per_kill = kill_odds.overwatch_odds(gun)
        self._friends, self._lanes = indexed.troopers.copy(), _NO_LANE
        self._watchers: list[Watcher] = []
        if model.square:
            del self._friends[model.square]
        self._friend_mask = self._masks.of(self._friends)
        for at, other in self._friends.items():
            if other.overwatch:
                self._watchers.append(watcher := self._watcher(at, other))
                self._lanes |= watcher.mask
        for at, other in self._friends.items():
            if swarm.ways_to(at) and distance(at, here) <= _PROTECT_RANGE:
                self._protect(at, worth[other.id] * (1 if other.activated else tactics.unmoved), other)
        for at, value in model_values.fixture_values(indexed).items() if indexed.fixtures else ():
            self._protect(at, value, None)
        self._unaided_loss = self._protected_losses[_NO_LANE, NO_CHANGE] = self.loss_without()

    @property
    def calm(self) -> bool:
        return not self._threats

    def crosses(self, squares: frozenset[Square]) -> bool:
        """Return whether the squares lie across any attack that has been looked at so far."""
        mask = self._masks.cached(squares)
        if mask & self._attack_paths:
            return True
        while self._glanced_at and not mask & self._own_attack_paths:
            if (square := self._glanced_at.pop()) not in self._exposures:
                self._analyse_square(square)
        return bool(mask & self._own_attack_paths)

    def loss(self, square: Square, facing: Facing, watching: bool, change: SwarmChange = NO_CHANGE) -> float:
        """Return the worth of the models and fixtures that the squad can expect to lose."""
        if not self._threats:
            return 0.0
        if (loss := self._losses.get(key := (square, facing, watching, change))) is None:
            loss = self._losses[key] = self._compute_loss(square, facing, watching, change)
        return loss

    def least_loss(self) -> float:
        """Estimate the loss that no move by this model could prevent."""
        return 0.5 * self._unaided_loss

    def loss_at_least(self, square: Square, facing: Facing, watching: bool) -> float:
        """Return a quick lower bound on `loss`: what the friends lose, unless the model could help them."""
        if not self._threats:
            return 0.0
        self._glanced_at.append(square)
        paths = self._attack_paths
        if not paths or self._masks.bits[square] & paths:
            return 0.0
        if watching and paths & self._distances.arc_mask(square, facing, self._reach):
            return 0.0
        return self._unaided_loss

    def loss_without(self, change: SwarmChange = NO_CHANGE) -> float:
        """Return the expected loss with the model gone."""
        return self._protected_loss(self._protected, _NO_LANE, change)

    def _compute_loss(self, square: Square, facing: Facing, watching: bool, change: SwarmChange) -> float:
        exposure = self._exposures.get(square) or self._analyse_square(square)
        paths = exposure.paths | self._attack_paths if watching else exposure.paths
        lane = self._own_lane(square, facing, paths)
        if watching and not lane:
            return self.loss(square, facing, False, change)
        odds = behind = 0.0
        changed = change is not NO_CHANGE
        cut = self._cut(change) if changed else 0
        for attack in exposure.attacks:
            faced, share = attack.side is facing, _share(attack, change, cut) if changed else 1.0
            chance = attack.odds * self._rounds[attack.kind.id][faced][attack.rounds][0]
            if not (covered := lane & attack.path):
                if attack.direct and not faced:
                    behind += attack.odds * share
            elif watching:
                deadly = self._kill_chances[int(covered.bit_count() / attack.toughness)]
                chance *= through(deadly, self._jams_per_kill, attack.crowd)
            else:
                chance *= _INTERRUPT
            odds += chance * share
        key = lane & self._attack_paths if watching else _NO_LANE, change
        if (friends := exposure.protected_losses.get(key)) is None:
            friends = exposure.protected_losses[key] = self._protected_loss(
                exposure.protected, key[0], change
            )
        stake = self._ground.stake(square, facing) if odds and self._ground.forfeit else 0
        own = odds and (self._worth + stake) * _saturated(odds) + self._overrun * odds
        return own + self._tactics.back_turned * (behind if behind < 1 else 1) + friends

    def _cut(self, change: SwarmChange) -> int:
        return self._masks.cached(frozenset(change.cut)) if change.cut else 0

    def _protected_loss(self, protected: list[_Protected], lane: int, change: SwarmChange) -> float:
        loss, changed = 0.0, change is not NO_CHANGE
        cut = self._cut(change) if changed else 0
        for worth, attacks in protected:
            odds = 0.0
            for attack, chance in attacks:
                if covered := lane & attack.path:
                    deadly = self._kill_chances[int(covered.bit_count() / attack.toughness)]
                    chance *= through(deadly, self._jams_per_kill, attack.crowd)
                odds += chance * _share(attack, change, cut) if changed else chance
            loss += worth * _saturated(odds)
        return loss

    def _analyse_square(self, square: Square) -> _Exposure:
        watchers, protected, losses = self._watchers, self._protected, self._protected_losses
        bit = self._masks.bits[square]
        in_lane = bool(bit & self._lanes) and self._model.square not in self._indexed.short_squares
        if in_lane and self._swarm.ways_to(square):
            watchers = [self._screened(each, square) if bit & each.mask else each for each in watchers]
        attacks, paths = self._attacks_at(square, watchers), 0
        for attack in attacks:
            paths |= attack.path
        self._own_attack_paths |= paths
        if bit & self._attack_paths:
            protected, losses = self._shielded(bit, in_lane), {}
        exposure = self._exposures[square] = _Exposure(attacks, paths, protected, losses)
        return exposure

    def _shielded(self, bit: int, in_lane: bool) -> list[_Protected]:
        """Return what is left of the attacks on the friends, with the model on that square."""
        protected = []
        for worth, attacks in self._protected:
            left = []
            for attack, chance in attacks:
                if bit & attack.path:
                    shield = self._tactics.shield * self._rounds[attack.kind.id][True][1][0]
                    chance = chance * shield * (attack.bare / attack.odds if in_lane else 1)
                left.append((attack, chance))
            protected.append((worth, left))
        return protected

    def _protect(self, square: Square, worth: float, friend: Model | None) -> None:
        """With no friend, it is a duct or the probe that is on the square."""
        attacks = []
        for attack in self._attacks_at(square, self._watchers):
            if friend:
                rounds = self._swarm.assaults_on[friend.profile][attack.kind.id][True]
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
        found, crowd = [], 0.0
        for way in coming[: tactics.threats]:
            ap, threat, path = way.ap, way.threat, way.path
            bare, most = threat.count, threat.ap
            if path & self._friend_mask:
                for at in attack_path(threat, way.approach, square):
                    if at in self._friends:
                        rounds = self._swarm.assaults_on[self._friends[at].profile][threat.kind.id][True]
                        bare, ap = bare * (tactics.shield * rounds[1][0]), ap + 1
            if ap == most and threat.head_start and tactics.foresight:
                bare *= threat.head_start / threat.count
            elif ap >= most:
                bare *= tactics.later * most / ap
            direct = ap < most and bare == threat.count
            bare *= tactics.fear
            odds, before = bare, crowd + (threat.count - 1) / 2
            for watcher in watchers if path & self._lanes else ():
                if covered := watcher.mask & path:
                    deadly = watcher.kill_chances[int(covered.bit_count() / threat.toughness)]
                    odds *= through(deadly, watcher.jams_per_kill, before)
            if odds > 0:
                side, assaults = way.approach.side, most - ap if ap < most else 1
                found.append(
                    ThreatAttack(
                        threat.square,
                        path,
                        side,
                        assaults,
                        before,
                        bare,
                        odds,
                        threat.kind,
                        threat.toughness,
                        direct,
                    )
                )
            crowd += threat.count
        return found

    def _own_lane(self, square: Square, facing: Facing, paths: int) -> int:
        """Return the model's lane of fire, or none if its arc crosses none of the paths."""
        if not (self._gun and paths and paths & self._distances.arc_mask(square, facing, self._reach)):
            return _NO_LANE
        if (mask := self._own_lanes.get((square, facing))) is None:
            lane = self._distances.lane(square, facing, self._reach, self.lasting_blockers)
            lane = self._indexed.watched(self._model, square, self._gun, lane)
            mask = self._own_lanes[square, facing] = self._masks.cached(lane)
        return mask

    def _watcher(self, square: Square, friend: Model) -> Watcher:
        assert friend.facing
        indexed, lane = self._indexed, _NO_SQUARES
        if gun := indexed.watch_weapon(friend):
            # A friend's own square is never in its arc, so only height or flames set its blockers apart.
            blockers = self.lasting_blockers
            if indexed.short_squares or self._model.square in indexed.flames:
                blockers = indexed.lasting_blockers(friend) - {self._model.square}
            lane = indexed.watched(
                friend, square, gun, self._distances.lane(square, friend.facing, self._reach, blockers)
            )
        return Watcher(square, lane, self._masks.cached(lane), *kill_odds.overwatch_odds(gun))

    def _screened(self, watcher: Watcher, square: Square) -> Watcher:
        lane = self._distances.screened(watcher.square, watcher.lane, frozenset([square]))
        return replace(watcher, lane=lane, mask=self._masks.cached(lane))


def _share(attack: ThreatAttack, change: SwarmChange, cut: int) -> float:
    """Return what the change leaves of the attack. `cut` is the mask of the squares that it cuts."""
    if attack.source in change.left:
        return change.left[attack.source]
    return change.passable if cut & attack.path and not attack.kind.fireproof else 1.0
