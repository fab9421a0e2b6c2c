"""Who would follow a raider. In a ship's corridors a crowd is a danger even if it cannot wound: it bars
the way while the exits rot."""

from collections.abc import Sequence
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.view import RaidView
from .distance_maps import FAR, NEAR, DistanceMaps, Way
from .estimates import melee

# The walk from beyond which a hunter does not catch up: if one sneak will quieten the raider, and if not.
_LOSES_IT, _GIVES_UP = 16.0, 28.0
# The most rounds that one enemy is reckoned to take to get past.
_TOUGHEST = 2.5


class Chaser(Struct, frozen=True, gc=False):
    foe: int
    square: Square
    walk: float
    # The chance that it catches up, and the rounds that it would take to kill.
    share: float
    rounds: float


class Chasers:
    def __init__(self, view: RaidView, me: Model, distances: DistanceMaps) -> None:
        self._view, self._atlas = view, distances
        walks = distances.far(me.square)
        self._foes = [
            (foe, walks[foe.square], min(_TOUGHEST, 1 / max(0.01, melee(me, foe).kill)))
            for foe in view.nurgle
            if walks.get(foe.square, FAR) < _GIVES_UP + me.profile.move
        ]
        self._known: dict[tuple[Square, int], list[Chaser]] = {}

    def chasers(self, square: Square, level: int, target: int = 0, kill: float = 0) -> list[Chaser]:
        """Of a raider that ends its turn there at that level, having attacked `target` with that chance."""
        if (square, level) not in self._known:
            self._known[square, level] = self._hearers(square, level)
        found = self._known[square, level]
        if not kill:
            return found
        return [replace(one, share=one.share * (1 - kill)) if one.foe == target else one for one in found]

    def _hearers(self, square: Square, level: int) -> list[Chaser]:
        rules, earshot, found = self._view.rules, self._view.earshot(level), []
        farthest = _LOSES_IT if level + rules.noise.sneaking <= rules.quietest else _GIVES_UP
        for foe, from_me, rounds in self._foes:
            if dist(square, foe.square) <= earshot:
                walk = self._atlas.near(foe.square).get(square, max(NEAR + 1, from_me))
                share = min(1, (farthest - walk) / (farthest / 2))
                if share > 0:
                    found.append(Chaser(foe.id, foe.square, walk, share, rounds))
        return found


def in_the_way(chasers: Sequence[Chaser], way: Way, square: Square) -> float:
    """The rounds that it would take to kill those who come from the direction in which `way` leads."""
    here = way.get(square, FAR)
    # A hunter that comes up from behind is farther from the goal by just its walk.
    return sum([one.share * one.rounds for one in chasers if way.get(one.square, FAR) < here + one.walk - 3])
