"""The looks of what grows and is stored aboard: the garden, the holds and the brood."""

from random import Random

import numpy as np

from .. import plates
from ..sculpt import Material, Sculpture
from ..sheets import DARK_STEEL, PIT, STEEL, lamp
from . import floors
from .parts import (
    BONE,
    IRON,
    WOOD,
    Look,
    along_wall,
    around,
    bolts,
    disc,
    pair,
    scaled,
    slabs,
    specks,
    spots,
    veins,
)

LEAF = Material("#5c9a3e", gloss=0.25, rough=0.8)
AUTUMN = Material("#b98f34", gloss=0.1)
SOIL = Material("#5a4228", gloss=0, rough=1.6)
GRAIN = Material("#d9b45c", gloss=0.05, rough=1.8)
SACKING = Material("#b59a6a", gloss=0, rough=0.7, wear=0.5)
MEAT = Material("#93486e", gloss=0.9, rough=0.6)
VEIN = Material("#5f3070", gloss=0.9)


def _tree(sculpture: Sculpture, random: Random) -> None:
    veins(1.35, 0.11, WOOD, 7)(sculpture, random)
    for x, y in spots(random, 260, 1.05):
        top = 0.9 - 0.55 * (x * x + y * y) + random.uniform(-0.09, 0.09)
        leaf = LEAF.toned(0.55 + top * 0.6)
        sculpture.ellipsoid((x, y, top), (0.19, 0.11, 0.07), leaf, random.uniform(0, 180))
    for x, y in spots(random, 16, 0.95):
        sculpture.ball((x, y, 1.02 - 0.55 * (x * x + y * y)), 0.06, Material("#e8582c", gloss=0.7))


def _pond(sculpture: Sculpture, random: Random) -> None:
    disc(sculpture, 0, 1.15, Material("#2c6c6a", gloss=0.9, rough=0.4, glow=0.15))
    for _ in around(sculpture, 20):
        stone = Material("#8c917e", rough=1).toned(random.uniform(0.75, 1.1))
        sculpture.ellipsoid((1.17, 0, 0.03), (0.15, 0.2, 0.12), stone, power=3)
    for x, y in spots(random, 14, 0.88):
        disc(sculpture, random.uniform(0.03, 0.06), random.uniform(0.09, 0.17), LEAF, x, y)
    specks(4, 0.8, (0.06, 0.06), lamp("#ffd8e8"))(sculpture, random)


def _bed(sculpture: Sculpture, random: Random) -> None:
    sculpture.box((0, 0, 0), (0.82, 0.74), WOOD)
    sculpture.box((0, 0, 0.01), (0.74, 0.66), SOIL)
    for x in np.linspace(-0.52, 0.52, 4):
        for y in (-0.42, 0, 0.42):
            with sculpture.placed(x, y):
                for _ in around(sculpture, 6, random.uniform(0, 60)):
                    sculpture.ellipsoid(
                        (0.1, 0, 0.06), (0.11, 0.05, 0.05), LEAF.toned(random.uniform(0.9, 1.3))
                    )


def _silo(sculpture: Sculpture, _: Random) -> None:
    paint = Material("#a3a79c", gloss=0.3, metal=0.3, wear=0.9)
    sculpture.ellipsoid((0, 0, 0), (1.3, 1.3, 0.5), paint)
    sculpture.ring((0, 0, 0.1), 1.26, 0.06, IRON)
    for _rib in around(sculpture, 14):
        sculpture.capsule([(0.25, 0, 0.49, 0.025), (0.8, 0, 0.4, 0.025), (1.22, 0, 0.18, 0.025)], IRON)
    disc(sculpture, 0.58, 0.28, Material("#b2542c", wear=0.8))
    bolts(sculpture, 8, 0.2, 0.58)


def _open_silo(sculpture: Sculpture, _: Random) -> None:
    sculpture.ellipsoid((0, 0, -0.1), (1.2, 1.2, 0.4), GRAIN)
    sculpture.ring((0, 0, 0.1), 1.22, 0.1, STEEL)
    bolts(sculpture, 20, 1.22, 0.2)
    sculpture.box((0.3, -0.3, 0.5), (0.75, 0.08), IRON, angle=-45)


def _container(sculpture: Sculpture, random: Random) -> None:
    paint = Material(random.choice(("#a8502e", "#3f7482", "#b08c34", "#5c7a48")), gloss=0.2, wear=1)
    sculpture.box((0, 0, 0.1), (0.38, 0.82), paint)
    for y in np.linspace(-0.68, 0.68, 10):
        sculpture.box((0, y, 0.13), (0.31, 0.04), paint.toned(1.08), bevel=0.025)


def _sacks(sculpture: Sculpture, random: Random) -> None:
    sculpture.ellipsoid((0.1, 0.2, 0), (0.7, 0.6, 0.1), GRAIN)
    for number, (x, y) in enumerate(spots(random, 9, 0.52)):
        stuff = SACKING.toned(random.uniform(0.8, 1.1))
        sculpture.ellipsoid((x, y, number * 0.04), (0.32, 0.2, 0.13), stuff, random.uniform(-40, 40), 3.5)


