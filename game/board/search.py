"""This module finds shortest paths over squares. The caller says which steps there are."""

import heapq
from collections.abc import Callable, Iterable, Mapping
from math import inf
from typing import TypeVar

from .geometry import Square

# A node is a square, or a square with more to it, such as a facing.
Node = TypeVar("Node", bound=tuple[object, ...])


def breadth_first(
    starts: Iterable[Square], neighbours: Callable[[Square], Iterable[Square]], limit: int | None = None
) -> dict[Square, int]:
    """Return the steps from the nearest start to each square within `limit`, nearest first."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for square in queue:
        if (count := steps[square]) == limit:
            break
        for near in neighbours(square):
            if near not in steps:
                steps[near] = count + 1
                queue.append(near)
    return steps


def dijkstra(
    starts: Mapping[Node, float],
    edges: Callable[[Node], Iterable[tuple[Node, float]]],
    limit: float = inf,
) -> dict[Node, float]:
    """Return the least cost of each node within `limit`, cheapest first. Each start has its own cost."""
    found: dict[Node, float] = {}
    best = dict(starts)
    frontier = sorted((cost, square) for square, cost in starts.items())
    while frontier:
        cost, square = heapq.heappop(frontier)
        if cost > limit:
            break
        if square not in found:
            found[square] = cost
            for to, price in edges(square):
                if (total := cost + price) < best.get(to, inf):
                    best[to] = total
                    heapq.heappush(frontier, (total, to))
    return found
