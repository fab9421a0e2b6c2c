"""This module estimates a raider's travel times, and its chance of reaching an exit before all rot."""

from collections import defaultdict
from collections.abc import Sequence

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.view import RaidView
from .distance_maps import FAR, DistanceMap, DistanceMaps

HORIZON = 32.0
# Every further round aboard has its accidents.
_ROUND_SURVIVAL = 0.95
# Getting past an enemy's square, or one next to it, takes these extra inches on average.
_BLOCKED, _NEXT_TO_ENEMY = 3.0, 1.0
# Doors and enemies lengthen a path that has not been searched by this factor.
_UNSEEN = 1.25
# The raider weighs `_EXITS` exits, and loses `_TURNING` rounds in turning from one to the next.
_EXITS, _TURNING = 3, 1.0
# After a detour it will know which exits have closed, so it can choose among this many without turning.
_LATER_EXITS = 6
_PACE = 0.5
# Any further exit is missed at least this often, since the way to it may be barred.
_LEAST_MISS = 0.3


class TravelTimes:
    def __init__(self, view: RaidView, me: Model, maps: DistanceMaps, detour: float) -> None:
        """`detour` is the longest way round that it looks at, in inches more than the shortest."""
        self._view, self._maps, self._detour = view, maps, detour
        self._pace = min(me.profile.move, view.rules.walk + 2) + _PACE
        self._penalties = _penalties(view, me)
        self.from_me = maps.search([me.square], HORIZON, self._penalties)
        left = view.open_exits
        self._rot = view.rot_rate / len(left)
        self._share = 1 / len(left)
        left.sort(key=lambda exit_state: maps.exit(exit_state.index).get(me.square, FAR))
        self._plain = [maps.exit(exit_state.index) for exit_state in left[:_LATER_EXITS]]
        self.exit_maps = [self.map_to(exit_state.squares) for exit_state in left[:_EXITS]]
        self._times: dict[Square, list[float]] = {}

    def map_to(self, goals: Sequence[Square]) -> DistanceMap:
        inches = min(self.from_me.get(goal, FAR) for goal in goals)
        return self._maps.search(goals, inches + self._detour, self._penalties, self.from_me, HORIZON)

    def rounds(self, inches: float) -> float:
        """Estimate the rounds to walk that far. Any walk takes a turn, but every inch saved is a little
        safer."""
        turns = max(0, inches) / self._pace
        return max(1 + 0.1 * turns, min(2 * turns - 0.7, turns + 0.45))

    def rounds_out(self, inches: float) -> float:
        """Estimate the rounds to get out from that far from an exit."""
        return self.rounds(inches - self._view.rules.exit_range)

    def escape_from(self, square: Square, delay: float) -> float:
        """Return the probability of getting out from a square that is reached `delay` rounds from now."""
        if square not in self._times:
            seen = [*self.exit_maps, *[DistanceMap()] * _LATER_EXITS]
            inches = [
                distances.get(square) or plain.get(square, FAR) * _UNSEEN
                for distances, plain in zip(seen, self._plain, strict=False)
            ]
            self._times[square] = [self.rounds_out(one) for one in sorted(inches)]
        return self.escape(self._times[square], delay)

    def escape(self, times: list[float], delay: float = 0) -> float:
        """Return the probability of getting out, given the rounds to each of the nearest exits in order."""
        missed, turning = 1.0, _TURNING * min(1, times[0] / (times[0] + delay))
        for turns, rounds in enumerate(times):
            # The exits that were missed are among those closed by then.
            closed, others = (
                (delay + rounds + turns * turning) * self._rot - turns * self._share,
                1 - turns * self._share,
            )
            missed *= min(1, max(_LEAST_MISS if turns else 0, closed / others))
        # Even with no hope left, nearer is better.
        return float((1.001 - missed) * _ROUND_SURVIVAL ** (delay + times[0]))


def _penalties(view: RaidView, me: Model) -> dict[Square, float]:
    penalties: dict[Square, float] = defaultdict(float, dict.fromkeys(view.openable, view.rules.door))
    for foe in view.nurgle:
        penalties[foe.square] += _BLOCKED
        for near in view.board.edges(foe.square):
            penalties[near] += _NEXT_TO_ENEMY
    penalties.pop(me.square, None)
    return penalties
