"""This module estimates the squad's losses for each place where one model might end its turn.

Each enemy is taken to come by its quickest way at everything in reach. Overwatch along that way thins it
out, a model in the way shields those behind, and flames across it stop it.
"""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from ....board.geometry import Facing, Square, distance
from ....mission.setup import Weapon
from ....mission.view import Model
from .. import kill_odds, model_values
from ..distance_maps import HORIZON
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from .attacks import NO_CHANGE, ThreatAttack, Watcher, share_left, through
from .attacks import SwarmChange as SwarmChange
from .ground import Ground
from .threats import Swarm, attack_path

# This is what is left of a threat that a gun off overwatch can still answer with CP.
_INTERRUPT = 0.85
# A model protects friends up to this distance.
_PROTECT_RANGE = 7


# A protected friend or fixture has a value, and a list of the attacks on it with their chances to kill.
_Protected = tuple[float, list[tuple[ThreatAttack, float]]]
# Lanes and paths are masks of squares.
_NO_LANE = 0


class _Exposure(Struct, frozen=True, gc=False):
    """These are the attacks on the model if it stands on one square, and those left on its friends."""

    attacks: list[ThreatAttack]
    paths: int
    # Unless its overwatch covers an attack, the model has at least these odds against it.
    least_odds: float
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
        self._swarm, self._masks = swarm, indexed.distances.masks
        here, limit = indexed.square_of(model), HORIZON + reach + 1
        self._far = {at for at in swarm.sources if distance(at, here) > limit}
        self.calm = len(self._far) == len(swarm.sources)
        self._protected: list[_Protected] = []
        self._protected_losses: dict[tuple[int, SwarmChange], float] = {}
        self._exposures: dict[Square, _Exposure] = {}
        self._losses: dict[tuple[Square, Facing, bool, SwarmChange], float] = {}
        self._attack_paths = self._own_attack_paths = 0
        # The attacks on these squares count as looked at, but are worked out only on demand.
        self._glanced_at: list[Square] = []
        self.lasting_blockers = indexed.lasting_blockers(model)
        self._unaided_loss = 0.0
        if self.calm:
            return
        self._blockers = self._masks.of(self.lasting_blockers)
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
                self._lanes |= watcher.lane
        for at, other in self._friends.items():
            if swarm.ways_to(at) and distance(at, here) <= _PROTECT_RANGE:
                self._protect(at, worth[other.id] * (1 if other.activated else tactics.unmoved), other)
        for at, value in model_values.fixture_values(indexed).items() if indexed.fixtures else ():
            self._protect(at, value, None)
        self._unaided_loss = self._protected_losses[_NO_LANE, NO_CHANGE] = self.loss_without()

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
        if self.calm:
            return 0.0
        if (loss := self._losses.get(key := (square, facing, watching, change))) is None:
            loss = self._losses[key] = self._compute_loss(square, facing, watching, change)
        return loss

    def least_loss(self) -> float:
        """Estimate the loss that no move by this model could prevent."""
        return 0.5 * self._unaided_loss

    def may_lose_less(self, square: Square, facing: Facing, watching: bool, limit: float) -> bool:
        """Return whether `loss` could be below the limit, going by bounds that are quick to find."""
        if self.calm:
            return limit > 0
        self._glanced_at.append(square)
        if limit <= 0:
            return False
        paths, indexed = self._attack_paths, self._indexed
        arc = (
            indexed.distances.arc_mask(square, facing, indexed.rules.overwatch_range)
            if watching
            else _NO_LANE
        )
        if paths & arc:
            return True
        # The friends lose no less than they do now, unless the model shields them.
        if limit <= self._unaided_loss and not paths & self._masks.bits[square]:
            return False
        exposure = self._exposures.get(square) or self._analyse_square(square)
        own = 0 if exposure.paths & arc else self._worth * _saturated(exposure.least_odds)
        return own + self._friends_loss(exposure, _NO_LANE, NO_CHANGE) < limit

    def loss_without(self, change: SwarmChange = NO_CHANGE) -> float:
        """Return the expected loss with the model gone."""
        return self._protected_loss(self._protected, _NO_LANE, change)

    def _compute_loss(self, square: Square, facing: Facing, watching: bool, change: SwarmChange) -> float:
        exposure = self._exposures.get(square) or self._analyse_square(square)
        paths = exposure.paths | self._attack_paths if watching else exposure.paths
        lane = (
            self._lane(self._model, self._gun, square, facing, self._blockers, paths) if paths else _NO_LANE
        )
        if watching and not lane:
            return self.loss(square, facing, False, change)
        odds = behind = 0.0
        changed = change is not NO_CHANGE
        cut = self._cut(change) if changed else 0
        for attack in exposure.attacks:
            faced, share = attack.side is facing, share_left(attack, change, cut) if changed else 1.0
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
        friends = self._friends_loss(exposure, lane & self._attack_paths if watching else _NO_LANE, change)
        stake = self._ground.stake(square, facing) if odds and self._ground.forfeit else 0
        own = odds and (self._worth + stake) * _saturated(odds) + self._overrun * odds
        return own + self._tactics.back_turned * (behind if behind < 1 else 1) + friends

    def _friends_loss(self, exposure: _Exposure, lane: int, change: SwarmChange) -> float:
        if (loss := exposure.protected_losses.get((lane, change))) is None:
            loss = exposure.protected_losses[lane, change] = self._protected_loss(
                exposure.protected, lane, change
            )
        return loss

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
                odds += chance * share_left(attack, change, cut) if changed else chance
            loss += worth * _saturated(odds)
        return loss

    def _analyse_square(self, square: Square) -> _Exposure:
        watchers, protected, losses = self._watchers, self._protected, self._protected_losses
        bit = self._masks.bits[square]
        in_lane = bool(bit & self._lanes) and self._model.square not in self._indexed.short_squares
        if in_lane and self._swarm.ways_to(square):
            watchers = [self._screened(each, bit) if bit & each.lane else each for each in watchers]
        attacks, paths, odds = self._attacks_at(square, watchers), 0, 0.0
        for attack in attacks:
            paths |= attack.path
            unfaced, faced = self._rounds[attack.kind.id]
            one, other = unfaced[attack.rounds][0], faced[attack.rounds][0]
            odds += attack.odds * (one if one < other else other)
        self._own_attack_paths |= paths
        if bit & self._attack_paths:
            protected, losses = self._shielded(bit, in_lane), {}
        exposure = self._exposures[square] = _Exposure(attacks, paths, _INTERRUPT * odds, protected, losses)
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
        if coming and self._far:
            coming = [way for way in coming if way.threat.square not in self._far]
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
                if covered := watcher.lane & path:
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

    def _lane(
        self, model: Model, gun: Weapon | None, square: Square, facing: Facing, blockers: int, paths: int = -1
    ) -> int:
        """Return a model's lane of fire from there, or none if its arc crosses none of the paths."""
        indexed, reach = self._indexed, self._indexed.rules.overwatch_range
        if not gun or not paths & (lane := indexed.distances.arc_mask(square, facing, reach)):
            return _NO_LANE
        if lane & blockers:
            lane = indexed.distances.lane_mask(square, facing, reach, lane & blockers)
        if gun is not model.gun:
            lane &= self._masks.of(
                indexed.watched(model, square, gun, indexed.distances.arc(square, facing, reach))
            )
        return lane

    def _watcher(self, square: Square, friend: Model) -> Watcher:
        assert friend.facing
        indexed, blockers, gun = self._indexed, self._blockers, self._indexed.watch_weapon(friend)
        # A friend's own square is never in its arc, so only height or flames set its blockers apart.
        if indexed.short_squares or self._model.square in indexed.flames:
            blockers = self._masks.of(indexed.lasting_blockers(friend) - {self._model.square})
        lane = self._lane(friend, gun, square, friend.facing, blockers)
        return Watcher(square, friend.facing, lane, *kill_odds.overwatch_odds(gun))

    def _screened(self, watcher: Watcher, bit: int) -> Watcher:
        indexed = self._indexed
        lane = indexed.distances.lane_mask(watcher.square, watcher.facing, indexed.rules.overwatch_range, bit)
        return replace(watcher, lane=watcher.lane & lane)
