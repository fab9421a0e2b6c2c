"""Shortest ways, in inches."""

from collections.abc import Iterable, Set
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from ..board.board import Board
from ..board.geometry import Square
from .setup import Rules

_NONE: frozenset[Square] = frozenset()


class Reach(NamedTuple):
    """The inches to each square on which a walk may end, nearest first."""

    costs: dict[Square, float]
    came_from: dict[Square, Square]

    def path(self, to: Square) -> tuple[Square, ...]:
        """From the start to `to`, both included."""
        path = [to]
        while (before := self.came_from.get(path[-1])) is not None:
            path.append(before)
        return tuple(reversed(path))


def spread(
    board: Board,
    rules: Rules,
    starts: Iterable[Square],
    limit: float = inf,
    *,
    solid: Set[Square] = _NONE,
    doors: Set[Square] = _NONE,
    barred: Set[Square] = _NONE,
    goals: Set[Square] = _NONE,
) -> Reach:
    """Every square within `limit` of a start, stopping at the first of the `goals`.

    `solid` squares stop a step and block corners. `doors`, which are solid too, are opened on the way.
    `barred` squares are merely kept off.
    """
    best = dict.fromkeys(starts, 0.0)
    queue = [(0.0, square) for square in sorted(best)]
    reach, steps = Reach({}, {}), board.steps
    costs, came_from = reach
    straight, diagonal = rules.step, rules.diagonal
    while queue:
        cost, square = heappop(queue)
        if square in costs:
            continue
        costs[square] = cost
        if square in goals:
            break
        if cost + straight > limit:
            continue
        for to, beside in steps(square):
            if to in costs or (beside and beside[0] in solid and beside[-1] in solid):
                continue
            total = cost + (diagonal if beside else straight)
            if to in solid:
                total = total + rules.door if to in doors else inf
            if total <= limit and total < best.get(to, inf) and to not in barred:
                best[to], came_from[to] = total, square
                heappush(queue, (total, to))
    return reach
