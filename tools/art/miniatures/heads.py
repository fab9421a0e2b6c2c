"""Heads of radius 1. From above the face is at the top; from the front the chin is at the bottom."""

from ..sculpt import Material, Sculpture
from .appearance import BLACK, BONE, GOLD, GUTS, IRON, STEEL, Look, Views, cloth, light
from .bodies import boils
from .head_parts import dome, face, grin, lenses, teeth


def _helmet_above(sculpture: Sculpture, look: Look) -> None:
    sculpture.box((0, -1.05, 0.5), (0.36, 0.32), STEEL, bevel=0.2, corner=0.1)
    dome(sculpture, look.helm)
    sculpture.capsule([(0, -0.6, 0.72, 0.16), (0, 0, 0.88, 0.17), (0, 0.7, 0.65, 0.15)], look.trim)
    lenses(sculpture, look, -0.66, 0.66, 32, 0.9)


def _helmet_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.ellipsoid((0, 0, 0), (0.95, 1.1, 0.85), look.helm, power=2.4)
    sculpture.box((0, -0.72, 0.88), (0.17, 0.38), look.trim, bevel=0.1, corner=0.06)
    lenses(sculpture, look, -0.05, 0.78, -16, 1.1)
    for _ in sculpture.mirrored():
        sculpture.ellipsoid((0.95, 0.1, 0.1), (0.16, 0.36, 0.3), IRON)
        sculpture.capsule([(0, -0.17, 0.85, 0.08), (0.78, -0.38, 0.58, 0.09)], look.helm)
        for rib in range(5):
            sculpture.ball((0.42 + rib * 0.09, 0.82 - rib**2 * 0.022, 0.6 - rib * 0.04), 0.14, IRON)
    sculpture.plate([(0, 0.08), (0.42, 0.55), (0.3, 1.1), (-0.3, 1.1), (-0.42, 0.55)], 1.05, look.helm, 0.16)
    for bar in range(-1, 2):
        sculpture.box((bar * 0.15, 0.72, 1.07), (0.045, 0.24 - abs(bar) * 0.05), BLACK, bevel=0.01)


def _cone_above(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, -0.25, 0.1, 0.88), (0, 0.7, 0.5, 0.66), (0, 1.9, 0.9, 0.12)], look.helm)
    lenses(sculpture, look, -0.7, 0.72, 38, 0.85)


def _cone_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, -0.1, 0, 0.8), (0, -0.9, 0, 0.62), (0, -1.8, -0.1, 0.14)], look.helm)
    mask = [(0, -0.3), (0.68, -0.5), (0.66, 0.4), (0, 1.25), (-0.66, 0.4), (-0.68, -0.5)]
    sculpture.plate(mask, 1.15, look.pads, bevel=0.6)
    lenses(sculpture, look, 0, 1, -26, 0.9)
    sculpture.ellipsoid((0, -0.68, 0.7), (0.2, 0.27, 0.1), GOLD)
    sculpture.ellipsoid((0, -0.68, 0.76), (0.13, 0.19, 0.12), look.eyes)


def _crest(sculpture: Sculpture, start: float, step: float) -> None:
    for tuft in range(8):
        stripe = cloth("#ffd23e" if tuft % 2 else "#1c2748")
        sculpture.ellipsoid((0, start + tuft * step, 1.1), (0.34, 0.2, 0.25), stripe, power=3)


def _crested_above(sculpture: Sculpture, look: Look) -> None:
    _cone_above(sculpture, look)
    _crest(sculpture, -0.1, 0.32)


def _crested_front(sculpture: Sculpture, look: Look) -> None:
    _cone_front(sculpture, look)
    _crest(sculpture, -1.05, -0.16)


def _mane(sculpture: Sculpture, look: Look, spread: float, reach: float, z: float) -> None:
    for lock in range(-5, 6):
        with sculpture.placed(z=z - abs(lock) * 0.04, angle=lock * spread):
            length = reach - lock % 2 * 0.4
            joints = [(0, 0.4, 0, 0.3), (0.1, length * 0.6, 0, 0.32), (-0.15, length, -0.2, 0.05)]
            sculpture.capsule(joints, look.robe.toned(1 - lock % 2 * 0.2))


def _maned_above(sculpture: Sculpture, look: Look) -> None:
    _mane(sculpture, look, 10, 3.7, 0.4)
    dome(sculpture, look.helm)
    lenses(sculpture, look, -0.6, 0.72, 38, 0.85)


