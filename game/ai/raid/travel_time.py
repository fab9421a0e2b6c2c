"""How long it takes a raider to get anywhere, and its chance of reaching an exit before they rot."""

from collections import defaultdict
from collections.abc import Sequence

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.view import RaidView
from .distance_maps import FAR, DistanceMaps, Way

HORIZON = 32.0
# Every further round aboard has its accidents.
_ROUND_SURVIVAL = 0.94
# The inches that it takes, on average, to get past a square that an enemy stands on or next to.
_BLOCKED, _WATCHED = 3.0, 1.0
# What doors and enemies add to a way that has not been looked at.
_UNSEEN = 1.25
# How many exits it keeps in mind, and the rounds lost in turning from one to the next.
_EXITS, _TURNING = 3, 1.0
_PACE = 0.5


class TravelTimes:
    def __init__(self, view: RaidView, me: Model, distances: DistanceMaps, detour: float) -> None:
        """`detour` is the longest way round that it looks at, in inches more than the shortest."""
        self._view, self._atlas, self._detour = view, distances, detour
        self._pace = min(me.profile.move, view.rules.walk + 2) + _PACE
        self._tolls = _tolls(view, me)
        self.from_me = distances.way([me.square], HORIZON, self._tolls)
        left = [hatch for hatch in view.exits if hatch.open]
        self._rot = view.setup.layout.exits_closed_per_round / len(left)
        left.sort(key=lambda hatch: distances.exit(hatch.index).get(me.square, FAR))
        self._plain = [distances.exit(hatch.index) for hatch in left[: 2 * _EXITS]]
        self.exits = [hatch.index for hatch in left[:_EXITS]]
        self.ways_out = [self.way_to(hatch.squares) for hatch in left[:_EXITS]]
        self._times: dict[Square, list[float]] = {}

    def way_to(self, goals: Sequence[Square]) -> Way:
        inches = min(self.from_me.get(goal, FAR) for goal in goals)
        return self._atlas.way(goals, inches + self._detour, self._tolls, self.from_me, HORIZON)

    def rounds(self, inches: float) -> float:
        """To walk that far. Any walk takes a turn, but every inch saved is a little safer."""
        turns = max(0, inches) / self._pace
        return max(1 + 0.1 * turns, min(2 * turns - 0.7, turns + 0.45))

    def rounds_out(self, inches: float) -> float:
        """From that far from an exit."""
        return self.rounds(inches - self._view.rules.exit_range)

    def escape_from(self, square: Square, delay: float) -> float:
        """The chance of getting out from a square that it reaches that many rounds after this one."""
        if square not in self._times:
            seen = [*self.ways_out, *[Way()] * _EXITS]
            inches = [
                way.get(square) or plain.get(square, FAR) * _UNSEEN
                for way, plain in zip(seen, self._plain, strict=False)
            ]
            self._times[square] = [self.rounds_out(one) for one in sorted(inches)[:_EXITS]]
        return self.escape(self._times[square], delay)

    def escape(self, times: list[float], delay: float = 0) -> float:
        """Given the rounds to each of the nearest exits, in order."""
        missed = 1.0
        for turns, rounds in enumerate(times):
            missed *= min(1, (delay + rounds + turns * _TURNING) * self._rot)
        # Even with no hope left, nearer is better.
        return float((1.001 - missed) * _ROUND_SURVIVAL ** (delay + times[0]))


def _tolls(view: RaidView, me: Model) -> dict[Square, float]:
    tolls: dict[Square, float] = defaultdict(float, dict.fromkeys(view.openable, view.rules.door))
    for foe in view.nurgle:
        tolls[foe.square] += _BLOCKED
        for near in view.board.edges(foe.square):
            tolls[near] += _WATCHED
    tolls.pop(me.square, None)
    return tolls
