"""This module notices from turn to turn that a squad is getting nowhere."""

from math import fsum

from msgspec import Struct

from ....board.geometry import Square
from ..indexed_view import IndexedView
from .orders import Orders, steps_for

# A squad is stuck when none of it has moved for this many turns.
_STUCK = 3
# A turn is slow if it takes the average model fewer than this many steps towards its goal.
_SLOW_STEPS = 1.5


class Headway(Struct, frozen=True):
    """The squad has been `still` in its `places`, and `slow`, for so many turns in a row."""

    places: dict[int, Square] = {}
    achieved: object = None
    still: int = 0
    slow: int = 0

    @property
    def stuck(self) -> bool:
        return self.still >= _STUCK

    def after(self, indexed: IndexedView, orders: Orders) -> "Headway":
        """Return the headway as a phase begins, given the last one's orders."""
        places = {model.id: at for at, model in indexed.troopers.items()}
        achieved = indexed.view.known_goals, indexed.targets
        if achieved != self.achieved:
            return Headway(places, achieved)
        gains = [
            field[self.places[model.id]] - steps_for(indexed, field, model)
            for model in indexed.troopers.values()
            if model.id in orders and self.places.get(model.id) in (field := orders[model.id].field)
        ]
        # A stuck squad stays so until it achieves more.
        still = self.stuck or set(places.values()) == set(self.places.values())
        slow = fsum(gains) < _SLOW_STEPS * len(gains)
        return Headway(places, achieved, self.still + 1 if still else 0, self.slow + 1 if slow else 0)
