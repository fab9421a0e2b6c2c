"""Bakes the ship into assets/art/deck: `python -m tools.art.deck`."""

from itertools import product
from random import Random

import numpy as np
from PIL import Image
from scipy import ndimage

from derelict.content.folders import ASSETS

from . import plates
from .sculpt import EMPTY, Field, Material, Sculpture, blur, picture, render, shade
from .sheets import (
    COPPER,
    DARK_STEEL,
    FILTH,
    FLESH,
    PIT,
    RIVET,
    STEEL,
    UNIT,
    grid,
    lamp,
    new_sculpture,
    save_strip,
    stripes,
)

WALL = Material("#58626f", gloss=0.15, wear=0.35)
WALL_WIDTH = 0.31
# The machinery between the corridors repeats after this many squares.
HULL_SQUARES, HULL_UNIT = 12, 96
# The squares round a corner point, in the order of the bits of a wall frame's number.
QUARTERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


def _from_floor(floors: list[tuple[int, int]], x: Field, y: Field) -> Field:
    return np.min([np.hypot(np.maximum(-sx * x, 0), np.maximum(-sy * y, 0)) for sx, sy in floors], axis=0)


def _band(
    sculpture: Sculpture, floors: list[tuple[int, int]], at: float, half: float, top: float, stuff: Material
) -> None:
    """Draw a rail that keeps its distance from the floor; a narrow one is a round pipe."""

    def surface(x: Field, y: Field) -> tuple[np.ndarray, Field]:
        off = np.abs(_from_floor(floors, x, y) - at)
        round_top = np.sqrt(np.maximum(half**2 - off**2, 0))
        return off < half, top + (round_top if half < 0.06 else np.minimum(half - off - 0.05, 0))

    sculpture.add((-1, -1), (1, 1), surface, stuff)


def _buttresses(sculpture: Sculpture, floors: list[tuple[int, int]]) -> None:
    for sx, sy in set(QUARTERS) - set(floors):
        beside, beyond = (-sx, sy) in floors, (sx, -sy) in floors
        if beside == beyond and (beside or (-sx, -sy) in floors):
            centre, half = (sx * 0.155, sy * 0.155), (0.15, 0.15)
        elif beside or beyond:
            centre, half = ((sx * 0.175, 0), (0.17, 0.075)) if beside else ((0, sy * 0.175), (0.075, 0.17))
        else:
            continue
        sculpture.box((*centre, 0.52), half, WALL.toned(1.2), bevel=0.045, corner=0.03)
        sculpture.ball((*centre, 0.52), 0.028, RIVET)


