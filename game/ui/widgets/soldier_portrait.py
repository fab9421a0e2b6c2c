"""Gives each soldier a portrait of its own: the model's, with colours, war paint and scars from a seed."""

import random
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from ...content.appearance import Appearance
from ...content.folders import ASSETS
from ...content.packs.active import asset
from . import shapes, theme
from .theme import Colour

Mask = NDArray[np.floating]

_BACKDROPS = (
    (44, 92, 150), (30, 120, 112), (150, 112, 36), (110, 56, 140),
    (150, 60, 48), (76, 116, 48), (104, 112, 126),
)  # fmt: skip
_PAINTS = ((240, 236, 224), (22, 24, 32), (250, 200, 50), (50, 120, 230), (200, 36, 40), (30, 170, 140))
_LENSES = ((120, 255, 200), (255, 220, 70), (110, 200, 255), (255, 90, 70), (255, 255, 255))
# Paint this close to the colour under it would not show.
_LEAST_CONTRAST = 130
_MOST_BADGES = 3


def _patterns(x: Mask, y: Mask) -> list[NDArray[np.bool_]]:
    """Return each pattern of war paint. The face is about 0.9 across, in the middle of a picture of 2."""
    side = np.abs(x)
    return [
        side < 0.09,
        x < 0,
        np.abs(y + 0.07) < 0.14,
        y > 0.08,
        np.abs(y + 0.2 + side * 0.8) < 0.1,
        np.abs(side - 0.22) < 0.07,
        y < -0.24,
        np.abs(x + y + 0.1) < 0.15,
        (x < 0) ^ (y < -0.05),
        (y < -0.15) & ((x // 0.16 + y // 0.16) % 2 == 0),
        (side < 0.07) | (np.abs(y + 0.28) < 0.07),
    ]


def _masks(figure: str, size: tuple[int, int]) -> tuple[Mask, Mask, Mask] | None:
    """Return where the head, the eyes and the backdrop are, which is known only of the shipped portraits."""
    path = ASSETS / "art" / "portrait_masks" / f"{figure}.png"
    if asset("portraits", figure) != ASSETS / "art" / "portraits" / path.name or not path.exists():
        return None
    channels = pygame.surfarray.array3d(pygame.transform.scale(pygame.image.load(path), size)) / 255
    return channels[..., 0], channels[..., 1], channels[..., 2]


def _marked(image: Surface, figure: str, seed: int) -> None:
    pixels = pygame.surfarray.pixels3d(image)
    x, y = np.meshgrid(*(np.linspace(-1, 1, side) for side in image.size), indexing="ij")
    distance = np.hypot(x, y)
    head, eyes, backdrop = _masks(figure, image.size) or (
        1.0 * (distance < 0.4),
        0 * x,
        1.0 * (distance > 0.9),
    )
    light = pixels.max(axis=2) / 255

    def cover(mask: Mask, colour: Colour, shade: Mask) -> None:
        painted = np.clip(np.multiply.outer(shade, colour), 0, 255)
        pixels[...] = pixels + (painted - pixels) * mask[..., None]

    # The counts of backdrops and patterns share no factor, so seeds in a row differ in both.
    patterns, dice = _patterns(x, y), random.Random(seed)
    pattern = patterns[seed % len(patterns)] * head * (1 - eyes)
    under = np.average(pixels, axis=(0, 1), weights=head)
    paint = dice.choice([each for each in _PAINTS if np.linalg.norm(under - each) > _LEAST_CONTRAST])
    cover(backdrop, _BACKDROPS[seed % len(_BACKDROPS)], np.clip(1.45 - np.hypot(x + 0.2, y + 0.3), 0.3, 1.1))
    cover(0.92 * pattern, paint, np.minimum(1.1, light * 0.9 / np.average(light, weights=head)))
    cover(eyes, dice.choice(_LENSES), light)
    across, down, slant = dice.choice((-0.2, 0.2)), dice.uniform(-0.25, 0.1), dice.uniform(-0.7, 0.7)
    for claw in range(dice.choice((0, 0, 1, 3))):
        off = x - across - (claw - 1) * 0.075 - (y - down) * slant
        width = 0.022 * (1 - ((y - down) / 0.24) ** 2)
        cover(0.5 * head * (np.abs(off - 0.015) < width), theme.TEXT, np.ones_like(x))
        cover(head * (np.abs(off) < width), (40, 16, 16), light)


def _darkened(image: Surface) -> Surface:
    grey = pygame.transform.grayscale(image)
    grey.fill((165, 170, 185), special_flags=pygame.BLEND_RGB_MULT)
    return grey


@lru_cache(maxsize=96)
def soldier_portrait(model: str, seed: int, badges: tuple[str, ...] = (), fallen: bool = False) -> Surface:
    """Return a picture for `Ui.image`. `model` is a figure's key, and `badges` name its traits' icons."""
    image = shapes.portrait(model).copy()
    _marked(image, Appearance.of(model).figure, seed)
    centre, radius = pygame.Vector2(image.get_rect().center), image.width // 8
    for number, badge in enumerate(badges[:_MOST_BADGES]):
        place = centre + pygame.Vector2(image.width / 2 - radius - 1, 0).rotate(50 + 40 * number)
        pygame.draw.aacircle(image, theme.AMBER, place, radius)
        pygame.draw.aacircle(image, theme.RAISED, place, radius - 2)
        icon = shapes.icon(badge, round(radius * 1.35), theme.AMBER)
        image.blit(icon, icon.get_rect(center=place))
    return _darkened(image) if fallen else image
