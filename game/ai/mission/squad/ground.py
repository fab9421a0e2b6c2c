"""This module values the ground that a squad model gains towards the goal of its order."""

from collections.abc import Mapping

from msgspec import Struct

from ....board.geometry import Facing, Square
from ..distance_maps import UNREACHABLE
from .orders import Order

# This near its post, a model already faces as it will there.
_NEAR_POST = 4


class Ground(Struct, frozen=True):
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

    def value(self, square: Square, facing: Facing) -> float:
        """Return what the objective gains from the model's standing there."""
        order = self.order
        field = order.field
        steps = field.get(square, UNREACHABLE)
        if order.facing and steps <= _NEAR_POST:
            steps += 0.8 * (facing is not order.facing)
        elif steps:
            for to in self.fronts[facing][square]:
                if field.get(to, UNREACHABLE) < steps:
                    break
            else:
                steps += self.turn_steps
        # Running away costs double: the swarm is faster, and only grows.
        if (retreat := steps - self.steps - 1) > 0:
            steps += retreat
        if (lead := self.lead_steps + 1 - steps) > 0:
            steps += self.restraint * lead
        gain = self.pace * (self.steps - steps)
        return gain - self.urgency * order.avoid[square] if square in order.avoid else gain

    def stake(self, square: Square, facing: Facing) -> float:
        """Return the value of the ground that is lost again if the model dies there."""
        value = self.value(square, facing)
        return self.forfeit * value if value > 0 else 0