def _wall(case: int) -> Image.Image:
    """Return the square that is centred on a corner point, with the shadows that its walls cast."""
    floors = [quarter for bit, quarter in enumerate(QUARTERS) if case >> bit & 1]
    if len(floors) in (0, 4):
        return Image.new("RGBA", (UNIT, UNIT))
    sculpture = new_sculpture(2, supersample=2)
    _band(sculpture, floors, WALL_WIDTH / 2 + 0.001, WALL_WIDTH / 2, 0.4, WALL)
    _band(sculpture, floors, 0.105, 0.036, 0.4, COPPER.toned(0.72))
    _band(sculpture, floors, 0.2, 0.045, 0.4, WALL.toned(1.15))
    _buttresses(sculpture, floors)
    solid = sculpture.height > EMPTY
    away = _from_floor(floors, *grid(len(solid), 2))
    raised = (away > 0).astype(np.float32)
    cast = (
        ndimage.shift(blur(raised, sculpture.unit * 0.07), sculpture.unit * 0.06, order=0, mode="nearest")
        * 0.8
    )
    shadow = np.where(away > 0, np.clip((0.5 - away) / (0.5 - WALL_WIDTH), 0, 1) * 0.85, cast)
    colour = np.where(solid[..., None], shade(sculpture, ink=0.8), 0.01)
    whole = picture(colour, np.where(solid, 1, shadow), sculpture.size)
    return whole.crop((UNIT // 2, UNIT // 2, UNIT * 3 // 2, UNIT * 3 // 2))


def _fitting(kind: int) -> Image.Image:
    """Return something on a wall that runs from left to right. The first is the housing of a lamp."""
    sculpture = new_sculpture(1)
    if kind == 0:
        sculpture.box((0, 0, 0.1), (0.23, 0.1), DARK_STEEL.toned(0.4), bevel=0.03, corner=0.04)
    elif kind == 1:
        sculpture.box((0, 0, 0.1), (0.27, 0.12), WALL)
        for i in range(-3, 4):
            sculpture.box((i * 0.062, 0, 0.105), (0.016, 0.075), PIT, bevel=0.002)
    elif kind == 2:
        sculpture.box((0, 0, 0.1), (0.2, 0.12), DARK_STEEL.toned(1.3))
        sculpture.box((-0.05, 0, 0.11), (0.1, 0.06), lamp("#3fd0a0"), bevel=0.004)
        for y, colour in ((-0.04, "#ffb040"), (0.04, "#ff5040")):
            sculpture.ball((0.12, y, 0.1), 0.022, lamp(colour))
    elif kind == 3:
        sculpture.ring((0, 0, 0.1), 0.11, 0.022, Material("#b23a2c", wear=0.6))
        for angle in (20, 80, 140):
            sculpture.box((0, 0, 0.11), (0.11, 0.014), STEEL, bevel=0.01, angle=angle)
    else:
        sculpture.box((0, 0, 0.08), (0.3, 0.11), WALL)
        stripes(sculpture, 0, 0, (0.25, 0.06), 0.09)
    return render(sculpture, outline=0.012, seed=kind)


def _growth(seed: int, stuff: Material, sore: str) -> Image.Image:
    random, sculpture = Random(seed), new_sculpture(1.5)
    with sculpture.melding(0.04):
        for _ in range(9):
            heading, x, y = random.choice((0, np.pi)), random.uniform(-0.2, 0.2), random.uniform(-0.08, 0.08)
            joints = []
            for i in range(7):
                joints.append((x, y, 0.1 - i * 0.015, 0.055 - i * 0.007))
                heading += random.uniform(-0.7, 0.7)
                x, y = x + np.cos(heading) * 0.085, y + np.sin(heading) * 0.06
            sculpture.capsule(joints, stuff.toned(random.uniform(0.7, 1.15)))
    for _ in range(4):
        x, y, radius = random.uniform(-0.24, 0.24), random.uniform(-0.08, 0.08), random.uniform(0.06, 0.11)
        sculpture.ball((x, y, 0.13), radius, stuff.toned(1.2))
        sculpture.ellipsoid(
            (x, y, 0.12 + radius), (radius * 0.45, radius * 0.45, 0.03), Material(sore, glow=0.7)
        )
    return render(sculpture, outline=0.01, seed=seed)


def _machine(sculpture: Sculpture, random: Random) -> None:
    paint = Material(random.choice(("#27313d", "#2d3946", "#202832", "#343a40")), gloss=0.12, wear=0.3)
    half, top = (random.choice((0.24, 0.48, 0.73)), random.choice((0.24, 0.48))), random.uniform(-0.1, 0.14)
    sculpture.box((0, 0, top), half, paint, bevel=0.04)
    detail = random.random()
    if detail < 0.25:
        for x in np.arange(-half[0] + 0.12, half[0] - 0.08, 0.09):
            sculpture.box((x, 0, top + 0.02), (0.022, half[1] - 0.1), paint.toned(0.5), bevel=0.01)
    elif detail < 0.4:
        sculpture.ring((0, 0, top), 0.14, 0.03, paint.toned(1.3))
    elif detail < 0.5:
        sculpture.ball((half[0] - 0.12, 0.1, top), 0.028, lamp(random.choice(("#c0502c", "#2c98a8"))))


def _pipes(sculpture: Sculpture, random: Random) -> None:
    paint = Material(random.choice(("#3a4856", "#54402f", "#31464c")), gloss=0.3)
    length, radius, top = random.uniform(1, 2.6), random.uniform(0.04, 0.1), random.uniform(0.08, 0.18)
    with sculpture.placed(angle=random.choice((0, 90))):
        for y in np.arange(random.randint(1, 3)) * radius * 2.3:
            sculpture.capsule([(-length, y, top, radius), (length, y, top, radius)], paint)
            for x in np.linspace(-length, length, round(length * 2) + 1):
                sculpture.box((x, y, top + radius + 0.02), (0.045, radius + 0.03), DARK_STEEL, bevel=0.02)


def _hull() -> Image.Image:
    side = (HULL_SQUARES + 2) * HULL_UNIT
    sculpture = Sculpture((side, side), HULL_UNIT, supersample=1, origin=(HULL_UNIT, HULL_UNIT))
    sculpture.box((6, 6, -0.25), (8, 8), PIT)
    random = Random(7)
    for seed, part in enumerate([_machine] * 330 + [_pipes] * 20):
        x, y = random.randrange(HULL_SQUARES * 2) / 2, random.randrange(HULL_SQUARES * 2) / 2
        for dx, dy in product((-HULL_SQUARES, 0, HULL_SQUARES), repeat=2):
            with sculpture.placed(x + dx, y + dy):
                part(sculpture, Random(seed))
    lit = shade(sculpture, ink=0.6)
    whole = picture(lit, np.ones(lit.shape[:2], np.float32), sculpture.size).convert("RGB")
    return whole.crop((HULL_UNIT, HULL_UNIT, side - HULL_UNIT, side - HULL_UNIT))


def _engine(kind: int) -> Image.Image:
    """Return a turbine, a pair of tanks or a reactor, for the gaps between corridors."""
    sculpture, paint = new_sculpture(2, supersample=2), Material("#3a4655", gloss=0.25, wear=0.4)
    if kind == 0:
        sculpture.ellipsoid((0, 0, -0.1), (0.66, 0.66, 0.001), PIT)
        sculpture.ring((0, 0, 0.1), 0.66, 0.08, paint)
        for blade in range(9):
            with sculpture.placed(angle=blade * 40):
                sculpture.ellipsoid((0.34, 0, 0), (0.25, 0.085, 0.06), paint, angle=24)
        sculpture.ball((0, 0, 0.04), 0.16, paint.toned(1.2))
    elif kind == 1:
        for x in (-0.33, 0.33):
            sculpture.capsule([(x, -0.42, 0, 0.29), (x, 0.42, 0, 0.29)], paint.toned(0.9))
        for y in (-0.33, 0.33):
            sculpture.box((0, y, 0.31), (0.66, 0.045), DARK_STEEL, bevel=0.02)
    else:
        sculpture.box((0, 0, 0), (0.68, 0.68), paint.toned(0.8), bevel=0.06, corner=0.3)
        sculpture.ring((0, 0, 0), 0.4, 0.04, lamp("#1c6f80"))
        sculpture.ellipsoid((0, 0, 0), (0.3, 0.3, 0.15), paint)
        for spoke in range(6):
            with sculpture.placed(angle=spoke * 60):
                sculpture.box((0.42, 0, 0.1), (0.17, 0.07), paint)
    return render(sculpture, outline=0.04, seed=kind)


def main() -> None:
    plates.bake()
    save_strip("deck/wall", [_wall(case) for case in range(16)])
    save_strip("deck/fitting", [_fitting(kind) for kind in range(5)])
    save_strip("deck/brood", [_growth(seed, FLESH, "#b6f05a") for seed in range(4)])
    save_strip("deck/blight", [_growth(seed, FILTH, "#f0d060") for seed in range(4, 8)])
    save_strip("deck/engine", [_engine(kind) for kind in range(3)])
    _hull().save(ASSETS / "art" / "deck" / "hull.jpg", quality=90)


if __name__ == "__main__":
    main()
