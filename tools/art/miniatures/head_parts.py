"""Sculpts the parts that several heads share."""

from ..sculpt import Material, Sculpture
from .appearance import BLACK, BONE, WHITE, Look


def dome(sculpture: Sculpture, material: Material, width: float = 0.92) -> None:
    sculpture.ellipsoid((0, 0, 0), (width, 1.08, 0.95), material)


def lenses(sculpture: Sculpture, look: Look, y: float, z: float, slant: float, size: float = 1) -> None:
    for _ in sculpture.mirrored():
        with sculpture.placed(0.4, y, z, slant, size):
            sculpture.ellipsoid((0, 0, 0), (0.33, 0.19, 0.08), BLACK)
            sculpture.ellipsoid((0, 0, 0.05), (0.25, 0.105, 0.08), look.eyes)


def teeth(sculpture: Sculpture, y: float, z: float, half: float, length: float, count: int = 6) -> None:
    for tooth in range(count):
        x = half * (2 * tooth / (count - 1) - 1)
        sculpture.capsule([(x, y, z, half / count * 0.95), (x * 0.95, y + length, z, 0.015)], BONE)


def grin(sculpture: Sculpture) -> None:
    sculpture.ellipsoid((0, 0.62, 0.72), (0.6, 0.27, 0.05), Material("#3a1016"))
    teeth(sculpture, 0.47, 0.78, 0.44, 0.22)


def face(sculpture: Sculpture, look: Look) -> None:
    skin = look.skin
    with sculpture.melding(0.22):
        sculpture.ellipsoid((0, -0.12, 0), (0.8, 0.98, 0.8), skin)
        sculpture.ellipsoid((0, 0.42, 0.1), (0.62, 0.68, 0.62), skin, power=2.3)
        sculpture.ellipsoid((0, 0.86, 0.45), (0.26, 0.18, 0.2), skin)
        for _ in sculpture.mirrored():
            sculpture.ellipsoid((0.8, 0.08, 0), (0.13, 0.25, 0.2), skin)
    with sculpture.melding(0.08):
        sculpture.capsule([(0, -0.1, 0.74, 0.07), (0, 0.28, 0.82, 0.115)], skin)
    for _ in sculpture.mirrored():
        with sculpture.painting():
            sculpture.ellipsoid((0.33, -0.04, 0), (0.22, 0.13, 1), skin.toned(0.6), angle=-8)
            sculpture.ellipsoid(
                (0.33, -0.02, 0), (0.15, 0.065, 1), look.eyes if look.diseased else WHITE, angle=-6
            )
            sculpture.ball((0.31, -0.03, 0), 0.065, BLACK)
        sculpture.capsule([(0.13, -0.13, 0.76, 0.05), (0.54, -0.25, 0.6, 0.04)], skin.toned(0.35))
    with sculpture.painting():
        sculpture.capsule(
            [(-0.24, 0.64, 0, 0.015), (0, 0.6, 0, 0.03), (0.24, 0.64, 0, 0.015)], skin.toned(0.4)
        )
