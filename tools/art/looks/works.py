"""The looks of the ship's works: hull, gantries, engines, magazine, furnace and reactor."""

from itertools import product
from random import Random

import numpy as np

from .. import plates
from ..sculpt import Material, Sculpture
from ..sheets import BLACK, COPPER, DARK_STEEL, PIT, RIVET, STEEL, YELLOW, lamp, stripes
from . import floors
from .parts import (
    BRASS,
    IRON,
    Look,
    Shape,
    along_wall,
    around,
    bolts,
    disc,
    gauges,
    pair,
    pipe,
    pipes,
    scaled,
    slabs,
    specks,
    spots,
    truss,
    veins,
)

ARMOUR = Material("#76838f", gloss=0.25, metal=0.2, wear=0.8)
GIRDER = Material("#b8742e", gloss=0.2, wear=0.9)
OLIVE = Material("#6c7448", gloss=0.3, wear=0.6)
FIREBRICK = Material("#7c4a38", gloss=0.05, rough=0.8, wear=0.8)
SLAG = Material("#40342f", gloss=0.2, rough=1.5)
MELT, WHITE_HOT = Material("#d04408", glow=1), Material("#f08418", glow=1)
CORE = Material("#2cc890", glow=1)


def stars(sculpture: Sculpture, random: Random, reach: float, top: float) -> None:
    for x, y in spots(random, round(50 * reach**2), reach):
        star = Material(random.choice(("#ffffff", "#a8c8ff", "#ffe0b0")), glow=1)
        sculpture.ball((x, y, top), random.uniform(0.006, 0.018), star)


def _breach(sculpture: Sculpture, random: Random) -> None:
    disc(sculpture, -0.3, 1.05, Material("#060a1c", gloss=0))
    stars(sculpture, random, 1, -0.3)
    for _ in around(sculpture, 13):
        tip = (random.uniform(0.55, 0.9), random.uniform(-0.15, 0.15))
        shard = [(1.28, -0.33), (1.3, 0.33), (1, 0.3), tip, (0.98, -0.28)]
        sculpture.plate(shard, random.uniform(0, 0.15), ARMOUR.toned(random.uniform(0.75, 1.1)), 0.06)


def _fan(sculpture: Sculpture, random: Random) -> None:
    disc(sculpture, -0.2, 1.2, PIT)
    for _ in around(sculpture, 11, random.uniform(0, 30)):
        sculpture.ellipsoid((0.66, 0, -0.05), (0.48, 0.15, 0.09), ARMOUR, angle=22)
    sculpture.ring((0, 0, 0.05), 1.2, 0.12, IRON)
    bolts(sculpture, 16, 1.2, 0.17)
    sculpture.ball((0, 0, 0), 0.28, YELLOW)


def _porthole(sculpture: Sculpture, random: Random) -> None:
    disc(sculpture, -0.1, 0.64, Material("#0c1838", gloss=0, glow=0.4))
    stars(sculpture, random, 0.58, -0.1)
    sculpture.ring((0, 0, 0), 0.68, 0.11, ARMOUR)
    bolts(sculpture, 12, 0.68, 0.11)


def _bottle(sculpture: Sculpture, random: Random) -> None:
    paint = Material(random.choice(("#c8ccd0", "#4c86a8", "#b8502e")), gloss=0.5, wear=0.6)
    sculpture.capsule([(0, -0.48, 0, 0.32), (0, 0.48, 0, 0.32)], paint)
    for y in (-0.36, 0.36):
        sculpture.box((0, y, 0.34), (0.36, 0.05), DARK_STEEL, bevel=0.02)


def _deep_girder(sculpture: Sculpture, random: Random) -> None:
    near = random.uniform(0.25, 1)
    with sculpture.placed(angle=random.choice((0, 0, 90, 90, 45))):
        truss(sculpture, 3.4, 0.08 + 0.17 * near, near * 0.3, Material("#6c7c90", gloss=0).toned(near))


