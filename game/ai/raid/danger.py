"""This module estimates the harm to a raider before its next turn, by square and sound level."""

from math import dist, exp

from msgspec import Struct

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.systems.charges import charge_chance
from ...raid.view import RaidView
from .distance_maps import FAR, NEAR, DistanceMaps
from .estimates import gunfire, melee

# This is the probability that a hunter with no line of sight finds one, if it cannot walk right up.
_FINDS_A_LINE = 0.55
# Losing all its wounds but living would cost a raider this share of what dying does.
_WOUND_COST = 0.3
# In the cramped rooms of a ship, at most this many enemies get at one model in a turn.
_MOST_ATTACKERS = 5
# A hunter that hears a nearer raider still turns on this one with this probability.
_DRAWN_OFF = 0.35
# A rival that is engaged with the raider attacks it with this probability.
_STRIKES_BACK = 0.9


def lure_distance(view: RaidView, me: Model, foe: Model, maps: DistanceMaps) -> float:
    """Return the foe's walk to the nearest other raider that it hears."""
    heard = [rival for rival in view.raiders if rival.id != me.id and view.heard(rival, foe.square)]
    return min([maps.chase(rival.square).get(foe.square, FAR) for rival in heard], default=FAR)


class Threat(Struct, frozen=True, gc=False):
    foe: int
    # The foe hears the raider from this sound level up.
    level: float
    wounds: float
    kill: float
    # This is the probability that the foe ends its turn engaged with the raider.
    engage_chance: float


class Danger:
    def __init__(self, view: RaidView, me: Model, maps: DistanceMaps) -> None:
        self._view, self._me, self._maps = view, me, maps
        self._foes = view.enemies(me)
        self._rotten = view.contaminated
        self._known: dict[Square, tuple[int, list[Threat]]] = {}
        # A rival has its own goal, and turns aside mostly for a rich victim.
        self._rival_attack_chance = min(0.8, 0.2 + 0.12 * me.archeotech)
        self._lures = {foe.id: lure_distance(view, me, foe, maps) for foe in view.nurgle}

    def survival(self, square: Square, level: int, target: int = 0, kill: float = 0) -> float:
        """Return the share of its value that the raider keeps, if it kills `target` with chance `kill`."""
        threats = self._threats(square, level)
        safe = self._survival_against(square, threats)
        if not kill:
            return safe
        others = [one for one in threats if one.foe != target]
        return safe + kill * (self._survival_against(square, others) - safe)

    def caught(self, square: Square, level: int, target: int = 0, kill: float = 0) -> float:
        """Return the probability that the raider ends the round engaged, and so cannot search or sneak."""
        free = 1.0
        for threat in self._threats(square, level):
            free *= 1 - threat.engage_chance * (1 - kill if threat.foe == target else 1)
        return 1 - free

    def _survival_against(self, square: Square, threats: list[Threat]) -> float:
        me, view = self._me, self._view
        total, spared = 0.0, 1.0
        for threat in threats[:_MOST_ATTACKERS]:
            total += threat.wounds
            spared *= 1 - threat.kill
        if view.board.section_of[square] in self._rotten:
            total += view.rules.rot_wounds.mean
        if not total:
            return 1
        # Attacks that cannot kill alone may do so together.
        together = 1 / (1 + exp(min(30, 2.2 * (me.wounds - 0.4 - total) / (0.3 + total**0.5))))
        return min(spared, 1 - together) * (1 - _WOUND_COST * min(1, total / me.wounds))

    def _threats(self, square: Square, level: int) -> list[Threat]:
        """List the threats to the raider on that square, the worst first."""
        known, threats = self._known.get(square, (0, []))
        if known < level:
            step = self._view.rules.earshot
            for foe in self._foes:
                if known < (needs := dist(square, foe.square) / step) <= level and (
                    threat := self._threat(foe, square, needs)
                ):
                    threats.append(threat)
            threats.sort(key=lambda threat: -threat.wounds)
            self._known[square] = level, threats
        return [threat for threat in threats if threat.level <= level]

    def _threat(self, foe: Model, square: Square, level: float) -> Threat | None:
        view, me = self._view, self._me
        gap, weight = dist(square, foe.square), self._rival_attack_chance if foe.raider else 1
        if foe.raider and gap <= view.rules.diagonal:
            weight = _STRIKES_BACK
        walk = self._maps.near(foe.square).get(square) if gap <= NEAR else None
        armed = gunfire(foe, me, max(1, gap - foe.profile.move)).wounds > 0
        sees = (armed or walk is not None) and view.board.sight.clear(foe.square, square, view.closed)
        if walk is None and not sees:
            return None
        gap = gap if walk is None else walk
        if self._lures.get(foe.id, FAR) < gap:
            weight = _DRAWN_OFF
        # Out of sight there is mostly a door between, which costs an inch.
        gap -= foe.profile.move - (not sees)
        line = 1 if sees or gap <= 2 else _FINDS_A_LINE * max(0, 1 - gap / 12)
        charge = charge_chance(foe, max(1, gap - 1))
        damage = melee(foe, me).times(charge) + gunfire(foe, me, max(1, gap))
        return Threat(foe.id, level, *damage.times(line * weight), charge * line * weight)
