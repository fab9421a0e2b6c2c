"""Draws a map's own tiles and pictures as Tiled draws them."""

import math
from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO
from itertools import product

import numpy as np
import pygame
from cachetools import LRUCache
from pygame import FRect, Rect, Surface

from ...board.geometry import Square
from ...content.decor import Decor, ImageData, Label, Sprite, Stamp
from . import art
from .blending import blend
from .labels import draw_label

BLOCK = 4
# A stamp that is longer than this on screen is sampled where it shows, not scaled whole.
LARGEST_SCALED = 768
KEPT_PIXELS = 6_000_000
# A longer label is drawn at this length, and stretched.
LONGEST_LABEL = 2048


def _extent(stamp: Stamp) -> FRect:
    cos, sin = abs(math.cos(math.radians(stamp.degrees))), abs(math.sin(math.radians(stamp.degrees)))
    width, height = stamp.width * cos + stamp.height * sin, stamp.width * sin + stamp.height * cos
    return FRect(stamp.x - width / 2, stamp.y - height / 2, width, height)


def _blocks(area: FRect | Rect) -> list[Square]:
    columns = range(math.floor(area.left / BLOCK), math.ceil(area.right / BLOCK))
    return list(product(columns, range(math.floor(area.top / BLOCK), math.ceil(area.bottom / BLOCK))))


class _Sheet:
    """A sheet holds stamps in drawing order, and finds them by place."""

    def __init__(self, stamps: Sequence[Stamp]) -> None:
        self._stamps = stamps
        self._by_block: dict[Square, list[int]] = defaultdict(list)
        self._wide: list[int] = []
        for number, stamp in enumerate(stamps):
            if not math.isfinite(stamp.x + stamp.y + stamp.width + stamp.height + stamp.degrees):
                continue
            if max(stamp.width, stamp.height) > 2 * BLOCK:
                self._wide.append(number)
            elif abs(stamp.x) + abs(stamp.y) < 1e9:
                for block in _blocks(_extent(stamp)):
                    self._by_block[block].append(number)

    def on(self, squares: Rect) -> list[Stamp]:
        numbers = set(self._wide).union(*(self._by_block.get(block, ()) for block in _blocks(squares)))
        stamps = (self._stamps[number] for number in sorted(numbers))
        return [stamp for stamp in stamps if _extent(stamp).colliderect(squares)]


def _load(source: str | ImageData) -> Surface | None:
    try:
        image = pygame.image.load(BytesIO(source.data) if isinstance(source, ImageData) else source)
    except (OSError, pygame.error):
        return None
    # Converting turns a palette's clear colour into alpha.
    return image.convert(art.clear_sheet(1))


