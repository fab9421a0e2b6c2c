"""Deck plates, one square each, and the litter on them."""

from collections.abc import Callable
from itertools import product
from random import Random

import numpy as np
from PIL import Image

from .sculpt import Field, Material, Sculpture, noise, picture, render, rgb, shade
from .sheets import BLACK, COPPER, DARK_STEEL, PIT, RIVET, STEEL, UNIT, grid, new_sculpture, save_strip

Pattern = Callable[[Sculpture, Material], None]
ROOM_PAINTS = ("#968d74", "#77897c", "#957c66", "#7c8494")
CORRIDOR_PAINT = "#76828e"


def panel(sculpture: Sculpture, paint: Material) -> None:
    sculpture.box((0, 0, 0.022), (0.36, 0.36), paint.toned(0.93), bevel=0.02, corner=0.09)


def tread(sculpture: Sculpture, paint: Material) -> None:
    panel(sculpture, paint)
    for i, j in product(range(-2, 3), repeat=2):
        angle = 45 if (i + j) % 2 else -45
        sculpture.ellipsoid((i * 0.125, j * 0.125, 0.02), (0.052, 0.017, 0.02), paint.toned(1.08), angle)


def quarters(sculpture: Sculpture, paint: Material) -> None:
    for x, y in product((-0.18, 0.18), repeat=2):
        sculpture.box((x, y, 0.018), (0.168, 0.168), paint.toned(0.95 + x * y), bevel=0.016, corner=0.03)


def _hatch(sculpture: Sculpture, paint: Material) -> None:
    sculpture.box((0, 0, 0.024), (0.31, 0.31), paint.toned(0.9), bevel=0.02, corner=0.07)
    sculpture.ring((0, 0, 0.02), 0.18, 0.022, paint)
    sculpture.ellipsoid((0, 0, 0.024), (0.15, 0.15, 0.015), paint.toned(0.72))
    sculpture.box((0, 0, 0.06), (0.09, 0.02), RIVET.toned(0.8), bevel=0.015, angle=30)


def drain(sculpture: Sculpture, paint: Material) -> None:
    panel(sculpture, paint)
    with sculpture.carving():
        for i, j in product(range(-3, 4), repeat=2):
            if i * i + j * j <= 10:
                sculpture.ellipsoid((i * 0.078, j * 0.078, -0.02), (0.025, 0.025, 0.001), PIT.toned(2))


def ribs(sculpture: Sculpture, paint: Material) -> None:
    for i in range(-2, 3):
        sculpture.box((0, i * 0.145, 0.02), (0.35, 0.055), paint.toned(0.94), bevel=0.018, corner=0.02)


def _trench(sculpture: Sculpture, half: tuple[float, float]) -> None:
    with sculpture.carving():
        sculpture.box((0, 0, -0.1), half, PIT.toned(1.7), bevel=0.001)


def grate(sculpture: Sculpture, paint: Material) -> None:
    _trench(sculpture, (0.37, 0.27))
    for y, stuff in ((-0.12, COPPER.toned(0.55)), (0.1, DARK_STEEL)):
        sculpture.capsule([(-0.37, y, -0.08, 0.045), (0.37, y, -0.08, 0.045)], stuff)
    for i in range(-3, 4):
        sculpture.box((i * 0.1, 0, 0.005), (0.03, 0.275), paint.toned(0.94), bevel=0.014)


def mesh(sculpture: Sculpture, paint: Material) -> None:
    _trench(sculpture, (0.37, 0.27))
    for i in range(-4, 5):
        sculpture.box((i * 0.08, 0, 0.004), (0.019, 0.275), paint.toned(0.92), bevel=0.008)
    for j in range(-2, 3):
        sculpture.box((0, j * 0.092, 0.004), (0.375, 0.017), paint.toned(0.92), bevel=0.008)


def conduit(sculpture: Sculpture, paint: Material) -> None:
    _trench(sculpture, (0.38, 0.16))
    for y, stuff in ((-0.095, STEEL.toned(0.8)), (0, COPPER.toned(0.8)), (0.095, STEEL.toned(0.7))):
        sculpture.capsule([(-0.36, y, -0.05, 0.04), (0.36, y, -0.05, 0.04)], stuff)
    for x in (-0.22, 0.22):
        sculpture.box((x, 0, 0.02), (0.04, 0.2), paint, bevel=0.015)


