"""This module keeps the moves that the rules allow a gait on an empty board."""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec import Struct

from ...board.geometry import AROUND, FACINGS, Facing, Square, lead
from ...mission import move_rules
from ...mission.setup import Gait
from .distance_maps import DistanceMaps

_CENTRE = 0, 0
_POSES = {facing: number for number, facing in enumerate((None, *FACINGS))}


class Move(Struct, frozen=True, gc=False):
    """A step or a turn leads to a pose, which is a square and a facing. The graph gives each a number."""

    price: int
    pose: int
    square: Square
    facing: Facing | None
    # Only what is on these squares can block it.
    passed: tuple[Square, ...] = ()


class MoveGraph:
    """The graph grows as it is explored."""

    def __init__(self, distances: DistanceMaps, gait: Gait, forward_only: bool) -> None:
        self._distances = distances
        # These are the moves by pose. They are empty until `find_steps` and `find_turns` fill them in.
        self.steps: list[tuple[Move, ...]] = [()] * (len(_POSES) * len(distances.numbers))
        self.turns = self.steps.copy()
        self._step_prices = {
            facing: {
                offset: move_rules.step_cost(gait, _CENTRE, facing, offset)
                for offset in AROUND
                if not (forward_only and facing and lead(_CENTRE, facing, offset) <= 0)
            }
            for facing in _POSES
        }
        self._turn_prices: dict[Facing | None, list[tuple[int, Facing]]] = {None: []}
        for facing in FACINGS:
            prices = [
                (move_rules.turn_cost(gait, facing, to, True), to) for to in FACINGS if to is not facing
            ]
            self._turn_prices[facing] = [(price, to) for price, to in prices if price is not None]
        self.turns_free = any(price == 0 for turns in self._turn_prices.values() for price, _ in turns)
        # One turn does as well as two if turning about is no dearer. Of two free turns, the second costs 1.
        self.one_turn = gait.about is not None and gait.about <= max(2 * (gait.turn or 0), 1)

    def pose(self, square: Square, facing: Facing | None) -> int:
        return self._distances.numbers[square] * len(_POSES) + _POSES[facing]

    def find_turns(self, pose: int, square: Square, facing: Facing | None) -> tuple[Move, ...]:
        fronts, turns = self._distances.fronts, []
        for price, to in self._turn_prices[facing]:
            # There is nothing to be had from facing a blank wall.
            if fronts[to][square]:
                turns.append(Move(price, pose - _POSES[facing] + _POSES[to], square, to))
        self.turns[pose] = found = tuple(turns)
        return found

    def find_steps(self, pose: int, square: Square, facing: Facing | None) -> tuple[Move, ...]:
        """Straight steps come first."""
        (x, y), prices = square, self._step_prices[facing]
        straight: list[Move] = []
        diagonal: list[Move] = []
        for step in self._distances.passages[square]:
            if (price := prices.get((step.to[0] - x, step.to[1] - y))) is not None:
                move = Move(price, self.pose(step.to, facing), step.to, facing, step.passed)
                (diagonal if step.beside else straight).append(move)
        self.steps[pose] = found = (*straight, *diagonal)
        return found


@lru_cache(4)
def move_graphs(distances: DistanceMaps) -> Callable[[Gait, bool], MoveGraph]:
    """Return a floor plan's graphs, by gait and by whether they keep to forward steps."""
    return lru_cache(16)(partial(MoveGraph, distances))
