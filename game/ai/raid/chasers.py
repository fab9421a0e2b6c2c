"""This module estimates which enemies would follow a raider.

In corridors a crowd is a danger even if it cannot wound, since it blocks the way while the exits rot.
"""

from collections.abc import Sequence
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.view import RaidView
from .distance_maps import FAR, NEAR, DistanceMap, DistanceMaps
from .estimates import melee
from .forbidden import NOTHING, Forbidden

# A hunter with a longer walk does not catch up. The first applies if one sneak will quieten the raider.
_LOSES_IT, _GIVES_UP = 16.0, 28.0
# Getting past one enemy is taken to need at most this many rounds.
_TOUGHEST = 2.5


class Chaser(Struct, frozen=True, gc=False):
    foe: int
    square: Square
    walk: float
    # `share` is the probability that it catches up, and `rounds` is the time that killing it takes.
    share: float
    rounds: float


def _rounds_to_kill(me: Model, foe: Model) -> float:
    return min(_TOUGHEST, 1 / max(0.01, melee(me, foe).kill))


class Chasers:
    def __init__(self, view: RaidView, me: Model, maps: DistanceMaps, forbidden: Forbidden = NOTHING) -> None:
        self._view, self._maps = view, maps
        self._sneaking = forbidden.sneak_noise(view)
        walks = maps.far(me.square)
        self._foes = [
            (foe, walks[foe.square], _TOUGHEST if forbidden.spares(foe) else _rounds_to_kill(me, foe))
            for foe in view.nurgle
            if walks.get(foe.square, FAR) < _GIVES_UP + me.profile.move
        ]
        self._known: dict[tuple[Square, int], list[Chaser]] = {}

    def following(self, square: Square, level: int, target: int = 0, kill: float = 0) -> list[Chaser]:
        """List the chasers of a raider that ends there at that level, and kills `target` with chance
        `kill`."""
        if (square, level) not in self._known:
            self._known[square, level] = self._hearers(square, level)
        found = self._known[square, level]
        if not kill:
            return found
        return [replace(one, share=one.share * (1 - kill)) if one.foe == target else one for one in found]

    def _hearers(self, square: Square, level: int) -> list[Chaser]:
        rules, earshot, found = self._view.rules, self._view.earshot(level), []
        farthest = _LOSES_IT if level + self._sneaking <= rules.quietest else _GIVES_UP
        for foe, from_me, rounds in self._foes:
            if dist(square, foe.square) <= earshot:
                walk = self._maps.near(foe.square).get(square, max(NEAR + 1, from_me))
                share = min(1, (farthest - walk) / (farthest / 2))
                if share > 0:
                    found.append(Chaser(foe.id, foe.square, walk, share, rounds))
        return found


def in_the_way(chasers: Sequence[Chaser], distances: DistanceMap, square: Square) -> float:
    """Return the rounds needed to kill the chasers that come from the direction of the map's goal."""
    here = distances.get(square, FAR)
    # A hunter that comes up from behind is farther from the goal by just its walk.
    ahead = [one for one in chasers if distances.get(one.square, FAR) < here + one.walk - 3]
    return sum([one.share * one.rounds for one in ahead])
