"""Draws a map's text objects in the game's own type."""

from bisect import bisect_left

import pygame
from pygame import Surface

from ...content.decor import Label
from ..widgets import text
from . import art

SMALLEST_TYPE = 4


def draw_label(label: Label, width: int, height: int) -> Surface:
    """Draw a label. The type shrinks to fit the box, as it may be wider than the font that Tiled showed."""
    face: text.Face = "bold" if label.bold else "body"

    def lines(size: int) -> tuple[str, ...]:
        return text.wrap(label.text, width, size, face) if label.wraps else tuple(label.text.splitlines())

    def overflows(size: int) -> bool:
        extents = [text.extent(line, size, face) for line in lines(size)]
        return any(across > width for across, _ in extents) or sum(down for _, down in extents) > height

    pygame.font.init()
    size = round(min(label.size, 1) * height)
    if overflows(size):
        size = SMALLEST_TYPE - 1 + bisect_left(range(SMALLEST_TYPE, size), True, key=overflows)
    image, pitch = art.clear_sheet(width, height), text.extent(" ", size, face)[1]
    top = max(0, height - pitch * len(lines(size))) * label.align[1]
    for number, line in enumerate(lines(size)[: height // pitch + 1]):
        words = text.render(line, size, label.colour, face)
        image.blit(words, (round((width - words.width) * label.align[0]), round(top + number * pitch)))
    return image
