"""The looks of where the crew slept, steered and prayed."""

from itertools import product
from random import Random

import numpy as np

from .. import plates
from ..sculpt import Material, Sculpture
from ..sheets import BLACK, DARK_STEEL, PIT, STEEL, lamp
from . import floors
from .parts import (
    BONE,
    BRASS,
    IRON,
    WOOD,
    Look,
    along_wall,
    around,
    disc,
    gauges,
    pair,
    pipes,
    scaled,
    slabs,
    specks,
    spots,
    veins,
)
from .works import stars

ENAMEL = Material("#c2d0d8", gloss=0.5, wear=0.25)
ICE = Material("#c4e6f6", gloss=0.9, rough=0.8)
STONE = Material("#8c8478", gloss=0.1, rough=0.5, wear=0.5)
PAPER = Material("#cfc8b0", gloss=0)


def _pod(sculpture: Sculpture, random: Random) -> None:
    sculpture.box((0, 0, 0.1), (0.36, 0.82), ENAMEL, bevel=0.1, corner=0.3)
    alive = random.random() < 0.75
    glass = Material("#4c9cc8", gloss=1, glow=0.55) if alive else Material("#1c2c3c", gloss=1)
    sculpture.ellipsoid((0, -0.1, 0.1), (0.25, 0.58, 0.12), glass, power=3)
    with sculpture.painting():
        sleeper = Material("#24506e", gloss=1, glow=0.3) if alive else BONE.toned(0.6)
        sculpture.ball((0, -0.45, 0.1), 0.09, sleeper)
        sculpture.capsule([(0, -0.22, 0.1, 0.14), (0, 0.32, 0.1, 0.06)], sleeper)
        with sculpture.placed(0.1, 0.3):
            specks(30, 0.25, (0.05, 0.02), ICE)(sculpture, random)
    sculpture.box((0, 0.64, 0.13), (0.1, 0.035), lamp("#60e0ff" if alive else "#ff5040"), bevel=0.003)


def _pod_wheel(sculpture: Sculpture, random: Random) -> None:
    disc(sculpture, -0.05, 1.1, DARK_STEEL)
    for _ in around(sculpture, 8):
        with sculpture.placed(0, -0.82, scale=0.62):
            _pod(sculpture, random)
    sculpture.ball((0, 0, 0), 0.3, ENAMEL)


def _crystals(sculpture: Sculpture, random: Random) -> None:
    for _ in around(sculpture, 13, random.uniform(0, 30)):
        length = random.uniform(0.45, 0.84)
        shard = [(0, 0), (length * 0.6, -0.11), (length, 0), (length * 0.6, 0.11)]
        sculpture.plate(shard, random.uniform(0.35, 0.6), ICE.toned(random.uniform(0.75, 1)), 0.2)


def _coolant(sculpture: Sculpture, random: Random) -> None:
    with sculpture.placed(z=-0.5, scale=1.6):
        _crystals(sculpture, random)
    sculpture.ellipsoid((0, 0, 0.3), (0.85, 0.85, 0.4), ENAMEL)
    sculpture.ring((0, 0, 0.6), 0.5, 0.04, lamp("#60c8ff"))
    disc(sculpture, 0.76, 0.22, STEEL)


def _desk(sculpture: Sculpture, random: Random) -> None:
    outline = [
        (-0.84, 0.15),
        (-0.62, -0.6),
        (0.62, -0.6),
        (0.84, 0.15),
        (0.5, 0.22),
        (0.36, 0),
        (-0.36, 0),
        (-0.5, 0.22),
    ]
    sculpture.plate(outline, 0.1, IRON, 0.06)
    for x in (-0.42, 0, 0.42):
        colour = random.choice(("#3c8ce0", "#e0a040", "#4cb8e0"))
        with sculpture.placed(x, -0.36 + abs(x) * 0.1, angle=x * 30):
            sculpture.box((0, 0, 0.12), (0.17, 0.13), lamp(colour).toned(0.55), bevel=0.002)
            for y in (-0.07, 0, 0.07):
                sculpture.box((0, y, 0.125), (random.uniform(0.05, 0.14), 0.012), lamp(colour), bevel=0.002)
    for x in np.linspace(-0.55, 0.55, 11):
        sculpture.ball((x, -0.1, 0.1), 0.025, random.choice((BLACK, lamp("#ffb040"), STEEL)))
    seat = Material("#7c3430", gloss=0.4)
    sculpture.box((0, 0.42, 0.05), (0.21, 0.2), seat, corner=0.1, bevel=0.06)
    sculpture.capsule([(-0.2, 0.62, 0.1, 0.07), (0.2, 0.62, 0.1, 0.07)], seat.toned(0.8))


