"""Draws in logical units, which are pixels in a 1280 × 720 window at the usual text size."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import pygame
from pygame import FRect, Rect
from pygame.typing import Point, RectLike

from . import shapes, text, theme
from .soldier_portrait import soldier_portrait
from .text import Face
from .theme import Colour

LINE_SPACING = 1.35
# A plate up to this many pixels is quickest as one cached picture, and a larger one as fills.
LARGEST_KEPT_PLATE = 80_000


def _length(units: float, scale: float) -> int:
    return round(units * scale) or 1


@lru_cache(maxsize=512)
def _set_line(
    words: str, x: float, y: float, size: float, face: Face, anchor: str, width: float | None, scale: float
) -> tuple[str, int, tuple[int, int], Rect]:
    """Return the words that fit, their size and corner in pixels, and their box in logical units."""
    pixels = _length(size, scale)
    if width is not None:
        words, pixels = text.fit(words, _length(width, scale), pixels, face)
    box = Rect((0, 0), text.extent(words, pixels, face))
    setattr(box, anchor, (round(x * scale), round(y * scale)))
    # Capitals sit high in the heading face and low in the others.
    nudge = round(pixels * (0.1 if face == "head" and text.covers(face, words) else -0.04))
    logical = Rect(box.x / scale, box.y / scale, box.width / scale + 0.5, box.height / scale + 0.5)
    return words, pixels, (box.x, box.y + nudge), logical


@lru_cache(maxsize=96)
def _placed_plate(
    corner: tuple[int, int], size: tuple[int, int], edge: Colour, fill: Colour, cut: int, rim: int
) -> list[tuple[pygame.Surface, tuple[int, int]]]:
    return [(part, (corner[0] + x, corner[1] + y)) for part, x, y in shapes.plate(size, edge, fill, cut, rim)]


class Canvas:
    surface: pygame.Surface
    scale: float
    # This covers the whole window.
    rect: Rect
    # This is true while a scene is drawn only to learn where its controls are.
    layout_only: bool
    # This faint light, the size of the window, shows through plain panels.
    sheen: pygame.Surface | None = None

    def begin(self, surface: pygame.Surface, scale: float) -> None:
        self.surface, self.scale = surface, scale
        self.rect = Rect(0, 0, round(surface.width / scale), round(surface.height / scale))
        self.layout_only = not surface.get_clip()

    def px(self, rect: RectLike) -> Rect:
        x, y, width, height = FRect(rect)
        scale = self.scale
        left, top = round(x * scale), round(y * scale)
        return Rect(left, top, round((x + width) * scale) - left, round((y + height) * scale) - top)

    def at(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale), round(point[1] * self.scale)

    def length(self, units: float) -> int:
        """Convert a length to pixels, never fewer than one."""
        return _length(units, self.scale)

    def logical(self, pixel: Point) -> tuple[float, float]:
        return pixel[0] / self.scale, pixel[1] / self.scale

    @contextmanager
    def clipped(self, rect: RectLike) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(self.px(rect)))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def measure(self, words: str, size: float = 15, face: Face = "body") -> float:
        return text.extent(words, self.length(size), face)[0] / self.scale

    def text(
        self,
        words: str,
        pos: Point,
        size: float = 15,
        colour: Colour = theme.TEXT,
        face: Face = "body",
        anchor: str = "midleft",
        width: float | None = None,
    ) -> Rect:
        """Draw one line, fitted to `width`. `anchor` names the point of its rectangle that lies on `pos`."""
        words, pixels, corner, box = _set_line(words, pos[0], pos[1], size, face, anchor, width, self.scale)
        if not self.layout_only:
            self.surface.blit(text.render(words, pixels, colour, face), corner)
        return box.copy()

    def paragraph_height(self, words: str, width: float, size: float = 15, face: Face = "body") -> int:
        return len(text.wrap(words, self.length(width), self.length(size), face)) * round(size * LINE_SPACING)

    def paragraph(
        self,
        words: str,
        pos: Point,
        width: float,
        size: float = 15,
        colour: Colour = theme.TEXT,
        face: Face = "body",
        centred: bool = False,
        lines: int | None = None,
    ) -> int:
        """Draw wrapped text from its top left corner, cut short after `lines`. Return its height."""
        wrapped = text.wrap(words, self.length(width), self.length(size), face)
        if lines is not None and len(wrapped) > lines > 0:
            wrapped = (*wrapped[: lines - 1], " ".join(wrapped[lines - 1 : lines + 1]))
        pitch = round(size * LINE_SPACING)
        x, anchor = (pos[0] + width / 2, "center") if centred else (pos[0], "midleft")
        for number, line in enumerate(() if self.layout_only else wrapped):
            y = pos[1] + (number + 0.5) * pitch
            if -pitch < y < self.rect.height + pitch:
                self.text(line, (x, y), size, colour, face, anchor, width)
        return len(wrapped) * pitch

    def fill(self, rect: RectLike, colour: Colour) -> None:
        if not self.layout_only:
            shapes.paint(self.surface, colour, self.px(rect))

    def dim(self, rect: RectLike, keep: float = 0.4) -> None:
        if not self.layout_only:
            level = round(255 * keep)
            shapes.paint(self.surface, (level, level, level), self.px(rect), pygame.BLEND_RGB_MULT)

    def plate(self, rect: RectLike, edge: Colour, fill: Colour, cut: float = 8, line: float = 1) -> None:
        """Draw a rectangle with two corners cut off."""
        if self.layout_only:
            return
        box, looks = self.px(rect), (edge, fill, self.length(cut), max(1, int(line * self.scale)))
        if self.sheen and fill == theme.PANEL:
            shapes.draw_plate(self.surface, box, *looks, self.sheen)
        elif 0 < box.width * box.height <= LARGEST_KEPT_PLATE and box.width > 0:
            self.surface.fblits(_placed_plate(box.topleft, box.size, *looks))
        else:
            shapes.draw_plate(self.surface, box, *looks)

    def line(self, start: Point, end: Point, colour: Colour = theme.EDGE, width: float = 1) -> None:
        if not self.layout_only:
            pygame.draw.line(self.surface, colour, self.at(start), self.at(end), self.length(width))

    def polygon(self, points: Sequence[Point], colour: Colour, width: float = 0) -> None:
        """Draw a small shape with smooth edges."""
        if self.layout_only:
            return
        xs, ys = [point[0] for point in points], [point[1] for point in points]
        left, top, scale = min(xs) - width, min(ys) - width, self.scale
        local = tuple(
            [(round((x - left) * scale), round((y - top) * scale)) for x, y in zip(xs, ys, strict=True)]
        )
        sprite = shapes.polygon(local, colour, self.length(width) if width else 0)
        self.surface.blit(sprite, self.at((left, top)))

    def disc(self, centre: Point, radius: float, colour: Colour, width: float = 0) -> None:
        if not self.layout_only:
            rim = self.length(width) if width else 0
            self._stamp(shapes.disc(self.length(radius), colour, rim), centre)

    def _stamp(self, sprite: pygame.Surface, centre: Point) -> None:
        self.surface.blit(sprite, sprite.get_rect(center=self.at(centre)))

    def icon(self, name: str, centre: Point, size: float = 24, colour: Colour = theme.TEXT) -> None:
        if not self.layout_only:
            self._stamp(shapes.icon(name, self.length(size), colour), centre)

    def die(self, value: int, centre: Point, size: float = 20, colour: Colour = theme.TEXT) -> None:
        if not self.layout_only:
            self._stamp(shapes.die(value, self.length(size), colour), centre)

    def image(self, image: pygame.Surface, rect: RectLike) -> None:
        """Draw an image as large as fits. The scaled copy is cached, so `image` must never change."""
        if not self.layout_only:
            box = image.get_rect().fit(self.px(rect))
            self.surface.blit(shapes.fitted(image, (max(box.width, 1), max(box.height, 1))), box)

    def portrait(self, model: str, centre: Point, radius: float, seed: int | None = None) -> None:
        """A `seed` gives a campaign's soldier a face of its own."""
        if not self.layout_only:
            self.disc(centre, radius, (38, 48, 62))
            side = self.length(2 * radius)
            image = shapes.portrait(model) if seed is None else soldier_portrait(model, seed)
            self._stamp(shapes.fitted(image, (side, side)), centre)

    def bar(self, rect: RectLike, fraction: float, colour: Colour = theme.AMBER) -> None:
        x, y, width, height = FRect(rect)
        self.fill(rect, theme.TRACK)
        self.fill((x, y, width * min(max(fraction, 0), 1), height), colour)

    def pips(self, midleft: Point, filled: int, total: int, colour: Colour = theme.CYAN) -> None:
        """Draw a row of slanted marks, 15 units apart."""
        if self.layout_only:
            return
        x, y = midleft[0], midleft[1] - 5
        outline = tuple(map(self.at, ((3, 0), (13, 0), (10, 11), (0, 11))))
        lit, spent = (shapes.polygon(outline, paint, 0) for paint in (colour, theme.TRACK))
        self.surface.fblits([(lit if n < filled else spent, self.at((x + 15 * n, y))) for n in range(total)])

    def tag(self, words: str, centre: Point, colour: Colour = theme.AMBER) -> Rect:
        box = Rect(0, 0, max(22, self.measure(words, 12, "head") + 16), 20)
        box.center = round(centre[0]), round(centre[1])
        self.plate(box, colour, theme.BACK, cut=4)
        self.text(words, box.center, 12, colour, "head", "center")
        return box
