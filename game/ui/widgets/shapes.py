"""Draws small smooth-edged sprites, in pixels, and caches each by size and colour."""

from functools import lru_cache

import pygame
from pygame.typing import RectLike

from ...content.appearance import Appearance
from ...content.folders import ASSETS
from . import theme
from .appearance import load_art, recoloured, round_picture
from .theme import Colour

_OVERSAMPLE = 4
_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def converted(image: pygame.Surface) -> pygame.Surface:
    """Convert to the pixel format that blits fastest, with or without a window."""
    return image.convert(pygame.Surface((1, 1), image.get_flags() & pygame.SRCALPHA, 32))


def _sheet(width: int, height: int, colour: Colour) -> pygame.Surface:
    # Clear pixels carry the edge's colour, or shrinking would leave a dark fringe.
    sheet = pygame.Surface((width * _OVERSAMPLE, height * _OVERSAMPLE), pygame.SRCALPHA)
    sheet.fill((*colour, 0))
    return sheet


def _shrunk(sheet: pygame.Surface) -> pygame.Surface:
    return pygame.transform.smoothscale(sheet, (sheet.width // _OVERSAMPLE, sheet.height // _OVERSAMPLE))


@lru_cache(maxsize=256)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    image = pygame.image.load_sized_svg(ASSETS / "icons" / f"{name}.svg", (size, size))
    image.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return converted(image)


@lru_cache(maxsize=128)
def die(value: int, size: int, colour: Colour = theme.TEXT) -> pygame.Surface:
    sheet = _sheet(size, size, colour)
    side = sheet.width
    pygame.draw.rect(sheet, colour, sheet.get_rect(), border_radius=side // 5)
    for x, y in _PIPS[value]:
        pygame.draw.circle(sheet, theme.PANEL, (side * (0.5 + x / 4), side * (0.5 + y / 4)), side / 10)
    return _shrunk(sheet)


@lru_cache(maxsize=256)
def _corners(cut: int, line: int, edge: Colour, fill: Colour) -> tuple[pygame.Surface, pygame.Surface]:
    """Return a panel's chamfered top left and bottom right corners, each `cut` + `line` square."""
    sheet = _sheet(cut + line, cut + line, edge)
    side, outer, inset = sheet.width, cut * _OVERSAMPLE, line * _OVERSAMPLE
    inner = outer + inset * 0.41
    pygame.draw.polygon(sheet, edge, [(outer, 0), (side, 0), (side, side), (0, side), (0, outer)])
    pygame.draw.polygon(
        sheet, fill, [(inner, inset), (side, inset), (side, side), (inset, side), (inset, inner)]
    )
    corner = _shrunk(sheet)
    return corner, pygame.transform.flip(corner, True, True)


def paint(surface: pygame.Surface, colour: Colour, box: RectLike, flags: int = 0) -> None:
    # Surface.fill moves a rectangle that starts off the surface instead of cropping it.
    surface.fill(colour, surface.get_clip().clip(box), flags)


def _corner_side(size: tuple[int, int], cut: int, rim: int) -> int:
    return max(rim + 1, min(cut + rim, size[0] // 2, size[1] // 2))


def _bands(box: pygame.Rect, side: int) -> list[tuple[int, int, int, int]]:
    """Return all of a plate but its two cut corners."""
    x, y, width, height = box
    return [
        (x + side, y, width - side, side),
        (x, y + side, width, height - 2 * side),
        (x, y + height - side, width - side, side),
    ]


def draw_plate(
    surface: pygame.Surface,
    box: pygame.Rect,
    edge: Colour,
    fill: Colour,
    cut: int,
    rim: int,
    sheen: pygame.Surface | None = None,
) -> None:
    """Draw a plate. `sheen`, as large as the surface, is light to add to its face."""
    x, y, width, height = box
    side = _corner_side(box.size, cut, rim)
    bands = _bands(box, side)
    for part in bands:
        paint(surface, fill, part)
    for part in (
        (x + side, y, width - side, rim),
        (x, y + height - rim, width - side, rim),
        (x, y + side, rim, height - side),
        (x + width - rim, y, rim, height - side),
    ):
        paint(surface, edge, part)
    if sheen:
        surface.blits([(sheen, part, part, pygame.BLEND_RGB_ADD) for part in bands])
    places = (x, y), (x + width - side, y + height - side)
    for corner, place in zip(_corners(side - rim, rim, edge, fill), places, strict=True):
        if sheen:
            corner = corner.copy()
            corner.blit(sheen, (0, 0), (place, corner.size), pygame.BLEND_RGB_ADD)
        surface.blit(corner, place)


@lru_cache(maxsize=96)
def plate(
    size: tuple[int, int], edge: Colour, fill: Colour, cut: int, rim: int
) -> list[tuple[pygame.Surface, int, int]]:
    """Return a plate's parts and their places. Only the corners have alpha, which is slow to blit."""
    image, side = pygame.Surface(size, depth=32), _corner_side(size, cut, rim)
    box = image.get_rect()
    draw_plate(image, box, edge, fill, cut, rim)
    bands = [box.clip(band) for band in _bands(box, side) if min(band[2:]) > 0]
    first, last = _corners(side - rim, rim, edge, fill)
    opaque = [(image.subsurface(band), band.x, band.y) for band in bands]
    return [*opaque, (first, 0, 0), (last, box.w - side, box.h - side)]


@lru_cache(maxsize=128)
def polygon(points: tuple[tuple[int, int], ...], colour: Colour, width: int) -> pygame.Surface:
    """Draw a polygon. `points` are measured from the sprite's top left, and a `width` of 0 fills it."""
    sheet = _sheet(max(x for x, _ in points) + width + 1, max(y for _, y in points) + width + 1, colour)
    large = [(x * _OVERSAMPLE, y * _OVERSAMPLE) for x, y in points]
    pygame.draw.polygon(sheet, colour, large, width * _OVERSAMPLE)
    return _shrunk(sheet)


@lru_cache(maxsize=128)
def disc(radius: int, colour: Colour, rim: int) -> pygame.Surface:
    """Draw a circle. A `rim` of 0 fills it."""
    sheet = _sheet(2 * radius + 2, 2 * radius + 2, colour)
    pygame.draw.circle(
        sheet, colour, sheet.get_rect().center, (radius + 0.5) * _OVERSAMPLE, rim * _OVERSAMPLE
    )
    return _shrunk(sheet)


@lru_cache(maxsize=96)
def fitted(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(image, size)


@lru_cache(maxsize=64)
def portrait(model: str) -> pygame.Surface:
    """A model with no picture and no art of its own gets the shared portrait."""
    look = Appearance.of(model)
    if picture := round_picture(look):
        return picture
    return recoloured(load_art("portraits", look.figure).convert_alpha(), look.colour)


def forget_portraits() -> None:
    portrait.cache_clear()
