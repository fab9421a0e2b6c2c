"""Draws the pictures of pieces: figures on their bases, blips, holograms, badges and wound pips."""

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from ..widgets import shapes, text, theme
from ..widgets.theme import Colour
from . import art
from .board_state import Badge
from .drawing import INK, Emblem

BASE_RADIUS = 0.47
TEETH = 12
SWEEP_STEPS = 24
MOST_PIPS = 8


@art.cached_sprite
def _base(size: int, hue: Colour, hostile: bool, selected: bool, far: bool) -> Surface:
    """Draw a figure's base. From afar a figure is a few pixels, so its base takes more of its hue."""
    emblem = Emblem(size)
    rim = (0.06 if far else 0) + 0.042
    if selected:
        emblem.disc(theme.CYAN, 0.72 if far else 0.6, 0.09 if far else 0.05)
    # Friends stand on a larger base, whose hue shows round the bulkiest armour.
    radius = BASE_RADIUS if hostile else BASE_RADIUS + (0.09 if far else 0.03)
    emblem.disc(INK, radius + 0.035, alpha=225)
    for tooth in range(TEETH if hostile else 0):
        points = ((-0.05, 0.02 - BASE_RADIUS), (0, -0.075 - BASE_RADIUS), (0.05, 0.02 - BASE_RADIUS))
        emblem.polygon(hue, points, (tooth + 0.5) * 360 / TEETH)
    emblem.disc(hue, radius)
    emblem.disc(theme.mix(INK, hue, 0.26 if far else 0.07), radius - rim, alpha=255 if far else 228)
    # A pool of shadow lifts the figure off a floor of its own colour.
    image = art.multiplied(art.frame("effects/glow", 0, round(size * 1.5)), INK)
    image.blit(image.copy())
    image.blit(emblem.finished())
    return image


@art.cached_sprite
def arrow(size: int, colour: Colour, degrees: int) -> Surface:
    emblem = Emblem(size)
    emblem.polygon(INK, ((0, -0.745), (0.19, -0.495), (-0.19, -0.495)), degrees)
    emblem.polygon(colour, ((0, -0.7), (0.13, -0.525), (-0.13, -0.525)), degrees)
    return art.trimmed(emblem.finished())


@art.cached_sprite
def model(
    name: str, size: int, degrees: int, hue: Colour, hostile: bool, selected: bool, spent: bool, far: bool
) -> Surface:
    image = _base(size, hue, hostile, selected, far).copy()
    figure, middle = art.figure(name, size, degrees), Vector2(image.size) // 2
    art.put(image, art.multiplied(figure, (0, 0, 0), 0.45), middle + Vector2(0.04, 0.05) * size)
    art.put(image, figure, middle)
    return art.multiplied(image, (140, 144, 156)) if spent else image


@art.cached_sprite
def _dial(size: int, colour: Colour, selected: bool) -> Surface:
    image = art.multiplied(art.frame("effects/glow", 0, round(size * 1.5)), colour, 0.85)
    emblem = Emblem(size)
    if selected:
        emblem.disc(theme.CYAN, 0.56, 0.045)
    emblem.disc(colour, 0.45, 0.016, 130)
    emblem.disc(colour, 0.355)
    emblem.disc(theme.mix(INK, colour, 0.1), 0.32, alpha=240)
    emblem.disc(theme.mix(INK, colour, 0.42), 0.225, 0.014)
    image.blit(emblem.finished())
    return image


@art.cached_sprite
def blip(size: int, label: str, sweep: int, selected: bool, spent: bool) -> Surface:
    image, emblem = _dial(size, theme.GREEN, selected).copy(), Emblem(size, 0.75)
    for trail in range(7):
        edges = [Vector2(0, -0.32).rotate(-turn * 12) for turn in (trail, trail + 1)]
        emblem.polygon(theme.GREEN, [(0, 0), *edges], sweep * 360 / SWEEP_STEPS, 130 - trail * 18)
    middle = Vector2(image.size) // 2
    art.put(image, emblem.finished(), middle)
    words = text.render(label, round(size * 0.42), (225, 255, 232), "head")
    art.put(image, words, middle + Vector2(0, size * 0.04))
    return art.multiplied(image, (150, 150, 150)) if spent else image


@art.cached_sprite
def hologram(name: str, size: int, degrees: int, colour: Colour) -> Surface:
    figure = art.figure(name, size, degrees).copy()
    paint = pygame.surfarray.pixels3d(figure)
    grey, shades = paint.max(axis=2), (theme.mix(INK, colour, 0.2), colour, (240, 255, 255))
    for channel, levels in enumerate(zip(*shades, strict=True)):
        paint[..., channel] = np.interp(grey, (0, 150, 255), levels)
    del paint
    lines = np.where(np.arange(figure.height) // max(1, size // 56) % 3, 0.88, 0.4)
    pygame.surfarray.pixels_alpha(figure)[:] = pygame.surfarray.array_alpha(figure) * lines
    emblem = Emblem(size)
    emblem.disc(colour, BASE_RADIUS, alpha=170)
    emblem.disc(INK, BASE_RADIUS - 0.025, alpha=150)
    image = emblem.finished()
    art.put(image, figure, Vector2(image.size) // 2)
    return image


@art.cached_sprite
def badge(shown: Badge, side: int) -> Surface:
    emblem = Emblem(side, 1)
    if shown.gem:
        outline = ((-0.3, -0.42), (0.3, -0.42), (0.5, -0.1), (0.2, 0.4), (0, 0.5), (-0.2, 0.4), (-0.5, -0.1))
        emblem.polygon(shown.colour, outline)
    else:
        emblem.disc(shown.colour, 0.5)
        emblem.disc(theme.BACK, 0.43)
    ink = INK if shown.gem else shown.colour
    image, middle = emblem.finished(), Vector2(side, side) // 2
    if shown.text:
        words = text.render(shown.text, round(side * (0.66 if len(shown.text) < 2 else 0.5)), ink, "head")
        art.put(image, words, middle + Vector2(0, side * 0.07))
    else:
        art.put(image, shapes.icon(shown.icon, side - 2 * round(side * 0.16), shown.colour), middle)
    return image


@art.cached_sprite
def tab(label: str, height: int, hue: Colour) -> Surface:
    words = text.render(label, round(height * 0.8), INK, "head")
    image = art.clear_sheet(max(height, words.width + height // 2), height)
    pygame.draw.rect(image, INK, image.get_rect(), border_radius=height // 4)
    pygame.draw.rect(image, hue, image.get_rect().inflate(-2, -2), border_radius=height // 4)
    art.put(image, words, (image.width // 2, height * 0.58))
    return image


@art.cached_sprite
def pips(left: int, total: int, size: int) -> Surface:
    """Draw wound pips, or one bar if there are too many to count at a glance."""
    count = max(total, 1) if total <= MOST_PIPS else 1
    gap = max(1, size // 48)
    pitch, height = max(2, round(min(size * 0.17, size * 0.9 / count))), max(2, round(size * 0.085))
    if total > MOST_PIPS:
        pitch = round(size * 0.9)
    image = art.clear_sheet(count * pitch + gap, height + 2 * gap)
    image.fill(INK)
    colour = theme.GREEN if left * 3 > total * 2 else theme.AMBER if left * 3 > total else theme.RED
    for number in range(count):
        box = Rect(gap + number * pitch, gap, pitch - gap, height)
        image.fill(theme.TRACK, box)
        box.width = round(box.width * (left / total if total > MOST_PIPS else number < left))
        image.fill(colour, box)
    return image
