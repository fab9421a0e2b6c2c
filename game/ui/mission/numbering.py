"""Gives each model the number that its card shows and its key selects."""

from itertools import count

from ...core.game import Seat
from ...mission.profiles import squad_number
from ...mission.setup import SQUAD
from ...mission.view import MissionView, Model


class Numbering:
    """A model keeps its number while it lives. A new blip or stealer takes the lowest that is free."""

    def __init__(self) -> None:
        self._enemy_numbers: dict[int, int] = {}

    def of(self, view: MissionView, seat: Seat) -> dict[int, Model]:
        """Return a side's models by number, in ascending order."""
        if seat == SQUAD:
            return dict(sorted((squad_number(view.setup, m.trooper), m) for m in view.troopers if m.trooper))
        found: dict[int, Model] = {}
        enemies = (model for model in view.models.values() if model.trooper is None)
        for model in sorted(enemies, key=lambda model: model.id not in self._enemy_numbers):
            # A jump in a replay can bring together two that were given one number at different times.
            if model.id not in self._enemy_numbers or self._enemy_numbers[model.id] in found:
                self._enemy_numbers[model.id] = next(number for number in count(1) if number not in found)
            found[self._enemy_numbers[model.id]] = model
        return dict(sorted(found.items()))
