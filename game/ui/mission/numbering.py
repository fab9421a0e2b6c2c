"""The number on each model's card, which is also its key."""

from itertools import count

from ...core.game import Seat
from ...mission.profiles import squad_number
from ...mission.setup import SQUAD
from ...mission.view import MissionView, Model


class Numbering:
    """A model keeps its number while it lives. A new blip or stealer takes the lowest that is free."""

    def __init__(self) -> None:
        self._brood: dict[int, int] = {}

    def of(self, view: MissionView, seat: Seat) -> dict[int, Model]:
        """A side's models by number, ascending."""
        if seat == SQUAD:
            return dict(sorted((squad_number(view.setup, m.trooper), m) for m in view.troopers if m.trooper))
        found: dict[int, Model] = {}
        brood = (model for model in view.models.values() if model.trooper is None)
        for model in sorted(brood, key=lambda model: model.id not in self._brood):
            # A jump in a replay can bring together two that were given one number at different times.
            if model.id not in self._brood or self._brood[model.id] in found:
                self._brood[model.id] = next(number for number in count(1) if number not in found)
            found[self._brood[model.id]] = model
        return dict(sorted(found.items()))
