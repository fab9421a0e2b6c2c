"""This module finds shortest paths over squares. The caller says which steps there are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from heapq import heappop, heappush
from itertools import compress
from math import inf, isfinite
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
    while costs and (cost := heappop(costs)) <= limit:
        for node in sorted(frontier.pop(cost)):
            if node in found:
                continue
            found[node] = cost
            for to, price in edges(node):
                if (total := cost + price) < best.get(to, inf):
                    best[to] = total
                    if total not in frontier:
                        frontier[total] = []
                        heappush(costs, total)
                    frontier[total].append(to)
    return found


class StepGraph:
    """This numbers the squares once, so that each of many searches over the same steps works on lists."""

    def __init__(self, neighbours: Mapping[Square, Iterable[Square]]) -> None:
        self._squares = sorted(neighbours)
        self._numbers = numbers = {square: number for number, square in enumerate(self._squares)}
        self._neighbours = [tuple(map(numbers.__getitem__, neighbours[square])) for square in self._squares]

    def flood(
        self,
        starts: Mapping[Square, float],
        tolls: Mapping[Square, float],
        walls: Iterable[Square] = (),
        cuts: Iterable[tuple[Square, Square]] = (),
    ) -> dict[Square, float]:
        """Return the costs that `dijkstra` would, where every step out of a square costs 1 and its toll.

        No step ends on a wall, or goes from the first square of a cut to the second.
        """
        numbers, neighbours, size = self._numbers, self._neighbours.copy(), len(self._squares)
        costs = [inf] * size
        prices = [1.0] * size
        for square, toll in tolls.items():
            prices[numbers[square]] += toll
        for origin, to in cuts:
            neighbours[numbers[origin]] = tuple(filter(numbers[to].__ne__, neighbours[numbers[origin]]))
        # No step costs less than 1, so squares whose costs have the same whole part need no order.
        buckets: defaultdict[int, list[int]] = defaultdict(list)
        for square, cost in starts.items():
            costs[numbers[square]] = float(cost)
            buckets[int(cost)].append(numbers[square])
        to_beat = costs.copy()
        for square in walls:
            to_beat[numbers[square]] = -inf
        while buckets:
            bucket = buckets.pop(whole := min(buckets))
            following, beyond = [], whole + 2.0
            for number in bucket:
                cost = costs[number] + prices[number]
                for near in neighbours[number]:
                    if cost < to_beat[near]:
                        costs[near] = to_beat[near] = cost
                        if cost < beyond:
                            following.append(near)
                        else:
                            buckets[int(cost)].append(near)
            if following:
                buckets[whole + 1] += following
        return dict(compress(zip(self._squares, costs, strict=True), map(isfinite, costs)))
