"""This module searches one model's moves for every square and facing that it can afford."""

from collections.abc import Mapping, Set
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ...board.board import Board
from ...board.geometry import FACINGS, Facing, Square, front_squares, lead
from ...mission import move_rules
from ...mission.setup import Gait
from ...mission.view import Model
from .distance_maps import UNREACHABLE, Field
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
        # Each step has its price, the pose that it leads to, and whether a door there is in reach.
        self.steps: list[tuple[int, _Pose, bool]] = []
        self.turns: list[tuple[int, _Pose]] | None = None


class _Moves:
    """This is the graph of moves that walls allow. It grows as it is explored."""

    def __init__(self, board: Board, gait: Gait) -> None:
        self._board, self._gait = board, gait
        self._poses: dict[tuple[Square, Facing | None], _Pose] = {}

    def pose(self, square: Square, facing: Facing | None) -> _Pose:
        pose = self._poses.get((square, facing))
        return pose or self._poses.setdefault((square, facing), _Pose(square, facing))

    def link(self, pose: _Pose) -> list[tuple[int, _Pose]]:
        square, facing = pose.square, pose.facing
        for to, _ in sorted(self._board.steps(square), key=lambda step: step[1] is not None):
            if (price := move_rules.step_cost(self._gait, square, facing, to)) is not None:
                in_front = facing is None or lead(square, facing, to) > 0
                pose.steps.append((price, self.pose(to, facing), in_front))
        pose.turns = []
        for other in FACINGS:
            price = (
                move_rules.turn_cost(self._gait, facing, other, True)
                if facing and other is not facing
                else None
            )
            # There is nothing to be had from facing a blank wall.
            if price is not None and not self._board.floor.isdisjoint(front_squares(square, other)):
                pose.turns.append((price, self.pose(square, other)))
        return pose.turns


_moves = lru_cache(32)(_Moves)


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
        self._obstacles, self._barred = indexed.obstacles(model), indexed.sealed.union(barred)
        self._allowed: dict[Square, list[Square]] = {}

    def stops(self, gait: Gait, budget: int) -> list[Stop]:
        """Return the stops, cheapest first. A pose comes again only at a lower risk."""
        moves, hazard = _moves(self._indexed.board, gait), self._hazard
        waves: list[list[tuple[_Pose, Stop]]] = [[] for _ in range(budget + 1)]
        if (first := self._first(gait)) and first.spent <= budget:
            waves[first.spent].append((moves.pose(first.square, first.facing), first))
        closed, door = self._obstacles.closed, self._indexed.rules.costs.door
        safest: dict[_Pose, float] = {}
        found = []
        for wave in waves:
            for pose, stop in wave:
                if pose in safest and safest[pose] <= stop.risk:
                    continue
                safest[pose] = stop.risk
                found.append(stop)
                risk = stop.risk + hazard.get(stop.square, 0)
                for price, to in pose.turns if pose.turns is not None else moves.link(pose):
                    spent = stop.spent + (price or stop.turned_free)
                    if spent <= budget and risk < safest.get(to, UNREACHABLE):
                        turned = Stop(to.square, to.facing, spent, risk, stop, False, spent == stop.spent)
                        waves[spent].append((to, turned))
                if stop.spent == budget:
                    continue
                allowed = self._allowed.get(stop.square) or self._destinations(stop.square)
                for price, to, in_front in pose.steps:
                    square, spent = to.square, stop.spent + price
                    if opens := square in closed:
                        spent += door
                    if spent > budget or square not in allowed or (opens and not in_front):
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

    def _destinations(self, origin: Square) -> list[Square]:
        """Return where the rules let a step from there end, if a door in the way is opened first."""
        found, slope = [], self._slope
        height = slope.get(origin, UNREACHABLE) if slope else 0
        for to, _ in self._obstacles.board.steps(origin):
            if to in self._barred or (slope and slope.get(to, UNREACHABLE) >= height):
                continue
            obstacles = self._obstacles
            if to in obstacles.closed:
                obstacles = replace(obstacles, solid=obstacles.solid - {to})
            if not move_rules.step_refusal(obstacles, origin, to):
                found.append(to)
        self._allowed[origin] = found
        return found
