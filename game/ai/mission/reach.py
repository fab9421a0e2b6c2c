"""The look-ahead over one model's moves: every square and facing that it can afford, and the way there."""

from collections.abc import Iterator, Mapping, Set
from functools import lru_cache

from msgspec import Struct

from ...board.board import Board
from ...board.geometry import FACINGS, Facing, Square, front_squares, lead
from ...mission.setup import Gait
from ...mission.systems.movement import step_cost, turn_cost
from ...mission.view import Model
from .distance_maps import NO_WAY, Field
from .indexed_view import IndexedView


class Stop(Struct, frozen=True, gc=False):
    """A pose on the way. `risk` sums the hazard of every action so far; `opens` means through a door."""

    square: Square
    facing: Facing | None
    spent: int
    risk: float = 0.0
    before: "Stop | None" = None
    opens: bool = False
    turned_free: bool = False

    def trail(self) -> list["Stop"]:
        """From the first stop to this one."""
        return [*self.before.trail(), self] if self.before else [self]


class _Pose:
    """A node of a gait's graph of moves."""

    __slots__ = ("facing", "square", "steps", "turns")

    def __init__(self, square: Square, facing: Facing | None) -> None:
        self.square, self.facing = square, facing
        # The price, where it leads, the squares beside a diagonal, and whether a door there is in reach.
        self.steps: list[tuple[int, _Pose, tuple[Square, ...] | None, bool]] = []
        self.turns: list[tuple[int, _Pose]] | None = None


class _Moves:
    """The graph of moves that walls allow, which grows as it is explored."""

    def __init__(self, board: Board, gait: Gait) -> None:
        self._board, self._gait = board, gait
        self._poses: dict[tuple[Square, Facing | None], _Pose] = {}

    def pose(self, square: Square, facing: Facing | None) -> _Pose:
        return self._poses.setdefault((square, facing), _Pose(square, facing))

    def link(self, pose: _Pose) -> list[tuple[int, _Pose]]:
        square, facing = pose.square, pose.facing
        for to, beside in sorted(self._board.steps(square), key=lambda step: step[1] is not None):
            if (price := step_cost(self._gait, square, facing, to)) is not None:
                in_front = facing is None or lead(square, facing, to) > 0
                pose.steps.append((price, self.pose(to, facing), beside, in_front))
        pose.turns = []
        for other in FACINGS:
            price = turn_cost(self._gait, facing, other, True) if facing and other is not facing else None
            # There is nothing to be had from facing a blank wall.
            if price is not None and not self._board.floor.isdisjoint(front_squares(square, other)):
                pose.turns.append((price, self.pose(square, other)))
        return pose.turns


_moves = lru_cache(32)(_Moves)


class MoveSearch:
    """`barred` squares are not entered. With a `slope`, only steps down it are tried."""

    def __init__(
        self,
        indexed: IndexedView,
        model: Model,
        barred: Set[Square] = frozenset(),
        hazard: Mapping[Square, float] | None = None,
        slope: Field | None = None,
    ) -> None:
        self._situation, self._model, self._hazard, self._slope = indexed, model, hazard or {}, slope
        others = indexed.at.keys() - {model.square}
        self._solid = others | indexed.closed
        self._walls = others.union(indexed.sealed, indexed.fixtures, barred)

    def stops(self, gait: Gait, budget: int) -> list[Stop]:
        """Cheapest first. A pose comes again only at a lower risk."""
        moves, hazard = _moves(self._situation.board, gait), self._hazard
        waves: list[list[tuple[_Pose, Stop]]] = [[] for _ in range(budget + 1)]
        if (first := self._first(gait)) and first.spent <= budget:
            waves[first.spent].append((moves.pose(first.square, first.facing), first))
        safest: dict[_Pose, float] = {}
        found = []
        for wave in waves:
            for pose, stop in wave:
                if safest.get(pose, NO_WAY) <= stop.risk:
                    continue
                safest[pose] = stop.risk
                found.append(stop)
                risk = stop.risk + hazard.get(stop.square, 0)
                for price, to in pose.turns if pose.turns is not None else moves.link(pose):
                    spent = stop.spent + (price or stop.turned_free)
                    if spent <= budget and risk < safest.get(to, NO_WAY):
                        turned = Stop(to.square, to.facing, spent, risk, stop, False, spent == stop.spent)
                        waves[spent].append((to, turned))
                if stop.spent < budget:
                    for to, onward in self._steps(pose, stop, budget, safest):
                        waves[onward.spent].append((to, onward))
        return found

    def _first(self, gait: Gait) -> Stop | None:
        model, indexed = self._model, self._situation
        if model.square:
            return Stop(model.square, model.facing, 0, turned_free=model.turned_free)
        square, facing = indexed.arrival(model)
        if model.held or square in self._walls or square in self._solid or square in indexed.flames:
            return None
        return Stop(square, facing, gait.forward, self._hazard.get(square, 0))

    def _steps(
        self, pose: _Pose, stop: Stop, budget: int, safest: dict[_Pose, float]
    ) -> Iterator[tuple[_Pose, Stop]]:
        solid, slope, flames = self._solid, self._slope, self._situation.flames
        for price, to, beside, in_front in pose.steps:
            square = to.square
            if square in self._walls or (beside and beside[0] in solid and beside[-1] in solid):
                continue
            if slope and slope.get(square, NO_WAY) >= slope.get(stop.square, NO_WAY):
                continue
            if (opens := square in solid) and not in_front:
                continue
            spent = stop.spent + price + (self._situation.rules.costs.door if opens else 0)
            risk = stop.risk + self._hazard.get(square, 0) * (1 + opens)
            if (
                spent <= budget
                and risk < safest.get(to, NO_WAY)
                and (square not in flames or stop.square in flames)
            ):
                yield to, Stop(square, to.facing, spent, risk, stop, opens)
