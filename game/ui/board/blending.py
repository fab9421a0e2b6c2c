"""Implements Tiled's blend modes, by the formulas of W3C's Compositing and Blending."""

from collections.abc import Callable

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

Shades = NDArray[np.floating]
# This replaces zero in a divisor.
TINY = 1e-6


def _hard_light(under: Shades, over: Shades) -> Shades:
    return np.where(over <= 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over))


def _soft_light(under: Shades, over: Shades) -> Shades:
    lifted = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    return under + (2 * over - 1) * np.where(over <= 0.5, under * (1 - under), lifted - under)


MODES: dict[str, Callable[[Shades, Shades], Shades]] = {
    "multiply": np.multiply,
    "screen": lambda under, over: under + over - under * over,
    "overlay": lambda under, over: _hard_light(over, under),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda under, over: np.minimum(1, under / np.maximum(1 - over, TINY)),
    "color-burn": lambda under, over: 1 - np.minimum(1, (1 - under) / np.maximum(over, TINY)),
    "hard-light": _hard_light,
    "soft-light": _soft_light,
    "difference": lambda under, over: np.abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * under * over,
    "add": np.add,
}


def blend(surface: Surface, image: Surface, corner: tuple[int, int], mode: str) -> None:
    """Blend an image onto an opaque surface. Any mode that is not in MODES is a plain blit."""
    if mode not in MODES:
        surface.blit(image, corner)
    elif area := image.get_rect(topleft=corner).clip(surface.get_rect()):
        part = image.subsurface(area.move(-corner[0], -corner[1]))
        pixels = pygame.surfarray.pixels3d(surface.subsurface(area))
        under, over = pixels / np.float32(255), pygame.surfarray.array3d(part) / np.float32(255)
        alpha = pygame.surfarray.array_alpha(part)[..., None] / np.float32(255)
        pixels[:] = ((under + (MODES[mode](under, over) - under) * alpha).clip(0, 1) * 255).round()
