"""The base of the popups that appear briefly over the board."""

from pygame import Rect

from ..widgets.ui import Ui


class Popup:
    """A popup reveals one part every `beat` seconds, and then remains for `stay` seconds."""

    beat = 0.14
    stay = 2.5

    def __init__(self, parts: int, reduced_motion: bool, speed: float = 1) -> None:
        self.beat /= speed
        self._all_shown = parts * self.beat
        self.age = self._all_shown if reduced_motion else 0

    @property
    def unfolding(self) -> bool:
        return self.age <= self._all_shown

    @property
    def over(self) -> bool:
        return self.age > self._all_shown + self.stay

    def shows(self, part: int) -> bool:
        return self.age >= part * self.beat

    def draw(self, ui: Ui, area: Rect) -> None: ...
