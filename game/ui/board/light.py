"""Computes coloured light, which walls and shut doors stop, on a coarse grid of samples.

Samples lie on the corners of their cells, so that two neighbouring areas share a row and meet without a seam.
Arrays are indexed by x, then y.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pygame
from cachetools import LRUCache
from numpy.typing import NDArray
from pygame import Rect, Surface

from ...board.geometry import Square
from ..widgets.theme import Colour
from .camera import bounds

Field = NDArray[np.float32]
SAMPLES = 6
# No light reaches farther than this many squares.
REACH = 5
# Light goes this many samples into whatever stops it, which is what lights the walls.
WALL_DEPTH = 2
BLOCK = 4
CONE_DEGREES = 44
# Lights add at most this to the ambient level. A level of 1 shows a picture as it is.
CEILING = 0.85
LEAST_AMBIENT = 175
KEPT_SAMPLES = 3_000_000


class Light(NamedTuple):
    x: float
    y: float
    radius: float
    colour: Colour
    strength: float
    # Only a torch has a bearing, which is clockwise from north.
    degrees: int | None = None


class Patch(NamedTuple):
    """A patch is what one light shines on. Its area is in samples."""

    area: Rect
    levels: Field


@lru_cache(maxsize=64)
def _rays(radius: int, degrees: int | None) -> tuple[NDArray[np.intp], Field, NDArray[np.intp]]:
    """Return the samples that a light could reach, its level at each and the ray to each, by flat index."""
    side = 2 * radius + 3
    x, y = np.indices((side, side)).reshape(2, -1) - radius - 1
    away = np.hypot(x, y)
    levels = np.clip(1 - away / radius, 0, 1) ** 1.4
    if degrees is not None:
        off = np.abs((np.degrees(np.arctan2(x, -y)) - degrees + 180) % 360 - 180)
        levels *= np.clip((CONE_DEGREES - off) / 16, 0, 1)
    (lit,) = levels.nonzero()
    shares = np.linspace(0, 1, radius // 2 + 2)[:, None] * np.clip(
        1 - WALL_DEPTH / np.maximum(away[lit], 1), 0, 1
    )
    way = (np.rint(x[lit] * shares) + radius + 1) * side + np.rint(y[lit] * shares) + radius + 1
    return lit, levels[lit].astype(np.float32), way.astype(np.intp)


def _blocks(squares: Rect) -> Iterator[Square]:
    return product(
        range(squares.left // BLOCK, (squares.right - 1) // BLOCK + 1),
        range(squares.top // BLOCK, (squares.bottom - 1) // BLOCK + 1),
    )


def _samples(squares: Rect) -> Rect:
    return Rect(squares.x * SAMPLES, squares.y * SAMPLES, squares.w * SAMPLES + 1, squares.h * SAMPLES + 1)


def _squares(samples: Rect) -> Rect:
    left, top = (samples.left - 1) // SAMPLES, (samples.top - 1) // SAMPLES
    return Rect(left, top, samples.right // SAMPLES - left + 1, samples.bottom // SAMPLES - top + 1)


def _window(area: Rect, within: Rect) -> tuple[slice, slice]:
    x, y = area.x - within.x, area.y - within.y
    return slice(x, x + area.w), slice(y, y + area.h)


def _span(light: Light) -> Rect:
    """Return the samples within a light's radius, and one more for the blur."""
    half = round(min(light.radius, REACH) * SAMPLES) + 1
    return Rect(round(light.x * SAMPLES) - half, round(light.y * SAMPLES) - half, 2 * half + 1, 2 * half + 1)


