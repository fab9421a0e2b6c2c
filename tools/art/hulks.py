"""Paint the backdrops of the campaign map: the Late Harvest, and a plain hulk for any other campaign."""

import math
import random
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from .sculpt import EMPTY, Field, Material, Sculpture, blur, noise, rgb, shade
from .title import HULL, ROCK, RUSTED, TAINT, WINDOW, wreck

ASSETS = Path(__file__).parents[2] / "assets"
SIZE = (1920, 720)
UNIT = 150
SHIPS = 40
SILO = Material("#c9a888", gloss=0.45, metal=0.3, wear=1)
GLASS = Material("#3c7a58", gloss=1, glow=0.08, rough=1.4)
FLESH = Material("#6a465c", gloss=0.7, rough=1.2)
SORE = Material("#ff5a48", glow=1)
# Each act's ships lie in one clump: its middle, its half-length and its half-height.
CLUMPS = ((-3.55, 1.45, 1.1), (0.5, 1.7, 1.25), (4.3, 1.1, 1.2))


def _grain_ship(sculpture: Sculpture, scatter: random.Random, length: float, plating: Material) -> None:
    """Draw a freighter with a row of silos along her back, some of them burst."""
    width = length * 0.2
    wreck(sculpture, scatter, length, width, plating)
    for number in range(5):
        x, radius = length * (number * 0.19 - 0.36), length * 0.068
        if scatter.random() < 0.3:
            continue
        paint = SILO.toned(scatter.uniform(0.55, 1))
        sculpture.capsule([(x, -width * 1.05, 0.3, radius), (x, width * 0.1, 0.3, radius)], paint)
        with sculpture.painting():
            for hoop in (-0.9, -0.45, 0):
                sculpture.box((x, width * hoop, 0), (radius, 0.009), paint.toned(0.4))


def _girders(sculpture: Sculpture, start: float, end: float, y: float) -> None:
    for side in (-0.11, 0.11):
        sculpture.capsule([(start, y + side, 0, 0.025), (end, y + side, 0, 0.025)], HULL)
    braces = [(x, y + 0.11 * (-1) ** n, 0, 0.014) for n, x in enumerate(np.arange(start, end, 0.13))]
    sculpture.capsule(braces, RUSTED)


def _growth(sculpture: Sculpture, scatter: random.Random, x: float, y: float) -> None:
    """Draw the brood's nest, with roots that creep over the plating towards the holds."""
    with sculpture.melding(0.1):
        for _ in range(46):
            at, heading, joints = [x, y], scatter.uniform(0, math.tau), []
            steps = 16 if math.cos(heading) < -0.8 else 8
            for step in range(steps):
                joints.append((*at, 0.62 - step * 0.008, 0.012 + 0.085 * (1 - step / steps) ** 2))
                heading += scatter.uniform(-0.5, 0.5)
                at = [at[0] + math.cos(heading) * 0.16, at[1] + math.sin(heading) * 0.13]
            sculpture.capsule(joints, FLESH.toned(scatter.uniform(0.6, 1.1)))
        for _ in range(60):
            centre = (x + scatter.gauss(0, 0.26), y + scatter.gauss(0, 0.24), 0.66)
            sculpture.ball(centre, scatter.uniform(0.05, 0.17), FLESH.toned(scatter.uniform(0.7, 1.2)))
    for _ in range(26):
        centre = (x + scatter.gauss(0, 0.3), y + scatter.gauss(0, 0.27), 0.8)
        sculpture.ball(centre, scatter.uniform(0.012, 0.04), SORE)


def _debris(sculpture: Sculpture, scatter: random.Random) -> None:
    for _ in range(260):
        top = (scatter.uniform(-6.4, 6.4), scatter.gauss(0, 1.1), -1.5)
        size = 0.008 + scatter.random() ** 6 * 0.05
        sculpture.box(top, (size * 1.8, size), HULL.toned(0.6), bevel=size, angle=scatter.uniform(0, 180))


def _late_harvest() -> Sculpture:
    scatter = random.Random(4)
    sculpture = Sculpture(SIZE, UNIT, supersample=1)
    for y in (-0.55, 0.05, 0.6):
        _girders(sculpture, -3, 4, y)
    for number in range(SHIPS):
        middle, reach, height = CLUMPS[number % 3]
        # The later ships lie nearer the viewer and the hulk's axis, and straighter.
        depth = 1 - number / SHIPS
        x = middle + reach * math.sin(number * 0.83)
        y = height * (0.35 + 0.7 * depth) * math.cos(number * 1.31)
        heading = scatter.gauss(0, 8 + 26 * depth) + 180 * (number % 7 == 3)
        plating = (RUSTED if scatter.random() < 0.35 else HULL).toned(1.1 - 0.3 * depth)
        with sculpture.placed(x, y, 0.25 - depth * 1.1, heading, scatter.uniform(0.62, 0.85)):
            _grain_ship(sculpture, scatter, 1.45, plating)
    for x, y, radius in ((-3.9, -0.72, 0.3), (-3.35, -0.8, 0.22)):
        sculpture.ellipsoid((x, y, 0.45), (radius, radius * 0.8, radius * 0.6), GLASS)
        for ring in (0.45, 0.75, 1):
            sculpture.box((x, y + radius * (ring - 0.7) * 1.6, 0.66), (radius * 0.9, 0.007), HULL)
    sculpture.capsule([(-2.3, -0.6, -0.1, 0.04), (-2.2, -1.9, -0.1, 0.012)], HULL)
    for y, half in ((-1.35, 0.2), (-1.55, 0.14), (-1.72, 0.08)):
        sculpture.box((-2.23, y, 0), (half, 0.012), HULL)
    sculpture.ball((-2.2, -1.92, 0), 0.022, SORE)
    _growth(sculpture, scatter, 4.85, 0.05)
    _debris(sculpture, scatter)
    return sculpture


