"""The kinds of stealer beyond the ordinary one. Each has its own outline and hue, to be told from afar."""

from math import cos, radians, sin

from ..sculpt import Material, Sculpture
from . import weapons
from .appearance import BONE, GOLD, Build, Look, Views, light, paint
from .beasts import GULLET, maw


def _eyes(sculpture: Sculpture, look: Look, x: float, y: float, z: float, size: float) -> None:
    for _ in sculpture.mirrored():
        sculpture.ellipsoid((x, y, z), (size * 1.45, size * 0.8, 0.05), GULLET, angle=-28)
        sculpture.ellipsoid((x, y, z + 0.03), (size, size * 0.45, 0.05), look.eyes, angle=-28)


def _shield(sculpture: Sculpture, look: Look) -> None:
    """Add a fan of bone plates that opens up the picture."""
    for turn in (-58, 58, -30, 30, 0):
        with sculpture.placed(z=-abs(turn) / 400, angle=turn):
            sculpture.capsule([(0, -0.9, 0.05, 0.09), (0, -1.24, 0.05, 0.01)], look.armour)
            outline = [(-0.14, -0.3), (-0.33, -0.9), (0, -1.08), (0.33, -0.9), (0.14, -0.3)]
            sculpture.plate(outline, 0.25, look.pads, bevel=0.2)


def _shieldback_above(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        for y in (0.2, 0.55):
            leg = [(0.2, y, 0.1, 0.13), (0.58, y + 0.05, 0.15, 0.1), (0.7, y + 0.28, 0, 0.02)]
            sculpture.capsule(leg, look.armour)
    for fold in range(4):
        width = 0.2 + fold * 0.075
        sculpture.ellipsoid((0, 0.82 - fold * 0.22, 0.1 + fold * 0.04), (width, 0.22, 0.28), look.skin)
    sculpture.ellipsoid((0, 0.45, 0.42), (0.12, 0.24, 0.1), light("#ff7a5c"))
    with sculpture.placed(0, 0.16, 0.55):
        _shield(sculpture, look)
    sculpture.ellipsoid((0, -0.12, 0.7), (0.3, 0.24, 0.2), look.armour)


def _shieldback_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.ellipsoid((0, 0.8, -0.5), (0.95, 0.6, 0.3), look.armour)
    with sculpture.placed(0, 0.32, -0.1):
        _shield(sculpture, look)
    sculpture.ellipsoid((0, 0.42, 0.15), (0.44, 0.42, 0.3), look.skin)
    _eyes(sculpture, look, 0.2, 0.26, 0.42, 0.1)
    sculpture.plate([(-0.55, 0.02), (0, -0.25), (0.55, 0.02), (0, 0.28)], 0.62, look.pads, bevel=0.2)
    maw(sculpture, 0.58, 0.46, 0.22, 0.12)
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.4, 0.7, 0.3, 0.11), (0.62, 0.5, 0.4, 0.08), (0.62, 0.2, 0.4, 0.01)], BONE)


def _sac(sculpture: Sculpture, look: Look, y: float, radius: float) -> None:
    """Add a swollen belly, with veins and blisters that glow."""
    with sculpture.placed(0, y, scale=radius):
        sculpture.ellipsoid((0, 0, 0), (1, 1, 0.7), look.pads)
        for turn in range(0, 360, 60):
            with sculpture.placed(angle=turn), sculpture.painting():
                vein = [(0, 0, 0, 0.03), (0.07, 0.4, 0, 0.035), (-0.05, 0.7, 0, 0.045), (0, 1, 0, 0.07)]
                sculpture.capsule(vein, look.armour)
            x, y = cos(radians(turn)), sin(radians(turn))
            sculpture.ellipsoid((0.64 * x, 0.64 * y, 0.5), (0.2, 0.2, 0.2), look.trim)
        sculpture.ellipsoid((0, 0, 0.62), (0.22, 0.22, 0.2), look.trim)


