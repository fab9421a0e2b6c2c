"""Things held in a hand, which is at the origin. They point up the picture."""

from ..sculpt import Material, Sculpture
from .appearance import BLACK, BONE, BRASS, GOLD, IRON, LEATHER, RUST, STEEL, YELLOW, Look, light


def _metal(look: Look) -> Material:
    return RUST if look.diseased else STEEL


def _barrel(sculpture: Sculpture, x: float, start: float, end: float, radius: float, metal: Material) -> None:
    sculpture.capsule([(x, start, 0.04, radius), (x, end, 0.04, radius)], metal)
    sculpture.box((x, end, 0.06 + radius), (radius * 1.25, 0.04), IRON, bevel=0.025)


def _haft(sculpture: Sculpture, top: float, bottom: float, material: Material) -> None:
    sculpture.capsule([(0, bottom, 0.05, 0.042), (0, top, 0.1, 0.042)], material)


def storm_bolter(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        _barrel(sculpture, 0.068, -0.3, -0.62, 0.052, _metal(look))
    sculpture.box((0.19, -0.1, 0.1), (0.08, 0.1), look.trim)
    sculpture.box((0, -0.16, 0.18), (0.15, 0.27), IRON, bevel=0.05, corner=0.03)
    sculpture.box((0, -0.17, 0.22), (0.035, 0.22), _metal(look), bevel=0.025)


def rifle(sculpture: Sculpture, look: Look) -> None:
    _barrel(sculpture, 0, -0.3, -0.74, 0.045, _metal(look))
    sculpture.box((0.13, -0.2, 0.1), (0.08, 0.055), look.trim, angle=-12)
    sculpture.box((0, -0.2, 0.17), (0.085, 0.3), IRON, bevel=0.04)
    sculpture.box((0, -0.24, 0.2), (0.028, 0.2), _metal(look), bevel=0.02)


def long_rifle(sculpture: Sculpture, look: Look) -> None:
    sculpture.box((0, -0.55, 0.12), (0.05, 0.42), IRON)
    sculpture.box((0, -0.25, 0.18), (0.085, 0.36), look.pads, bevel=0.04)
    for ring in range(3):
        sculpture.box((0, -0.66 - ring * 0.08, 0.15), (0.065, 0.018), look.eyes, bevel=0.01)
    sculpture.ball((0, -0.95, 0.08), 0.07, look.trim)


def pistol(sculpture: Sculpture, look: Look) -> None:
    _barrel(sculpture, 0, -0.2, -0.44, 0.042, _metal(look))
    sculpture.box((0, -0.16, 0.17), (0.07, 0.17), IRON, bevel=0.04)
    sculpture.box((0, -0.16, 0.19), (0.02, 0.13), _metal(look), bevel=0.015)


def plasma(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, -0.3, 0.05, 0.08), (0, -0.46, 0.05, 0.06)], BRASS)
    sculpture.box((0, -0.17, 0.16), (0.1, 0.2), IRON, bevel=0.04, corner=0.03)
    for coil in range(4):
        sculpture.ellipsoid((0, -0.08 - coil * 0.065, 0.16), (0.07, 0.026, 0.04), light("#58c8ff"))


def flamer(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0.19, 0, 0.04, 0.095), (0.19, -0.26, 0.04, 0.095)], YELLOW)
    sculpture.box((0, -0.1, 0.17), (0.12, 0.22), IRON, bevel=0.05)
    sculpture.capsule([(0, -0.3, 0.05, 0.085), (0, -0.55, 0.05, 0.125)], BRASS)
    with sculpture.painting():
        for slot in range(3):
            sculpture.box((0, -0.4 - slot * 0.08, 0), (0.07, 0.016), BLACK)
    sculpture.capsule([(0, -0.72, 0.1, 0.06), (0, -0.88, 0.1, 0.01)], light("#ff9a2e"))