def _plain_hulk() -> Sculpture:
    scatter = random.Random(11)
    sculpture = Sculpture(SIZE, UNIT, supersample=1)
    for _ in range(520):
        x, y = scatter.uniform(-4.4, 4.8), scatter.gauss(0, 0.42)
        crag = [(math.cos(turn) * scatter.uniform(0.6, 1), math.sin(turn)) for turn in range(6)]
        with sculpture.placed(x, y, -0.3 - abs(y) * 0.3, scatter.uniform(0, 360), scatter.uniform(0.1, 0.4)):
            sculpture.plate(crag, 0, ROCK, bevel=0.6)
    for number in range(11):
        x, y = -3.9 + number * 0.8, 0.62 * math.sin(number * 2.2)
        heading = scatter.gauss(0, 30) + 180 * (number % 4 == 1)
        with sculpture.placed(x, y, scatter.uniform(-0.5, -0.1), heading):
            wreck(sculpture, scatter, scatter.uniform(1.2, 1.7), 0.3, scatter.choice((HULL, RUSTED)))
    for x, y, heading in ((-2.6, 0.1, -4), (2.5, -0.05, 5)):
        with sculpture.placed(x, y, 0.2, heading):
            wreck(sculpture, scatter, 3, 0.48, HULL)
    with sculpture.painting():
        for _ in range(40):
            lamp = scatter.choice((WINDOW, TAINT))
            sculpture.box((scatter.uniform(-5, 5), scatter.gauss(0, 0.5), -1), (0.01, 0.01), lamp)
    _debris(sculpture, scatter)
    return sculpture


def _space(x: Field, y: Field) -> Field:
    clouds, dust = noise(x.shape, 520, 8, 7), noise(x.shape, 300, 9, 7)
    sun = np.hypot(x - 0.36, (y - 0.14) * 0.42)
    nebula = np.exp(-sun * 2.7) * np.clip(1 + 0.34 * clouds, 0.1, None) * np.clip(1.1 - 0.2 * dust, 0.3, 1.1)
    ember = np.exp(-np.hypot(x - 0.93, (y - 0.4) * 0.5) * 5) * np.clip(1 + 0.4 * dust, 0, None)
    sky = nebula[..., None] * rgb("#2a8ca8") * 0.85 + ember[..., None] * rgb("#c8482a") * 0.8
    sky += (np.exp(-sun * 22) * 0.7 + np.exp(-sun * 130) * 2)[..., None] * rgb("#e4fff4")
    stars = np.random.default_rng(2).random(x.shape, np.float32) ** 2600
    return sky + rgb("#04060c") + (stars * 0.5 + blur(stars, 1) * 2)[..., None]


def _with_tarn(sky: Field, x: Field, y: Field) -> Field:
    """Put the farming world under the hulk: a lit limb of wheat and cloud."""
    above = np.hypot((x - 0.12) * SIZE[0] / SIZE[1], y - 3.1) - 2.36
    land = np.clip(noise(x.shape, 150, 3, 6) + 0.5, 0, 1)[..., None]
    cloud = np.clip(noise(x.shape, 90, 4, 6) * 0.4, 0, 1)[..., None]
    ground = (rgb("#24506a") * (1 - land) + rgb("#a08c42") * land) * (1 - cloud) + cloud * 0.8
    inside = np.clip(-above * 500, 0, 1)[..., None]
    lit = ground * np.exp(np.minimum(above, 0) * 9)[..., None] * 0.6
    return sky * (1 - inside) + lit * inside + np.exp(-np.abs(above) * 60)[..., None] * rgb("#6fc4e8") * 0.6


def paint(sculpture: Sculpture, planet: bool) -> Image.Image:
    y, x = np.mgrid[0 : 1 : SIZE[1] * 1j, 0 : 1 : SIZE[0] * 1j].astype(np.float32)
    sky, solid = _space(x, y), (sculpture.height > EMPTY).astype(np.float32)
    lamps = sculpture.finish("colour") * sculpture.finish("glow")[..., None]
    hull = shade(sculpture, occlusion=3.2) ** 1.4 * (blur(sky, 130) * 1.1 + 0.3)
    edge = np.clip(solid - np.roll(solid, (2, 2), (0, 1)), 0, 1)
    haze = np.clip(0.2 - sculpture.height * 0.35, 0.03, 0.6)
    hull += blur(sky, 40) * (edge * 1.6 + haze * 0.7)[..., None] + lamps * 0.8 + blur(lamps, 7) * 2
    cover = (solid * 0.5 + blur(solid, 1) * 0.5)[..., None]
    scene = (_with_tarn(sky, x, y) if planet else sky) * (1 - cover) + hull * cover
    scene *= (1 - 1.1 * (y - 0.45) ** 2)[..., None]
    return Image.fromarray((np.tanh(np.maximum(scene, 0) * 1.15) * 255).astype(np.uint8))


def as_the_brood_sees(image: Image.Image) -> Image.Image:
    return ImageOps.colorize(image.convert("L"), "#05020a", "#f4ffc8", "#a8487c", midpoint=105)


if __name__ == "__main__":
    harvest = paint(_late_harvest(), planet=True)
    harvest.save(ASSETS / "campaigns" / "late-harvest" / "hulk.jpg", quality=84, optimize=True)
    as_the_brood_sees(harvest).save(ASSETS / "campaigns" / "brood" / "hulk.jpg", quality=80, optimize=True)
    paint(_plain_hulk(), planet=False).save(ASSETS / "art" / "hulk.jpg", quality=84, optimize=True)
