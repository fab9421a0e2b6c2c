"""Applies a player's colour or picture to a model's art."""

from functools import lru_cache
from io import BytesIO

import numpy as np
import pygame
from pygame import Surface

from ...content.appearance import DEFAULT_FIGURE, Appearance
from ...content.packs.active import asset
from . import theme

_PAINT_COVER = 0.85
_ART_SIZE = (192, 192)


def load_art(folder: str, name: str) -> Surface:
    """Return one of the `figures` or `portraits` at the shipped size, or the generic one."""
    source = asset(folder, name) or asset(folder, DEFAULT_FIGURE)
    assert source
    try:
        image = pygame.image.load(source)
    except pygame.error:
        return Surface(_ART_SIZE, pygame.SRCALPHA)
    if image.get_bitsize() != 32:
        image, plain = Surface(image.size, pygame.SRCALPHA), image
        image.blit(plain)
    return image if image.size == _ART_SIZE else pygame.transform.smoothscale(image, _ART_SIZE)


def recoloured(image: Surface, colour: str) -> Surface:
    """Repaint an image, keeping its light and shade."""
    if not colour:
        return image
    red, green, blue, _ = pygame.Color(colour)
    copy, paint = image.copy(), (red, green, blue)
    pixels = pygame.surfarray.pixels3d(copy)
    grey = (pixels.max(axis=2) + pixels.mean(axis=2)) / 2
    shades = (0, 0, 0), paint, theme.mix(paint, (255, 255, 255), 0.75)
    for channel, levels in enumerate(zip(*shades, strict=True)):
        painted = np.interp(grey, (0, 140, 255), levels)
        pixels[..., channel] = painted * _PAINT_COVER + pixels[..., channel] * (1 - _PAINT_COVER)
    return copy


@lru_cache(maxsize=64)
def round_picture(appearance: Appearance) -> Surface | None:
    """Return the picture as a disc with a rim of the colour, or None if there is none to read."""
    if not appearance.picture:
        return None
    from ...content.pictures import find_picture  # Pillow is slow to import.

    try:
        picture = pygame.image.load(
            asset("pictures", appearance.picture) or BytesIO(find_picture(appearance.picture) or b"")
        )
    except pygame.error:
        return None
    disc, mask = Surface(picture.size, pygame.SRCALPHA), Surface(picture.size, pygame.SRCALPHA)
    centre, radius = disc.get_rect().center, disc.width / 2
    disc.fill(theme.RAISED)
    disc.blit(picture)
    if appearance.colour:
        pygame.draw.circle(disc, appearance.colour, centre, radius, disc.width // 20)
    pygame.draw.aacircle(mask, "white", centre, radius - 1)
    disc.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return disc
