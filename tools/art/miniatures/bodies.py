"""Trunks and shoulders. A board square runs from -1 to 1, and so does a portrait."""

import random

from ..sculpt import Material, Point3, Sculpture
from .appearance import BLACK, BONE, GUTS, IRON, LEATHER, PUS, STEEL, YELLOW, Build, Look, Views, light


def boils(sculpture: Sculpture, centre: Point3, spread: float, seed: int) -> None:
    scatter = random.Random(seed)
    for _ in range(4):
        x, y = (at + scatter.uniform(-spread, spread) for at in centre[:2])
        radius = scatter.uniform(0.3, 0.5) * spread
        sculpture.ellipsoid((x, y, centre[2]), (radius * 1.4, radius * 1.4, radius * 0.6), GUTS)
        sculpture.ball((x, y, centre[2] + radius * 0.2), radius, PUS)


def _feet(sculpture: Sculpture, apart: float, width: float, material: Material) -> None:
    for side in sculpture.mirrored():
        sculpture.ellipsoid((apart, side * 0.2 - 0.08, 0), (width, 0.3, 0.14), material.toned(0.6), power=2.6)


def _pauldron(
    sculpture: Sculpture, look: Look, centre: Point3, width: float, length: float, angle: float
) -> None:
    with sculpture.placed(*centre, angle):
        sculpture.ellipsoid((0, 0, 0), (width, length, 0.16), look.trim, power=2.8)
        sculpture.ellipsoid((0, 0, 0.05), (width - 0.05, length - 0.05, 0.27), look.pads, power=2.5)
        if look.diseased:
            sculpture.capsule([(0.05, 0.1, 0.3, 0.075), (width + 0.12, 0.24, 0.45, 0.01)], BONE)
            boils(sculpture, (-0.02, -length * 0.35, 0.28), 0.09, round(width * 100))
        else:
            sculpture.plate([(0, -0.13), (0.09, 0), (0, 0.13), (-0.09, 0)], 0.37, look.trim, bevel=0.08)


def _vent(sculpture: Sculpture, y: float, z: float, half: float) -> None:
    sculpture.box((0, y, z), (half, 0.12), BLACK, bevel=0.02, corner=0.03)
    for bar in range(4):
        sculpture.box(((bar - 1.5) * half * 0.46, y, z + 0.03), (0.024, 0.1), STEEL, bevel=0.02)


def _terminator_above(sculpture: Sculpture, look: Look) -> None:
    _feet(sculpture, 0.27, 0.17, look.armour)
    for _ in sculpture.mirrored():
        _pauldron(sculpture, look, (0.59, 0.1, 0.48), 0.3, 0.4, -10)
        sculpture.capsule([(0.22, 0.5, 0.5, 0.12), (0.24, 0.68, 0.55, 0.11)], IRON)
        sculpture.ball((0.24, 0.7, 0.62), 0.06, light("#ff9a3c"))
    sculpture.ellipsoid((0, 0.2, 0.5), (0.45, 0.46, 0.38), look.armour, power=2.8)
    _vent(sculpture, 0.42, 0.88, 0.19)
    sculpture.ring((0, -0.14, 0.8), 0.27, 0.05, look.trim)
    with sculpture.carving():
        sculpture.ellipsoid((0, -0.14, 0.72), (0.24, 0.24, 0.01), BLACK)


def _chest(sculpture: Sculpture, look: Look) -> None:
    sculpture.ellipsoid((0, 0.9, 0.1), (0.6, 0.6, 0.42), look.armour, power=2.6)
    if look.diseased:
        boils(sculpture, (0, 0.82, 0.52), 0.14, 5)
        return
    for _ in sculpture.mirrored():
        for feather in range(3):
            y = 0.7 + feather * 0.07
            sculpture.capsule(
                [(0.05, y + 0.06, 0.5, 0.04), (0.38 - feather * 0.08, y - 0.03, 0.46, 0.025)], look.trim
            )
    sculpture.ball((0, 0.8, 0.52), 0.075, look.eyes)


def _terminator_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.ellipsoid((0, 0.15, -0.2), (0.72, 0.92, 0.4), look.armour, power=2.5)
    with sculpture.carving():
        sculpture.ellipsoid((0, 0, -0.1), (0.54, 0.56, 0.01), BLACK)
    sculpture.ring((0, 0, 0.15), 0.56, 0.055, look.trim)
    _chest(sculpture, look)
    for _ in sculpture.mirrored():
        _pauldron(sculpture, look, (0.85, 0.5, 0.25), 0.38, 0.48, -18)