# A pattern's share of a strip is its share of the deck.
ROOM_PATTERNS = (
    panel,
    panel,
    panel,
    quarters,
    ribs,
    panel,
    tread,
    tread,
    tread,
    tread,
    drain,
    _hatch,
)
CORRIDOR_PATTERNS = (grate, grate, grate, grate, grate, mesh, mesh, conduit, ribs, _hatch)
JUNCTION_PATTERNS = (_hatch, drain, tread, _hatch)


def _weathered(lit: Field, seed: int) -> Field:
    """Make a plate mottled, rusty in patches, and dirty at the edges."""
    side = len(lit)
    x, y = grid(side, 1)
    edge = np.clip(np.maximum(abs(x), abs(y)) * 2, 0, 1) ** 5
    rust = np.clip(noise(x.shape, side * 0.8, seed + 7, 6) * 0.85 + edge * 0.6 - 1.25, 0, 0.55)[..., None]
    level = 0.93 + 0.06 * noise(x.shape, side * 0.5, seed + 8, 6) - 0.16 * edge
    return lit * level[..., None] * (1 - rust + rust * np.float32([1.0, 0.6, 0.33]))


def plate(pattern: Pattern, colour: str, seed: int, angle: float = 0) -> Image.Image:
    paint = Material(colour, gloss=0.22, wear=0.3, rough=0.12).toned(Random(seed).uniform(0.92, 1.06))
    sculpture = new_sculpture(1)
    sculpture.box((0, 0, -0.05), (0.6, 0.6), PIT.toned(1.6))
    sculpture.box((0, 0, 0), (0.486, 0.486), paint, bevel=0.024, corner=0.02)
    for x, y in product((-0.415, 0.415), repeat=2):
        sculpture.ball((x, y, 0), 0.023, RIVET)
    with sculpture.placed(angle=angle):
        pattern(sculpture, paint)
    lit = _weathered(shade(sculpture, seed=seed, ink=0.7), seed)
    return picture(lit, np.ones(lit.shape[:2], np.float32), sculpture.size).convert("RGB")


def _scrap(seed: int) -> Image.Image:
    random, sculpture = Random(seed), new_sculpture(1)
    for _ in range(random.randint(3, 6)):
        place = (random.uniform(-0.38, 0.38), random.uniform(-0.38, 0.38), 0.04)
        half = (random.uniform(0.02, 0.075), random.uniform(0.014, 0.032))
        stuff = random.choice((STEEL, COPPER.toned(0.8), DARK_STEEL.toned(1.4)))
        sculpture.box(place, half, stuff, bevel=0.014, angle=random.uniform(0, 180))
    return render(sculpture, outline=0.005, seed=seed)


def _cable(seed: int) -> Image.Image:
    random, sculpture = Random(seed), new_sculpture(1)
    for stuff in (BLACK.toned(1.8), COPPER.toned(0.6)):
        phase, rise = random.uniform(0, 6), random.uniform(0.15, 0.3)
        joints = [(x, rise + 0.09 * np.sin(x * 8 + phase), 0, 0.016) for x in np.linspace(-0.45, 0.42, 16)]
        with sculpture.placed(angle=seed * 90):
            sculpture.capsule(joints, stuff)
    return render(sculpture, outline=0.004, seed=seed)


def _blot(seed: int, colour: str, strength: float, softness: float) -> Image.Image:
    x, y = grid(UNIT, 1)
    edge = 0.24 - np.hypot(x, y) + 0.085 * noise(x.shape, 40, seed, 5)
    alpha = np.clip(edge / softness, 0, 1) * np.clip((0.5 - np.hypot(x, y)) * 12, 0, 1) * strength
    return picture(np.ones((UNIT, UNIT, 3), np.float32) * rgb(colour), alpha, (UNIT, UNIT))


def bake() -> None:
    for number, colour in enumerate(ROOM_PAINTS):
        plates = [plate(each, colour, number * 100 + n * 5) for n, each in enumerate(ROOM_PATTERNS)]
        save_strip(f"deck/room_{number}", plates)
    for name, angle in (("across", 0), ("down", 90)):
        plates = [
            plate(each, CORRIDOR_PAINT, angle + n * 5, angle) for n, each in enumerate(CORRIDOR_PATTERNS)
        ]
        save_strip(f"deck/corridor_{name}", plates)
    save_strip("deck/junction", [plate(each, CORRIDOR_PAINT, n) for n, each in enumerate(JUNCTION_PATTERNS)])
    rust = [_blot(seed, "#7a4018", 0.5, 0.2) for seed in range(6)]
    oil = [_blot(seed, "#14150f", 0.38, 0.03) for seed in (11, 12)]
    save_strip("deck/litter", [*map(_scrap, range(6)), *map(_cable, range(2)), *rust, *oil])
