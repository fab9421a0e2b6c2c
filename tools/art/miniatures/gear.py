"""What is worn on the back, and on top of the head."""

from ..sculpt import Sculpture
from .appearance import BLACK, BONE, BRASS, GOLD, IRON, RUST, STEEL, WHITE, YELLOW, Look, Part, Views, light


def _behind(part: Part, y: float = 0.55) -> Views:
    """Gear that trails behind a figure rises behind a portrait's shoulders."""

    def front(sculpture: Sculpture, look: Look) -> None:
        with sculpture.placed(0, y, -1.9, angle=180, scale=1.35):
            part(sculpture, look)

    return Views(part, front)


def _cloak_above(sculpture: Sculpture, look: Look) -> None:
    wide = look.build.shoulder[0] * 0.27
    with sculpture.melding(0.05):
        for fold in range(-3, 4):
            hem = (fold * wide * 1.4 + 0.06, 0.92 - fold**2 * 0.022, 0.12 + fold % 2 * 0.05, 0.12)
            sculpture.capsule([(fold * wide * 0.7, 0.2, 0.42, 0.09), hem], look.robe)


def _cloak_front(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        sculpture.plate([(0.1, 0.3), (0.66, -0.12), (0.72, 0.3), (1, 0.9), (0.1, 0.9)], -0.12, look.robe, 0.2)


def _jump_pack(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.36, 0.86, 0.6, 0.12), (0.42, 1.2, 0.5, 0.02)], light("#6fd2ff"))
        sculpture.capsule([(0.3, 0.42, 0.75, 0.21), (0.35, 0.74, 0.7, 0.19)], look.armour)
        sculpture.ring((0.3, 0.44, 0.94), 0.13, 0.04, look.trim)
        sculpture.ellipsoid((0.3, 0.44, 0.94), (0.1, 0.1, 0.05), IRON)


def _fuel(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.18, 0.42, 0.86, 0.16), (0.18, 0.8, 0.8, 0.16)], look.helm)
    sculpture.box((0, 0.6, 1.03), (0.36, 0.04), IRON)


def _ammunition(sculpture: Sculpture, look: Look) -> None:
    for link in range(9):
        with sculpture.placed(0.3, 0.14, 0.92, angle=-link * 13):
            sculpture.capsule([(0, 0.42, 0, 0.04), (0, 0.56, 0, 0.04)], GOLD)
    sculpture.box((0, 0.6, 1.02), (0.33, 0.22), IRON, bevel=0.06)
    sculpture.box((0, 0.6, 1.04), (0.2, 0.1), look.pads)


def _carapace(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        for leg in range(3):
            y = 0.35 + leg * 0.17
            sculpture.capsule(
                [(0.3, y, 0.6, 0.06), (0.62, y + 0.04, 0.6, 0.045), (0.74, y + 0.22, 0.5, 0.01)], look.armour
            )
    sculpture.ellipsoid((0, 0.5, 0.6), (0.42, 0.44, 0.3), look.pads)
    with sculpture.painting():
        sculpture.plate(
            [(-0.15, 0.28), (0.15, 0.28), (0.03, 0.52), (0.15, 0.76), (-0.15, 0.76), (-0.03, 0.52)],
            0.5,
            WHITE,
        )


def _wings(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        for feather in range(4):
            with sculpture.placed(0.1, 0.2, 0.6 + feather * 0.02, angle=-62 + feather * 17):
                tip = 0.95 - feather * 0.07
                sculpture.plate(
                    [(0, 0), (0.1, 0.55), (0, tip), (-0.1, 0.55)], 0, (GOLD, WHITE)[feather % 2], 0.1
                )


def _banner(sculpture: Sculpture, look: Look) -> None:
    sculpture.plate([(-0.3, 0.58), (0.3, 0.58), (0.34, 1.1), (0, 0.94), (-0.34, 1.1)], 0.95, look.robe)
    sculpture.capsule([(-0.4, 0.58, 0.96, 0.04), (0.4, 0.58, 0.96, 0.04)], look.trim)
    for x, y in ((0, 0.7), (-0.09, 0.82), (0.09, 0.82)):
        sculpture.ellipsoid((x, y, 0.95), (0.07, 0.07, 0.04), BONE)


def _generator(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.15, 0.55, 0.8, 0.06), (0.52, 0.82, 0.9, 0.05)], BRASS)
        sculpture.ball((0.54, 0.84, 0.9), 0.12, light("#6fd2ff"))
    sculpture.ellipsoid((0, 0.56, 0.85), (0.3, 0.3, 0.12), YELLOW, power=3)
    sculpture.ring((0, 0.56, 0.97), 0.17, 0.04, IRON)
    sculpture.ball((0, 0.56, 0.92), 0.12, light("#6fd2ff"))


