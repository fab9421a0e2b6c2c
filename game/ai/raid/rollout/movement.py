"""A raider's way for one turn of a rehearsal: round the enemies near it, or up to one that bars it."""

from collections.abc import Iterator
from heapq import heappop, heappush

from ....board.geometry import Square
from ..distance_maps import FAR, Way
from .context import RolloutContext
from .enemies import RolloutEnemies

# How much farther than a move it looks, in inches.
_BEYOND = 5
# The inches that it would walk to keep off a square next to an enemy.
_WATCHED = 1.5
# The most rounds that one enemy is reckoned to take to kill.
_TOUGHEST = 3


class RolloutMovement:
    def __init__(
        self,
        scene: RolloutContext,
        enemies: RolloutEnemies,
        start: Square,
        way: Way,
        enough: float,
        flying: bool = False,
    ) -> None:
        """It has arrived where `way` is no more than `enough`."""
        self._scene, self._start = scene, start
        self._limit = scene.me.profile.move if flying else scene.move + _BEYOND
        around, reach = scene.distances.near(start), self._limit + 1
        near = {at: i for i, at in enumerate(enemies.squares) if at in around and around[at] <= reach}
        # For each square where no move may end, an enemy on it or next to it.
        self.watched = {
            beside: i for at, i in near.items() for beside, _, _ in scene.distances.steps(at)
        } | near
        self.engaged = start in self.watched
        self._solid = {} if flying else near
        self._slips = flying or self.engaged
        self._path = self._search(way, enough, enemies.shut)

    def walk(self, inches: float) -> tuple[Square, int | None]:
        """Where a move of that length ends, and the enemy that stands in its way, if one does."""
        end, stopped = self._start, False
        for square, walked in self._path:
            if walked > inches + 1:
                break
            if square in self._solid:
                return end, self._solid[square]
            if square in self.watched:
                stopped = not self._slips
            elif walked <= inches and not stopped:
                end = square
        return end, None

    def squares_to(self, end: Square) -> Iterator[Square]:
        for square, _ in self._path if end != self._start else ():
            yield square
            if square == end:
                return

    def _search(self, way: Way, enough: float, shut: set[Square]) -> list[tuple[Square, float]]:
        """A* as far as the limit, giving the inches to each step. An enemy costs the time to kill it."""
        scene, solid, watched = self._scene, self._solid, self.watched
        steps, door, toll = scene.distances.steps, scene.view.rules.door, 0 if self._slips else _WATCHED
        came: dict[Square, tuple[Square, float]] = {}
        at = start = self._start
        queue = [(0.0, way.get(start, FAR), 0.0, 0.0, start, start)]
        while queue:
            _, left, cost, inches, square, before = heappop(queue)
            if square in came:
                continue
            at, came[square] = square, (before, inches)
            if inches >= self._limit or (left <= enough and (at == start or at not in watched)):
                break
            for to, step, corners in steps(at):
                if to in came or (corners and corners[0] in solid and corners[-1] in solid):
                    continue
                if to in shut:
                    step += door
                total, left = cost + step, way.get(to, FAR)
                if to in solid:
                    total += scene.move / max(1 / _TOUGHEST, scene.strikes(solid[to])[0].kill)
                elif to in watched:
                    total += toll
                heappush(queue, (total + left, left, total, inches + step, to, at))
        path = []
        while at != start:
            before, inches = came[at]
            path.append((at, inches))
            at = before
        return path[::-1]