def _egg(sculpture: Sculpture, x: float, y: float, radius: float) -> None:
    sculpture.ring((x, y, 0.1), radius, radius * 0.28, MEAT.toned(0.85))
    sculpture.ball((x, y, 0.12), radius, Material("#c2c47c", gloss=1, glow=0.22))
    sculpture.ellipsoid((x, y, 0.09 + radius), (radius * 0.42, radius * 0.25, 0.04), VEIN, x * 400)


def _clutch(sculpture: Sculpture, random: Random) -> None:
    sculpture.ellipsoid((0, 0, 0), (0.66, 0.62, 0.1), MEAT.toned(0.7))
    veins(0.9, 0.1, VEIN, 8)(sculpture, random)
    for x, y in spots(random, 8, 0.5):
        _egg(sculpture, x, y, random.uniform(0.13, 0.22))


def _heart(sculpture: Sculpture, random: Random) -> None:
    with sculpture.melding():
        veins(1.45, 0.24, MEAT.toned(0.8), 9)(sculpture, random)
        for x, y in spots(random, 7, 0.45):
            sculpture.ball((x, y, 0.1), random.uniform(0.35, 0.5), MEAT.toned(random.uniform(0.9, 1.2)))
    veins(0.85, 0.05, Material("#ff6c8c", glow=0.6), 7, 0.6)(sculpture, random)


def _ribcage(sculpture: Sculpture, random: Random) -> None:
    sculpture.ellipsoid((0, 0, 0), (1.05, 1.3, 0.15), MEAT.toned(0.6))
    for x, y in spots(random, 12, 0.8):
        _egg(sculpture, x, y, 0.16)
    for y in np.linspace(-0.95, 0.85, 6):
        wide = 1.2 - 0.35 * y * y
        sculpture.ellipsoid((0, y, 0.5), (0.15, 0.19, 0.12), BONE)
        for _ in sculpture.mirrored():
            joints = [(0, y, 0.45, 0.07), (wide * 0.6, y - 0.08, 0.42, 0.075), (wide, y + 0.2, 0.1, 0.03)]
            sculpture.capsule(joints, BONE.toned(0.9))


def _maw(sculpture: Sculpture, random: Random) -> None:
    veins(0.9, 0.15, MEAT.toned(0.8), 8)(sculpture, random)
    with sculpture.melding():
        for x, y in spots(random, 9, 0.42):
            sculpture.ball((x, y, 0.05), random.uniform(0.16, 0.3), MEAT.toned(random.uniform(0.8, 1.15)))
    for x, y in spots(random, 5, 0.4):
        sculpture.ball((x, y, 0.3), 0.055, Material("#b6f05a", glow=0.7))


def _folds(sculpture: Sculpture, random: Random) -> None:
    with sculpture.melding(0.12):
        radii = (random.uniform(0.4, 1), random.uniform(0.25, 0.5), 0.25)
        sculpture.ellipsoid((0, 0, -0.1), radii, MEAT.toned(random.uniform(0.6, 0.9)), random.uniform(0, 180))


def _beam(sculpture: Sculpture, random: Random) -> None:
    sculpture.box((0, 0, 0.12), (2, 0.1), DARK_STEEL.toned(1.4), angle=random.choice((0, 90)))


GARDEN = Look(
    "#78955a",
    (floors.turf, floors.paving),
    floors.boards("#9a8058"),
    SOIL,
    ((veins(1.5, 0.07, WOOD), 22), (specks(26, 0.55, (0.15, 0.07), LEAF.toned(0.85)), 60)),
    (_tree, _pond),
    (scaled(_tree, 0.66), _bed, scaled(_tree, 0.58)),
    scaled(_tree, 0.43),
    specks(9, 0.4, (0.05, 0.022), LEAF, AUTUMN),
    along_wall(specks(9, 0.13, (0.08, 0.04), LEAF.toned(1.2))),
)
CARGO = Look(
    "#a39068",
    (plates.panel, floors.boards("#a58c5e")),
    floors.rails,
    Material(PIT.toned(4).colour, gloss=0),
    ((slabs(Material("#7c5c3c", wear=0.8), 0.9), 70), (slabs(Material("#4c6064", wear=0.8)), 50), (_beam, 7)),
    (_silo, _open_silo),
    (pair(_container), _sacks, pair(_container), scaled(_silo, 0.62)),
    scaled(_silo, 0.37),
    specks(70, 0.33, (0.018, 0.009), GRAIN),
    along_wall(specks(2, 0.04, (0.15, 0.1), SACKING)),
)
FLESH = Look(
    "#a88c80",
    (floors.skin, floors.gullet),
    floors.gullet,
    MEAT.toned(0.4),
    ((_folds, 110), (veins(1.6, 0.07, VEIN, 3, 0.14), 22)),
    (_heart, _ribcage),
    (_clutch, _maw, _clutch),
    scaled(_maw, 0.66),
    veins(0.45, 0.016, MEAT.toned(0.9)),
    along_wall(veins(0.24, 0.07, MEAT, 4)),
)
