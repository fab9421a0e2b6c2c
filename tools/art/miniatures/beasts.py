"""Bodies that are nothing like a soldier's."""

from ..sculpt import Material, Sculpture
from . import gear, heads, weapons
from .appearance import BONE, GUTS, Build, Look, Views
from .bodies import boils

GULLET = Material("#2c0a1c")


def _stealer_above(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, 0.5, 0.3, 0.13), (0.08, 0.88, 0.2, 0.08), (-0.1, 1.15, 0.2, 0.015)], look.skin)
    for side in sculpture.mirrored():
        stride = side * 0.07
        leg = [(0.15, 0.45, 0.25, 0.15), (0.55, 0.42 + stride, 0.3, 0.1), (0.5, 0.8 + stride, 0.1, 0.06)]
        sculpture.capsule(leg, look.armour)
        sculpture.capsule([leg[-1], (0.72, 0.9 + stride, 0.05, 0.012)], BONE)
        sculpture.capsule(
            [(0.2, -0.1, 0.3, 0.08), (0.42, -0.35, 0.3, 0.06), (0.3, -0.62, 0.3, 0.055)], look.skin
        )
        with sculpture.placed(0.3, -0.62, 0.3, -8, 0.6):
            weapons.talons(sculpture, look)
        sculpture.capsule(
            [(0.25, 0, 0.5, 0.13), (0.74, 0, 0.55, 0.085), (0.72, -0.48 + stride, 0.55, 0.1)], look.armour
        )
        sculpture.capsule([(0.74, 0, 0.55, 0.07), (0.93, 0.2, 0.6, 0.01)], BONE)
        with sculpture.placed(0.72, -0.52 + stride, 0.55, -10, 1.15):
            weapons.talons(sculpture, look)
    for rib in range(5):
        y, width, z = 0.56 - rib * 0.15, 0.2 + rib * 0.05, 0.4 + rib * 0.05
        sculpture.ellipsoid((0, y, z), (width, 0.15, 0.22), look.armour)
        sculpture.capsule([(0, y - 0.04, z + 0.2, 0.055), (0, y + 0.12, z + 0.3, 0.01)], look.pads)
    _fangs_above(sculpture, look)


def _fangs_above(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.06, -0.66, 0.7, 0.035), (0.04, -0.84, 0.7, 0.008)], BONE)
    sculpture.capsule([(0, -0.28, 0.72, 0.22), (0, -0.6, 0.7, 0.125)], look.skin)
    for ridge in range(4):
        sculpture.ellipsoid(
            (0, -0.2 - ridge * 0.09, 0.92 - ridge * 0.025), (0.09 - ridge * 0.012, 0.05, 0.05), look.armour
        )
    for _ in sculpture.mirrored():
        sculpture.ellipsoid((0.1, -0.57, 0.8), (0.035, 0.07, 0.04), look.eyes, angle=-20)


def maw(sculpture: Sculpture, y: float, z: float, width: float, gape: float) -> None:
    with sculpture.carving():
        sculpture.ellipsoid((0, y, z - 0.15), (width, gape, 0.01), GULLET, power=2.4)
    for tooth in range(-3, 4):
        x, edge = tooth * width / 3.7, gape * (1 - (tooth / 4.2) ** 2)
        for jaw in (-1, 1):
            root = (x, y + jaw * edge, z, width / 8)
            sculpture.capsule([root, (x * 0.9, y + jaw * edge * (0.15 + tooth % 2 * 0.3), z, 0.004)], BONE)
    sculpture.capsule(
        [
            (0, y + 0.04, z, 0.06),
            (0.06, y + gape + 0.1, z + 0.1, 0.055),
            (-0.04, y + gape + 0.32, z + 0.1, 0.015),
        ],
        GUTS,
    )


def _stealer_front(sculpture: Sculpture, look: Look) -> None:
    for rib in range(4):
        sculpture.ellipsoid(
            (0, 0.1 + rib * 0.25, -0.5 + rib * 0.1), (0.72 + rib * 0.08, 0.55, 0.25), look.armour
        )
    with sculpture.melding(0.12):
        sculpture.ellipsoid((0, -0.3, 0.2), (0.5, 0.55, 0.45), look.skin)
        sculpture.ellipsoid((0, 0.24, 0.3), (0.35, 0.44, 0.34), look.skin)
    for ridge in range(5):
        sculpture.ellipsoid(
            (0, -0.25 - ridge * 0.12, 0.64 - ridge**2 * 0.013), (0.07 + ridge * 0.03, 0.07, 0.08), look.armour
        )
    for _ in sculpture.mirrored():
        sculpture.ellipsoid((0.22, -0.08, 0.57), (0.16, 0.085, 0.05), GULLET, angle=-28)
        sculpture.ellipsoid((0.21, -0.07, 0.6), (0.11, 0.045, 0.05), look.eyes, angle=-28)
        sculpture.capsule([(0.05, -0.06, 0.65, 0.035), (0.38, -0.26, 0.52, 0.05)], look.skin)
        with sculpture.placed(0.68, 0.8, 0.4, 0, 1.5):
            weapons.talons(sculpture, look)
    maw(sculpture, 0.32, 0.66, 0.25, 0.2)