def _crane(sculpture: Sculpture, random: Random) -> None:
    with sculpture.placed(angle=random.choice((-45, 45))):
        truss(sculpture, 1.5, 0.2, 0.2, GIRDER)
        sculpture.box((-1.1, 0, 0.3), (0.28, 0.34), IRON)
        disc(sculpture, 0.35, 0.36, GIRDER, -0.4)
        sculpture.ball((1.45, 0, 0.25), 0.06, lamp("#ff5040"))


def _hanging_load(sculpture: Sculpture, _: Random) -> None:
    sculpture.box((0, 0, -0.2), (0.8, 0.55), OLIVE, angle=18)
    with sculpture.placed(angle=18):
        for x, y in product((-0.72, 0.72), (-0.48, 0.48)):
            sculpture.capsule([(x, y, -0.2, 0.025), (0, 0, 0.2, 0.025)], RIVET)
    with sculpture.placed(angle=90):
        truss(sculpture, 1.32, 0.16, 0.4, GIRDER)
    disc(sculpture, 0.5, 0.2, YELLOW)


def _strut(sculpture: Sculpture, random: Random) -> None:
    with sculpture.placed(angle=90):
        truss(sculpture, 0.84, 0.2, 0, GIRDER.toned(random.uniform(0.7, 1)))
    sculpture.ball((0, random.choice((-0.7, 0.7)), 0.05), 0.05, lamp("#ffb040"))


def _gear(sculpture: Sculpture, radius: float, top: float, stuff: Material) -> None:
    for _ in around(sculpture, round(radius * 20)):
        sculpture.box((radius - 0.06, 0, top), (0.1, 0.075), stuff)
    for _ in around(sculpture, 6):
        sculpture.box(
            (radius / 2 - 0.05, 0, top - 0.02), (radius / 2 - 0.05, radius * 0.08), stuff.toned(0.85)
        )
    sculpture.ring((0, 0, top - 0.05), radius - 0.16, 0.11, stuff)
    disc(sculpture, top + 0.05, radius * 0.24, STEEL)


def _gears(sculpture: Sculpture, random: Random) -> None:
    with sculpture.placed(angle=random.choice((0, 90, 180))):
        for x, y, radius, top, stuff in (
            (-0.38, -0.38, 0.92, 0.2, BRASS),
            (0.72, 0.66, 0.58, 0.1, STEEL),
            (0.85, -0.7, 0.42, 0, COPPER),
        ):
            with sculpture.placed(x, y):
                _gear(sculpture, radius, top, stuff)


def _cog(sculpture: Sculpture, random: Random) -> None:
    _gear(sculpture, 0.78, 0.1, random.choice((BRASS, COPPER)))


def _pistons(sculpture: Sculpture, random: Random) -> None:
    sculpture.box((0, 0, -0.1), (1.28, 1.25), DARK_STEEL, corner=0.15)
    pipe(sculpture, 0.95, 0, 1.15, 0.13, STEEL)
    for x in (-0.8, 0, 0.8):
        sculpture.capsule([(x, -0.2, 0.1, 0.08), (x, 0.95, 0.1, 0.08)], RIVET)
        sculpture.box((x, random.uniform(0.4, 0.9), 0.25), (0.22, 0.14), BRASS)
        for y in np.linspace(-1.05, 0, 8):
            sculpture.box((x, y, 0.3), (0.33, 0.055), Material("#4e7c6c", wear=0.6), bevel=0.04)


def _pump(sculpture: Sculpture, _: Random) -> None:
    for y in (-0.3, 0.3):
        pipe(sculpture, y, 0, 0.7, 0.13, COPPER)
    sculpture.ellipsoid((0, 0, 0), (0.52, 0.66, 0.3), Material("#4e7c6c", gloss=0.5, wear=0.6), power=3)
    sculpture.ring((0, 0, 0.36), 0.27, 0.04, Material("#b23a2c", wear=0.6))
    for _spoke in around(sculpture, 5):
        sculpture.box((0.13, 0, 0.38), (0.13, 0.025), STEEL)


