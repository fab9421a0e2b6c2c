"""Estimates the AP from any pose to a goal that may be many turns away."""

from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache, partial
from math import inf

from ...board.geometry import FACINGS, Facing, Square
from ...board.search import dijkstra
from ...mission import move_rules
from ...mission.routes import Pose
from ...mission.setup import Gait
from ...mission.state import MissionState
from ...mission.systems import movement

# A model or a fire in the way may be gone next turn, so it is worth a detour of only this many AP.
OBSTRUCTION = 6


# These are the poses that lead into one, each with the price of the step or turn.
Ways = list[tuple[Pose, float]]


def _facings(gait: Gait) -> tuple[Facing | None, ...]:
    return (None,) if gait.turn is None else FACINGS


@lru_cache(maxsize=2)
def _plain_ways(walls: move_rules.Obstacles, gait: Gait) -> Callable[[Pose], Ways]:
    """Return the ways into a pose on an empty board. They are kept, since walls seldom change."""
    steps = cache(partial(move_rules.free_steps, walls))

    def ways_into(pose: Pose) -> Iterator[tuple[Pose, float]]:
        square, facing = pose
        for origin in steps(square):
            if (price := move_rules.step_cost(gait, origin, facing, square)) is not None:
                yield (origin, facing), price
        for other in _facings(gait):
            if other and facing and other is not facing:
                turn = move_rules.turn_cost(gait, other, facing, may_be_free=True)
                if turn is not None:
                    yield (square, other), turn

    return cache(lambda pose: list(ways_into(pose)))


class CostMap:
    def __init__(self, costs: dict[Pose, float]) -> None:
        self._costs = costs

    def of(self, square: Square, facing: Facing | None) -> float:
        return self._costs.get((square, facing), inf)

    def least(self, square: Square) -> float:
        """Return the cost from that square with the best facing."""
        return min(self.of(square, facing) for facing in (None, *FACINGS))


class MarchCosts:
    """This makes cost maps for one gait. The models in `marching` are expected to make way."""

    def __init__(self, state: MissionState, model: int, marching: Collection[int]) -> None:
        self._state, self._model, self._marching = state, model, marching
        self._gait: Gait = state.gait(model)
        self._facings = _facings(self._gait)
        bulkheads = frozenset(at for at in state.closed if (door := state.door(at)) and door.armoured)
        walls = move_rules.Obstacles(
            state.board, frozenset(state.doors), bulkheads, fixtures=frozenset(state.fixtures)
        )
        self._plain_ways = _plain_ways(walls, self._gait)
        self._edges = cache(self._ways_into)
        self._toll = cache(self._extra_cost)

    def towards(self, goal: Square, facing: Facing | None = None, limit: float = inf) -> CostMap:
        ends: dict[Pose, float] = {
            (goal, each): 0 for each in self._facings if None in (facing, each) or each is facing
        }
        return CostMap(dijkstra(ends, self._edges, limit))

    def _ways_into(self, pose: Pose) -> Ways:
        ways, toll = self._plain_ways(pose), self._toll(pose[0])
        return [(start, price + toll * (start[0] != pose[0])) for start, price in ways] if toll else ways

    def _extra_cost(self, square: Square) -> int:
        state = self._state
        other = state.occupant.get(square)
        obstructed = (
            (other is not None and other not in self._marching)
            or square in state.flames
            or (self._gait.turn is None and movement.exposed(state, self._model, square))
        )
        return state.rules.costs.door * (square in state.closed) + OBSTRUCTION * obstructed
