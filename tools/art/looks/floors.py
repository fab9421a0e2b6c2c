"""The patterns on the looks' deck plates. All keep the plate's edge, so that squares can be counted."""

from itertools import pairwise, product

from ..plates import Pattern
from ..sculpt import Material, Sculpture
from ..sheets import PIT, lamp, stripes
from .parts import BRASS, disc


def tiles(across: int, contrast: float = 0.06) -> Pattern:
    def pattern(sculpture: Sculpture, paint: Material) -> None:
        step = 0.92 / across
        for i, j in product(range(across), repeat=2):
            middle = ((i + 0.5) * step - 0.46, (j + 0.5) * step - 0.46, 0.03)
            stuff = paint.toned(1 + contrast * (-1) ** (i + j))
            sculpture.box(middle, (step / 2 - 0.005,) * 2, stuff, bevel=0.01)

    return pattern


def boards(colour: str) -> Pattern:
    def pattern(sculpture: Sculpture, _: Material) -> None:
        for row, tone in enumerate((1, 0.9, 1.06, 0.95)):
            stuff = Material(colour, gloss=0.15, wear=0.6, rough=0.3).toned(tone)
            sculpture.box((0, (row - 1.5) * 0.23, 0.035), (0.465, 0.108), stuff, bevel=0.012)

    return pattern


def turf(sculpture: Sculpture, paint: Material) -> None:
    sculpture.box(
        (0, 0, 0.03), (0.44, 0.44), Material(paint.colour, gloss=0, wear=0.5, rough=1.4), corner=0.1
    )


def paving(sculpture: Sculpture, paint: Material) -> None:
    turf(sculpture, paint)
    for x, y in product((-0.2, 0.2), repeat=2):
        stone = Material("#8f9478", gloss=0.1, wear=0.6, rough=0.5).toned(1 + x * y)
        sculpture.box((x, y, 0.045), (0.17, 0.17), stone, corner=0.07, bevel=0.015, angle=x * 30 + y * 12)


def open_mesh(sculpture: Sculpture, paint: Material) -> None:
    with sculpture.carving():
        sculpture.box((0, 0, -0.02), (0.39, 0.39), PIT.toned(3.2), bevel=0.001)
    for step in range(-4, 5):
        sculpture.box((step * 0.088, 0, 0.004), (0.021, 0.395), paint, bevel=0.006)
        sculpture.box((0, step * 0.088, 0.004), (0.395, 0.016), paint, bevel=0.006)


def edged(inner: Pattern) -> Pattern:
    """Add warning stripes along both sides of a way."""

    def pattern(sculpture: Sculpture, paint: Material) -> None:
        inner(sculpture, paint)
        for y in (-0.43, 0.43):
            stripes(sculpture, 0, y, (0.47, 0.035), 0.04)

    return pattern


def lit(inner: Pattern, colour: str) -> Pattern:
    """Add dim strip lights along both sides of a way."""

    def pattern(sculpture: Sculpture, paint: Material) -> None:
        inner(sculpture, paint)
        for y in (-0.41, 0.41):
            sculpture.box((0, y, 0.05), (0.3, 0.014), lamp(colour), bevel=0.003)

    return pattern


def rails(sculpture: Sculpture, paint: Material) -> None:
    for x in (-0.32, 0, 0.32):
        sculpture.box((x, 0, 0.02), (0.07, 0.34), paint.toned(0.82), bevel=0.012)
    for y in (-0.22, 0.22):
        sculpture.box((0, y, 0.05), (0.49, 0.028), BRASS.toned(0.9), bevel=0.02)


def bricks(sculpture: Sculpture, paint: Material) -> None:
    for row in range(4):
        edges = (-0.47, 0, 0.47) if row % 2 else (-0.47, -0.235, 0.235, 0.47)
        for number, (left, right) in enumerate(pairwise(edges)):
            stuff = paint.toned(0.9 + (row * 2 + number) % 3 * 0.07)
            half = ((right - left) / 2 - 0.008, 0.108)
            sculpture.box(((left + right) / 2, (row - 1.5) * 0.235, 0.035), half, stuff, bevel=0.014)


def skin(sculpture: Sculpture, paint: Material) -> None:
    stuff = Material(paint.colour, gloss=0.5, rough=0.5)
    sculpture.ellipsoid((0, 0, 0.02), (0.48, 0.48, 0.06), stuff, power=5)


def gullet(sculpture: Sculpture, paint: Material) -> None:
    skin(sculpture, paint)
    with sculpture.melding(0.03):
        for x in (-0.3, -0.1, 0.1, 0.3):
            joints = [(x, -0.36, 0.03, 0.045), (x + 0.04, 0, 0.035, 0.06), (x, 0.36, 0.03, 0.045)]
            sculpture.capsule(joints, Material(paint.colour, gloss=0.5, rough=0.3))


def octagon(sculpture: Sculpture, paint: Material) -> None:
    corners = [(0.42, 0.2), (0.2, 0.42), (-0.2, 0.42), (-0.42, 0.2)]
    sculpture.plate([*corners, *((-x, -y) for x, y in corners)], 0.025, paint.toned(0.93), 0.025)


def roundel(sculpture: Sculpture, paint: Material) -> None:
    octagon(sculpture, paint)
    disc(sculpture, 0.04, 0.27, paint.toned(0.84))


def lozenge(sculpture: Sculpture, paint: Material) -> None:
    sculpture.box((0, 0, 0.03), (0.47, 0.47), paint.toned(0.8), bevel=0.01)
    sculpture.box((0, 0, 0.04), (0.3, 0.3), paint.toned(0.98), bevel=0.008, angle=45)


def runner(colour: str) -> Pattern:
    def pattern(sculpture: Sculpture, _: Material) -> None:
        sculpture.box((0, 0, 0.02), (0.48, 0.32), BRASS, bevel=0.005)
        sculpture.box(
            (0, 0, 0.026), (0.48, 0.29), Material(colour, gloss=0, wear=0.4, rough=0.4), bevel=0.004
        )

    return pattern