def cannon(sculpture: Sculpture, look: Look) -> None:
    for x in (-0.1, 0.1, 0):
        sculpture.capsule([(x, -0.2, 0.1 - abs(x) / 2, 0.052), (x, -0.9, 0.1 - abs(x) / 2, 0.052)], STEEL)
    for y in (-0.52, -0.82):
        sculpture.box((0, y, 0.19), (0.17, 0.04), IRON)
    sculpture.box((0, -0.08, 0.22), (0.19, 0.25), YELLOW, bevel=0.05, corner=0.04)
    with sculpture.painting():
        for stripe in range(3):
            sculpture.box((0, -0.21 + stripe * 0.13, 0.19), (0.17, 0.03), BLACK, angle=-24)


def catapult(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, 0.1, 0.05, 0.05), (0, -0.28, 0.08, 0.095), (0, -0.78, 0.06, 0.03)], BONE)
    sculpture.ellipsoid((0, -0.28, 0.14), (0.13, 0.13, 0.06), GOLD)
    sculpture.ball((0, -0.28, 0.17), 0.05, look.eyes)
    sculpture.ellipsoid((0, -0.78, 0.06), (0.05, 0.1, 0.05), STEEL)


def shuriken_pistol(sculpture: Sculpture, look: Look) -> None:
    with sculpture.placed(scale=0.62):
        catapult(sculpture, look)


def launcher(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, 0.2, 0.08, 0.1), (0, -0.5, 0.08, 0.15)], look.pads)
    for x in (-0.11, 0, 0.11):
        sculpture.capsule([(x, -0.6, 0.1, 0.05), (x, -0.82, 0.1, 0.02)], light("#ff4b3e"))
    sculpture.box((0, -0.55, 0.27), (0.19, 0.14), BONE, bevel=0.07, corner=0.05)
    sculpture.box((0, -0.15, 0.24), (0.03, 0.2), BONE)


def pike(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, 0.2, 0.05, 0.05), (0, -0.2, 0.08, 0.1), (0, -0.5, 0.06, 0.04)], GOLD)
    sculpture.capsule([(0, -0.5, 0.06, 0.04), (0, -0.82, 0.06, 0.04)], BONE)
    sculpture.plate([(0, -0.66), (0.13, -0.92), (0, -0.85), (-0.13, -0.92)], 0.16, look.helm, bevel=0.06)
    sculpture.ball((0, -0.92, 0.1), 0.055, light("#ffb02e"))


def spinner(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, 0.05, 0.06, 0.08), (0, -0.3, 0.06, 0.13)], look.pads)
    sculpture.ellipsoid((0, -0.44, 0.1), (0.21, 0.075, 0.12), STEEL)
    for x in (-0.15, 0, 0.15):
        sculpture.capsule([(x, -0.46, 0.1, 0.04), (x * 0.4, -0.72, 0.1, 0.012)], BONE)


def fist(sculpture: Sculpture, look: Look) -> None:
    for finger in range(4):
        sculpture.capsule([(-0.135 + finger * 0.09, y, 0.06, 0.052) for y in (-0.2, -0.34)], STEEL)
    sculpture.capsule([(-0.17, -0.05, 0.04, 0.06), (-0.25, -0.2, 0.04, 0.045)], STEEL)
    sculpture.box((0, -0.08, 0.22), (0.2, 0.19), look.armour, bevel=0.09, corner=0.08)
    sculpture.box((0, -0.06, 0.25), (0.09, 0.055), look.trim)