def _bloater_above(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.5, 0.6, 0, 0.12), (0.8, 0.8, 0, 0.07), (0.82, 1, 0, 0.01)], look.skin)
        sculpture.capsule([(0.4, -0.3, 0, 0.11), (0.66, -0.58, 0.1, 0.07)], look.skin)
        with sculpture.placed(0.66, -0.58, 0.1, -10, 0.8):
            weapons.talons(sculpture, look)
    _sac(sculpture, look, 0.16, 0.8)
    sculpture.capsule([(0, -0.6, 0.35, 0.22), (0, -0.86, 0.3, 0.13)], look.skin)
    _eyes(sculpture, look, 0.1, -0.8, 0.46, 0.05)


def _bloater_front(sculpture: Sculpture, look: Look) -> None:
    with sculpture.placed(z=-0.5):
        _sac(sculpture, look, -0.02, 0.86)
    with sculpture.melding(0.1):
        sculpture.ellipsoid((0, 0.36, 0.2), (0.38, 0.38, 0.3), look.skin)
        for _ in sculpture.mirrored():
            sculpture.ellipsoid((0.3, 0.6, 0.2), (0.24, 0.22, 0.22), look.skin)
    _eyes(sculpture, look, 0.17, 0.26, 0.47, 0.08)
    maw(sculpture, 0.56, 0.5, 0.2, 0.12)


def _skitter_above(sculpture: Sculpture, look: Look) -> None:
    for side in sculpture.mirrored():
        for y, knee, foot in ((-0.2, -0.55, -1.05), (0, -0.05, -0.25), (0.15, 0.45, 0.95)):
            reach = 1.1 if foot == -0.25 else 0.8
            joint = (reach * 0.62, knee + side * 0.06, 0.4, 0.075)
            sculpture.capsule([(0.08, y, 0.2, 0.075), joint], look.armour)
            sculpture.capsule([joint, (reach, foot + side * 0.1, 0, 0.02)], look.pads)
    sculpture.capsule([(0, 0.3, 0.3, 0.17), (0.06, 0.7, 0.3, 0.08), (-0.08, 1.15, 0.3, 0.01)], look.skin)
    for rib in range(3):
        sculpture.ellipsoid((0, 0.25 - rib * 0.2, 0.35 + rib * 0.04), (0.22, 0.18, 0.2), look.armour)
    sculpture.plate([(0, -0.85), (0.24, -0.36), (0, -0.2), (-0.24, -0.36)], 0.75, look.skin, bevel=0.2)
    _eyes(sculpture, look, 0.11, -0.46, 0.72, 0.06)


