"""Toasts are short notices that go away by themselves."""

from dataclasses import dataclass

from pygame import Rect

from . import theme
from .canvas import Canvas
from .theme import Colour

MOST_SHOWN = 3


@dataclass
class Toast:
    text: str
    colour: Colour
    seconds_left: float


class Toasts:
    def __init__(self) -> None:
        self.shown: list[Toast] = []

    def add(self, text: str, colour: Colour) -> None:
        others = [toast for toast in self.shown if toast.text != text]
        self.shown = [*others, Toast(text, colour, 2 + len(text) / 25)][-MOST_SHOWN:]

    def age(self, dt: float) -> bool:
        """Age the toasts, and return whether any went away."""
        count = len(self.shown)
        for toast in self.shown:
            toast.seconds_left -= dt
        self.shown = [toast for toast in self.shown if toast.seconds_left > 0]
        return len(self.shown) < count

    def draw(self, canvas: Canvas) -> None:
        top = 96
        for toast in self.shown:
            width = min(520, canvas.measure(toast.text) + 4)
            box = Rect(0, top, width + 32, canvas.paragraph_height(toast.text, width) + 16)
            box.centerx = canvas.rect.centerx
            canvas.plate(box, toast.colour, theme.BACK, 6)
            canvas.paragraph(toast.text, (box.x + 16, top + 8), width, centred=True)
            top = box.bottom + 6
