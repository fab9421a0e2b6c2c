"""Paint the title picture: boarding craft close on a hulk of fused ships, adrift before a nebula."""

import math
import random
from pathlib import Path

import numpy as np
from PIL import Image

from .sculpt import EMPTY, Field, Material, Sculpture, blur, noise, rgb, shade

TARGET = Path(__file__).parents[2] / "assets" / "art" / "title.jpg"
SIZE = (1920, 1080)
UNIT = 150
HULL = Material("#7f8894", gloss=0.5, metal=0.3, wear=0.8)
RUSTED = Material("#96664a", gloss=0.3, wear=0.9)
ROCK = Material("#5c5560", gloss=0.05, rough=1.6)
WINDOW = Material("#ffb458", glow=1)
TAINT = Material("#7dff9a", glow=1)
# Each wreck's x, y, z, heading, length and half-width, and its plating.
WRECKS = (
    (3.9, 1.5, -0.5, 52, 2.4, 0.42, RUSTED),
    (2.3, -1.0, -0.5, -112, 1.9, 0.34, RUSTED),
    (4.4, -1.3, -0.3, -62, 2.2, 0.4, HULL),
    (1.9, 1.3, -0.2, 118, 1.6, 0.3, HULL),
    (2.7, 0.1, 0.35, -20, 3.9, 0.62, HULL),
)


def wreck(
    sculpture: Sculpture, scatter: random.Random, length: float, width: float, plating: Material
) -> None:
    """Draw a ship along the x axis with its prow to the left: ribs, decks, spires and a few last lights."""
    prow = [
        (-length * 0.62, -width),
        (-length, width * 0.5),
        (-length * 0.9, width * 0.8),
        (-length * 0.6, width),
    ]
    sculpture.plate([*prow, (-length * 0.5, 0)], 0.25, plating, bevel=0.2)
    with sculpture.painting():
        for seam in range(9):
            sculpture.box((-length * (0.62 + seam * 0.04), 0, 0), (0.01, width), plating.toned(0.4), angle=14)
    sculpture.box((0, 0, 0.1), (length * 0.7, width * 0.85), plating.toned(0.6), bevel=0.2)
    for engine in (-0.6, 0, 0.6):
        y = engine * width
        for hoop in range(9):
            flare = width * (0.17 + hoop * 0.014 + hoop % 2 * 0.03)
            top = (length * (0.66 + hoop * 0.024 - abs(engine) * 0.06), y, 0.15 + hoop % 2 * 0.03)
            sculpture.box(top, (length * 0.013, flare), plating.toned(0.7), bevel=0.06)
    for _ in range(int(length * 16)):
        x, side = scatter.uniform(-0.55, 0.68) * length, scatter.choice((-1, -1, 1))
        reach = width * (1 + scatter.random() ** 3 * (1.5 if side < 0 else 0.6))
        half = scatter.uniform(0.02, 0.09)
        spire = [
            (x - half, 0),
            (x - half, side * reach),
            (x, side * (reach + half * 4)),
            (x + half, side * reach),
        ]
        sculpture.plate(
            [*spire, (x + half, 0)], scatter.uniform(-0.1, 0.1), plating.toned(scatter.uniform(0.6, 1))
        )
    for _ in range(int(length * 130)):
        x, y = scatter.uniform(-0.64, 0.66) * length, scatter.uniform(-0.8, 0.8) * width
        half = (0.02 + scatter.random() ** 3 * 0.3, 0.012 + scatter.random() ** 2 * 0.07)
        top = 0.3 - abs(y) / width * 0.18 + scatter.uniform(-0.06, 0.06)
        sculpture.box((x, y, top), half, plating.toned(scatter.choice((0.5, 0.7, 0.9, 1.1))), bevel=0.015)
    for rib in range(int(length * 3)):
        x = -0.5 * length + rib * 0.38
        sculpture.capsule(
            [(x, width * 0.9, 0.12, 0.04), (x, width * 0.3, 0.32, 0.035), (x + 0.08, 0, 0.33, 0.025)], plating
        )
    with sculpture.painting():
        for _ in range(int(length * 7)):
            x, y = scatter.uniform(-0.6, 0.6) * length, scatter.uniform(-0.8, 0.8) * width
            lamp = scatter.choice((WINDOW, WINDOW, WINDOW, TAINT))
            for pane in range(scatter.randint(1, 6)):
                sculpture.box((x + pane * 0.04, y, 0), (0.008, 0.012), lamp)


