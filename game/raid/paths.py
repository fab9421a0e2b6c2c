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
    """Return the inches of a step between neighbouring squares, or None to forbid it on this map.

    A step may cost more than the rules' plain step or diagonal, but never less: searches rely on that.
    """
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

    def open_step(self, square: Square, ahead: Square, solid: Set[Square]) -> float:
        """Return the inches of one of the `open_steps`, which are infinite if it is not among them."""
        for to, inches, corners in self[square]:
            if to == ahead and to not in solid and not (corners and solid >= set(corners)):
                return inches
        return inf


@lru_cache(4)
def step_graph(layout: Layout, rules: Rules, backward: bool = False) -> StepGraph:
    return StepGraph(layout, rules, backward)


def drift(
    graph: StepGraph, square: Square, heading: Square, inches: float, solid: Set[Square]
) -> Iterator[Square]:
    """Yield the squares that a wanderer enters as it walks straight on until something is in the way."""
    while True:
        ahead = square[0] + heading[0], square[1] + heading[1]
        inches -= graph.open_step(square, ahead, solid)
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
    towards: Square | None = None,
) -> Reach:
    """Find every square within `limit` of a start by Dijkstra's search, stopping at the first goal.

    `solid` squares stop a step and block corners. `doors`, which are solid too, are opened on the way.
    `barred` squares are merely kept off. If the goals are `towards` itself or lie next to it, naming it makes
    the search an A*, which finds the same goal by the same path and looks at fewer other squares.
    """
    best = dict.fromkeys(starts, 0.0)
    queue = [(0.0, 0.0, square) for square in sorted(best)]
    costs, came_from = reach = Reach({}, {})
    rules = graph.rules
    straight, diagonal = min(rules.step, rules.diagonal), min(rules.diagonal, 2 * rules.step)
    short = 0 if towards in goals else max(straight, diagonal)
    while queue:
        _, cost, square = heappop(queue)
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
            estimate = total = cost + inches
            if to in solid:
                estimate = total = total + rules.door if to in doors else inf
            known = best.get(to, inf)
            if total < known and total <= limit and to not in barred:
                if towards:
                    across, down = abs(to[0] - towards[0]), abs(to[1] - towards[1])
                    left = (across if across < down else down) * diagonal + abs(across - down) * straight
                    estimate += left - short if left > short else 0
                if estimate <= limit:
                    best[to], came_from[to] = total, square
                    heappush(queue, (estimate, total, to))
            elif towards and total == known < inf and (cost, square) < (costs[came_from[to]], came_from[to]):
                # Of equal ways, this is the one that Dijkstra's search meets first.
                came_from[to] = square
    return reach


def joined(graph: StepGraph, start: Square, to: Square, limit: float, solid: Set[Square]) -> bool:
    """Tell whether a walk of at most `limit` leads from `start` to that square."""
    return to in shortest_paths(graph, (start,), limit, solid=solid, goals={to}, towards=to).costs
