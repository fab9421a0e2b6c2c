"""Draws the embers that drift over the title screen."""

import math
import random
from functools import lru_cache

import pygame
from pygame.typing import Point

from ..widgets import theme
from ..widgets.theme import Colour
from ..widgets.ui import Ui

_scatter = random.Random(1)
_EMBERS = [[_scatter.random() for _ in range(4)] for _ in range(46)]


@lru_cache(maxsize=96)
def _glow(radius: int, colour: Colour) -> pygame.Surface:
    sprite = pygame.Surface((2 * radius + 1, 2 * radius + 1))
    for ring in range(radius, 0, -1):
        shade = theme.mix((0, 0, 0), colour, (1 - (ring - 1) / radius) ** 2.5)
        pygame.draw.circle(sprite, shade, (radius, radius), ring)
    return sprite


def _shine(ui: Ui, centre: Point, radius: float, colour: Colour, strength: float) -> None:
    sprite = _glow(ui.length(radius), theme.mix((0, 0, 0), colour, round(strength * 8) / 8))
    ui.surface.blit(sprite, sprite.get_rect(center=ui.at(centre)), special_flags=pygame.BLEND_RGB_ADD)


def draw_embers(ui: Ui, seconds: float) -> None:
    for across, start, speed, size in _EMBERS:
        risen = (start + seconds * (0.012 + 0.03 * speed)) % 1
        x = (0.3 + 0.7 * across) * ui.rect.width + 24 * math.sin(seconds * 0.5 + start * 40)
        strength = math.sin(risen * math.pi) * (0.35 + 0.55 * speed)
        _shine(ui, (x, (1 - risen) * ui.rect.height), 3 + round(size * 3), (255, 150, 70), strength)
