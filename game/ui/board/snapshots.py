"""Renders still pictures of the lit ship, for menus."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect, Surface, Vector2

from ...board.geometry import Square
from ...board.layout import Layout
from ...content.decor import Decor
from ..widgets.canvas import Canvas
from .animation_state import AnimationState
from .autotile import Autotiler
from .board_state import BoardState, opening
from .camera import Camera, middle
from .renderer import Renderer

SMALLEST_SQUARE, LARGEST_SQUARE = 8, 64
# A close-up has this many logical units to a square.
CLOSE_UP = 36


class Overview(NamedTuple):
    image: Surface
    # `origin` is the pixel at the corner of square (0, 0). The next field is pixels to a square.
    origin: Vector2
    side: float

    def centre_of(self, square: Square) -> Vector2:
        return self.origin + middle(square) * self.side


def _painted(
    autotiler: Autotiler,
    decor: Decor | None,
    state: BoardState,
    size: tuple[int, int],
    camera: Camera,
    scale: float = 1,
) -> Surface:
    image, canvas, animation = Surface(size, depth=32), Canvas(), AnimationState(lambda *_: None)
    animation.set_state(state)
    canvas.begin(image, scale)
    camera.frame(image.get_rect(), image.get_rect(), scale)
    Renderer(autotiler, decor, animation).draw(canvas, camera, (), 0, hurried=False)
    return image


@lru_cache(maxsize=2)
def overview(layout: Layout, size: tuple[int, int], decor: Decor | None = None) -> Overview:
    """Render the whole empty map in the middle of exactly `size` pixels."""
    autotiler = Autotiler(layout, decor)
    centre = Vector2(FRect(autotiler.bounds).center)
    fitting = min(size[0] / (autotiler.bounds.w + 2), size[1] / (autotiler.bounds.h + 2), LARGEST_SQUARE)
    camera = Camera(autotiler.bounds, max(SMALLEST_SQUARE, 2 * int(fitting / 2 + 1)))
    camera.look_at(centre, at_once=True)
    width, height = (round(length * camera.zoom / fitting) for length in size)
    image = _painted(autotiler, decor, opening(layout), (width, height), camera)
    return Overview(pygame.transform.smoothscale(image, size), Vector2(size) / 2 - centre * fitting, fitting)


def close_up(
    layout: Layout, decor: Decor, state: BoardState, focus: list[Square], size: tuple[int, int], scale: float
) -> Surface:
    """Render a position, with the focus and as much of the ship as will fit beside it."""
    autotiler = Autotiler(layout, decor)
    camera, window = Camera(autotiler.bounds, CLOSE_UP), pygame.Rect((0, 0), size)
    camera.frame(window, window, scale)
    camera.include(focus)
    camera.arrive()
    return _painted(autotiler, decor, state, size, camera, scale)