def _window(sculpture: Sculpture, random: Random) -> None:
    """The world that the hulk is falling towards shows in it."""
    disc(sculpture, -0.3, 1.25, Material("#0a1430", gloss=0, glow=0.5))
    stars(sculpture, random, 1.15, -0.3)
    sculpture.ellipsoid((0.3, 0.3, -0.28), (0.7, 0.7, 0.3), Material("#3c88c0", gloss=0.2, glow=0.35))
    with sculpture.placed(0.3, 0.3, -0.27), sculpture.painting():
        specks(16, 0.55, (0.2, 0.1), Material("#8cb050", gloss=0, glow=0.35))(sculpture, random)
        specks(12, 0.6, (0.2, 0.025), Material("#e8f0f0", gloss=0, glow=0.35))(sculpture, random)
    sculpture.ring((0, 0, 0.05), 1.24, 0.09, BRASS)
    for _ in around(sculpture, 6):
        sculpture.box((1.06, 0, 0.1), (0.18, 0.03), BRASS)


def _chart_table(sculpture: Sculpture, random: Random) -> None:
    disc(sculpture, 0, 1.25, IRON)
    disc(sculpture, 0.02, 1.05, Material("#10305c", glow=0.6))
    sculpture.ball((0, 0, 0.02), 0.12, lamp("#ffd070"))
    for radius in (0.35, 0.62, 0.9):
        sculpture.ring((0, 0, 0.03), radius, 0.012, lamp("#60b8ff"))
        with sculpture.placed(angle=random.uniform(0, 360)):
            sculpture.ball((radius, 0, 0.04), 0.06, lamp("#a0e0ff"))


def _sky(sculpture: Sculpture, random: Random) -> None:
    stars(sculpture, random, 0.3, 0)
    with sculpture.placed(random.random(), random.random(), scale=2):
        stars(sculpture, random, 0.15, 0)


def _candle(sculpture: Sculpture, random: Random) -> None:
    top = random.uniform(0.15, 0.3)
    disc(sculpture, top, random.uniform(0.055, 0.08), Material("#e8d8a8", glow=0.25))
    sculpture.ball((0, 0, top), 0.034, Material("#ffb838", glow=1))


def _candles(sculpture: Sculpture, random: Random) -> None:
    disc(sculpture, 0, 0.7, STONE.toned(0.7))
    sculpture.ring((0, 0, 0), 0.7, 0.04, BRASS)
    for x, y in spots(random, 22, 0.58):
        with sculpture.placed(x, y):
            _candle(sculpture, random)


def _pews(sculpture: Sculpture, random: Random) -> None:
    for y in (-0.56, 0, 0.56):
        with sculpture.placed(0, y, angle=random.uniform(-3, 3)):
            sculpture.box((0, 0, 0.05), (0.78, 0.15), WOOD)
            sculpture.box((0, 0.14, 0.16), (0.78, 0.04), WOOD.toned(0.8))
            for x in (-0.78, 0.78):
                sculpture.box((x, 0, 0.2), (0.045, 0.2), WOOD.toned(0.7))
            sculpture.box((random.uniform(-0.6, 0.6), -0.02, 0.09), (0.08, 0.06), PAPER, 0.01, angle=y * 50)


def _rose_window(sculpture: Sculpture, _: Random) -> None:
    disc(sculpture, 0, 1.3, STONE.toned(0.55))
    for number in around(sculpture, 12):
        outer, inner = (("#3858c8", "#d8a030"), ("#b83040", "#38a078"))[number % 2]
        sculpture.ellipsoid((0.88, 0, 0.01), (0.3, 0.19, 0.02), Material(outer, glow=0.7).toned(0.75))
        sculpture.ellipsoid((0.42, 0, 0.01), (0.17, 0.085, 0.02), Material(inner, glow=0.7).toned(0.75))
    disc(sculpture, 0.03, 0.19, lamp("#ffd870"))
    sculpture.ring((0, 0, 0), 1.26, 0.07, STONE)


def _altar(sculpture: Sculpture, random: Random) -> None:
    for step, half in enumerate((1.28, 1.05)):
        sculpture.box(
            (0, 0, step * 0.08 - 0.25), (half, half * 0.85), STONE.toned(0.7 + step * 0.15), corner=0.2
        )
    sculpture.box((0, 0, 0), (0.8, 0.42), STONE.toned(1.2))
    sculpture.box((0, 0, 0.02), (0.3, 0.6), Material("#8c2c38", gloss=0))
    for angle in (-24, -12, 0, 12, 24):
        with sculpture.placed(0, 0.3, angle=angle):
            sculpture.capsule(
                [(0, 0.1, 0.05, 0.012), (0, -0.4, 0.05, 0.015), (0, -0.6, 0.05, 0.045)], BRASS.toned(1.3)
            )
    for x, y in product((-0.66, -0.48, 0.48, 0.66), (-0.2, 0.2)):
        with sculpture.placed(x, y):
            _candle(sculpture, random)


def _vault_rib(sculpture: Sculpture, _: Random) -> None:
    sculpture.ring((0, 0, 0.1), 1.9, 0.09, STONE.toned(0.7))


