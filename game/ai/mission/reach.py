"""This module searches one model's moves for every square and facing that it can afford."""

from collections.abc import Callable, Mapping, Set
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from ...board.geometry import FACINGS, Facing, Square, front_squares, lead
from ...mission import move_rules
from ...mission.setup import Gait
from ...mission.view import Model
from .distance_maps import UNREACHABLE, DistanceMaps, Field
from .indexed_view import IndexedView


class Stop(Struct, frozen=True, gc=False):
    """A stop is a pose on a route.

    `risk` sums the hazard so far, and `opens` means that a door is opened first.
    """

    square: Square
    facing: Facing | None
    spent: int
    risk: float = 0.0
    before: "Stop | None" = None
    opens: bool = False
    turned_free: bool = False

    def trail(self) -> list["Stop"]:
        """Return the stops from the first to this one."""
        return [*self.before.trail(), self] if self.before else [self]


class _Pose:
    """A pose is a node in a gait's graph of moves."""

    __slots__ = ("facing", "square", "steps", "turns")

    def __init__(self, square: Square, facing: Facing | None) -> None:
        self.square, self.facing = square, facing
        # Each step has its price, the pose that it leads to, and the squares where it could be blocked.
        self.steps: list[tuple[int, _Pose, tuple[Square, ...]]] = []
        self.turns: list[tuple[int, _Pose]] | None = None


class _Moves:
    """This is the graph of moves that the rules allow on an empty board. It grows as it is explored."""

    def __init__(self, distances: DistanceMaps, gait: Gait) -> None:
        self._distances, self._gait = distances, gait
        self._poses: dict[tuple[Square, Facing | None], _Pose] = {}
        self._turns: dict[Facing | None, list[tuple[int, Facing]]] = {None: []}
        for facing in FACINGS:
            prices = [
                (move_rules.turn_cost(gait, facing, to, True), to) for to in FACINGS if to is not facing
            ]
            self._turns[facing] = [(price, to) for price, to in prices if price is not None]
        self.turns_free = any(price == 0 for turns in self._turns.values() for price, _ in turns)

    def pose(self, square: Square, facing: Facing | None) -> _Pose:
        pose = self._poses.get((square, facing))
        return pose or self._poses.setdefault((square, facing), _Pose(square, facing))

    def link(self, pose: _Pose) -> list[tuple[int, _Pose]]:
        square, facing, board = pose.square, pose.facing, self._distances.board
        for to, beside in self._distances.straight_first(square):
            if (price := move_rules.step_cost(self._gait, square, facing, to)) is not None:
                pose.steps.append((price, self.pose(to, facing), (to, *(beside or ()))))
        # There is nothing to be had from facing a blank wall.
        pose.turns = [
            (price, self.pose(square, other))
            for price, other in self._turns[facing]
            if not board.floor.isdisjoint(front_squares(square, other))
        ]
        return pose.turns


@lru_cache(4)
def _graphs(distances: DistanceMaps) -> Callable[[Gait], _Moves]:
    """Return a floor plan's graphs of moves, by gait."""
    return lru_cache(16)(partial(_Moves, distances))


class MoveSearch:
    """The search never enters `barred` squares. With a `slope`, it tries only the steps down it."""

    def __init__(
        self,
        indexed: IndexedView,
        model: Model,
        barred: Set[Square] = frozenset(),
        hazard: Mapping[Square, float] | None = None,
        slope: Field | None = None,
    ) -> None:
        self._indexed, self._model, self._hazard, self._slope = indexed, model, hazard or {}, slope
        self._obstacles, self._barred = indexed.obstacles(model), indexed.armoured.union(barred)

    def stops(self, gait: Gait, budget: int) -> list[Stop]:
        """Return the stops, cheapest first. A pose comes again only at a lower risk."""
        first = self._first(gait)
        return (
            self._search(_graphs(self._indexed.distances)(gait), first, budget)
            if first and first.spent <= budget
            else []
        )

    def _search(self, moves: _Moves, first: Stop, budget: int) -> list[Stop]:
        hazard, slope = self._hazard, self._slope
        waves: list[list[tuple[_Pose, Stop]]] = [[] for _ in range(budget + 1)]
        waves[first.spent].append((moves.pose(first.square, first.facing), first))
        obstacles, door = self._obstacles, self._indexed.rules.costs.door
        # The rules are asked again only about the steps that pass one of these squares.
        is_clear = self._barred.union(
            obstacles.solid, self._indexed.fixtures, self._indexed.flames
        ).isdisjoint
        safest: dict[_Pose, float] = {}
        found = []
        for so_far, wave in enumerate(waves):
            for pose, stop in wave:
                if pose in safest and safest[pose] <= stop.risk:
                    continue
                safest[pose] = stop.risk
                found.append(stop)
                if so_far == budget and (stop.turned_free or not moves.turns_free):
                    continue
                risk = stop.risk + hazard.get(pose.square, 0) if hazard else 0.0
                for price, to in pose.turns if pose.turns is not None else moves.link(pose):
                    spent = so_far + (price or stop.turned_free)
                    if spent <= budget and risk < safest.get(to, UNREACHABLE):
                        turned = Stop(to.square, to.facing, spent, risk, stop, False, spent == so_far)
                        waves[spent].append((to, turned))
                height = slope.get(pose.square, UNREACHABLE) if slope else 0
                for price, to, passed in pose.steps if so_far < budget else ():
                    square, spent, opens = to.square, so_far + price, False
                    if (
                        spent > budget
                        or (to in safest and safest[to] <= stop.risk)
                        or (slope and slope.get(square, UNREACHABLE) >= height)
                    ):
                        continue
                    if not is_clear(passed):
                        opens = square in obstacles.closed
                        spent += door * opens
                        if spent > budget or not self._may_step(pose, square, opens):
                            continue
                    risk = stop.risk + hazard.get(square, 0) * (1 + opens) if hazard else 0.0
                    if risk < safest.get(to, UNREACHABLE):
                        waves[spent].append((to, Stop(square, to.facing, spent, risk, stop, opens)))
        return found

    def _first(self, gait: Gait) -> Stop | None:
        model, indexed = self._model, self._indexed
        if model.square:
            return Stop(model.square, model.facing, 0, turned_free=model.turned_free)
        start = indexed.arrival(model)
        if (
            model.held
            or (
                model.trooper
                and indexed.view.turn < indexed.layout.deployments[model.trooper.squad].reserve_from_turn
            )
            or start.square in self._barred
            or move_rules.step_refusal(self._obstacles, None, start.square)
        ):
            return None
        return Stop(start.square, start.facing, gait.forward, self._hazard.get(start.square, 0))

    def _may_step(self, pose: _Pose, to: Square, opens: bool) -> bool:
        """Return whether the rules allow the step, if a door in the way is opened first."""
        obstacles = self._obstacles
        if to in self._barred or (opens and pose.facing and lead(pose.square, pose.facing, to) <= 0):
            return False
        if opens:
            obstacles = replace(obstacles, solid=obstacles.solid - {to})
        return not move_rules.step_refusal(obstacles, pose.square, to)
