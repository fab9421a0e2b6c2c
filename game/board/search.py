"""This module finds shortest paths over squares. The caller says which steps there are."""

import heapq
from collections.abc import Callable, Iterable, Mapping
from math import inf

from .geometry import Square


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
    starts: Mapping[Square, float],
    edges: Callable[[Square], Iterable[tuple[Square, float]]],
    limit: float = inf,
) -> dict[Square, float]:
    """Return the least cost of each square within `limit`, cheapest first. Each start has its own cost."""
    found: dict[Square, float] = {}
    best = dict(starts)
    frontier = sorted((cost, square) for square, cost in starts.items())
    while frontier:
        cost, square = heapq.heappop(frontier)
        if cost > limit:
            break
        if square not in found:
            found[square] = cost
            for to, price in edges(square):
                if to not in found and cost + price < best.get(to, inf):
                    best[to] = cost + price
                    heapq.heappush(frontier, (cost + price, to))
    return found