def _power_above(sculpture: Sculpture, look: Look) -> None:
    _feet(sculpture, 0.22, 0.14, look.armour)
    sculpture.ellipsoid((0, 0.02, 0.42), (0.42, 0.32, 0.3), look.armour, power=2.4)
    for _ in sculpture.mirrored():
        _pauldron(sculpture, look, (0.49, 0.02, 0.52), 0.25, 0.31, -8)
        sculpture.ball((0.33, 0.5, 0.66), 0.13, IRON)
    sculpture.box((0, 0.42, 0.8), (0.28, 0.2), look.armour, bevel=0.1, corner=0.08)
    _vent(sculpture, 0.44, 0.81, 0.15)


def _power_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.box((0, 0.2, -0.1), (0.52, 0.35), look.armour.toned(0.7), bevel=0.1, corner=0.1)
    for _ in sculpture.mirrored():
        sculpture.ball((0.58, -0.02, -0.2), 0.17, IRON)
    _chest(sculpture, look)
    sculpture.ellipsoid((0, 0.36, 0.25), (0.42, 0.22, 0.22), look.trim)
    sculpture.ellipsoid((0, 0.31, 0.32), (0.36, 0.19, 0.2), BLACK)
    for _ in sculpture.mirrored():
        _pauldron(sculpture, look, (0.76, 0.62, 0.28), 0.38, 0.44, -24)


def _lithe_above(sculpture: Sculpture, look: Look) -> None:
    _feet(sculpture, 0.17, 0.1, look.armour)
    sculpture.ellipsoid((0, 0.24, 0.35), (0.27, 0.26, 0.25), look.armour.toned(0.75))
    sculpture.ellipsoid((0, 0.04, 0.45), (0.38, 0.26, 0.26), look.armour)
    for _ in sculpture.mirrored():
        sculpture.plate([(0.36, -0.08), (0.82, 0.3), (0.34, 0.24)], 0.62, look.pads, bevel=0.1)
        sculpture.ellipsoid((0.41, 0.05, 0.56), (0.24, 0.19, 0.2), look.armour, angle=24)
        sculpture.ball((0.42, 0.04, 0.73), 0.055, look.eyes)


def _lithe_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, 0.1, 0.1, 0.17), (0, 0.55, 0.1, 0.2)], IRON)
    sculpture.ellipsoid((0, 0.95, 0.1), (0.62, 0.5, 0.35), look.armour)
    for _ in sculpture.mirrored():
        sculpture.plate([(0.4, 0.6), (0.98, 0.22), (0.8, 0.8)], 0.3, look.pads, bevel=0.12)
        sculpture.ellipsoid((0.62, 0.76, 0.25), (0.32, 0.25, 0.25), look.armour, angle=30)
        sculpture.capsule(
            [(0.27, 0.42, 0.28, 0.035), (0.2, 0.62, 0.42, 0.05), (0, 0.8, 0.45, 0.04)], look.trim
        )
    sculpture.ellipsoid((0, 0.8, 0.48), (0.08, 0.11, 0.08), look.eyes)


def _coat_above(sculpture: Sculpture, look: Look) -> None:
    _feet(sculpture, 0.17, 0.11, LEATHER)
    sculpture.ellipsoid((0, 0.22, 0.2), (0.48, 0.44, 0.3), look.robe)
    sculpture.ellipsoid((0, 0.06, 0.45), (0.46, 0.27, 0.26), look.armour)
    with sculpture.painting():
        sculpture.box((0.1, 0.1, 0.4), (0.05, 0.4), look.trim, angle=30)
    for _ in sculpture.mirrored():
        sculpture.ellipsoid((0.41, 0.04, 0.58), (0.19, 0.17, 0.15), look.pads, power=2.6)


def _coat_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, 0.1, 0.1, 0.2), (0, 0.5, 0.1, 0.22)], look.skin.toned(0.8))
    sculpture.ellipsoid((0, 1, 0.1), (0.85, 0.55, 0.35), look.armour, power=2.4)
    for _ in sculpture.mirrored():
        sculpture.plate(
            [(0.24, 0.3), (0.46, 0.44), (0.34, 0.72), (0.02, 1), (0.04, 0.66)], 0.5, look.robe, 0.05
        )
        sculpture.ellipsoid((0.7, 0.68, 0.3), (0.28, 0.17, 0.18), look.pads, angle=26, power=2.6)
        sculpture.ball((0.29, 0.52, 0.5), 0.04, look.trim)