def _maned_front(sculpture: Sculpture, look: Look) -> None:
    with sculpture.placed(y=-0.2, angle=180):
        _mane(sculpture, look, 25, 2.1, -0.5)
    _cone_front(sculpture, look)
    sculpture.ellipsoid((0, 0.62, 1.05), (0.15, 0.24, 0.1), BLACK)
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.85, 0.2, 0.5, 0.2), (0.6, 0.95, 0.8, 0.09)], GOLD)


def _braided_front(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        for braid in range(4):
            x = 0.8 + braid * 0.22
            for bead in range(9):
                at = (x * min(1, 0.3 + bead * 0.25) + bead * 0.03, bead * 0.3 - 1.3, -braid * 0.1)
                sculpture.ball(at, 0.19, look.robe)
    _cone_front(sculpture, look)
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.8, 0.3, 0.6, 0.24), (0.62, 0.9, 0.9, 0.17), (0.25, 1.25, 1, 0.04)], GOLD)


def _skull_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.ellipsoid((0, -0.25, 0), (0.85, 0.95, 0.85), look.helm)
    with sculpture.melding(0.2):
        sculpture.ellipsoid((0, 0.55, 0.2), (0.5, 0.68, 0.55), look.helm, power=3)
        for _ in sculpture.mirrored():
            sculpture.ball((0.52, 0.25, 0.45), 0.26, look.helm)
    for _ in sculpture.mirrored():
        with sculpture.carving():
            sculpture.ellipsoid((0.37, -0.08, 0.5), (0.28, 0.21, 0.02), BLACK, angle=-18)
        sculpture.ball((0.35, -0.06, 0.55), 0.11, look.eyes)
    with sculpture.painting():
        sculpture.plate([(0, 0.15), (0.12, 0.45), (-0.12, 0.45)], 0, BLACK)
        for gap in range(-2, 3):
            sculpture.box((gap * 0.14, 0.8, 0), (0.022, 0.17), BLACK)


def _bare_above(sculpture: Sculpture, look: Look) -> None:
    sculpture.ball((0, -1, 0.3), 0.2, look.skin)
    dome(sculpture, look.skin, 0.88)
    sculpture.ellipsoid((0, 0.3, 0.2), (0.88, 0.85, 0.85), look.helm)


def _bare_front(sculpture: Sculpture, look: Look) -> None:
    face(sculpture, look)
    with sculpture.painting():
        sculpture.ellipsoid((0, -0.98, 0), (0.95, 0.44, 1), look.helm)
        sculpture.capsule([(0.5, -0.5, 0, 0.015), (0.46, 0.45, 0, 0.025)], look.skin.toned(0.65))


def _bobbed_front(sculpture: Sculpture, look: Look) -> None:
    face(sculpture, look)
    for _ in sculpture.mirrored():
        for lock in range(4):
            x = 0.68 + lock * 0.07
            path = [
                (0.05, -0.85 - lock * 0.05, 0.65),
                (x - 0.12, -0.6 - lock * 0.07, 0.55),
                (x + 0.05, 0, 0.4),
            ]
            sculpture.capsule([*((*at, 0.2) for at in path), (x, 0.7, 0.3, 0.08)], look.helm)


def _bearded_front(sculpture: Sculpture, look: Look) -> None:
    face(sculpture, look)
    for _ in sculpture.mirrored():
        for lock in range(4):
            x = lock * 0.19
            sculpture.capsule(
                [(x, 0.88 - lock**2 * 0.05, 0.7 - x * 0.4, 0.17), (x * 0.6, 1.7 - x, 0.9, 0.07)], look.helm
            )
        sculpture.capsule([(0.05, 0.47, 0.85, 0.09), (0.42, 0.66, 0.85, 0.06)], look.helm)


def _cap_above(sculpture: Sculpture, look: Look) -> None:
    sculpture.ellipsoid((0, -0.8, 0.3), (0.85, 0.75, 0.2), Material("#2a2c36", gloss=1))
    sculpture.ellipsoid((0, 0.1, 0.6), (1.25, 1.15, 0.25), look.robe)
    sculpture.ellipsoid((0, 0.15, 0.7), (1, 0.9, 0.3), look.helm)
    sculpture.ball((0, -0.8, 0.85), 0.25, GOLD)


def _cap_front(sculpture: Sculpture, look: Look) -> None:
    face(sculpture, look)
    sculpture.plate(
        [(-0.8, -0.6), (-1.25, -1.15), (0, -1.7), (1.25, -1.15), (0.8, -0.6)], 0.9, look.helm, 0.2
    )
    sculpture.box((0, -0.62, 0.98), (0.84, 0.15), look.robe, bevel=0.08)
    sculpture.ellipsoid((0, -0.42, 0.95), (0.86, 0.18, 0.18), Material("#2a2c36", gloss=1))
    sculpture.plate([(-0.5, -1.2), (0, -1.3), (0.5, -1.2), (0, -0.85)], 1.05, GOLD, 0.15)


