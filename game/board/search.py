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
    # Many nodes share a cost, so only the costs go through the heap.
    frontier: dict[float, list[Node]] = {}
    for node, cost in starts.items():
        frontier.setdefault(cost, []).append(node)
    costs = sorted(frontier)
    while costs and (cost := heapq.heappop(costs)) <= limit:
        for node in sorted(frontier.pop(cost)):
            if node in found:
                continue
            found[node] = cost
            for to, price in edges(node):
                if (total := cost + price) < best.get(to, inf):
                    best[to] = total
                    if total not in frontier:
                        frontier[total] = []
                        heapq.heappush(costs, total)
                    frontier[total].append(to)
    return found
