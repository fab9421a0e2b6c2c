"""This module values the ground that a squad model gains towards the goal of its order."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from ....board.geometry import Facing, Square
from ..distance_maps import UNREACHABLE
from ..reach import Stop
from .orders import Order

# This near its post, a model already faces as it will there.
_NEAR_POST = 4.0


class Ground(Struct, frozen=True, gc=False):
    """The model starts `steps` from its goal, and each step is worth `pace`."""

    order: Order
    # These are the floor squares in front, by facing and square.
    fronts: Mapping[Facing, Mapping[Square, tuple[Square, ...]]]
    steps: float
    pace: float
    # This multiplies the cost of the squares that the order says to avoid.
    urgency: float
    # Facing away from the goal counts as this many steps.
    turn_steps: float
    # A step to within `lead_steps` of the goal gives up `restraint` of its value.
    lead_steps: float
    restraint: float
    # A model that dies loses this share of the ground that it has just gained.
    forfeit: float

    def values(self, stops: Iterable[Stop]) -> list[float]:
        """Return what the objective gains from the model's standing at each stop."""
        field, post_facing, avoid, fronts = self.order.field, self.order.facing, self.order.avoid, self.fronts
        start, lead_steps, pace, found = self.steps, self.lead_steps + 1.0, self.pace, []
        for stop in stops:
            square, facing = stop.square, stop.facing
            assert facing
            steps = field.get(square, UNREACHABLE)
            if post_facing and steps <= _NEAR_POST:
                if facing is not post_facing:
                    steps += 0.8
            elif steps:
                for to in fronts[facing][square]:
                    if field.get(to, UNREACHABLE) < steps:
                        break
                else:
                    steps += self.turn_steps
            # Running away costs double: the swarm is faster, and only grows.
            if steps - start > 1.0:
                steps += steps - start - 1.0
            if steps < lead_steps:
                steps += self.restraint * (lead_steps - steps)
            gain = pace * (start - steps)
            found.append(gain - self.urgency * avoid[square] if avoid and square in avoid else gain)
        return found

    def value(self, square: Square, facing: Facing) -> float:
        return self.values([Stop(square, facing, 0)])[0]

    def stake(self, square: Square, facing: Facing) -> float:
        """Return the value of the ground that is lost again if the model dies there."""
        value = self.value(square, facing)
        return self.forfeit * value if value > 0 else 0
