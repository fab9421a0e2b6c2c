"""Loads and scales the baked sprites. A strip is a row of square frames in one file."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, wraps
from typing import TypeVar, cast

import pygame
from cachetools import LRUCache
from pygame import Surface
from pygame.typing import Point

from ...content.appearance import DEFAULT_FIGURE, Appearance
from ...content.decor import Deck
from ...content.folders import ASSETS
from ...content.packs.active import figures
from ..widgets.appearance import load_art, recoloured, round_picture
from ..widgets.shapes import converted
from ..widgets.theme import Colour

ART = ASSETS / "art"
# The files have this many pixels to a square.
UNIT = 128
# The machinery between corridors, and a look's ground, repeat after this many squares.
HULL_SQUARES, GROUND_SQUARES = 12, 8
SPRITE_PIXELS = 12_000_000

SpriteFunction = TypeVar("SpriteFunction", bound=Callable[..., Surface])


def pixels(image: Surface) -> int:
    # The constant stands for what even an empty surface costs.
    return image.width * image.height + 100


_sprites: LRUCache[Hashable, Surface] = LRUCache(SPRITE_PIXELS, pixels)


def cached_sprite(make: SpriteFunction) -> SpriteFunction:
    """Cache a function's results in the shared sprite cache. Callers must not draw on them."""

    @wraps(make)
    def fetch(*arguments: Hashable) -> Surface:
        key = make, arguments
        try:
            return _sprites[key]
        except KeyError:
            image = make(*arguments)
        if pixels(image) < SPRITE_PIXELS // 8:
            _sprites[key] = image
        return image

    return cast(SpriteFunction, fetch)


def clear_sheet(width: int, height: int | None = None) -> Surface:
    return Surface((width, height or width), pygame.SRCALPHA)


@cache
def _common_file(name: str) -> Surface:
    return converted(pygame.image.load(ART / name))


@cache
def _file(name: str) -> Surface:
    folder, _, file = name.partition("/")
    if folder == "figures":
        return converted(load_art(folder, file.removesuffix(".png")))
    return converted(pygame.image.load(ART / name)) if folder == "looks" else _common_file(name)


def preload(looks: Iterable[Deck]) -> None:
    """Decode the effects and those looks now. A large file would hold up the frame that first needs it."""
    for folder in ("effects", *(f"looks/{look}" for look in looks if look is not Deck.PLAIN)):
        for path in (ART / folder).iterdir():
            _file(f"{folder}/{path.name}")


def forget_sprites() -> None:
    """Forget all but the files that every game uses and no pack can change."""
    _sprites.clear()
    _file.cache_clear()
    frames.cache_clear()


def _strip(name: str) -> Surface:
    # The looks have many large pictures, so theirs are compressed harder.
    return _file(f"{name}.webp" if name.startswith("looks/") else f"{name}.png")


@cache
def frames(strip: str) -> int:
    image = _strip(strip)
    return image.width // image.height


@cached_sprite
def frame(strip: str, number: int, size: int) -> Surface:
    """Return a frame for squares of `size` pixels. Its `number` wraps round."""
    image = _strip(strip)
    side = image.height
    cut = image.subsurface(number % frames(strip) * side, 0, side, side)
    return resized(cut, side * size / UNIT)


@cached_sprite
def _ground(look: Deck, column: int, row: int, size: int) -> Surface:
    image = _file("deck/hull.jpg") if look is Deck.PLAIN else _strip(f"looks/{look}/ground")
    side = image.width // _ground_squares(look)
    return resized(image.subsurface(column * side, row * side, side, side), size)


def _ground_squares(look: Deck) -> int:
    return HULL_SQUARES if look is Deck.PLAIN else GROUND_SQUARES


def ground(look: Deck, x: int, y: int, size: int) -> Surface:
    """Return what lies in a square that has no floor."""
    return _ground(look, x % _ground_squares(look), y % _ground_squares(look), size)


@cached_sprite
def figure(key: str, size: int, degrees: int) -> Surface:
    """Return a figure turned clockwise from north, or the player's picture, which stays upright."""
    look = Appearance.of(key)
    if picture := round_picture(look):
        sheet = clear_sheet(round(size * 1.5))
        put(sheet, resized(picture, size * 0.86), sheet.get_rect().center)
        return sheet
    strip = f"figures/{look.figure if look.figure in figures() else DEFAULT_FIGURE}"
    return recoloured(_turned_figure(strip, size, degrees), look.colour)


def _turned_figure(strip: str, size: int, degrees: int) -> Surface:
    if degrees % 90 == 0:
        return pygame.transform.rotate(frame(strip, 0, size), -degrees)
    if degrees % 45:
        return turned(frame(strip, 0, size), degrees)
    # Figures come to rest on diagonals, so those are worth turning at a larger size.
    return resized(turned(frame(strip, 0, min(UNIT, size * 2)), degrees), size * 1.5)


@cached_sprite
def tinted(strip: str, number: int, size: int, colour: Colour) -> Surface:
    return multiplied(frame(strip, number, size), colour)


@cached_sprite
def glow(diameter: int, colour: Colour) -> Surface:
    """Return a soft light on black, for additive blending."""
    return on_black(tinted("effects/glow", 0, diameter, colour))


def on_black(image: Surface) -> Surface:
    sheet = Surface(image.size, depth=32)
    sheet.blit(image)
    return sheet


def resized(image: Surface, side: float) -> Surface:
    return pygame.transform.smoothscale(image, (max(1, round(side)),) * 2)


def turned(image: Surface, degrees: float) -> Surface:
    """Rotate an image clockwise, and crop it to its old size."""
    if degrees % 90 == 0:
        return pygame.transform.rotate(image, -degrees)
    whole = pygame.transform.rotozoom(image, -degrees, 1)
    return whole.subsurface(image.get_rect(center=whole.get_rect().center).clip(whole.get_rect())).copy()


def trimmed(image: Surface) -> Surface:
    """Crop clear margins evenly, since they cost as much to blit as painted pixels."""
    used = image.get_bounding_rect()
    across, down = min(used.left, image.width - used.right), min(used.top, image.height - used.bottom)
    return image.subsurface(image.get_rect().inflate(-2 * across, -2 * down)).copy()


def transposed(image: Surface) -> Surface:
    """Swap x and y, which leaves the light coming from the top left."""
    return pygame.transform.flip(pygame.transform.rotate(image, -90), True, False)


def multiplied(image: Surface, colour: Colour, opacity: float = 1) -> Surface:
    copy = image.copy()
    copy.fill((*colour, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def put(surface: Surface, image: Surface, centre: Point, flags: int = 0, opacity: float = 1) -> None:
    corner = round(centre[0]) - image.width // 2, round(centre[1]) - image.height // 2
    if opacity >= 1:
        surface.blit(image, corner, special_flags=flags)
    elif opacity > 0:
        image.set_alpha(round(255 * opacity))
        surface.blit(image, corner)
        image.set_alpha(255)
