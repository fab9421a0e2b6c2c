"""Distance maps give walking distances for planning, round walls and crates and through every unlocked door.

The rules' own search must allow for doors and models at each step. This one runs on a graph that holds until
a lock changes, which makes it several times as fast and lets its results be kept.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from ...board.board import board_of
from ...board.geometry import Square
from ...board.layout import Layout
from ...raid.components import ExitState
from ...raid.paths import Step, step_graph
from ...raid.position import Position
from ...raid.setup import Rules

# A distance map gives the inches from its source to each square that is near enough.
DistanceMap = dict[Square, float]

# Nobody walks this far in a raid of eight rounds.
FAR = 70.0
# A move and a likely charge reach this far.
NEAR = 14.0
# A hunter from farther away than this does not matter.
_CHASE = 28.0
# This bounds the memory that the long maps take on a huge ship.
_CACHED_SQUARES = 400_000
Penalties = Mapping[Square, float]
_NONE: Penalties = {}


class DistanceMaps:
    def __init__(self, layout: Layout, rules: Rules, barred: frozenset[Square]) -> None:
        self._board, self._graph = board_of(layout), step_graph(layout, rules)
        self._solid = frozenset([*barred, *(crate.square for crate in layout.crates)])
        self._exits = layout.exits
        # Squares go by number in the search, since lists are read faster than dictionaries.
        self._squares = sorted(self._board.floor)
        self._numbers = {square: number for number, square in enumerate(self._squares)}
        self._steps: list[Sequence[tuple[int, float]]] = [()] * len(self._squares)
        kept = max(24, _CACHED_SQUARES // min(len(self._board.floor), int(4 * FAR * FAR)))
        self.far = lru_cache(kept)(lambda square: self.search([square], FAR))
        self.near = lru_cache(2048)(lambda square: self.search([square], NEAR))
        self.chase = lru_cache(512)(lambda square: self.search([square], _CHASE))
        self.steps = lru_cache(1 << 14)(self._steps_by_square)
        self.exit = lru_cache(kept)(lambda index: self.search(self._exits[index].squares, FAR))

    def search(
        self,
        starts: Iterable[Square],
        limit: float,
        penalties: Penalties = _NONE,
        onward: Penalties = _NONE,
        rest: float = 0,
    ) -> DistanceMap:
        """Build a map by Dijkstra's search, nearest first. Passing a square costs its penalty as well.

        To keep the search narrow, it goes no farther from a square where the inches `onward` to some
        destination, or `rest` if it has none, would take it past the limit.
        """
        squares, steps, found = self._squares, self._steps, DistanceMap()
        best = [limit + 0.01] * len(squares)
        # Distances come in half inches, so few of them wait at once, each with many squares.
        waiting, queue = {0.0: [self._numbers[square] for square in starts]}, [0.0]
        while queue:
            cost = heappop(queue)
            for number in waiting.pop(cost):
                square = squares[number]
                if square in found:
                    continue
                found[square], best[number] = cost, cost
                if cost + onward.get(square, rest) > limit:
                    continue
                leaving = cost + penalties[square] if square in penalties else cost
                for to, inches in steps[number] or self._steps_from(number):
                    if (total := leaving + inches) < best[to]:
                        best[to] = total
                        if total in waiting:
                            waiting[total].append(to)
                        else:
                            waiting[total] = [to]
                            heappush(queue, total)
        return found

    def nearest_exit(self, exits: Iterable[ExitState], square: Square) -> DistanceMap:
        distance_maps = [self.exit(exit_state.index) for exit_state in exits if exit_state.open]
        return min(distance_maps, key=lambda distances: distances.get(square, FAR), default=DistanceMap())

    def descend(self, distances: DistanceMap, square: Square) -> Iterator[Square]:
        """Yield the squares of the shortest walk from `square` to the map's source, which is left out."""
        while 0 < (left := distances.get(square, FAR)) < FAR:
            yield square
            nearer = [step for step in self.steps(square) if distances.get(step[0], FAR) < left]
            if not nearer:
                return
            square = min(nearer, key=lambda step: distances[step[0]] + step[1])[0]

    def step_towards(self, distances: DistanceMap, square: Square, inches: float) -> Square:
        """Return where a walk of that length towards the map's source ends, short of the source itself."""
        least, end = distances.get(square, FAR) - inches, square
        for at in self.descend(distances, square):
            if distances[at] < least:
                break
            end = at
        return end

    def _steps_by_square(self, square: Square) -> list[Step]:
        """List the open steps, with only those corners that a model could stand on."""
        return [
            (to, inches, tuple([at for at in corners if at not in self._solid]))
            for to, inches, corners in self._graph.open_steps(square, self._solid)
        ]

    def _steps_from(self, number: int) -> Sequence[tuple[int, float]]:
        steps = self._graph.open_steps(self._squares[number], self._solid)
        self._steps[number] = [(self._numbers[to], inches) for to, inches, _ in steps]
        return self._steps[number]


cached_maps = lru_cache(4)(DistanceMaps)


def distance_maps_of(position: Position, opened: frozenset[Square] = frozenset()) -> DistanceMaps:
    """Return the maps for the locks as they stand, or as they would with those doors `opened`."""
    return cached_maps(position.setup.layout, position.rules, position.barred - opened)