def _shell(sculpture: Sculpture, x: float, length: float, radius: float) -> None:
    sculpture.capsule(
        [(x, length - radius, 0.05, radius), (x, -length * 0.1, 0.05, radius)], BRASS.toned(1.15)
    )
    nose = [
        (x, -length * 0.2, 0.05, radius),
        (x, -length * 0.55, 0.05, radius * 0.85),
        (x, -length, 0.05, radius * 0.15),
    ]
    sculpture.capsule(nose, Material("#b8402c", gloss=0.6))


def _rack(count: int, reach: float) -> Shape:
    def shape(sculpture: Sculpture, random: Random) -> None:
        sculpture.box((0, 0, -0.05), (reach, reach * 0.96), OLIVE.toned(0.6))
        for y in (-0.4, 0.5):
            stripes(sculpture, 0, y * reach, (reach, 0.06), 0)
        step, missing = reach * 1.9 / count, random.randrange(count * 2)
        for number in set(range(count)) - {missing}:
            _shell(sculpture, (number + 0.5 - count / 2) * step, reach * 0.88, step * 0.42)

    return shape


def _carousel(sculpture: Sculpture, _: Random) -> None:
    disc(sculpture, -0.05, 1.32, OLIVE.toned(0.7))
    for _slot in around(sculpture, 14):
        with sculpture.placed(0, 0.82):
            _shell(sculpture, 0, 0.44, 0.12)
    disc(sculpture, 0.2, 0.3, IRON)


def _crucible(sculpture: Sculpture, random: Random) -> None:
    disc(sculpture, -0.05, 1.05, MELT)
    with sculpture.placed(z=-0.06):
        veins(0.9, 0.09, WHITE_HOT, 6)(sculpture, random)
    specks(22, 0.95, (0.14, 0.07), SLAG)(sculpture, random)
    for _ in around(sculpture, 18):
        sculpture.box((1.13, 0, 0.2), (0.17, 0.185), FIREBRICK.toned(random.uniform(0.8, 1.1)), bevel=0.05)


def _furnace_mouth(sculpture: Sculpture, random: Random) -> None:
    sculpture.box((0, 0, 0), (0.82, 0.76), FIREBRICK, bevel=0.08, corner=0.2)
    sculpture.box((0, 0.05, 0.01), (0.58, 0.48), MELT, corner=0.2, bevel=0.001)
    specks(12, 0.36, (0.12, 0.06), WHITE_HOT)(sculpture, random)
    for x in np.linspace(-0.48, 0.48, 6):
        sculpture.box((x, 0.05, 0.14), (0.04, 0.56), BLACK.toned(2))


def _coal(sculpture: Sculpture, random: Random) -> None:
    disc(sculpture, 0, 0.5, MELT.toned(0.7))
    specks(80, 0.68, (0.14, 0.1), SLAG, BLACK.toned(2))(sculpture, random)


def _core(sculpture: Sculpture, _: Random) -> None:
    disc(sculpture, -0.05, 1.3, DARK_STEEL)
    for radius in (0.55, 0.82, 1.08):
        sculpture.ring((0, 0, 0), radius, 0.04, CORE.toned(1.3 - radius * 0.6))
    sculpture.ball((0, 0, 0), 0.32, CORE.toned(1.1))
    for _clamp in around(sculpture, 8, 22):
        sculpture.box((0.95, 0, 0.16), (0.36, 0.1), STEEL, bevel=0.05)