def _ambient_falloff(floor: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Return each sample's share of the ambient light, out of 255. It falls away from the floor."""
    near = floor[::SAMPLES, ::SAMPLES]
    levels = np.full(near.shape, LEAST_AMBIENT)
    for _ in range(REACH):
        levels += near * ((255 - LEAST_AMBIENT) // (REACH + 1))
        near = near | np.roll(near, 1, 0) | np.roll(near, -1, 0) | np.roll(near, 1, 1) | np.roll(near, -1, 1)
    coarse = Surface(near.shape, depth=32)
    pygame.surfarray.pixels_red(coarse)[:] = levels
    smooth = pygame.surfarray.array_red(pygame.transform.smoothscale(coarse, floor.shape))
    return np.where(floor, np.uint8(255), smooth)


class Lighting:
    def __init__(
        self,
        floor: Set[Square],
        doors: Mapping[Square, bool],
        lamps: Callable[[Square], Iterable[Light]],
        ambient: tuple[float, float, float],
    ) -> None:
        """`doors` says of each whether it is upright; `lamps` gives a square's fixed lights."""
        self._doors, self._ambient = doors, np.array(ambient, np.float32)[:, None, None] / 255
        self._lamps_on = lamps
        self._extent = _samples(bounds(floor).inflate(2 * REACH + 4, 2 * REACH + 4))
        self._clear = np.zeros(self._extent.size, bool)
        for square in floor:
            self._clear[_window(_samples(Rect(square, (1, 1))), self._extent)] = True
        self._ambient_falloff = _ambient_falloff(self._clear)
        self._shut: Set[Square] = frozenset()
        self._movable: dict[Light, Rect] = {}
        self._patches: LRUCache[Light, Patch] = LRUCache(KEPT_SAMPLES, lambda patch: patch.levels.size + 200)
        self._lamps = lru_cache(maxsize=4096)(self._find_lamps)

    def change(self, lights: Set[Light], shut: Set[Square]) -> list[Rect]:
        """Set the changing lights and the shut doors. Return the squares whose light differs."""
        changed = [self._patch(light).area for light in self._movable.keys() - lights]
        fresh = lights - self._movable.keys()
        self._movable = {light: self._movable.get(light) or _span(light) for light in lights}
        for door in shut ^ self._shut:
            changed += self._swing(door, door in shut)
        self._shut = shut
        return [_squares(area) for area in changed + [self._patch(light).area for light in fresh]]

    def picture(self, squares: Rect) -> Surface:
        """Return the light map, with one pixel to a sample. A value of 128 leaves the floor as it is."""
        area = _samples(squares)
        total = np.zeros((3, *area.size), np.float32)
        for light in self._near(squares):
            patch = self._patch(light)
            if both := patch.area.clip(area):
                across, down = _window(both, area)
                colour = np.array(light.colour, np.float32)[:, None, None]
                total[:, across, down] += patch.levels[_window(both, patch.area)] * colour
        columns = np.arange(area.left, area.right) - self._extent.x
        rows = np.arange(area.top, area.bottom) - self._extent.y
        falloff = self._ambient_falloff.take(columns, 0, mode="clip").take(rows, 1, mode="clip")
        levels = self._ambient * falloff + CEILING * np.tanh(total / (255 * CEILING))
        image = Surface(area.size, depth=32)
        pygame.surfarray.blit_array(image, np.minimum(levels * 128, 255).astype(np.uint8).transpose(1, 2, 0))
        return image

    def _find_lamps(self, block: Square) -> dict[Light, Rect]:
        columns, rows = (range(at * BLOCK, (at + 1) * BLOCK) for at in block)
        squares = product(columns, rows)
        return {light: _span(light) for square in squares for light in self._lamps_on(square)}

    def _near(self, squares: Rect) -> list[Light]:
        area = _samples(squares)
        groups = [self._movable, *map(self._lamps, _blocks(squares.inflate(2 * REACH, 2 * REACH)))]
        return [light for group in groups for light, _ in area.collidedictall(group, True)]

    def _swing(self, door: Square, shut: bool) -> list[Rect]:
        whole = _samples(Rect(door, (1, 1)))
        leaves = whole.inflate((3 - whole.w, 0) if self._doors[door] else (0, 3 - whole.h))
        self._clear[_window(leaves, self._extent)] = not shut
        changed: list[Rect] = []
        # No light has shone yet, and finding those beside every door of a large map takes a second.
        if not self._patches:
            return changed
        for light in self._near(Rect(door, (1, 1))):
            # A light that is not kept may still have shone on what is drawn.
            before = self._patches.pop(light, None)
            if before is None:
                changed.append(_span(light))
            elif before.area.colliderect(leaves):
                changed.append(before.area.union(self._patch(light).area))
            else:
                self._patches[light] = before
        return changed

    def _patch(self, light: Light) -> Patch:
        patch = self._patches.get(light)
        if patch is None:
            patch = self._patches[light] = self._cast(light)
        return patch

    def _cast(self, light: Light) -> Patch:
        span = _span(light)
        lit, strengths, way = _rays(span.w // 2 - 1, light.degrees)
        levels = np.zeros(span.size, np.float32)
        if self._extent.contains(span):
            clear = self._clear[_window(span, self._extent)].ravel()
            levels.ravel()[lit] = clear[way].all(axis=0) * strengths * (light.strength / 16)
        levels[1:-1] = levels[:-2] + 2 * levels[1:-1] + levels[2:]
        levels[:, 1:-1] = levels[:, :-2] + 2 * levels[:, 1:-1] + levels[:, 2:]
        xs, ys = (levels > 0.004).nonzero()
        if not len(xs):
            return Patch(Rect(span.center, (0, 0)), levels[:0, :0])
        area = Rect(int(xs[0]), int(ys.min()), int(xs[-1] - xs[0] + 1), int(ys.max() - ys.min() + 1))
        area.move_ip(span.topleft)
        return Patch(area, levels[_window(area, span)].copy())
