"""Walking distances for planning: round walls and crates, and through every door.

The rules' own search must allow for doors and models at each step. This one runs on a graph that holds for
the whole raid, which makes it several times as fast and lets its results be kept.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush

from ...board.board import board_of
from ...board.geometry import Square
from ...board.layout import Layout
from ...raid.setup import Rules

# The inches from somewhere to each square that is near enough.
Way = dict[Square, float]

# Farther than anyone walks in a raid of eight rounds.
FAR = 70.0
# As far as a move and a likely charge.
NEAR = 14.0
# Bounds the memory of the long ways on a huge map.
_CACHED_SQUARES = 400_000
Tolls = Mapping[Square, float]
_NONE: Tolls = {}


class Atlas:
    def __init__(self, layout: Layout, rules: Rules) -> None:
        self._board, self._rules = board_of(layout), rules
        sealed = [door.square for door in layout.doors if door.bulkhead and not door.open]
        self._solid = frozenset([*sealed, *(crate.square for crate in layout.crates)])
        self._exits = layout.exits
        self._steps: dict[Square, list[tuple[Square, float]]] = {}
        kept = max(24, _CACHED_SQUARES // min(len(self._board.floor), int(4 * FAR * FAR)))
        self.far = lru_cache(kept)(lambda square: self.way([square], FAR))
        self.near = lru_cache(2048)(lambda square: self.way([square], NEAR))
        self.exit = lru_cache(kept)(lambda index: self.way(self._exits[index].squares, FAR))

    def way(
        self,
        starts: Iterable[Square],
        limit: float,
        tolls: Tolls = _NONE,
        onward: Tolls = _NONE,
        rest: float = 0,
    ) -> Way:
        """Nearest first. Passing through a square with a toll costs that much more.

        To keep the search narrow, it goes no farther from a square where the inches `onward` to some
        destination, or `rest` if it has none, would take it past the limit.
        """
        best = dict.fromkeys(starts, 0.0)
        queue, found, steps = [(0.0, square) for square in sorted(best)], Way(), self._steps
        beyond = limit + 0.01
        while queue:
            cost, square = heappop(queue)
            if square in found:
                continue
            found[square] = cost
            if cost + onward.get(square, rest) > limit:
                continue
            if square in tolls:
                cost += tolls[square]
            for to, inches in steps.get(square) or self._steps_from(square):
                if cost + inches < best.get(to, beyond):
                    best[to] = total = cost + inches
                    heappush(queue, (total, to))
        return found

    def step_along(self, way: Way, square: Square) -> Square:
        """The next square towards where the way is measured from."""
        steps = self._steps.get(square) or self._steps_from(square)
        return min(steps, key=lambda step: way.get(step[0], FAR) + step[1])[0]

    def _steps_from(self, square: Square) -> list[tuple[Square, float]]:
        (x, y), rules = square, self._rules
        near = self._board.neighbours(square, self._solid)
        self._steps[square] = [
            (to, rules.step if to[0] == x or to[1] == y else rules.diagonal) for to in near
        ]
        return self._steps[square]


@lru_cache(2)
def atlas_of(layout: Layout, rules: Rules) -> Atlas:
    return Atlas(layout, rules)