def _tendrils(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.1, 0.4, 0.7, 0.06), (0.55, 0.75, 0.8, 0.05), (0.88, 0.42, 0.9, 0.045)], STEEL)
        sculpture.ball((0.55, 0.75, 0.8), 0.08, BRASS)
        for spread in (-0.09, 0.09):
            sculpture.capsule([(0.88, 0.42, 0.9, 0.05), (0.92 + spread, 0.2, 0.9, 0.012)], BRASS)
    sculpture.ball((0, 0.48, 0.66), 0.23, BRASS)
    sculpture.ball((0, 0.48, 0.82), 0.11, look.eyes)


def _bomb(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, 0.8, 0.9, 0.04), (0.2, 1.08, 0.9, 0.035)], BONE)
    sculpture.ball((0.22, 1.1, 0.92), 0.11, light("#ffb02e"))
    sculpture.ball((0, 0.56, 0.5), 0.47, look.pads)
    with sculpture.painting():
        sculpture.box((0, 0.58, 0.5), (0.5, 0.1), YELLOW)
        for stripe in range(-2, 3):
            sculpture.box((stripe * 0.18, 0.58, 0.5), (0.04, 0.11), BLACK, angle=25)


def _chimneys(sculpture: Sculpture, look: Look) -> None:
    for x, y in ((-0.3, 0.62), (0, 0.74), (0.3, 0.62)):
        sculpture.capsule([(x * 0.6, 0.4, 0.7, 0.1), (x, y, 0.9, 0.11)], RUST)
        sculpture.ball((x, y, 0.97), 0.075, look.eyes)


def _third_arm(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0.3, 0.25, 0.4, 0.09), (0.72, 0.4, 0.45, 0.08), (0.88, 0.1, 0.5, 0.08)], look.skin)
    if look.right:
        with sculpture.placed(0.88, 0.1, 0.5, angle=20):
            look.right(sculpture, look)


CLOAK = Views(_cloak_above, _cloak_front)
JUMP_PACK = _behind(_jump_pack, 0.4)
FUEL = _behind(_fuel, 0.3)
AMMUNITION = _behind(_ammunition, 0.25)
CARAPACE = _behind(_carapace)
WINGS = _behind(_wings)
BANNER = _behind(_banner, 0.3)
GENERATOR = _behind(_generator)
TENDRILS = _behind(_tendrils)
BOMB = _behind(_bomb)
CHIMNEYS = _behind(_chimneys, 0.2)
THIRD_ARM = _behind(_third_arm)


# The rest are measured in radii of the head.


def horns(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.7, -0.45, 0.5, 0.3), (1.35, -0.85, 0.7, 0.22), (1.25, -1.75, 0.9, 0.03)], BONE)


def horn(sculpture: Sculpture, look: Look) -> None:
    sculpture.capsule([(0, -0.65, 0.75, 0.3), (0.08, -1.3, 0.9, 0.19), (0.35, -1.9, 1, 0.03)], BONE)


def antlers(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        sculpture.capsule([(0.5, -0.5, 0.6, 0.22), (1.4, -0.8, 0.8, 0.17), (2.2, -1.5, 1, 0.03)], BONE)
        sculpture.capsule([(0.9, -0.65, 0.7, 0.16), (0.85, -1.8, 0.9, 0.03)], BONE)
        sculpture.capsule([(1.4, -0.8, 0.8, 0.14), (1.5, -1.8, 0.9, 0.03)], BONE)


def halo(sculpture: Sculpture, look: Look) -> None:
    sculpture.ring((0, -0.15, 0.1), 1.3, 0.1, GOLD)
    for ray in range(-3, 4):
        with sculpture.placed(0, -0.15, angle=ray * 30):
            sculpture.capsule([(0, -1.3, 0.1, 0.13), (0, -1.85, 0.1, 0.02)], GOLD)


def vanes(sculpture: Sculpture, look: Look) -> None:
    for _ in sculpture.mirrored():
        sculpture.plate([(0.7, 0.3), (0.75, -0.5), (1.7, -1.5), (1.35, 0)], 0.6, look.trim, bevel=0.3)