def klaw(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        sculpture.plate(
            [(0.04, -0.2), (0.22, -0.16), (0.28, -0.48), (0.06, -0.8), (0.12, -0.46)], 0.16, STEEL, 0.08
        )
    sculpture.box((0, -0.06, 0.24), (0.21, 0.2), look.pads, bevel=0.07, corner=0.04)
    for x in (-0.1, 0.1):
        sculpture.capsule([(x, 0.06, 0.24, 0.035), (x, -0.22, 0.24, 0.035)], STEEL)


def sword(sculpture: Sculpture, look: Look) -> None:
    blade = RUST if look.diseased else Material("#cfe9ff", gloss=1, metal=0.5, glow=0.3)
    sculpture.plate(
        [(-0.075, -0.14), (-0.085, -0.72), (0, -0.92), (0.085, -0.72), (0.075, -0.14)], 0.2, blade, 0.09
    )
    _haft(sculpture, -0.1, 0.14, LEATHER)
    sculpture.capsule(
        [(-0.16, -0.17, 0.16, 0.03), (0, -0.12, 0.18, 0.05), (0.16, -0.17, 0.16, 0.03)], look.trim
    )


def knife(sculpture: Sculpture, look: Look) -> None:
    with sculpture.placed(scale=0.62):
        sword(sculpture, look)


def chainsword(sculpture: Sculpture, look: Look) -> None:
    for tooth in range(7):
        y = -0.2 - tooth * 0.09
        sculpture.plate([(0.03, y), (0.17, y - 0.02), (0.03, y - 0.1)], 0.14, STEEL)
    sculpture.plate([(-0.08, -0.1), (-0.08, -0.74), (0.06, -0.9), (0.08, -0.1)], 0.19, look.helm, 0.05)
    sculpture.box((0, -0.11, 0.23), (0.14, 0.04), GOLD)


def axe(sculpture: Sculpture, look: Look) -> None:
    _haft(sculpture, -0.74, 0.18, LEATHER)
    edge = [(0.36, -0.86), (0.43, -0.6), (0.33, -0.34)]
    sculpture.plate(
        [(-0.08, -0.5), (-0.08, -0.68), (0.12, -0.68), *edge, (0.12, -0.5)], 0.2, _metal(look), 0.09
    )


def great_axe(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        axe(sculpture, look)
    sculpture.ball((0, -0.59, 0.18), 0.08, look.eyes)


def hammer(sculpture: Sculpture, look: Look) -> None:
    _haft(sculpture, -0.6, 0.25, IRON)
    sculpture.capsule([(0, -0.7, 0.1, 0.06), (0, -0.92, 0.1, 0.01)], STEEL)
    sculpture.box((0, -0.6, 0.24), (0.28, 0.15), STEEL, bevel=0.07)
    sculpture.box((0, -0.6, 0.28), (0.1, 0.17), look.trim, bevel=0.04)
    sculpture.ball((0, -0.6, 0.26), 0.06, look.eyes)


def scythe(sculpture: Sculpture, look: Look) -> None:
    _haft(sculpture, -0.8, 0.6, LEATHER)
    spine = [(0.08, -0.9), (-0.4, -0.98), (-0.85, -0.86), (-1.2, -0.52)]
    sculpture.plate([*spine, (-0.8, -0.68), (-0.4, -0.74), (0.08, -0.68)], 0.2, STEEL.toned(1.1), 0.1)
    sculpture.ball((0, -0.79, 0.16), 0.1, BRASS)


def staff(sculpture: Sculpture, look: Look) -> None:
    _haft(sculpture, -0.6, 0.6, LEATHER if look.diseased else IRON)
    for _ in sculpture.mirrored():
        prong = [(0, -0.5, 0.12, 0.05), (0.19, -0.64, 0.12, 0.055), (0.11, -0.94, 0.12, 0.012)]
        sculpture.capsule(prong, look.trim)
    sculpture.ellipsoid((0, -0.72, 0.14), (0.095, 0.13, 0.09), look.eyes)


def club(sculpture: Sculpture, look: Look) -> None:
    _haft(sculpture, -0.5, 0.12, RUST)
    sculpture.box((0.03, -0.52, 0.2), (0.15, 0.09), STEEL, bevel=0.04, angle=14)


def spell(sculpture: Sculpture, look: Look) -> None:
    for mote in range(7):
        with sculpture.placed(0, -0.28, angle=mote * 53):
            sculpture.ball((0, -0.2 - mote % 2 * 0.06, 0.1), 0.035 + mote % 3 * 0.01, look.eyes)
    sculpture.ball((0, -0.28, 0.1), 0.14, look.eyes)


def talons(sculpture: Sculpture, look: Look) -> None:
    for spread in (-1, 0, 1):
        joints = [
            (0, 0, 0.04, 0.06),
            (spread * 0.15, -0.2, 0.08, 0.045),
            (spread * 0.13 - 0.06, -0.46, 0.04, 0.008),
        ]
        sculpture.capsule(joints, BONE)