def _hood_above(sculpture: Sculpture, look: Look) -> None:
    sculpture.ellipsoid((0, -0.85, 0), (0.6, 0.55, 0.5), IRON)
    sculpture.capsule([(0, -0.05, 0.1, 1.02), (0, 0.8, 0.2, 0.65), (0.15, 1.6, 0.1, 0.1)], look.helm)
    lenses(sculpture, look, -1.1, 0.5, 25, 0.8)


def _hood_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, 0.15, -0.3, 1.15), (0, -0.6, -0.2, 0.85), (0, -1.35, -0.1, 0.2)], look.helm)
    with sculpture.carving():
        sculpture.ellipsoid((0, 0.2, 0.1), (0.78, 0.92, 0.02), BLACK)
    sculpture.ellipsoid((0, 0.35, 0.12), (0.62, 0.72, 0.4), IRON)
    for _ in sculpture.mirrored():
        sculpture.ring((0.3, 0, 0.52), 0.2, 0.06, look.trim)
        sculpture.ball((0.3, 0, 0.44), 0.17, look.eyes)
    for rib in range(6):
        sculpture.ellipsoid((rib**2 * 0.012, 0.7 + rib * 0.17, 0.8), (0.2, 0.11, 0.15), IRON)
    sculpture.ring((0, 0.58, 0.95), 0.2, 0.08, look.trim)


def _sensor_above(sculpture: Sculpture, look: Look) -> None:
    dome(sculpture, look.helm)
    sculpture.box((0, -0.4, 1), (0.3, 0.8), look.pads, bevel=0.15)
    sculpture.ball((0, -1.1, 0.8), 0.22, look.eyes)
    sculpture.capsule([(0.9, 0, 0.5, 0.2), (1.05, 1.9, 1, 0.08)], look.pads)


def _sensor_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.box((0.95, -0.6, 0.3), (0.13, 1), look.pads, bevel=0.1)
    sculpture.ellipsoid((0, 0, 0), (0.88, 1.15, 0.8), look.helm, power=2.3)
    sculpture.plate([(-0.4, -1.05), (0.4, -1.05), (0.3, 1.15), (-0.3, 1.15)], 0.95, look.pads, 0.12)
    sculpture.box((0, 0.05, 0.97), (0.19, 0.52), BLACK, corner=0.18)
    for y, radius in ((-0.2, 0.16), (0.22, 0.1)):
        sculpture.ball((0, y, 0.95), radius, look.eyes)


def _greenskin_above(sculpture: Sculpture, look: Look) -> None:
    sculpture.ellipsoid((0, -0.6, -0.1), (0.85, 0.8, 0.5), look.skin.toned(0.85), power=2.8)
    teeth(sculpture, -1.1, 0.4, 0.62, -0.55, 4)
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.7, 0, 0.2, 0.3), (1.6, 0.5, 0.4, 0.04)], look.skin)
    sculpture.ellipsoid((0, 0, 0.1), (0.9, 0.92, 0.8), look.skin)
    sculpture.ellipsoid((0, 0.25, 0.4), (0.8, 0.68, 0.62), look.helm)
    lenses(sculpture, look, -0.6, 0.66, 20, 0.7)


def _greenskin_front(sculpture: Sculpture, look: Look) -> None:
    skin = look.skin
    with sculpture.melding(0.2):
        for _ in sculpture.mirrored():
            sculpture.capsule([(0.8, -0.1, 0, 0.28), (1.75, -0.7, 0, 0.03)], skin)
        sculpture.ellipsoid((0, -0.1, 0), (0.95, 1, 0.8), skin)
        sculpture.ellipsoid((0, 0.75, 0.3), (1.05, 0.65, 0.6), skin, power=2.8)
        sculpture.ellipsoid((0, 0.12, 0.75), (0.26, 0.17, 0.22), skin)
    sculpture.ellipsoid((0, -0.72, 0.3), (0.92, 0.48, 0.55), look.helm)
    lenses(sculpture, look, -0.13, 0.72, -14, 0.72)
    with sculpture.painting():
        sculpture.ellipsoid((0, 0.62, 0), (0.8, 0.22, 1), Material("#3a1016"), power=3)
    teeth(sculpture, 0.8, 0.92, 0.42, -0.26, 4)
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.08, -0.2, 0.82, 0.11), (0.72, -0.42, 0.62, 0.13)], skin)
        sculpture.capsule([(0.68, 0.78, 0.85, 0.15), (0.82, 0.12, 0.95, 0.02)], BONE)