def _scrap_pads(sculpture: Sculpture, look: Look) -> None:
    sculpture.plate([(-0.86, 0), (-0.44, -0.12), (-0.32, 0.36), (-0.72, 0.46)], 0.8, look.pads, bevel=0.08)
    for x, y in ((-0.68, 0.08), (-0.58, 0.3)):
        sculpture.capsule([(x, y, 0.8, 0.07), (x - 0.27, y + 0.04, 0.95, 0.008)], BONE)
    sculpture.ellipsoid((0.55, 0.17, 0.58), (0.26, 0.28, 0.2), look.pads, power=2.4)
    sculpture.ball((0.56, 0.17, 0.76), 0.05, STEEL)


def _brute_above(sculpture: Sculpture, look: Look) -> None:
    _feet(sculpture, 0.3, 0.16, LEATHER)
    sculpture.ellipsoid((0, 0.18, 0.42), (0.6, 0.42, 0.36), look.skin)
    sculpture.ellipsoid((0, 0.33, 0.5), (0.42, 0.33, 0.31), look.armour, power=2.6)
    with sculpture.placed(0, 0.38, 0.84, 8):
        sculpture.box((0, 0, 0), (0.21, 0.12), YELLOW, bevel=0.02)
        for check in range(4):
            sculpture.box(
                (-0.15 + check * 0.1, check % 2 * 0.1 - 0.05, 0.01), (0.05, 0.05), BLACK, bevel=0.005
            )
    _scrap_pads(sculpture, look)


def _brute_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.ellipsoid((0, 0.6, -0.1), (0.95, 0.7, 0.35), look.skin.toned(0.8))
    sculpture.ellipsoid((0, 1.05, 0.1), (0.7, 0.45, 0.3), look.armour)
    with sculpture.placed(0, 0.3, -0.65, scale=1.3):
        _scrap_pads(sculpture, look)


def _bloated_above(sculpture: Sculpture, look: Look) -> None:
    _feet(sculpture, 0.22, 0.11, look.skin)
    sculpture.ellipsoid((0, 0.26, 0.2), (0.42, 0.36, 0.28), look.robe)
    with sculpture.melding():
        sculpture.ellipsoid((0, 0.08, 0.42), (0.42, 0.32, 0.3), look.skin)
        sculpture.ball((-0.33, 0.06, 0.52), 0.2, look.skin)
        sculpture.ball((0.36, 0.02, 0.5), 0.15, look.skin)
    for bone in range(4):
        sculpture.ball((0.01 * bone, 0.12 + bone * 0.085, 0.7 - bone**2 * 0.02), 0.045, BONE)
    boils(sculpture, (-0.27, 0.12, 0.69), 0.11, 3)
    sculpture.ellipsoid((0.22, 0.18, 0.64), (0.08, 0.12, 0.05), GUTS, angle=30)


def _bloated_front(sculpture: Sculpture, look: Look) -> None:
    with sculpture.melding(0.15):
        sculpture.ellipsoid((0, 0.95, 0), (0.8, 0.55, 0.35), look.skin)
        sculpture.capsule([(0, 0.1, 0.05, 0.22), (0, 0.55, 0.05, 0.3)], look.skin)
        sculpture.ball((-0.6, 0.62, 0.05), 0.32, look.skin)
    with sculpture.painting():
        sculpture.box((0.55, 0.8, 0), (0.2, 0.5), look.robe, angle=18)
    boils(sculpture, (-0.52, 0.58, 0.34), 0.16, 3)
    boils(sculpture, (0.2, 0.85, 0.34), 0.1, 9)


TERMINATOR = Build(Views(_terminator_above, _terminator_front), (0.6, 0), arm=0.16, head=0.235, neck=-0.19)
POWER_ARMOUR = Build(Views(_power_above, _power_front), (0.5, 0), arm=0.125, head=0.25)
LITHE = Build(Views(_lithe_above, _lithe_front), (0.44, 0.02), arm=0.1, head=0.235, neck=-0.08)
COAT = Build(Views(_coat_above, _coat_front), (0.42, 0.02), arm=0.115, head=0.25, neck=-0.06)
BRUTE = Build(Views(_brute_above, _brute_front), (0.58, 0.1), arm=0.18, head=0.29, neck=-0.2)
BLOATED = Build(Views(_bloated_above, _bloated_front), (0.4, 0.02), arm=0.1, head=0.25, neck=-0.2)
