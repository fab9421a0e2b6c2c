"""This module estimates the squad's losses for each place where one model might end its turn.

Each enemy is taken to come by its quickest way at everything in reach. Overwatch along that way thins it
out, a model in the way shields those behind, and flames across it stop it.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from ....board.geometry import FACINGS, Facing, Square, within
from ....mission.setup import Weapon
from ....mission.view import Model
from .. import kill_odds, model_values
from ..distance_maps import HORIZON
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from .attacks import (
    NO_CHANGE,
    Exposure,
    Protected,
    SwarmChange,
    ThreatAttack,
    Watcher,
    saturated,
    share_left,
    through,
)
from .ground import Ground
from .threats import Assaults, Swarm, Way

# This is what is left of a threat that a gun off overwatch can still answer with CP.
_INTERRUPT = 0.85
# An attack on a friend that costs no more than this is ignored.
_NEGLIGIBLE = 0.02
# A model protects friends up to this distance.
_PROTECT_RANGE = 7
# Lanes and paths are masks of squares.
_NO_LANE = 0
_NO_ARCS = dict.fromkeys(FACINGS, _NO_LANE)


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
        self._far = swarm.sources.difference(near := within(limit, here, swarm.sources))
        self.calm = not near
        self._protected: list[Protected] = []
        self._protected_losses: dict[tuple[int, SwarmChange], float] = {}
        self._exposures: dict[Square, Exposure] = {}
        self._losses: dict[tuple[Square, Facing, bool, SwarmChange], float] = {}
        self._attack_paths = self._own_attack_paths = 0
        # The attacks on these squares count as looked at, but are worked out only on demand.
        self._glanced_at: set[Square] = set()
        self.lasting_blockers = indexed.lasting_blockers(model)
        self._unaided_loss = 0.0
        if self.calm:
            return
        self._blockers, self._range = self._masks.of(self.lasting_blockers), indexed.rules.overwatch_range
        self._model, self._gun = model, (gun := indexed.watch_weapon(model))
        self._rounds = swarm.assaults_on[model.profile]
        self._kill_chances, self._jams_per_kill = kill_odds.overwatch_odds(gun)
        # These are the odds of assaults on each friend, by its square.
        self._friends: dict[Square, Assaults] = {}
        self._watchers: list[Watcher] = []
        self._lanes = _NO_LANE
        for at, other in indexed.troopers.items():
            if at != model.square:
                self._friends[at] = swarm.assaults_on[other.profile]
                if other.overwatch:
                    self._watchers.append(watcher := self._watcher(at, other))
                    self._lanes |= watcher.lane
        self._friend_mask = self._masks.of(self._friends)
        for at in within(_PROTECT_RANGE, here, self._friends):
            if ways := swarm.ways_to[at]:
                other = indexed.troopers[at]
                value = worth[other.id] * (1 if other.activated else tactics.unmoved)
                self._protect(value, ways, self._friends[at])
        for at, value in model_values.fixture_values(indexed).items() if indexed.fixtures else ():
            self._protect(value, swarm.ways_to[at], swarm.assaults_on_fixtures)

    def crosses(self, mask: int) -> bool:
        """Return whether those squares lie across any attack that has been looked at so far."""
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
        if (exposure := self._exposures.get(square)) is None:
            self._glanced_at.add(square)
            if limit <= 0.0:
                return False
            # The friends lose no less than they do now, unless the model shields or covers them.
            if limit <= self._unaided_loss and not self._attack_paths & self._masks.bits[square]:
                arcs = self._indexed.distances.arc_masks(square, self._range) if watching else _NO_ARCS
                if not self._attack_paths & arcs[facing]:
                    return False
            exposure = self._analyse_square(square)
        if not watching:
            return exposure.least_own + exposure.least_friends < limit
        arc = exposure.arcs[facing]
        own = 0.0 if arc & exposure.paths else exposure.least_own
        return (own if arc & self._attack_paths else own + exposure.least_friends) < limit

    def loss_without(self, change: SwarmChange = NO_CHANGE) -> float:
        """Return the expected loss with the model gone."""
        return self._protected_loss(self._protected, _NO_LANE, change)

    def _compute_loss(self, square: Square, facing: Facing, watching: bool, change: SwarmChange) -> float:
        exposure = self._exposures.get(square) or self._analyse_square(square)
        paths = exposure.paths | self._attack_paths if watching else exposure.paths
        lane = _NO_LANE
        if paths & (arc := exposure.arcs[facing]):
            lane = self._lane(self._model, self._gun, square, facing, arc, self._blockers)
        if watching and not lane:
            return self.loss(square, facing, False, change)
        odds = behind = 0.0
        changed = change is not NO_CHANGE
        cut = self._cut(change) if changed else 0
        for attack in exposure.attacks:
            faced, share = attack.side is facing, share_left(attack, change, cut) if changed else 1.0
            chance = attack.faced if faced else attack.unfaced
            if not (covered := lane & attack.path):
                if attack.direct and not faced:
                    behind += attack.odds * share
            elif watching:
                deadly = self._kill_chances[int(covered.bit_count() / attack.toughness)]
                chance *= through(deadly, self._jams_per_kill, attack.crowd)
            else:
                chance *= _INTERRUPT
            odds += chance * share
        friends, lane = exposure.least_friends, lane & self._attack_paths if watching else _NO_LANE
        if lane or changed:
            if (lane, change) not in exposure.protected_losses:
                exposure.protected_losses[lane, change] = self._protected_loss(
                    exposure.protected, lane, change
                )
            friends = exposure.protected_losses[lane, change]
        stake = self._ground.stake(square, facing) if odds and self._ground.forfeit else 0.0
        own = odds and (self._worth + stake) * saturated(odds) + self._overrun * odds
        return own + self._tactics.back_turned * (behind if behind < 1.0 else 1.0) + friends

    def _cut(self, change: SwarmChange) -> int:
        return self._masks.cached(frozenset(change.cut)) if change.cut else 0

    def _protected_loss(self, protected: list[Protected], lane: int, change: SwarmChange) -> float:
        loss, changed = 0.0, change is not NO_CHANGE
        cut = self._cut(change) if changed else 0
        for friend in protected:
            if not (changed or lane & friend.paths):
                loss += friend.loss
                continue
            odds = 0.0
            for attack, chance in friend.attacks:
                if covered := lane & attack.path:
                    deadly = self._kill_chances[int(covered.bit_count() / attack.toughness)]
                    chance *= through(deadly, self._jams_per_kill, attack.crowd)
                odds += chance * share_left(attack, change, cut) if changed else chance
            loss += friend.worth * saturated(odds)
        return loss

    def _analyse_square(self, square: Square) -> Exposure:
        watchers, protected, losses = self._watchers, self._protected, self._protected_losses
        bit, ways, friends = self._masks.bits[square], self._swarm.ways_to[square], self._unaided_loss
        in_lane = bool(bit & self._lanes) and self._model.square not in self._indexed.short_squares
        if in_lane and ways:
            watchers = self._screened(bit)
        attacks, paths, odds = self._attacks(ways, watchers, self._rounds) if ways else [], 0, 0.0
        for attack in attacks:
            paths |= attack.path
            odds += attack.faced if attack.faced < attack.unfaced else attack.unfaced
        self._own_attack_paths |= paths
        if bit & self._attack_paths:
            protected, losses, friends = [], {}, 0.0
            for friend in self._protected:
                protected.append(
                    left := self._shielded(friend, bit, in_lane) if bit & friend.paths else friend
                )
                friends += left.loss
        covers = self._gun and (paths or self._attack_paths)
        arcs = self._indexed.distances.arc_masks(square, self._range) if covers else _NO_ARCS
        own = odds and self._worth * saturated(_INTERRUPT * odds)
        exposure = self._exposures[square] = Exposure(attacks, paths, arcs, own, friends, protected, losses)
        return exposure

    def _shielded(self, friend: Protected, bit: int, in_lane: bool) -> Protected:
        """Return what is left of the attacks on a friend, with the model on that square."""
        left, odds = [], 0.0
        for attack, chance in friend.attacks:
            if bit & attack.path:
                shield = self._tactics.shield * self._rounds[attack.kind.id][True][1][0]
                chance = chance * shield * (attack.bare / attack.odds if in_lane else 1)
            left.append((attack, chance))
            odds += chance
        return Protected(friend.worth, left, friend.paths, friend.worth * saturated(odds))

    def _protect(self, worth: float, ways: list[Way], assaults: Assaults) -> None:
        """Note the attacks on a friend, a duct or the probe."""
        attacks, paths, odds = [], 0, 0.0
        for attack in self._attacks(ways, self._watchers, assaults):
            if worth * attack.faced > _NEGLIGIBLE:
                attacks.append((attack, attack.faced))
                paths, odds = paths | attack.path, odds + attack.faced
        if attacks:
            self._protected.append(Protected(worth, attacks, paths, loss := worth * saturated(odds)))
            self._attack_paths |= paths
            self._unaided_loss += loss

    def _attacks(self, ways: list[Way], watchers: list[Watcher], assaults: Assaults) -> list[ThreatAttack]:
        tactics, friends, found, crowd = self._tactics, self._friends, [], 0.0
        fear, friend_mask, lanes = tactics.fear, self._friend_mask, self._lanes
        for way in (self._near(ways) if self._far else ways)[: tactics.threats]:
            ap, threat, path = way.ap, way.threat, way.path
            bare = count = threat.count
            most, kind = threat.ap, threat.kind.id
            if path & friend_mask:
                for at in way.squares:
                    if at in friends:
                        bare *= tactics.shield * friends[at][kind][True][1][0]
                        ap += 1
            if ap < most:
                direct, rounds = bare == count, most - ap
            else:
                head_start = ap == most and threat.head_start and tactics.foresight
                bare *= threat.head_start / count if head_start else tactics.later * most / ap
                direct, rounds = False, 1
            odds = bare = bare * fear
            before = crowd + (count - 1.0) / 2.0
            crowd += count
            unfaced, faced = assaults[kind]
            for watcher in watchers if path & lanes else ():
                if covered := watcher.lane & path:
                    deadly = watcher.kill_chances[int(covered.bit_count() / threat.toughness)]
                    odds *= through(deadly, watcher.jams_per_kill, before)
            if odds > 0.0:
                found.append(
                    ThreatAttack(
                        threat.square, path, way.side, odds * unfaced[rounds][0], odds * faced[rounds][0],
                        before, bare, odds, threat.kind, threat.toughness, direct,
                    )
                )  # fmt: skip
        return found

    def _near(self, ways: list[Way]) -> list[Way]:
        return [way for way in ways if way.threat.square not in self._far]

    def _lane(
        self, model: Model, gun: Weapon | None, square: Square, facing: Facing, arc: int, blockers: int
    ) -> int:
        """Return the part of its arc that a model would fire into from there."""
        if not gun:
            return _NO_LANE
        distances = self._indexed.distances
        lane = distances.lane_mask(square, facing, self._range, arc & blockers) if arc & blockers else arc
        if gun is not model.gun:
            squares = distances.arc(square, facing, self._range)
            lane &= self._masks.of(self._indexed.watched(model, square, gun, squares))
        return lane

    def _watcher(self, square: Square, friend: Model) -> Watcher:
        assert friend.facing
        indexed, blockers, gun = self._indexed, self._blockers, self._indexed.watch_weapon(friend)
        # A friend's own square is never in its arc, so only height or flames set its blockers apart.
        if indexed.short_squares or self._model.square in indexed.flames:
            blockers = self._masks.of(indexed.lasting_blockers(friend) - {self._model.square})
        arc = indexed.distances.arc_masks(square, self._range)[friend.facing]
        lane = self._lane(friend, gun, square, friend.facing, arc, blockers)
        return Watcher(square, friend.facing, lane, *kill_odds.overwatch_odds(gun))

    def _screened(self, bit: int) -> list[Watcher]:
        """Return the watchers as they are with the model on that square."""
        lane_mask, watchers = self._indexed.distances.lane_mask, []
        for each in self._watchers:
            if bit & each.lane:
                each = replace(each, lane=each.lane & lane_mask(each.square, each.facing, self._range, bit))
            watchers.append(each)
        return watchers
