"""What is worn on the back, and on top of the head."""

from ..sculpt import Clay
from .appearance import BLACK, BONE, BRASS, GOLD, IRON, RUST, STEEL, WHITE, YELLOW, Look, Part, Views, light


def _behind(part: Part, y: float = 0.55) -> Views:
    """Gear that trails behind a figure rises behind a portrait's shoulders."""

    def front(clay: Clay, look: Look) -> None:
        with clay.placed(0, y, -1.9, angle=180, scale=1.35):
            part(clay, look)

    return Views(part, front)


def _cloak_above(clay: Clay, look: Look) -> None:
    wide = look.build.shoulder[0] * 0.27
    with clay.melding(0.05):
        for fold in range(-3, 4):
            hem = (fold * wide * 1.4 + 0.06, 0.92 - fold**2 * 0.022, 0.12 + fold % 2 * 0.05, 0.12)
            clay.capsule([(fold * wide * 0.7, 0.2, 0.42, 0.09), hem], look.robe)


def _cloak_front(clay: Clay, look: Look) -> None:
    for _ in clay.mirrored():
        clay.plate([(0.1, 0.3), (0.66, -0.12), (0.72, 0.3), (1, 0.9), (0.1, 0.9)], -0.12, look.robe, 0.2)


def _jump_pack(clay: Clay, look: Look) -> None:
    for _ in clay.mirrored():
        clay.capsule([(0.36, 0.86, 0.6, 0.12), (0.42, 1.2, 0.5, 0.02)], light("#6fd2ff"))
        clay.capsule([(0.3, 0.42, 0.75, 0.21), (0.35, 0.74, 0.7, 0.19)], look.armour)
        clay.ring((0.3, 0.44, 0.94), 0.13, 0.04, look.trim)
        clay.ellipsoid((0.3, 0.44, 0.94), (0.1, 0.1, 0.05), IRON)


def _fuel(clay: Clay, look: Look) -> None:
    for _ in clay.mirrored():
        clay.capsule([(0.18, 0.42, 0.86, 0.16), (0.18, 0.8, 0.8, 0.16)], look.helm)
    clay.box((0, 0.6, 1.03), (0.36, 0.04), IRON)


def _ammunition(clay: Clay, look: Look) -> None:
    for link in range(9):
        with clay.placed(0.3, 0.14, 0.92, angle=-link * 13):
            clay.capsule([(0, 0.42, 0, 0.04), (0, 0.56, 0, 0.04)], GOLD)
    clay.box((0, 0.6, 1.02), (0.33, 0.22), IRON, bevel=0.06)
    clay.box((0, 0.6, 1.04), (0.2, 0.1), look.pads)


def _carapace(clay: Clay, look: Look) -> None:
    for _ in clay.mirrored():
        for leg in range(3):
            y = 0.35 + leg * 0.17
            clay.capsule(
                [(0.3, y, 0.6, 0.06), (0.62, y + 0.04, 0.6, 0.045), (0.74, y + 0.22, 0.5, 0.01)], look.armour
            )
    clay.ellipsoid((0, 0.5, 0.6), (0.42, 0.44, 0.3), look.pads)
    with clay.painting():
        clay.plate(
            [(-0.15, 0.28), (0.15, 0.28), (0.03, 0.52), (0.15, 0.76), (-0.15, 0.76), (-0.03, 0.52)],
            0.5,
            WHITE,
        )


def _wings(clay: Clay, look: Look) -> None:
    for _ in clay.mirrored():
        for feather in range(4):
            with clay.placed(0.1, 0.2, 0.6 + feather * 0.02, angle=-62 + feather * 17):
                tip = 0.95 - feather * 0.07
                clay.plate([(0, 0), (0.1, 0.55), (0, tip), (-0.1, 0.55)], 0, (GOLD, WHITE)[feather % 2], 0.1)


def _banner(clay: Clay, look: Look) -> None:
    clay.plate([(-0.3, 0.58), (0.3, 0.58), (0.34, 1.1), (0, 0.94), (-0.34, 1.1)], 0.95, look.robe)
    clay.capsule([(-0.4, 0.58, 0.96, 0.04), (0.4, 0.58, 0.96, 0.04)], look.trim)
    for x, y in ((0, 0.7), (-0.09, 0.82), (0.09, 0.82)):
        clay.ellipsoid((x, y, 0.95), (0.07, 0.07, 0.04), BONE)