class Scenery:
    def __init__(self, decor: Decor) -> None:
        layers = decor.below, decor.floor, decor.above, decor.landmarks
        self.below, self.floor, self.above, self.landmarks = map(_Sheet, layers)
        sources = {stamp.sprite.image for layer in layers for stamp in layer}
        self._images = {source: _load(source) for source in sources if not isinstance(source, Label)}
        # A saved game outlives its map's pictures, and still needs a floor.
        lost = None in self._images.values()
        self.deck, self.walls = decor.deck or lost, decor.walls or lost
        self._pictures: LRUCache[tuple[Sprite, int, int, float], Surface] = LRUCache(KEPT_PIXELS, art.pixels)
        self._cuts: dict[Sprite, Surface | None] = {}

    def covers(self, squares: Rect) -> bool:
        """Return whether any of the map's own decoration lies on these squares."""
        return any(sheet.on(squares) for sheet in (self.below, self.above, self.landmarks))

    def draw(self, sheet: _Sheet, surface: Surface, squares: Rect, size: int) -> None:
        """Draw `squares` on `surface`, at `size` pixels to each."""
        for stamp in sheet.on(squares):
            width, height = round(stamp.width * size), round(stamp.height * size)
            if width < 1 or height < 1:
                continue
            x, y = (stamp.x - squares.x) * size, (stamp.y - squares.y) * size
            if max(width, height) > LARGEST_SCALED:
                if cut := self._picture(stamp.sprite, width, height):
                    image = _sampled(cut, (x, y), (width, height), stamp.degrees, surface.size)
                    blend(surface, image, (0, 0), stamp.sprite.mode)
                continue
            key = stamp.sprite, width, height, stamp.degrees
            if key not in self._pictures:
                if not (cut := self._picture(stamp.sprite, width, height)):
                    continue
                self._pictures[key] = _scaled(cut, width, height, stamp.degrees)
            image = self._pictures[key]
            corner = math.floor(x - image.width / 2 + 0.5), math.floor(y - image.height / 2 + 0.5)
            blend(surface, image, corner, stamp.sprite.mode)

    def _picture(self, sprite: Sprite, width: int, height: int) -> Surface | None:
        """Return a stamp's picture before rotation. A label is set at the size wanted, to stay sharp."""
        if not isinstance(sprite.image, Label):
            if sprite not in self._cuts:
                self._cuts[sprite] = _cut(self._images[sprite.image], sprite)
            return self._cuts[sprite]
        if (key := (sprite, width, height, 0)) not in self._pictures:
            scale = min(1, LONGEST_LABEL / max(width, height))
            image = draw_label(sprite.image, math.ceil(width * scale), math.ceil(height * scale))
            self._pictures[key] = art.multiplied(image, sprite.tint or (255, 255, 255), sprite.opacity)
        return self._pictures[key]


def _cut(image: Surface | None, sprite: Sprite) -> Surface | None:
    if image is None or not (source := image.get_rect().clip(sprite.source or image.get_rect())):
        return None
    cut = image.subsurface(source)
    if sprite.colour_key:
        cut = cut.copy()
        keyed = (pygame.surfarray.array3d(cut) == sprite.colour_key).all(axis=2)
        pygame.surfarray.pixels_alpha(cut)[keyed] = 0
    if sprite.flip_diagonal:
        cut = art.transposed(cut)
    if sprite.flip_x or sprite.flip_y:
        cut = pygame.transform.flip(cut, sprite.flip_x, sprite.flip_y)
    if sprite.tint or sprite.opacity < 1:
        cut = art.multiplied(cut, sprite.tint or (255, 255, 255), max(sprite.opacity, 0))
    return cut


def _scaled(cut: Surface, width: int, height: int, degrees: float) -> Surface:
    # As in Tiled, pixel art that is enlarged keeps its hard edges.
    resize = pygame.transform.scale if width >= 2 * cut.width else pygame.transform.smoothscale
    image = resize(cut, (width, height))
    if degrees % 90:
        return pygame.transform.rotozoom(image, -degrees, 1)
    return pygame.transform.rotate(image, -degrees)


def _sampled(
    cut: Surface, centre: tuple[float, float], size: tuple[int, int], degrees: float, window: tuple[int, int]
) -> Surface:
    """Return the part of a stretched and turned picture that falls in a window."""
    x = np.arange(window[0], dtype=np.float32)[:, None] + 0.5 - centre[0]
    y = np.arange(window[1], dtype=np.float32)[None, :] + 0.5 - centre[1]
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    u, v = (x * cos + y * sin, y * cos - x * sin) if degrees else (x, y)
    u, v = u / size[0] + 0.5, v / size[1] + 0.5
    columns = (u.clip(0, 1) * cut.width).astype(int).clip(max=cut.width - 1)
    rows = (v.clip(0, 1) * cut.height).astype(int).clip(max=cut.height - 1)
    inside = ((u >= 0) & (u < 1)) & ((v >= 0) & (v < 1))
    part = art.clear_sheet(*window)
    pygame.surfarray.pixels2d(part)[:] = pygame.surfarray.pixels2d(cut)[columns, rows] * inside
    return part
