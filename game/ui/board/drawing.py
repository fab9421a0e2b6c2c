"""Draws smooth lines and small emblems, in pixels."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Surface, Vector2
from pygame.typing import Point

from ..widgets.theme import Colour
from . import art

INK: Colour = (4, 7, 12)


def line(surface: Surface, colour: Colour, start: Point, end: Point, width: float) -> None:
    pygame.draw.aaline(surface, colour, start, end, max(1, round(width)))


def dashes(surface: Surface, colour: Colour, start: Point, end: Point, width: float, pitch: float) -> None:
    first, last = Vector2(start), Vector2(end)
    count = max(1, round(first.distance_to(last) / pitch))
    for number in range(count):
        head = first.lerp(last, (number + 0.2) / count)
        if surface.get_clip().collidepoint(head):
            line(surface, colour, head, first.lerp(last, (number + 0.8) / count), width)


def circle(
    surface: Surface, colour: Colour, centre: Point, radius: float, width: float, dashed: bool = False
) -> None:
    """Draw only the part that shows, since a sound's ring can be many windows across."""
    count = 2 * round(max(12, radius / (2.5 * width) if dashed else math.sqrt(max(radius, 0)) * 2))
    turn, clip = math.tau / count, surface.get_clip()
    points = [
        (centre[0] + radius * math.cos(n * turn), centre[1] + radius * math.sin(n * turn))
        for n in range(count + 1)
    ]
    for start, end in list(pairwise(points))[:: 2 if dashed else 1]:
        if clip.clipline(start, end):
            line(surface, colour, start, end, width)


class Emblem:
    """An emblem is a small picture with smooth edges, measured in squares from its own middle."""

    def __init__(self, size: float, squares: float = 1.5) -> None:
        self._side = max(2, round(size * squares))
        fineness = 2 if size > 80 else 3
        self._sheet = art.clear_sheet(self._side * fineness)
        self._unit = self._sheet.width / squares
        self._middle = Vector2(self._sheet.size) / 2

    def disc(self, colour: Colour, radius: float, width: float = 0, alpha: int = 255) -> None:
        rim = max(2, round(width * self._unit)) if width else 0
        pygame.draw.circle(self._sheet, (*colour, alpha), self._middle, radius * self._unit, rim)

    def polygon(self, colour: Colour, points: Sequence[Point], degrees: float = 0, alpha: int = 255) -> None:
        corners = [self._middle + Vector2(point).rotate(degrees) * self._unit for point in points]
        pygame.draw.polygon(self._sheet, (*colour, alpha), corners)

    def finished(self) -> Surface:
        return art.resized(self._sheet, self._side)