def _generator(clay: Clay, look: Look) -> None:
    for _ in clay.mirrored():
        clay.capsule([(0.15, 0.55, 0.8, 0.06), (0.52, 0.82, 0.9, 0.05)], BRASS)
        clay.ball((0.54, 0.84, 0.9), 0.12, light("#6fd2ff"))
    clay.ellipsoid((0, 0.56, 0.85), (0.3, 0.3, 0.12), YELLOW, power=3)
    clay.ring((0, 0.56, 0.97), 0.17, 0.04, IRON)
    clay.ball((0, 0.56, 0.92), 0.12, light("#6fd2ff"))


def _tendrils(clay: Clay, look: Look) -> None:
    for _ in clay.mirrored():
        clay.capsule([(0.1, 0.4, 0.7, 0.06), (0.55, 0.75, 0.8, 0.05), (0.88, 0.42, 0.9, 0.045)], STEEL)
        clay.ball((0.55, 0.75, 0.8), 0.08, BRASS)
        for spread in (-0.09, 0.09):
            clay.capsule([(0.88, 0.42, 0.9, 0.05), (0.92 + spread, 0.2, 0.9, 0.012)], BRASS)
    clay.ball((0, 0.48, 0.66), 0.23, BRASS)
    clay.ball((0, 0.48, 0.82), 0.11, look.eyes)


def _bomb(clay: Clay, look: Look) -> None:
    clay.capsule([(0, 0.8, 0.9, 0.04), (0.2, 1.08, 0.9, 0.035)], BONE)
    clay.ball((0.22, 1.1, 0.92), 0.11, light("#ffb02e"))
    clay.ball((0, 0.56, 0.5), 0.47, look.pads)
    with clay.painting():
        clay.box((0, 0.58, 0.5), (0.5, 0.1), YELLOW)
        for stripe in range(-2, 3):
            clay.box((stripe * 0.18, 0.58, 0.5), (0.04, 0.11), BLACK, angle=25)


def _chimneys(clay: Clay, look: Look) -> None:
    for x, y in ((-0.3, 0.62), (0, 0.74), (0.3, 0.62)):
        clay.capsule([(x * 0.6, 0.4, 0.7, 0.1), (x, y, 0.9, 0.11)], RUST)
        clay.ball((x, y, 0.97), 0.075, look.eyes)


def _third_arm(clay: Clay, look: Look) -> None:
    clay.capsule([(0.3, 0.25, 0.4, 0.09), (0.72, 0.4, 0.45, 0.08), (0.88, 0.1, 0.5, 0.08)], look.skin)
    if look.right:
        with clay.placed(0.88, 0.1, 0.5, angle=20):
            look.right(clay, look)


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


def horns(clay: Clay, look: Look) -> None:
    for _ in clay.mirrored():
        clay.capsule([(0.7, -0.45, 0.5, 0.3), (1.35, -0.85, 0.7, 0.22), (1.25, -1.75, 0.9, 0.03)], BONE)


def horn(clay: Clay, look: Look) -> None:
    clay.capsule([(0, -0.65, 0.75, 0.3), (0.08, -1.3, 0.9, 0.19), (0.35, -1.9, 1, 0.03)], BONE)


def antlers(clay: Clay, look: Look) -> None:
    for _ in clay.mirrored():
        clay.capsule([(0.5, -0.5, 0.6, 0.22), (1.4, -0.8, 0.8, 0.17), (2.2, -1.5, 1, 0.03)], BONE)
        clay.capsule([(0.9, -0.65, 0.7, 0.16), (0.85, -1.8, 0.9, 0.03)], BONE)
        clay.capsule([(1.4, -0.8, 0.8, 0.14), (1.5, -1.8, 0.9, 0.03)], BONE)


def halo(clay: Clay, look: Look) -> None:
    clay.ring((0, -0.15, 0.1), 1.3, 0.1, GOLD)
    for ray in range(-3, 4):
        with clay.placed(0, -0.15, angle=ray * 30):
            clay.capsule([(0, -1.3, 0.1, 0.13), (0, -1.85, 0.1, 0.02)], GOLD)


def vanes(clay: Clay, look: Look) -> None:
    for _ in clay.mirrored():
        clay.plate([(0.7, 0.3), (0.75, -0.5), (1.7, -1.5), (1.35, 0)], 0.6, look.trim, bevel=0.3)
