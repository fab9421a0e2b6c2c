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


def flood(
    starts: Mapping[Square, float],
    neighbours: Mapping[Square, Iterable[Square]],
    tolls: Mapping[Square, float],
) -> dict[Square, float]:
    """Answer as `dijkstra` does where every step out of a square costs 1 and that square's toll.

    Such steps can be queued all at once, which is much quicker.
    """
    found: dict[Square, float] = {}
    frontier: dict[float, set[Square]] = {}
    for square, cost in starts.items():
        frontier.setdefault(cost, set()).add(square)
    costs = sorted(frontier)
    while costs:
        cost = heapq.heappop(costs)
        for square in sorted(frontier.pop(cost).difference(found)):
            found[square] = cost
            if (total := cost + (1 + tolls.get(square, 0))) in frontier:
                frontier[total].update(neighbours[square])
            else:
                frontier[total] = set(neighbours[square])
                heapq.heappush(costs, total)
    return found
