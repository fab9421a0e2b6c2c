"""Marks are overlays that explain the board. They are values, given anew for each frame."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import ClassVar

import numpy as np
import pygame
from pygame import Surface, Vector2

from ...board.geometry import AHEAD, Facing, Square
from ..widgets import theme
from ..widgets.canvas import Canvas
from ..widgets.theme import Colour
from . import art, drawing, tokens
from .board_state import BLIP, Badge
from .camera import Camera
from .drawing import INK, Emblem
from .props import bearing

ALL_SIDES = 15


class Mark(ABC):
    under_figures: ClassVar[bool] = False

    @abstractmethod
    def draw(self, canvas: Canvas, camera: Camera) -> None: ...


@lru_cache(maxsize=24)
def _outline(squares: frozenset[Square]) -> list[tuple[int, int, int]]:
    """Return each square with a bit for each side, clockwise from the top, that is on the set's edge."""
    sides = list(enumerate(AHEAD.values()))
    return [
        (x, y, sum(1 << side for side, (dx, dy) in sides if (x + dx, y + dy) not in squares))
        for x, y in squares
    ]


@art.cached_sprite
def _hatching(hatch: str, size: int) -> Surface:
    """Return a white tile with the pattern in its alpha."""
    count = min(max(size // 14, 2), 6)
    x, y = (np.indices((size, size)) + 0.5) * (count / size)

    def lines(across: np.ndarray, weight: float = 0.1) -> np.ndarray:
        cover: np.ndarray = (weight - np.abs(across % 1 - 0.5)) * size / count + 0.5
        return cover.clip(0, 1)

    ink = np.zeros((size, size))
    if hatch in ("/", "x"):
        ink = np.maximum(ink, lines(x + y))
    if hatch in ("\\", "x"):
        ink = np.maximum(ink, lines(x - y))
    if hatch == ".":
        ink = lines(x, 0.13) * lines(y, 0.13) * 1.6
    image = art.clear_sheet(size)
    image.fill((255, 255, 255))
    pygame.surfarray.pixels_alpha(image)[:] = 26 + ink * 84 if hatch else 54
    return image


def _edges(sides: int, size: int, line: int) -> list[tuple[int, int, int, int]]:
    """Return the strips along those sides of a square."""
    edges = (0, 0, size, line), (size - line, 0, line, size), (0, size - line, size, line), (0, 0, line, size)
    return [edge for side, edge in enumerate(edges) if sides >> side & 1]


@art.cached_sprite
def _tint(colour: Colour, hatch: str, sides: int, grid: bool, size: int) -> Surface:
    image = art.multiplied(_hatching(hatch, size), colour)
    box, line = image.get_rect(), max(1, size // 28)
    if grid:
        gap = max(1, size // 22)
        pygame.draw.rect(image, (0, 0, 0, 0), box, gap)
        pygame.draw.rect(image, (*colour, 215), box.inflate(-2 * gap, -2 * gap), line)
        return image
    for edge in _edges(sides, size, line):
        image.fill((*colour, 230), edge)
    return image


@dataclass(frozen=True)
class Area(Mark):
    under_figures = True
    squares: Collection[Square]
    colour: Colour
    hatch: str = ""
    grid: bool = False

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        view, size, (left, top) = camera.squares(camera.window), camera.size, camera.origin
        shown = [each for each in _outline(frozenset(self.squares)) if view.collidepoint(each[:2])]
        tiles = {
            sides: _tint(self.colour, self.hatch, ALL_SIDES if self.grid else sides, self.grid, size)
            for sides in {each[2] for each in shown}
        }
        canvas.surface.fblits([(tiles[sides], (left + x * size, top + y * size)) for x, y, sides in shown])


@dataclass(frozen=True)
class Outlines(Mark):
    """Each set of squares gets a line a little inside its edge, so that two neighbours show as two."""

    under_figures = True
    regions: tuple[tuple[Square, ...], ...]
    colour: Colour = theme.TEXT

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        view, size, (left, top) = camera.squares(camera.window), camera.size, camera.origin
        canvas.surface.fblits(
            [
                (_border(self.colour, sides, size), (left + x * size, top + y * size))
                for x, y, sides in _outlines(self.regions)
                if view.collidepoint(x, y)
            ]
        )


@lru_cache(maxsize=2)
def _outlines(regions: tuple[tuple[Square, ...], ...]) -> list[tuple[int, int, int]]:
    return [edge for region in regions for edge in _outline(frozenset(region)) if edge[2]]


@art.cached_sprite
def _border(colour: Colour, sides: int, size: int) -> Surface:
    image, gap = art.clear_sheet(size), max(1, size // 32)
    for paint, line in ((colour, gap + max(1, size // 20)), (INK, gap)):
        for edge in _edges(sides, size, line):
            image.fill(paint, edge)
    return image


@dataclass(frozen=True)
class Path(Mark):
    under_figures = True
    squares: Sequence[Square]
    colour: Colour = theme.CYAN
    dashed: bool = False

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        surface, points = canvas.surface, [camera.centre_of(square) for square in self.squares]
        width = max(2 * camera.scale, camera.size * 0.055)
        if self.dashed:
            for start, end in pairwise(points):
                drawing.dashes(surface, self.colour, start, end, width * 0.7, width * 4)
            return
        for colour, thickness in ((INK, width + 3 * camera.scale), (self.colour, width)):
            for start, end in pairwise(points):
                drawing.line(surface, colour, start, end, thickness)
                pygame.draw.circle(surface, colour, end, thickness / 2)


@dataclass(frozen=True)
class Link(Mark):
    """A dashed line joins a console to what it opens. It is `bright` while either is pointed at."""

    under_figures = True
    start: Square
    end: Square
    bright: bool = False

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        start, end = Vector2(camera.centre_of(self.start)), Vector2(camera.centre_of(self.end))
        colour = theme.CYAN if self.bright else theme.mix(theme.CYAN, theme.BACK, 0.2)
        width, radius = camera.scale * (3 if self.bright else 2), camera.size * 0.62
        if start.distance_to(end) > 2 * radius:
            ends = start.move_towards(end, radius), end.move_towards(start, radius)
            drawing.dashes(canvas.surface, colour, *ends, width, 8 * camera.scale)
        for centre in (start, end):
            drawing.circle(canvas.surface, colour, centre, radius, width, True)


@dataclass(frozen=True)
class Ring(Mark):
    under_figures = True
    square: Square
    radius: float
    colour: Colour
    dashed: bool = False

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        centre, radius = camera.centre_of(self.square), self.radius * camera.size
        drawing.circle(canvas.surface, self.colour, centre, radius, 2 * camera.scale, self.dashed)


@dataclass(frozen=True)
class Arrow(Mark):
    square: Square
    facing: Facing
    colour: Colour = theme.CYAN

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        image = tokens.arrow(camera.size, self.colour, bearing(self.facing))
        art.put(canvas.surface, image, camera.centre_of(self.square))


@dataclass(frozen=True)
class Ghost(Mark):
    square: Square
    figure: str
    facing: Facing | None = None
    colour: Colour = theme.CYAN

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        centre = camera.centre_of(self.square)
        if self.figure == BLIP:
            art.put(canvas.surface, tokens.blip(camera.size, "", 0, False, False), centre, opacity=0.6)
            return
        degrees = bearing(self.facing) if self.facing else 0
        art.put(canvas.surface, tokens.hologram(self.figure, camera.size, degrees, self.colour), centre)
        if self.facing:
            Arrow(self.square, self.facing, self.colour).draw(canvas, camera)


@art.cached_sprite
def _brackets(size: int, colour: Colour) -> Surface:
    emblem, weight = Emblem(size), max(0.045, 2 / size)
    for paint, grow in ((INK, 0.02), (colour, 0)):
        out, end, inner = 0.54 + grow, 0.28 - grow, 0.54 - weight - grow
        corner = (out, out), (end, out), (end, inner), (inner, inner), (inner, end), (out, end)
        for quarter in range(4):
            emblem.polygon(paint, corner, quarter * 90)
    return emblem.finished()


@dataclass(frozen=True)
class Brackets(Mark):
    square: Square
    colour: Colour = theme.RED

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        art.put(canvas.surface, _brackets(camera.size, self.colour), camera.centre_of(self.square))


@art.cached_sprite
def _beacon(size: int, colour: Colour) -> Surface:
    emblem = Emblem(size, 2.2)
    emblem.disc(INK, 0.64, 0.11, 200)
    emblem.disc(colour, 0.615, 0.06)
    for quarter in range(4):
        emblem.polygon(INK, ((0, -0.63), (0.23, -1.03), (-0.23, -1.03)), 45 + quarter * 90)
        emblem.polygon(colour, ((0, -0.69), (0.17, -1), (-0.17, -1)), 45 + quarter * 90)
    return emblem.finished()


@dataclass(frozen=True)
class Beacon(Mark):
    square: Square
    colour: Colour = theme.GREEN

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        size = max(camera.size, canvas.length(28))
        art.put(canvas.surface, _beacon(size, self.colour), camera.centre_of(self.square))


@dataclass(frozen=True)
class Label(Mark):
    square: Square
    text: str
    colour: Colour = theme.AMBER
    below: bool = False

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        centre = Vector2(canvas.logical(camera.centre_of(self.square)))
        if self.below:
            centre.y += camera.size / camera.scale / 2 + 12
        canvas.tag(self.text, centre, self.colour)


@dataclass(frozen=True)
class Icon(Mark):
    square: Square
    name: str
    colour: Colour = theme.AMBER

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        side = max(camera.size // 2, canvas.length(16))
        art.put(
            canvas.surface, tokens.badge(Badge(self.name, self.colour), side), camera.centre_of(self.square)
        )
