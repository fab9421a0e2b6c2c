"""A whole map as one lit picture, for menus."""

from functools import lru_cache

import pygame
from pygame import Surface

from ...board.layout import Layout
from ...content.decor import Decor
from .camera import Camera
from .painter import Painter
from .ship import Ship
from .stage import opening
from .theatre import Theatre

SMALLEST_SQUARE, LARGEST_SQUARE = 8, 64


@lru_cache(maxsize=4)
def picture(layout: Layout, size: tuple[int, int], decor: Decor | None = None) -> Surface:
    """Exactly `size` pixels, with the map in the middle."""
    ship, theatre = Ship(layout), Theatre(lambda *_: None)
    theatre.set_stage(opening(layout))
    fitting = min(size[0] / (ship.bounds.w + 2), size[1] / (ship.bounds.h + 2), LARGEST_SQUARE)
    side = max(SMALLEST_SQUARE, 2 * int(fitting / 2 + 1))
    image = Surface([round(length * side / fitting) for length in size], depth=32)
    camera = Camera(ship.bounds, side)
    camera.frame(image.get_rect(), image.get_rect(), 1)
    camera.look_at(pygame.FRect(ship.bounds).center, at_once=True)
    painter = Painter(ship, decor, theatre)
    painter.catch_up()
    painter.deck.draw(image, camera, hurried=False)
    painter.draw_fixtures(image, camera, ship.bounds)
    return pygame.transform.smoothscale(image, size)