def _rod_pool(sculpture: Sculpture, random: Random) -> None:
    sculpture.box((0, 0, 0), (1.28, 1.28), IRON, corner=0.3, bevel=0.08)
    sculpture.box((0, 0, 0.01), (1.08, 1.08), CORE.toned(0.36), corner=0.2, bevel=0.001)
    for x, y in product(np.linspace(-0.75, 0.75, 4), repeat=2):
        sculpture.ring((x, y, 0.05), 0.15, 0.05, STEEL)
        disc(sculpture, 0.06, 0.11, CORE if random.random() < 0.6 else BLACK, x, y)


def _coil(sculpture: Sculpture, _: Random) -> None:
    sculpture.capsule([(0, -0.62, 0, 0.18), (0, 0.62, 0, 0.18)], CORE.toned(0.75))
    for y in np.linspace(-0.66, 0.66, 7):
        pipe(sculpture, y, 0.16, 0.24, 0.065, COPPER)


_SCREWS = specks(6, 0.38, (0.04, 0.016), STEEL, COPPER)
HULL = Look(
    "#8794a0",
    (plates.panel, plates.ribs),
    floors.edged(plates.ribs),
    DARK_STEEL,
    ((slabs(ARMOUR.toned(0.7), 1.3), 70), (pipes(IRON, 0.1), 7)),
    (_breach, _fan),
    (_porthole, pair(_bottle), scaled(_fan, 0.6)),
    scaled(_fan, 0.36),
    _SCREWS,
    gauges("#70c8ff"),
)
GANTRY = Look(
    "#98a0a8",
    (floors.open_mesh, plates.tread),
    floors.edged(floors.open_mesh),
    Material("#05080f", gloss=0),
    ((_deep_girder, 11),),
    (_crane, _hanging_load),
    (_strut, _strut),
    scaled(_cog, 0.55),
    _SCREWS,
    lambda sculpture, _: truss(sculpture, 0.48, 0.09, 0.1, GIRDER),
)
MACHINE = Look(
    "#8c8a72",
    (plates.tread, plates.drain),
    plates.conduit,
    PIT,
    ((slabs(Material("#55503f", wear=0.6)), 130), (pipes(COPPER.toned(0.8), 0.08), 18)),
    (_gears, _pistons),
    (_cog, _pump, scaled(_gears, 0.62)),
    scaled(_cog, 0.58),
    _SCREWS,
    gauges("#ffc050"),
)
MAGAZINE = Look(
    "#878c6c",
    (plates.panel, plates.quarters),
    floors.edged(floors.rails),
    PIT,
    ((slabs(OLIVE.toned(0.75), 0.55), 190),),
    (_rack(4, 1.3), _carousel),
    (_rack(5, 0.82), _rack(3, 0.82), _rack(7, 0.82)),
    _rack(3, 0.45),
    specks(7, 0.36, (0.045, 0.016), BRASS.toned(1.2)),
    lambda sculpture, _: stripes(sculpture, 0, 0, (0.4, 0.09), 0.1),
)
FURNACE = Look(
    "#977565",
    (floors.bricks, plates.panel),
    plates.grate,
    SLAG,
    ((veins(1.5, 0.04, MELT), 16), (specks(7, 0.6, (0.34, 0.22), SLAG.toned(1.2)), 50)),
    (_crucible, scaled(_furnace_mouth, 1.55)),
    (_furnace_mouth, _coal, scaled(_crucible, 0.6)),
    scaled(_furnace_mouth, 0.56),
    specks(16, 0.38, (0.028, 0.02), SLAG),
    along_wall(specks(4, 0.07, (0.06, 0.045), SLAG, MELT)),
)
REACTOR = Look(
    "#7f9692",
    (floors.octagon, floors.roundel),
    floors.lit(plates.mesh, "#50e8b0"),
    PIT,
    ((slabs(Material("#3c5054")), 120), (pipes(CORE.toned(0.7), 0.035), 12)),
    (_core, _rod_pool),
    (pair(_coil), scaled(_core, 0.6), pair(_coil)),
    scaled(_core, 0.37),
    _SCREWS,
    gauges("#50e8b0"),
)
