"""In a rollout's turn the raider walks round the enemies near it, or up to one that blocks it."""

from collections.abc import Iterator
from heapq import heappop, heappush

from ....board.geometry import Square
from ..distance_maps import FAR, DistanceMap
from .context import RolloutContext
from .enemies import RolloutEnemies

# The search looks this many inches farther than a move.
_BEYOND = 5
# The raider would walk this many inches to keep off a square next to an enemy.
_NEXT_TO_ENEMY = 1.5
# Killing one enemy is taken to need at most this many rounds.
_TOUGHEST = 3


class RolloutMovement:
    def __init__(
        self,
        context: RolloutContext,
        enemies: RolloutEnemies,
        start: Square,
        distances: DistanceMap,
        enough: float,
        flying: bool = False,
    ) -> None:
        """The raider has arrived where `distances` is no more than `enough`."""
        self._context, self._start = context, start
        self._limit = context.me.profile.move if flying else context.move + _BEYOND
        around, reach = context.maps.near(start), self._limit + 1
        near = {at: i for i, at in enumerate(enemies.squares) if at in around and around[at] <= reach}
        self._solid = {} if flying else near
        # Rollouts meet the same few positions again and again.
        key = start, id(distances), enough, flying, *near.items(), frozenset(enemies.shut)
        known = context.paths.get(key)
        # Each square where no move may end is mapped to an enemy on it or next to it.
        self.engagement_zone: dict[Square, int] = (
            known[0]
            if known
            else {beside: i for at, i in near.items() for beside, _, _ in context.maps.steps(at)} | near
        )
        self.engaged = start in self.engagement_zone
        self._passes_enemies = flying or self.engaged
        self._path = known[1] if known else self._search(distances, enough, enemies.shut)
        context.paths[key] = self.engagement_zone, self._path

    def walk(self, inches: float) -> tuple[Square, int | None]:
        """Return where a move of that length ends, and the enemy that blocks it, if one does."""
        end, stopped = self._start, False
        for square, walked in self._path:
            if walked > inches + 1:
                break
            if square in self._solid:
                return end, self._solid[square]
            if square in self.engagement_zone:
                stopped = not self._passes_enemies
            elif walked <= inches and not stopped:
                end = square
        return end, None

    def squares_to(self, end: Square) -> Iterator[Square]:
        for square, _ in self._path if end != self._start else ():
            yield square
            if square == end:
                return

    def _search(self, distances: DistanceMap, enough: float, shut: set[Square]) -> list[tuple[Square, float]]:
        """Find a path by A* up to the limit, with the inches to each step. An enemy costs the time to kill
        it."""
        context, solid, engagement_zone = self._context, self._solid, self.engagement_zone
        steps, door = context.maps.steps, context.view.rules.door
        penalty = 0 if self._passes_enemies else _NEXT_TO_ENEMY
        came: dict[Square, tuple[Square, float]] = {}
        at = start = self._start
        cheapest: dict[Square, float] = {}
        queue = [(0.0, distances.get(start, FAR), 0.0, 0.0, start, start)]
        while queue:
            _, left, cost, inches, square, before = heappop(queue)
            if square in came:
                continue
            at, came[square] = square, (before, inches)
            if inches >= self._limit or (left <= enough and (at == start or at not in engagement_zone)):
                break
            for to, step, corners in steps(at):
                if to in came or (corners and corners[0] in solid and corners[-1] in solid):
                    continue
                if to in shut:
                    step += door
                total = cost + step
                if to in solid:
                    total += context.move / max(1 / _TOUGHEST, context.strikes(solid[to])[0].kill)
                elif to in engagement_zone:
                    total += penalty
                if total > cheapest.get(to, total):
                    continue
                cheapest[to], left = total, distances.get(to, FAR)
                heappush(queue, (total + left, left, total, inches + step, to, at))
        path = []
        while at != start:
            before, inches = came[at]
            path.append((at, inches))
            at = before
        return path[::-1]