def _slug_above(sculpture: Sculpture, look: Look) -> None:
    with sculpture.melding(0.12):
        for fold in range(5):
            width = 0.74 - fold**3 * 0.008
            sculpture.ellipsoid(
                (fold**2 * 0.012, fold * 0.26 - 0.15, 0.1),
                (width, 0.42 - fold * 0.04, width * 0.7),
                look.skin,
            )
        for _ in sculpture.mirrored():
            sculpture.capsule(
                [(0.55, 0, 0.1, 0.2), (0.84, -0.2, 0.1, 0.15), (0.72, -0.6, 0.1, 0.13)], look.skin
            )
    for spine in range(4):
        sculpture.capsule(
            [(0, 0.1 + spine * 0.2, 0.6 - spine * 0.07, 0.08), (0.04, 0.3 + spine * 0.2, 0.8, 0.01)], BONE
        )
    boils(sculpture, (-0.36, 0.15, 0.53), 0.16, 1)
    boils(sculpture, (0.36, 0.25, 0.52), 0.14, 6)
    _feelers(sculpture, look, -0.35, 0.6)


def _feelers(sculpture: Sculpture, look: Look, y: float, z: float) -> None:
    for feeler in range(-3, 4):
        with sculpture.placed(0, y, z, feeler * 22):
            curl = 0.1 if feeler % 2 else -0.1
            sculpture.capsule(
                [(0, 0, 0, 0.1), (curl, -0.36, 0.08, 0.07), (-curl, -0.66, 0, 0.025)], look.robe
            )


def _slug_front(sculpture: Sculpture, look: Look) -> None:
    _feelers(sculpture, look, -0.3, -0.1)
    with sculpture.melding(0.12):
        sculpture.ellipsoid((0, 0.8, -0.2), (1, 0.6, 0.4), look.skin)
        sculpture.ellipsoid((0, 0.15, 0), (0.72, 0.62, 0.5), look.skin)
    for x, radius in ((-0.27, 0.14), (0.27, 0.1)):
        sculpture.ball((x, -0.15, 0.4), radius, look.eyes)
        sculpture.ball((x, -0.14, 0.38 + radius), radius * 0.4, GULLET)
    maw(sculpture, 0.3, 0.52, 0.48, 0.22)
    boils(sculpture, (-0.55, 0.72, 0.16), 0.15, 1)


def _swarm_above(sculpture: Sculpture, look: Look) -> None:
    for mite, (x, y) in enumerate(((0, -0.5), (-0.52, -0.1), (0.52, -0.12), (-0.3, 0.5), (0.32, 0.48))):
        skin = look.skin.toned(0.85 + mite % 3 * 0.15)
        with sculpture.placed(x, y, angle=x * 40, scale=0.25):
            for _ in sculpture.mirrored():
                sculpture.capsule([(0.7, 0, 0.2, 0.3), (1.2, -0.6, 0.3, 0.18)], skin)
            sculpture.ball((0, 0.2, 0.2), 1, skin)
            sculpture.ellipsoid((0.1, 0.5, 1.05), (0.3, 0.3, 0.2), GUTS)
            with sculpture.placed(0, -0.45, 0.9, scale=0.55):
                sculpture.ball((0, 0, 0), 1, skin)
                gear.horns(sculpture, look)


def _swarm_front(sculpture: Sculpture, look: Look) -> None:
    for x, y, z, size in ((-0.55, -0.15, -0.4, 0.27), (0.55, -0.2, -0.4, 0.25), (0, 0.2, 0.1, 0.36)):
        with sculpture.placed(x, y, z, x * 30, size):
            sculpture.ball((0, 1.7, -1), 1.5, look.skin.toned(0.85))
            heads.ROTTEN.front(sculpture, look)
            gear.horns(sculpture, look)


STEALER = Build(Views(_stealer_above, _stealer_front), (0, 0), arm=0, head=0)
SLUG = Build(Views(_slug_above, _slug_front), (0, 0), arm=0, head=0)
SWARM = Build(Views(_swarm_above, _swarm_front), (0, 0), arm=0, head=0)
