"""Marks that only raids use. A raid's rooms are wide, so outlines read better than tints."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from pygame import Rect, Surface, Vector2

from ...board.geometry import AHEAD, Square
from ..board import art, tokens
from ..board.board_state import Badge
from ..board.camera import Camera
from ..board.drawing import INK
from ..board.marks import Mark, Ring
from ..widgets.canvas import Canvas
from ..widgets.theme import Colour

Sides = tuple[bool, ...]


@lru_cache(maxsize=16)
def _border_squares(squares: frozenset[Square]) -> list[tuple[Square, Sides]]:
    """Return each square on the set's edge, with its outer sides flagged clockwise from the top."""
    every = (
        ((x, y), tuple((x + dx, y + dy) not in squares for dx, dy in AHEAD.values())) for x, y in squares
    )
    return [(square, sides) for square, sides in every if any(sides)]


@art.cached_sprite
def _border_sprite(colour: Colour, sides: Sides, dashed: bool, size: int) -> Surface:
    image, line = art.clear_sheet(size), max(1, round(size / 18))
    for paint, thick in (((*INK, 170), line + max(1, line // 2)), (colour, line)):
        spans = ((size // 8, size // 4), (5 * size // 8, size // 4)) if dashed else ((0, size),)
        for start, length in spans:
            across, down = Rect(start, 0, length, thick), Rect(0, start, thick, length)
            boxes = across, down.move(size - thick, 0), across.move(0, size - thick), down
            for box, drawn in zip(boxes, sides, strict=True):
                if drawn:
                    image.fill(paint, box)
    return image


@dataclass(frozen=True)
class Border(Mark):
    under_figures = True
    squares: frozenset[Square]
    colour: Colour
    dashed: bool = False

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        view = camera.squares(camera.window)
        canvas.surface.fblits(
            (_border_sprite(self.colour, sides, self.dashed, camera.size), camera.pixel(square))
            for square, sides in _border_squares(self.squares)
            if view.collidepoint(square)
        )


@dataclass(frozen=True)
class Pin(Mark):
    """A pin is an icon on a square's corner, so that what stands there stays visible."""

    square: Square
    icon: str
    colour: Colour

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        side = min(max(round(camera.size * 0.48), canvas.length(13)), canvas.length(28))
        place = camera.centre_of(self.square) + Vector2(1, -1) * max(camera.size * 0.4, side * 0.7)
        art.put(canvas.surface, tokens.badge(Badge(self.icon, self.colour), side), place)


@dataclass(frozen=True)
class Range(Ring):
    """This ring is labelled where it crosses the uncovered part of the window."""

    words: str = ""
    # The label avoids these squares, where figures would hide it.
    taken: Collection[Square] = ()

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        super().draw(canvas, camera)
        room = camera.clear.inflate(-canvas.length(110), -canvas.length(90))
        spoke = Vector2(0, -self.radius * camera.size)
        places = (camera.centre_of(self.square) + spoke.rotate(25 + 20 * turn) for turn in range(18))
        figures = [camera.centre_of(square) for square in self.taken]
        gap = camera.size / 2 + canvas.length(34)
        free = (
            at for at in places if room.collidepoint(at) and all(at.distance_to(one) > gap for one in figures)
        )
        if place := next(free, None):
            canvas.tag(self.words, canvas.logical(place), self.colour)