def _skitter_front(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        for x, y in ((0.5, -0.62), (0.74, -0.2), (0.7, 0.3)):
            sculpture.capsule([(0.1, 0.6, -0.3, 0.08), (x, y, -0.1, 0.06)], look.armour)
            sculpture.capsule([(x, y, -0.1, 0.07), (x + 0.22, y + 0.7, 0, 0.015)], look.pads)
        sculpture.capsule([(0.14, 0.4, 0.3, 0.06), (0.2, 0.62, 0.3, 0.045), (0.04, 0.84, 0.3, 0.008)], BONE)
    sculpture.ellipsoid((0, 0.7, -0.2), (0.3, 0.5, 0.3), look.armour)
    outline = [(0, -0.42), (0.36, -0.7), (0.46, -0.1), (0, 0.62), (-0.46, -0.1), (-0.36, -0.7)]
    sculpture.plate(outline, 0.5, look.skin, bevel=0.4)
    for row, size in enumerate((0.13, 0.085, 0.055)):
        _eyes(sculpture, look, 0.22 - row * 0.06, -0.14 + row * 0.2, 0.48, size)


def _crown(sculpture: Sculpture, look: Look, reach: float) -> None:
    """Add a crest of horns that points up the picture."""
    for turn in (-66, 66, -44, 44, -22, 22, 0):
        with sculpture.placed(z=-abs(turn) / 600, angle=turn, scale=reach * (1 - abs(turn) / 300)):
            sculpture.plate([(0, 0), (-0.16, -0.6), (0, -0.78), (0.16, -0.6)], 0.1, look.armour, bevel=0.12)
            sculpture.capsule([(0, -0.3, 0.1, 0.05), (0, -0.62, 0.1, 0.06), (0, -1, 0.1, 0.008)], look.trim)


def _matriarch_above(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        for y in (0.25, 0.6):
            leg = [(0.2, y, 0.1, 0.16), (0.85, y, 0.25, 0.11), (1.1, y + 0.5, 0, 0.015)]
            sculpture.capsule(leg, look.armour)
        sculpture.capsule([(0.3, -0.1, 0.4, 0.18), (1.05, -0.12, 0.5, 0.13)], look.armour)
        blade = [(1.2, -0.05), (1.32, -0.6), (1.1, -1.05), (0.62, -1.4), (0.95, -0.9), (0.95, -0.2)]
        sculpture.plate(blade, 0.7, BONE, bevel=0.14)
        sculpture.capsule(
            [(0.2, -0.2, 0.3, 0.1), (0.55, -0.5, 0.3, 0.08), (0.42, -0.8, 0.3, 0.07)], look.skin
        )
        with sculpture.placed(0.42, -0.8, 0.3, -8, 0.8):
            weapons.talons(sculpture, look)
    for fold in range(4):
        width = 0.26 + fold * 0.1
        sculpture.ellipsoid((0, 1.16 - fold * 0.24, 0.1 + fold * 0.05), (width, 0.26, 0.3), look.skin)
        for _ in sculpture.mirrored():
            sculpture.ball((width * 0.45, 1.22 - fold * 0.24, 0.33 + fold * 0.05), 0.085, look.eyes)
    sculpture.ellipsoid((0, -0.05, 0.4), (0.55, 0.45, 0.3), look.armour)
    with sculpture.placed(0, -0.55, 0.85, 180):
        _crown(sculpture, look, 0.98)
    sculpture.capsule([(0, -0.55, 0.85, 0.24), (0, -0.95, 0.8, 0.13)], look.pads)
    _eyes(sculpture, look, 0.11, -0.84, 0.97, 0.06)


def _matriarch_front(sculpture: Sculpture, look: Look) -> None:
    sculpture.ellipsoid((0, 0.85, -0.5), (1, 0.6, 0.3), look.armour)
    with sculpture.placed(0, 0.05, -0.1):
        _crown(sculpture, look, 1.02)
    with sculpture.melding(0.12):
        sculpture.ellipsoid((0, -0.05, 0.2), (0.42, 0.36, 0.35), look.pads)
        sculpture.ellipsoid((0, 0.36, 0.25), (0.3, 0.46, 0.3), look.pads)
    _eyes(sculpture, look, 0.19, 0.06, 0.53, 0.1)
    _eyes(sculpture, look, 0.15, -0.14, 0.53, 0.06)
    maw(sculpture, 0.46, 0.58, 0.21, 0.2)
    for _ in sculpture.mirrored():
        sculpture.plate(
            [(0.5, 1), (0.85, 0.6), (0.72, 0.05), (0.62, 0.55), (0.36, 0.9)], 0.5, BONE, bevel=0.1
        )


def _look(
    views: Views, armour: str, pads: Material, skin: str, eyes: str, trim: Material, backdrop: str
) -> Look:
    shell, hide = paint(armour, 0), Material(skin, gloss=0.7, rough=0.25)
    build = Build(views, (0, 0), arm=0, head=0)
    return Look(build, None, shell, pads, shell, trim, skin=hide, eyes=light(eyes), backdrop=backdrop)


BROOD = {
    "shieldback": _look(
        Views(_shieldback_above, _shieldback_front),
        "#4a3a9c", Material("#e6dcc0", gloss=0.5, wear=0.4), "#d9709a", "#ffe84a", BONE, "#2c3f66",
    ),
    "bloater": _look(
        Views(_bloater_above, _bloater_front),
        "#5a3a8c", Material("#a9d82c", gloss=1, glow=0.25), "#9a62c0", "#ffe84a", light("#f2ff6a"), "#3c2a52",
    ),
    "skitter": _look(
        Views(_skitter_above, _skitter_front),
        "#f0409c", Material("#ffc8e6", gloss=0.7), "#ff78bc", "#6affee", BONE, "#1e3c4a",
    ),
    "matriarch": _look(
        Views(_matriarch_above, _matriarch_front),
        "#5b2386", Material("#e9d6ee", gloss=0.7), "#c2407e", "#ffb030", GOLD, "#6a1626",
    ),
}  # fmt: skip
