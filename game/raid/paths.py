"""Walking is defined here. The systems, the AI and the screen all take their steps from `step_graph`."""

from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from ..board.board import board_of
from ..board.geometry import Square
from ..board.layout import Layout
from .setup import Rules

# A step is its destination, its inches, and its corners: the floor squares that a diagonal passes between.
# It is blocked while all of its corners are solid.
Step = tuple[Square, float, tuple[Square, ...]]
_NONE: frozenset[Square] = frozenset()


def step_cost(layout: Layout, rules: Rules, origin: Square, to: Square) -> float | None:
    """Return the inches of a step between neighbouring squares, or None to forbid it on this map."""
    return rules.diagonal if origin[0] != to[0] and origin[1] != to[1] else rules.step


class StepGraph(dict[Square, tuple[Step, ...]]):
    """The graph gives each square's steps, as the walls and `step_cost` allow. It fills on first use.

    A `backward` graph gives the steps into each square instead, for a search that starts from its goal.
    """

    def __init__(self, layout: Layout, rules: Rules, backward: bool) -> None:
        self.layout, self.rules, self._board = layout, rules, board_of(layout)
        self._order = -1 if backward else 1

    def __missing__(self, square: Square) -> tuple[Step, ...]:
        steps = [
            (to, inches, corners or ())
            for to, corners in self._board.steps(square)
            if (inches := step_cost(self.layout, self.rules, *(square, to)[:: self._order])) is not None
        ]
        return self.setdefault(square, tuple(steps))

    def open_steps(self, square: Square, solid: Set[Square]) -> list[Step]:
        """List the steps that neither end on a solid square nor squeeze between solid corners."""
        return [
            (to, inches, corners)
            for to, inches, corners in self[square]
            if to not in solid and not (corners and corners[0] in solid and corners[-1] in solid)
        ]


@lru_cache(4)
def step_graph(layout: Layout, rules: Rules, backward: bool = False) -> StepGraph:
    return StepGraph(layout, rules, backward)


def drift(
    graph: StepGraph, square: Square, heading: Square, inches: float, solid: Set[Square]
) -> Iterator[Square]:
    """Yield the squares that a wanderer enters as it walks straight on until something is in the way."""
    while True:
        ahead = square[0] + heading[0], square[1] + heading[1]
        inches -= next((cost for to, cost, _ in graph.open_steps(square, solid) if to == ahead), inf)
        if inches < 0:
            return
        yield (square := ahead)


def drift_end(graph: StepGraph, square: Square, heading: Square, inches: float, solid: Set[Square]) -> Square:
    return (square, *drift(graph, square, heading, inches, solid))[-1]


class Reach(NamedTuple):
    """`costs` has the inches to each square on which a walk may end, nearest first."""

    costs: dict[Square, float]
    came_from: dict[Square, Square]

    def path(self, to: Square) -> tuple[Square, ...]:
        """Return the squares from the start to `to`, both included."""
        path = [to]
        while (before := self.came_from.get(path[-1])) is not None:
            path.append(before)
        return tuple(reversed(path))


def shortest_paths(
    graph: StepGraph,
    starts: Iterable[Square],
    limit: float = inf,
    *,
    solid: Set[Square] = _NONE,
    doors: Set[Square] = _NONE,
    barred: Set[Square] = _NONE,
    goals: Set[Square] = _NONE,
) -> Reach:
    """Find every square within `limit` of a start by Dijkstra's search, stopping at the first goal.

    `solid` squares stop a step and block corners. `doors`, which are solid too, are opened on the way.
    `barred` squares are merely kept off.
    """
    best = dict.fromkeys(starts, 0.0)
    queue = [(0.0, square) for square in sorted(best)]
    costs, came_from = reach = Reach({}, {})
    rules = graph.rules
    while queue:
        cost, square = heappop(queue)
        if square in costs:
            continue
        costs[square] = cost
        if square in goals:
            break
        if cost + rules.step > limit:
            continue
        # This repeats the corner test of `open_steps`, since a call here would slow every search.
        for to, inches, corners in graph[square]:
            if to in costs or (corners and corners[0] in solid and corners[-1] in solid):
                continue
            total = cost + inches
            if to in solid:
                total = total + rules.door if to in doors else inf
            if total <= limit and total < best.get(to, inf) and to not in barred:
                best[to], came_from[to] = total, square
                heappush(queue, (total, to))
    return reach
