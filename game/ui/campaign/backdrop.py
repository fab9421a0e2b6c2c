"""Loads a campaign's painting of its hulk, and fits it to the window."""

from io import BytesIO

import numpy as np
import pygame
from pygame import Rect, Surface

from ...content.campaigns.campaign import Campaign
from ...content.campaigns.library import picture_of
from ...content.folders import ASSETS
from ..menus.page import BAR
from ..widgets.backdrops import cached_backdrop
from ..widgets.theme import Colour
from ..widgets.ui import Ui

# The painting melts into the blur over this share of its height, at each edge inside the window.
FADE = 0.14
LARGEST = (3840, 2160)


def painting_of(campaign: Campaign | None) -> Surface:
    """Return the campaign's own picture or, if it has none that can be shown, the plain hulk."""
    return _decoded(picture_of(campaign) if campaign else None)


@cached_backdrop(4)
def _decoded(data: bytes | None) -> Surface:
    try:
        image = pygame.image.load(BytesIO(data) if data else ASSETS / "art" / "hulk.jpg")
    except pygame.error:
        return _decoded(None)
    if image.width > LARGEST[0] or image.height > LARGEST[1]:
        image = pygame.transform.scale(
            image, [max(1, side) for side in image.get_rect().fit((0, 0), LARGEST).size]
        )
    opaque = Surface(image.size, depth=32)
    opaque.blit(image)
    return opaque


@cached_backdrop(8)
def covering(painting: Surface, size: tuple[int, int]) -> Surface:
    """Return the middle of the painting, scaled to fill `size`."""
    whole = painting.get_rect()
    return pygame.transform.smoothscale(painting.subsurface(Rect((0, 0), size).fit(whole).clip(whole)), size)


@cached_backdrop(4)
def blurred(painting: Surface, size: tuple[int, int], tint: Colour) -> Surface:
    small = pygame.transform.gaussian_blur(covering(painting, (320, 180)), 5)
    small.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.smoothscale(small, size)


@cached_backdrop(2)
def _faded(painting: Surface, size: tuple[int, int], tint: Colour, narrow: bool) -> Surface:
    image = Surface(size, pygame.SRCALPHA)
    image.blit(pygame.transform.smoothscale(painting, size))
    image.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
    across, down = (np.minimum(np.arange(side), np.arange(side)[::-1]) / (size[1] * FADE) for side in size)
    opacity = np.outer(across.clip(0, 1) if narrow else np.ones_like(across), down.clip(0, 1))
    pygame.surfarray.pixels_alpha(image)[:] = opacity * 255
    return image


def draw_painting(ui: Ui, painting: Surface, rect: Rect, tint: Colour = (255, 255, 255)) -> None:
    if not ui.layout_only:
        box = ui.px(rect)
        with ui.clipped((0, BAR + 1, *ui.rect.size)):
            ui.surface.blit(_faded(painting, box.size, tint, rect.width < ui.rect.width - 2), box)


def fitted(painting: Surface, room: Rect, top: float = 25, bottom: float = 75) -> Rect:
    """Return the widest place for the painting that keeps the band between those percentages in `room`."""
    aspect = painting.width / painting.height
    height = min(room.width / aspect, room.height * 100 / max(bottom - top, 1))
    place = Rect(0, 0, max(1, height * aspect), max(1, height))
    return place.move_to(centerx=room.centerx, top=room.centery - height * (top + bottom) / 200)
