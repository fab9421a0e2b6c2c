"""What every look is made of, and the shapes that several share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from ..plates import Pattern
from ..sculpt import Material, Sculpture
from ..sheets import DARK_STEEL, RIVET, lamp

Shape = Callable[[Sculpture, Random], None]
BRASS = Material("#b08a3c", gloss=0.6, metal=0.5, wear=0.4)
IRON = Material("#5a626e", gloss=0.3, metal=0.2, wear=0.6)
WOOD = Material("#8a5a34", gloss=0.25, wear=0.5)
BONE = Material("#d8ccae", gloss=0.4, wear=0.4)


@dataclass(frozen=True)
class Look:
    """Scenery reaches 1.34 squares from its middle if large, 0.84 if medium, and 0.48 on a pillar."""

    paint: str
    # The two room patterns alternate like a chessboard.
    room: tuple[Pattern, Pattern]
    corridor: Pattern
    ground: Material
    # Each of these is strewn over the ground so many times.
    strewn: tuple[tuple[Shape, int], ...]
    large: tuple[Shape, Shape]
    medium: tuple[Shape, ...]
    pillar: Shape
    # This lies flat on the floor.
    litter: Shape
    # This sits on a wall that runs from left to right.
    trim: Shape


def around(sculpture: Sculpture, count: int, start: float = 0) -> Iterator[int]:
    """Run a loop's body `count` times, turned evenly about the origin."""
    for number in range(count):
        with sculpture.placed(angle=start + number * 360 / count):
            yield number


def spots(random: Random, count: int, reach: float) -> list[tuple[float, float]]:
    """Return places spread evenly over a disc."""
    polar = [(reach * random.random() ** 0.5, random.uniform(0, 2 * np.pi)) for _ in range(count)]
    return [(far * np.cos(angle), far * np.sin(angle)) for far, angle in polar]


def disc(
    sculpture: Sculpture, top: float, radius: float, stuff: Material, x: float = 0, y: float = 0
) -> None:
    sculpture.box((x, y, top), (radius, radius), stuff, bevel=min(0.03, radius / 3), corner=radius)


def pipe(sculpture: Sculpture, y: float, top: float, length: float, radius: float, stuff: Material) -> None:
    sculpture.capsule([(-length, y, top, radius), (length, y, top, radius)], stuff)


def bolts(sculpture: Sculpture, count: int, radius: float, top: float) -> None:
    for _ in around(sculpture, count):
        sculpture.ball((radius, 0, top), 0.03, RIVET)


def tendril(
    sculpture: Sculpture, random: Random, length: float, radius: float, stuff: Material, top: float = 0
) -> None:
    """Add a root, vein or crack that wanders to the right and tapers."""
    x = y = heading = 0.0
    joints = []
    for step in range(9):
        joints.append((x, y, top, radius * (1 - step / 10)))
        heading = heading * 0.6 + random.uniform(-0.7, 0.7)
        x, y = x + np.cos(heading) * length / 8, y + np.sin(heading) * length / 8
    sculpture.capsule(joints, stuff)


def veins(length: float, radius: float, stuff: Material, count: int = 3, top: float = 0) -> Shape:
    def shape(sculpture: Sculpture, random: Random) -> None:
        for _ in around(sculpture, count, random.uniform(0, 360)):
            tendril(sculpture, random, length, radius, stuff.toned(random.uniform(0.8, 1.1)), top)

    return shape


def specks(count: int, reach: float, radii: tuple[float, float], *stuffs: Material) -> Shape:
    def shape(sculpture: Sculpture, random: Random) -> None:
        for x, y in spots(random, count, reach):
            size, stuff = random.uniform(0.7, 1.2), random.choice(stuffs).toned(random.uniform(0.8, 1.1))
            sculpture.ellipsoid(
                (x, y, 0.02), (radii[0] * size, radii[1] * size, radii[1]), stuff, random.uniform(0, 180)
            )

    return shape


def slabs(stuff: Material, most: float = 0.8) -> Shape:
    def shape(sculpture: Sculpture, random: Random) -> None:
        half = random.uniform(0.25, most), random.uniform(0.2, most * 0.7)
        sculpture.box(
            (0, 0, random.uniform(0, 0.12)), half, stuff.toned(random.uniform(0.6, 1.1)), bevel=0.04
        )

    return shape


def pipes(stuff: Material, radius: float, top: float = 0.14) -> Shape:
    def shape(sculpture: Sculpture, random: Random) -> None:
        length = random.uniform(1.2, 2.6)
        with sculpture.placed(angle=random.choice((0, 90))):
            for row in range(random.randint(1, 3)):
                pipe(sculpture, row * radius * 2.6, top, length, radius, stuff)
                for x in np.linspace(-length, length, 4):
                    sculpture.box(
                        (x, row * radius * 2.6, top + radius + 0.02), (0.06, radius * 1.4), DARK_STEEL
                    )

    return shape


def scaled(shape: Shape, scale: float) -> Shape:
    def smaller(sculpture: Sculpture, random: Random) -> None:
        with sculpture.placed(scale=scale):
            shape(sculpture, random)

    return smaller


def pair(shape: Shape, scale: float = 1) -> Shape:
    """Return two of a narrow shape, side by side."""

    def both(sculpture: Sculpture, random: Random) -> None:
        for x in (-0.43, 0.43):
            with sculpture.placed(x, scale=scale):
                shape(sculpture, random)

    return both


def along_wall(shape: Shape) -> Shape:
    def row(sculpture: Sculpture, random: Random) -> None:
        for x in (-0.26, 0, 0.26):
            with sculpture.placed(x + random.uniform(-0.05, 0.05), random.uniform(-0.03, 0.03)):
                shape(sculpture, random)

    return row


def gauges(colour: str) -> Shape:
    def shape(sculpture: Sculpture, random: Random) -> None:
        sculpture.box((0, 0, 0.08), (0.3, 0.1), DARK_STEEL)
        for x in np.linspace(-0.2, 0.2, 5):
            sculpture.box((x, 0, 0.1), (0.03, random.uniform(0.02, 0.06)), lamp(colour), bevel=0.003)

    return shape


def truss(sculpture: Sculpture, length: float, half: float, top: float, stuff: Material) -> None:
    bays = max(2, round(length / half))
    for y in (-half, half):
        sculpture.box((0, y, top), (length, half * 0.2), stuff, bevel=0.015)
    ends = np.linspace(-length, length, bays + 1)
    sculpture.capsule([(x, half * (-1) ** n, top - 0.06, half * 0.13) for n, x in enumerate(ends)], stuff)