def _bunk(sculpture: Sculpture, random: Random) -> None:
    sculpture.box((0, 0, 0), (0.36, 0.8), IRON)
    sculpture.box((0, 0, 0.06), (0.31, 0.75), PAPER, bevel=0.05, corner=0.06)
    sculpture.ellipsoid((0, -0.56, 0.06), (0.23, 0.14, 0.08), PAPER.toned(1.1), random.uniform(-15, 15), 4)
    blanket = Material(random.choice(("#4c6c94", "#94503c", "#62784c")), gloss=0, rough=1.2)
    sculpture.box((0, 0.22, 0.11), (0.33, 0.5), blanket, 0.05, 0.06, random.uniform(-6, 6))


def _mess_table(sculpture: Sculpture, random: Random) -> None:
    sculpture.box((0, 0, 0.1), (1.25, 0.5), WOOD, corner=0.12)
    for x, side in product(np.linspace(-0.9, 0.9, 4), (-1, 1)):
        disc(
            sculpture,
            0,
            0.2,
            Material("#7c3430"),
            x + random.uniform(-0.1, 0.1),
            side * random.uniform(0.75, 1),
        )
        if random.random() < 0.8:
            disc(sculpture, 0.13, 0.13, ENAMEL, x, side * 0.26)
            disc(sculpture, 0.18, 0.045, STEEL, x + 0.22, side * 0.16)


def _cabin(sculpture: Sculpture, random: Random) -> None:
    sculpture.ellipsoid((0.35, 0.35, -0.1), (0.85, 0.7, 0.01), Material("#84403c", gloss=0, rough=1), power=6)
    with sculpture.placed(-0.85, -0.3):
        _bunk(sculpture, random)
    sculpture.box((0.5, -0.8, 0.1), (0.7, 0.32), WOOD)
    sculpture.ball((0.95, -0.85, 0.15), 0.11, lamp("#ffd890"))
    sculpture.box((0.3, -0.78, 0.12), (0.16, 0.11), PAPER, 0.005, angle=12)
    disc(sculpture, 0.05, 0.2, WOOD, 0.4, -0.15)


def _lockers(sculpture: Sculpture, random: Random) -> None:
    for x in (-0.6, -0.2, 0.2, 0.6):
        sculpture.box(
            (x, 0, 0.1), (0.19, 0.6), Material("#5c7880", wear=0.8).toned(random.uniform(0.85, 1.15))
        )
        for y in (-0.42, -0.34, -0.26):
            sculpture.box((x, y, 0.105), (0.11, 0.015), PIT, bevel=0.002)
        sculpture.ball((x + 0.1, 0.1, 0.1), 0.03, BRASS)


def _column(sculpture: Sculpture, _: Random) -> None:
    sculpture.box((0, 0, 0), (0.47, 0.47), STONE.toned(0.8), corner=0.1)
    for _flute in around(sculpture, 12):
        sculpture.ball((0.3, 0, 0.1), 0.09, STONE.toned(1.15))
    disc(sculpture, 0.25, 0.28, STONE.toned(1.25))


_PAPERS = specks(3, 0.32, (0.07, 0.045), PAPER.toned(0.8))
CRYO = Look(
    "#8fa0a8",
    (floors.tiles(2, 0.02), floors.octagon),
    floors.lit(plates.panel, "#80d0ff"),
    Material("#40586c", rough=1),
    (
        (slabs(ICE.toned(0.5)), 60),
        (pipes(ENAMEL.toned(0.7), 0.07), 10),
        (veins(0.6, 0.03, ICE.toned(0.8), 6, 0.14), 30),
    ),
    (_pod_wheel, _coolant),
    (pair(_pod), pair(_pod), pair(_pod), _crystals),
    scaled(_pod, 0.6),
    veins(0.26, 0.012, ICE, 6),
    along_wall(scaled(_crystals, 0.2)),
)
BRIDGE = Look(
    "#8a909e",
    (floors.octagon, plates.panel),
    floors.lit(floors.runner("#687490"), "#70b0ff"),
    Material("#0c1430", gloss=0),
    ((_sky, 50),),
    (_window, _chart_table),
    (_desk, _desk, scaled(_chart_table, 0.6)),
    scaled(_chart_table, 0.38),
    _PAPERS,
    gauges("#70b0ff"),
)
CHAPEL = Look(
    "#a89e8c",
    (floors.tiles(1), floors.lozenge),
    floors.runner("#80565a"),
    STONE.toned(0.3),
    ((slabs(STONE.toned(0.5), 0.5), 120), (_vault_rib, 7)),
    (_rose_window, _altar),
    (_pews, _candles, _pews),
    _column,
    _PAPERS,
    along_wall(_candle),
)
QUARTERS = Look(
    "#a0947c",
    (floors.tiles(4), floors.tiles(2, 0.03)),
    floors.runner("#5c7c70"),
    PIT,
    ((slabs(Material("#5c5448", wear=0.5), 1), 90), (pipes(IRON, 0.05), 8)),
    (_mess_table, _cabin),
    (pair(_bunk), _lockers, pair(_bunk)),
    scaled(_lockers, 0.58),
    _PAPERS,
    along_wall(specks(1, 0.02, (0.09, 0.07), PAPER, Material("#94503c"), Material("#4c6c94"))),
)
