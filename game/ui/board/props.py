"""Provides the pictures of doors and props, and the light that they give."""

from collections.abc import Iterator

import pygame
from pygame import Rect, Surface, Vector2

from ...board.geometry import AHEAD, FACINGS, Facing
from ..widgets import shapes, theme
from ..widgets.theme import Colour
from . import art, tokens
from .board_state import EXIT_COLOURS, VAULT, Badge, Prop, PropKind
from .light import Light

SLIDE_STEPS = 10
FLAME_RATE = 14
CRATE_COLOURS: dict[str, Colour] = {
    "red": (255, 84, 70),
    "green": (96, 230, 110),
    "blue": (90, 160, 255),
    VAULT: (200, 150, 255),
}
ORANGE: Colour = (255, 138, 42)
_SILL, _LEAVES, _WRECK, _SHUT_JAMBS, _OPEN_JAMBS, _DEAD_JAMBS = range(6)
_FRAMES = {
    PropKind.ENTRY: ("entry", 0),
    PropKind.ENTRY_CLOSED: ("entry_closed", 0),
    PropKind.CONSOLE: ("console", 0),
    PropKind.CONSOLE_USED: ("console", 1),
    PropKind.START: ("start", 0),
    PropKind.EXIT: ("exit", 0),
    PropKind.EXIT_ROTTING: ("exit", 1),
    PropKind.EXIT_CLOSED: ("exit", 2),
    PropKind.TARGET: ("target", 0),
    PropKind.TARGET_DONE: ("target", 1),
    PropKind.DUCT: ("duct", 0),
    PropKind.DUCT_BROKEN: ("duct", 1),
    PropKind.CHARGE: ("charge", 0),
    PropKind.PROBE: ("probe", 0),
}
GLOWS = {
    PropKind.ENTRY: (255, 50, 60),
    PropKind.EXIT: (70, 255, 140),
    PropKind.EXIT_ROTTING: theme.AMBER,
    PropKind.TARGET: ORANGE,
    PropKind.DUCT: theme.CYAN,
    PropKind.CHARGE: theme.AMBER,
    PropKind.CONSOLE: theme.CYAN,
}


def bearing(facing: Facing) -> int:
    return 90 * FACINGS.index(facing)


@art.cached_sprite
def door(bulkhead: bool, upright: bool, slid: int | None, size: int) -> Surface:
    """Return a door's picture. `slid` runs from 0, shut, to `SLIDE_STEPS`; None is a broken door."""
    strip = "props/bulkhead" if bulkhead else "props/door"
    image = art.frame(strip, _SILL, size).copy()
    if slid is None:
        image.blit(art.frame(strip, _WRECK, size))
    else:
        leaves, half = art.frame(strip, _LEAVES, size), image.width // 2
        shift = round(size * 0.45 * slid / SLIDE_STEPS)
        image.set_clip(Rect(half - size * 0.55, 0, size * 1.1, image.height))
        for picture, drop in ((art.multiplied(leaves, (0, 0, 0), 0.5), size // 14), (leaves, 0)):
            image.blit(picture, (-shift, drop), (0, 0, half, image.height))
            image.blit(picture, (half + shift, drop), (half, 0, half + 1, image.height))
        image.set_clip(None)
    image.blit(art.frame(strip, _DEAD_JAMBS if slid is None else _OPEN_JAMBS if slid else _SHUT_JAMBS, size))
    return art.trimmed(art.transposed(image) if upright else image)


@art.cached_sprite
def lock(sealed: bool, upright: bool, size: int) -> Surface:
    """Return what lies over a shut door that is locked or sealed."""
    image = art.frame("props/lock", int(sealed), size)
    return art.trimmed(art.transposed(image) if upright and sealed else image)


@art.cached_sprite
def picture(kind: PropKind, colour: str, degrees: int, figure: str, size: int, value: int = 0) -> Surface:
    if kind in (PropKind.BODY, PropKind.BODY_SEARCHED):
        return _body(figure, degrees, size, kind is PropKind.BODY_SEARCHED, value)
    if kind in (PropKind.CRATE, PropKind.CRATE_OPEN):
        strip = f"props/crate_{colour if colour in CRATE_COLOURS else 'red'}"
        crate = art.frame(strip, int(kind is PropKind.CRATE_OPEN), size)
        image = art.clear_sheet(crate.width)
        image.blit(art.multiplied(crate, (0, 0, 0), 0.5), (size // 16, size // 13))
        image.blit(crate)
        if value:
            _put_value(image, value, size)
        return art.trimmed(image)
    name, number = _FRAMES[kind]
    if name == "exit" and colour in EXIT_COLOURS:
        name = f"exit_{colour}"
    image = art.turned(art.frame(f"props/{name}", number, size), degrees)
    if kind is PropKind.EXIT_CLOSED:
        art.put(image, shapes.icon("cancel", size // 2, theme.RED), image.get_rect().center)
    return art.trimmed(image)


def _put_value(image: Surface, value: int, size: int) -> None:
    gem = tokens.badge(Badge("", theme.AMBER, str(value), gem=True), max(12, round(size * 0.46)))
    art.put(image, gem, Vector2(image.size) / 2 + Vector2(size, size) * 0.34)


def _body(figure: str, degrees: int, size: int, searched: bool, value: int) -> Surface:
    fallen = art.figure(figure, round(size * 0.8), degrees)
    fallen = pygame.transform.grayscale(fallen) if searched else fallen
    image, middle = art.clear_sheet(size * 3 // 2), Vector2(size, size) * 0.75
    art.put(image, art.multiplied(fallen, (84, 84, 90) if searched else (140, 124, 120), 0.9), middle)
    if value:
        _put_value(image, value, size)
    elif not searched:
        art.put(image, tokens.badge(Badge("cut-diamond"), round(size * 0.32)), middle + Vector2(size) * 0.26)
    return image


def flame(variant: int, clock: float, size: int) -> Surface:
    """Return a flame's frame. Neighbouring fires differ by `variant`, so that a room shows no pattern."""
    strip = f"effects/flame_{variant % 3}"
    return _flame(
        strip, (int(clock * FLAME_RATE) + variant // 6) % art.frames(strip), variant // 3 % 2 == 0, size
    )


@art.cached_sprite
def _flame(strip: str, number: int, mirrored: bool, size: int) -> Surface:
    return pygame.transform.flip(art.frame(strip, number, size), mirrored, False)


def offset(kind: PropKind, facing: Facing) -> Vector2:
    """Return a prop's offset from the middle of its square. An entry lies across the wall."""
    return Vector2(AHEAD[facing]) * 0.5 if kind in (PropKind.ENTRY, PropKind.ENTRY_CLOSED) else Vector2()


def exit_tint(prop: Prop) -> Colour | None:
    """Return the colour of a raid's open exit, or None for any other prop."""
    return EXIT_COLOURS.get(prop.colour) if prop.kind in (PropKind.EXIT, PropKind.EXIT_ROTTING) else None


def lights(prop: Prop) -> Iterator[Light]:
    x, y = prop.square[0] + 0.5, prop.square[1] + 0.5
    if prop.kind in GLOWS:
        yield Light(x, y, 2.4, exit_tint(prop) or GLOWS[prop.kind], 0.55)
    elif prop.kind is PropKind.CRATE:
        yield Light(x, y, 1.6, CRATE_COLOURS.get(prop.colour, theme.RED), 0.45)
