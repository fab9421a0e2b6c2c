"""What a raider stands to suffer before its next turn, on a given square and at a given sound level."""

from math import dist, exp

from msgspec import Struct

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.systems.charges import charge_chance
from ...raid.view import RaidView
from .distance_maps import NEAR, DistanceMaps
from .estimates import gunfire, melee

# That a hunter finds a line of sight, when it has none now and cannot walk right up.
_FINDS_A_LINE = 0.55
# What losing all its wounds but living would cost a raider, as a share of dying.
_WEAR = 0.3
# Enemies that can get at one model in a turn, in the cramped rooms of a ship.
_CROWD = 5


class Threat(Struct, frozen=True, gc=False):
    foe: int
    # The sound level at which it hears.
    level: float
    wounds: float
    kill: float
    # The chance that it ends its turn engaged with the raider.
    grip: float


class Danger:
    def __init__(self, view: RaidView, me: Model, distances: DistanceMaps) -> None:
        self._view, self._me, self._atlas = view, me, distances
        self._foes = view.enemies(me)
        self._rotten = view.contaminated
        self._known: dict[Square, tuple[int, list[Threat]]] = {}
        # A rival has its own errand, and turns aside mostly for a rich victim.
        self._rivalry = min(0.5, 0.08 + 0.06 * me.archeotech)

    def survival(self, square: Square, level: int, target: int = 0, kill: float = 0) -> float:
        """The share of its prospects that it keeps, having attacked `target` with that chance of a kill."""
        menaces = self._menaces(square, level)
        safe = self._outlive(square, menaces)
        if not kill:
            return safe
        return safe + kill * (self._outlive(square, [one for one in menaces if one.foe != target]) - safe)

    def caught(self, square: Square, level: int, target: int = 0, kill: float = 0) -> float:
        """The chance that it begins its next turn engaged, and so cannot sneak."""
        free = 1.0
        for menace in self._menaces(square, level):
            free *= 1 - menace.grip * (1 - kill if menace.foe == target else 1)
        return 1 - free

    def _outlive(self, square: Square, menaces: list[Threat]) -> float:
        me, view = self._me, self._view
        total, spared = 0.0, 1.0
        for menace in menaces[:_CROWD]:
            total += menace.wounds
            spared *= 1 - menace.kill
        if view.board.section_of[square] in self._rotten:
            total += view.rules.rot_wounds.mean
        if not total:
            return 1
        # Blows that cannot kill alone may do so together.
        together = 1 / (1 + exp(min(30, 2.2 * (me.wounds - 0.4 - total) / (0.3 + total**0.5))))
        return min(spared, 1 - together) * (1 - _WEAR * min(1, total / me.wounds))

    def _menaces(self, square: Square, level: int) -> list[Threat]:
        """The worst first."""
        known, menaces = self._known.get(square, (0, []))
        if known < level:
            step = self._view.rules.earshot
            for foe in self._foes:
                if known < (needs := dist(square, foe.square) / step) <= level and (
                    menace := self._menace(foe, square, needs)
                ):
                    menaces.append(menace)
            menaces.sort(key=lambda menace: -menace.wounds)
            self._known[square] = level, menaces
        return [menace for menace in menaces if menace.level <= level]

    def _menace(self, foe: Model, square: Square, level: float) -> Threat | None:
        view, me = self._view, self._me
        gap, weight = dist(square, foe.square), self._rivalry if foe.raider else 1
        walk = self._atlas.near(foe.square).get(square) if gap <= NEAR else None
        armed = gunfire(foe, me, max(1, gap - foe.profile.move)).wounds > 0
        sees = (armed or walk is not None) and view.board.sight.clear(foe.square, square, view.closed)
        if walk is None and not sees:
            return None
        gap = gap if walk is None else walk
        # Out of sight there is mostly a door between, which costs an inch.
        gap -= foe.profile.move - (not sees)
        line = 1 if sees or gap <= 2 else _FINDS_A_LINE * max(0, 1 - gap / 12)
        charge = charge_chance(foe, max(1, gap - 1))
        blow = melee(foe, me).times(charge) + gunfire(foe, me, max(1, gap))
        return Threat(foe.id, level, *blow.times(line * weight), charge * line * weight)