def _runt_front(sculpture: Sculpture, look: Look) -> None:
    with sculpture.melding(0.2):
        for _ in sculpture.mirrored():
            sculpture.capsule([(0.7, 0.1, 0, 0.36), (2, -0.3, 0, 0.03)], look.skin)
        sculpture.ellipsoid((0, 0, 0), (0.82, 0.8, 0.8), look.skin)
        sculpture.ellipsoid((0, 0.55, 0.1), (0.6, 0.6, 0.6), look.skin)
    grin(sculpture)
    for _ in sculpture.mirrored():
        sculpture.ring((0.36, -0.15, 0.8), 0.27, 0.07, GOLD)
        sculpture.ball((0.36, -0.15, 0.66), 0.24, look.eyes)
    sculpture.capsule([(0, 0, 0.8, 0.1), (0, 0.26, 1, 0.16), (0, 0.5, 1.1, 0.04)], look.skin)


def _cyclops_above(sculpture: Sculpture, look: Look) -> None:
    dome(sculpture, look.skin)
    sculpture.ball((0, -0.75, 0.5), 0.38, look.eyes)
    boils(sculpture, (0.2, 0.3, 0.85), 0.35, 8)


def _cyclops_front(sculpture: Sculpture, look: Look) -> None:
    with sculpture.melding(0.2):
        sculpture.ellipsoid((0, -0.1, 0), (0.85, 1, 0.8), look.skin)
        sculpture.ellipsoid((0, 0.6, 0.1), (0.78, 0.62, 0.6), look.skin)
    sculpture.ring((0, -0.12, 0.78), 0.36, 0.1, GUTS)
    sculpture.ball((0, -0.12, 0.62), 0.36, look.eyes)
    sculpture.ellipsoid((0, -0.12, 0.97), (0.07, 0.2, 0.04), BLACK)
    grin(sculpture)
    sculpture.capsule([(0.1, 0.78, 0.8, 0.13), (0.25, 1.35, 0.9, 0.07)], GUTS)


def _rotten_front(sculpture: Sculpture, look: Look) -> None:
    face(sculpture, look)
    grin(sculpture)
    boils(sculpture, (-0.42, -0.55, 0.62), 0.25, 2)


def _hybrid_front(sculpture: Sculpture, look: Look) -> None:
    face(sculpture, look)
    for ridge in range(4):
        sculpture.ellipsoid(
            (0, -0.4 - ridge * 0.18, 0.75 - ridge * 0.1), (0.2 + ridge * 0.03, 0.1, 0.14), look.helm
        )
    lenses(sculpture, look, -0.03, 0.75, -8, 0.9)
    sculpture.plate(
        [(-0.78, 0.3), (0, 0.2), (0.78, 0.3), (0.55, 1), (0, 1.45), (-0.55, 1)], 1.1, look.robe, 0.5
    )


def _cracked_front(sculpture: Sculpture, look: Look) -> None:
    _helmet_front(sculpture, look)
    boils(sculpture, (-0.5, -0.6, 0.66), 0.22, 4)
    sculpture.ring((0, 0.7, 1.1), 0.28, 0.1, look.trim)
    sculpture.ball((0, 0.7, 0.98), 0.2, light("#5c6e1c"))


HELMET = Views(_helmet_above, _helmet_front)
CRACKED_HELMET = Views(_helmet_above, _cracked_front)
CONE = Views(_cone_above, _cone_front)
CRESTED = Views(_crested_above, _crested_front)
MANED = Views(_maned_above, _maned_front)
BRAIDED = Views(_maned_above, _braided_front)
SKULL = Views(_cone_above, _skull_front)
BARE = Views(_bare_above, _bare_front)
BOBBED = Views(_bare_above, _bobbed_front)
BEARDED = Views(_bare_above, _bearded_front)
HYBRID = Views(_bare_above, _hybrid_front)
ROTTEN = Views(_bare_above, _rotten_front)
CAP = Views(_cap_above, _cap_front)
HOOD = Views(_hood_above, _hood_front)
SENSOR = Views(_sensor_above, _sensor_front)
GREENSKIN = Views(_greenskin_above, _greenskin_front)
RUNT = Views(_greenskin_above, _runt_front)
CYCLOPS = Views(_cyclops_above, _cyclops_front)
