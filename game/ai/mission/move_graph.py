"""This module keeps the moves that the rules allow a gait on an empty board."""

from collections.abc import Callable
from functools import lru_cache, partial

from ...board.geometry import AROUND, FACINGS, Facing, Square, lead
from ...mission import move_rules
from ...mission.setup import Gait
from .distance_maps import DistanceMaps

# An edge has its price and the pose that it leads to. A step could be blocked on the given squares.
_Turns = tuple[tuple[int, "Pose"], ...]
_Steps = tuple[tuple[int, "Pose", tuple[Square, ...]], ...]
_CENTRE = 0, 0


class Pose:
    """A pose is a node in the graph. It has no edges until the graph is asked for them."""

    __slots__ = ("facing", "square", "steps", "turns")

    def __init__(self, square: Square, facing: Facing | None) -> None:
        self.square, self.facing = square, facing
        self.turns: _Turns = ()
        self.steps: _Steps = ()


class MoveGraph:
    """The graph grows as it is explored."""

    def __init__(self, distances: DistanceMaps, gait: Gait, forward_only: bool) -> None:
        self._distances = distances
        self._poses: dict[Facing | None, dict[Square, Pose]] = {facing: {} for facing in (None, *FACINGS)}
        self._step_prices = {
            facing: {
                offset: move_rules.step_cost(gait, _CENTRE, facing, offset)
                for offset in AROUND
                if not (forward_only and facing and lead(_CENTRE, facing, offset) <= 0)
            }
            for facing in self._poses
        }
        self._turn_prices: dict[Facing | None, list[tuple[int, Facing]]] = {None: []}
        for facing in FACINGS:
            prices = [
                (move_rules.turn_cost(gait, facing, to, True), to) for to in FACINGS if to is not facing
            ]
            self._turn_prices[facing] = [(price, to) for price, to in prices if price is not None]
        self.turns_free = any(price == 0 for turns in self._turn_prices.values() for price, _ in turns)
        # One turn does as well as two if turning about is no dearer. Of two free turns, the second costs 1.
        self.one_turn = gait.about is not None and gait.about <= max(2 * (gait.turn or 0), 1)

    def pose(self, square: Square, facing: Facing | None) -> Pose:
        poses = self._poses[facing]
        return poses.get(square) or poses.setdefault(square, Pose(square, facing))

    def turns(self, pose: Pose) -> _Turns:
        fronts, square, turns = self._distances.fronts, pose.square, []
        for price, to in self._turn_prices[pose.facing]:
            # There is nothing to be had from facing a blank wall.
            if fronts[to][square]:
                turns.append((price, self.pose(square, to)))
        pose.turns = tuple(turns)
        return pose.turns

    def steps(self, pose: Pose) -> _Steps:
        prices, steps = self._step_prices[pose.facing], []
        for offset, passed in self._distances.passages[pose.square]:
            if (price := prices.get(offset)) is not None:
                steps.append((price, self.pose(passed[0], pose.facing), passed))
        pose.steps = tuple(steps)
        return pose.steps


@lru_cache(4)
def move_graphs(distances: DistanceMaps) -> Callable[[Gait, bool], MoveGraph]:
    """Return a floor plan's graphs, by gait and by whether they keep to forward steps."""
    return lru_cache(16)(partial(MoveGraph, distances))