def _hulk() -> Sculpture:
    scatter = random.Random(7)
    sculpture = Sculpture(SIZE, UNIT, supersample=1)
    for _ in range(420):
        x, y = scatter.gauss(0, 0.8), scatter.gauss(0, 0.55)
        crag = [(math.cos(turn) * scatter.uniform(0.6, 1), math.sin(turn)) for turn in range(6)]
        size = scatter.uniform(0.15, 0.6) / (1 + math.hypot(x, y))
        with sculpture.placed(3.3 + x, 0.2 + y, -0.1 - math.hypot(x, y) * 0.3, scatter.uniform(0, 360), size):
            sculpture.plate(crag, 0, ROCK, bevel=0.6)
    for x, y, z, heading, length, width, plating in WRECKS:
        with sculpture.placed(x, y, z, heading):
            wreck(sculpture, scatter, length, width, plating)
    for _ in range(170):
        top = (scatter.gauss(3, 2), scatter.gauss(0.4, 1.6), -1.5)
        size = 0.01 + scatter.random() ** 6 * 0.07
        sculpture.box(top, (size * 1.8, size), HULL.toned(0.6), bevel=size, angle=scatter.uniform(0, 180))
    return sculpture


def _space(x: Field, y: Field) -> Field:
    clouds, dust = noise(x.shape, 520, 3, 7), noise(x.shape, 300, 5, 7)
    sun = np.hypot(x - 0.56, (y - 0.2) * 0.62)
    nebula = np.exp(-sun * 3.6) * np.clip(1 + 0.34 * clouds, 0.1, None) * np.clip(1.1 - 0.2 * dust, 0.3, 1.1)
    ember = np.exp(-np.hypot(x - 0.95, (y - 1) * 0.7) * 4.2) * np.clip(1 + 0.4 * dust, 0, None)
    sky = nebula[..., None] * rgb("#2a8ca8") * 1.2 + ember[..., None] * rgb("#c8482a")
    sky += (np.exp(-sun * 16) * 0.9 + np.exp(-sun * 90) * 2)[..., None] * rgb("#e4fff4")
    stars = np.random.default_rng(1).random(x.shape, np.float32) ** 2600
    return sky + rgb("#04060c") + (stars * 0.5 + blur(stars, 1) * 2)[..., None]


def _boarders(x: Field, y: Field) -> Field:
    """Each craft is a spark at the head of its exhaust."""
    trails = np.zeros_like(x)
    for head_x, head_y, size in ((0.405, 0.8, 0.8), (0.47, 0.84, 1.4), (0.555, 0.83, 0.8)):
        behind = head_x - x
        across = np.abs(y - head_y - behind * 0.85) / size
        trails += np.exp(-across * 420 / (1 + np.abs(behind) * 22) - np.abs(behind) * 17) * (behind > 0) * 0.8
        trails += np.exp(-np.hypot(behind * 1.8, y - head_y) * 190 / size) * 2.2
    return trails[..., None] * rgb("#ffb060")


def paint() -> Image.Image:
    y, x = np.mgrid[0 : 1 : SIZE[1] * 1j, 0 : 1 : SIZE[0] * 1j].astype(np.float32)
    sculpture = _hulk()
    sky, solid = _space(x, y), (sculpture.height > EMPTY).astype(np.float32)
    lamps = sculpture.finish("colour") * sculpture.finish("glow")[..., None]
    hull = shade(sculpture, occlusion=3.2) ** 1.5 * (blur(sky, 130) * 1.35 + 0.13)
    # The sun is behind the hulk: its edges catch the light, and haze hides what lies farthest back.
    edge = np.clip(solid - np.roll(solid, (2, 2), (0, 1)), 0, 1)
    haze = np.clip(0.2 - sculpture.height * 0.3, 0.05, 0.6)
    hull += blur(sky, 40) * (edge * 1.6 + haze * 0.7)[..., None] + lamps + blur(lamps, 7) * 3
    cover = (solid * 0.5 + blur(solid, 1) * 0.5)[..., None]
    scene = sky * (1 - cover) + hull * cover + _boarders(x, y)
    # The menu stands on the left.
    scene *= (np.clip(0.25 + x * 1.7, 0, 1) * (1 - 1.1 * (y - 0.45) ** 2))[..., None]
    return Image.fromarray((np.tanh(np.maximum(scene, 0) * 1.15) * 255).astype(np.uint8))


if __name__ == "__main__":
    paint().save(TARGET, quality=88, optimize=True)
