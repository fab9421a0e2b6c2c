"""A forecast says where a rival should end each round, from this one until it leaves."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...board.geometry import Square


class Waypoint(NamedTuple):
    """The rival ends a round on `square` with `haul`, having searched or killed the entities `taken`."""

    square: Square
    haul: float
    taken: tuple[int, ...] = ()


# Each rival's forecast is kept by its id.
Forecasts = Mapping[int, Sequence[Waypoint]]
