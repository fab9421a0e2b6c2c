"""Bakes doors, crates and objectives into assets/art/props: `python -m tools.art.props`.

Each frame is one and a half squares across. Where a strip has two, the second is the thing used or broken.
"""

from collections.abc import Callable
from functools import partial
from itertools import product
from random import Random

import numpy as np
from PIL import Image

from .sculpt import Material, Point, Sculpture, render
from .sheets import (
    BLACK,
    COPPER,
    DARK_STEEL,
    FILTH,
    FLESH,
    PIT,
    RIVET,
    STEEL,
    YELLOW,
    lamp,
    new_sculpture,
    save_strip,
    stripes,
)

CHAR = Material("#2b2725", gloss=0.1, rough=1, wear=0.8)


def _polygon(sides: int, radius: float, angle: float = 0) -> list[Point]:
    turns = np.radians(angle + np.arange(sides) * 360 / sides)
    return [(radius * np.cos(turn), radius * np.sin(turn)) for turn in turns]


def _chevron(sculpture: Sculpture, y: float, top: float, stuff: Material, half: float = 0.2) -> None:
    points = [(0, -0.1), (half, 0.04), (half, 0.13), (0, -0.01), (-half, 0.13), (-half, 0.04)]
    sculpture.plate([(u, y + v) for u, v in points], top, stuff, bevel=0.004)


def _shards(sculpture: Sculpture, stuff: Material, seed: int, spread: Point) -> None:
    random = Random(seed)
    for _ in range(9):
        x, y = (random.uniform(-reach, reach) for reach in spread)
        with sculpture.placed(x, y, angle=random.uniform(0, 360)):
            sculpture.plate([(-0.07, -0.03), (0.08, -0.05), (0.01, 0.07)], 0.3, stuff, bevel=0.02)


def _leaves(sculpture: Sculpture, bulkhead: bool) -> None:
    """Draw both halves of a shut door, across a passage that runs up and down."""
    for _ in sculpture.mirrored():
        if bulkhead:
            sculpture.box((0.255, 0, 0.3), (0.25, 0.33), STEEL.toned(0.85), bevel=0.05)
            for y in (-0.2, 0.2):
                sculpture.box((0.255, y, 0.36), (0.22, 0.05), Material("#b5382c", wear=0.8), bevel=0.02)
                for x in (0.1, 0.255, 0.41):
                    sculpture.ball((x, y, 0.36), 0.022, RIVET)
            sculpture.box((0.3, 0, 0.35), (0.18, 0.04), DARK_STEEL, bevel=0.02)
        else:
            sculpture.box((0.255, 0, 0.3), (0.25, 0.21), STEEL.toned(1.15), bevel=0.05)
    if bulkhead:
        sculpture.ring((0, 0, 0.36), 0.11, 0.035, RIVET)
    else:
        for x in (-0.255, 0.255):
            stripes(sculpture, x, 0, (0.195, 0.115), 0.31)


def _jambs(sculpture: Sculpture, bulkhead: bool, colour: str | None) -> None:
    for _ in sculpture.mirrored():
        sculpture.box(
            (0.595, 0, 0.5), (0.125, 0.42 if bulkhead else 0.33), STEEL.toned(0.72), bevel=0.05, corner=0.03
        )
        sculpture.ellipsoid((0.595, 0, 0.5), (0.052, 0.13, 0.03), lamp(colour) if colour else BLACK)


def _sill(sculpture: Sculpture, bulkhead: bool) -> None:
    sculpture.box((0, 0, 0), (0.49, 0.2 if bulkhead else 0.13), DARK_STEEL, bevel=0.015)
    sculpture.box((0, 0, 0.004), (0.49, 0.025), PIT, bevel=0.001)
    for y in (-1, 1):
        sculpture.box(
            (0, y * (0.15 if bulkhead else 0.085), 0.005), (0.47, 0.012), YELLOW.toned(0.6), bevel=0.004
        )


def _wreck(sculpture: Sculpture) -> None:
    for side in sculpture.mirrored():
        points = [(0.5, -0.2), (0.33, -0.24), (0.39, -0.08), (0.26, 0.02 * side), (0.38, 0.09), (0.3, 0.25)]
        sculpture.plate([*points, (0.5, 0.2)], 0.3, STEEL.toned(0.8))
    _shards(sculpture, YELLOW.toned(0.6), 3, (0.36, 0.42))


def _locker(sculpture: Sculpture, paint: Material, trim: Material) -> None:
    for side in (-1, 1):
        sculpture.ring((side * 0.4, 0, 0.1), 0.085, 0.02, RIVET)
    sculpture.box((0, 0, 0.3), (0.41, 0.28), paint, bevel=0.06, corner=0.03)
    for y in (-0.14, 0, 0.14):
        sculpture.box((0, y, 0.325), (0.36, 0.055), paint.toned(1.06), bevel=0.02)
    for x in (-0.23, 0.23):
        sculpture.box((x, 0, 0.36), (0.042, 0.295), trim, bevel=0.02)
        sculpture.box((x, 0.26, 0.39), (0.058, 0.055), YELLOW, bevel=0.02)


def _cargo_box(sculpture: Sculpture, paint: Material, trim: Material) -> None:
    sculpture.box((0, 0, 0.34), (0.37, 0.37), paint.toned(1.1), bevel=0.04, corner=0.03)
    with sculpture.carving():
        sculpture.box((0, 0, 0.28), (0.27, 0.27), paint.toned(0.62), bevel=0.001)
    for angle in (45, -45):
        sculpture.box((0, 0, 0.335), (0.4, 0.052), paint.toned(1.1), bevel=0.02, angle=angle)
    for x, y in product((-0.31, 0.31), repeat=2):
        sculpture.box((x, y, 0.38), (0.085, 0.085), trim, bevel=0.03, corner=0.02)


def _reliquary(sculpture: Sculpture, paint: Material, trim: Material) -> None:
    sculpture.plate(_polygon(6, 0.47, 0), 0.26, trim, bevel=0.04)
    sculpture.plate(_polygon(6, 0.39, 0), 0.46, paint, bevel=0.19)
    for x, y in _polygon(6, 0.41, 0):
        sculpture.capsule([(x * 0.45, y * 0.45, 0.45, 0.018), (x, y, 0.27, 0.022)], trim)
        sculpture.ball((x, y, 0.28), 0.05, trim)


# Each colour has a shape of its own, and the half size of the hollow that shows once it is searched.
CRATES = {
    "red": (_locker, "#c8382e", STEEL, (0.33, 0.2)),
    "green": (_cargo_box, "#4aa844", STEEL, (0.27, 0.27)),
    "blue": (_reliquary, "#3572e0", Material("#e8c25a", gloss=0.7, metal=0.5), (0.23, 0.23)),
}


def _crate(sculpture: Sculpture, colour: str, opened: bool) -> None:
    build, paint, trim, hollow = CRATES[colour]
    tone = 0.5 if opened else 1
    stuff = Material(paint, gloss=0.5, wear=0.6).toned(tone)
    build(sculpture, stuff, trim.toned(tone))
    if opened:
        with sculpture.carving():
            sculpture.box((0, 0, 0.1), hollow, DARK_STEEL.toned(0.55), bevel=0.001, corner=0.03)
        sculpture.box(
            (0.17, -0.21, 0.52), (hollow[0], hollow[1] * 0.7), stuff.toned(1.2), bevel=0.04, angle=28
        )
    else:
        sculpture.plate(_polygon(4, 0.15, 0), 0.5, DARK_STEEL, bevel=0.02)
        sculpture.plate(_polygon(4, 0.105, 0), 0.55, lamp("#ffd870"), bevel=0.06)


def _vault(sculpture: Sculpture, opened: bool) -> None:
    tone = 0.5 if opened else 1
    paint = Material("#6a48a8", gloss=0.5, wear=0.5).toned(tone)
    gold = Material("#e8c25a", gloss=0.7, metal=0.5).toned(tone)
    sculpture.box((0, 0, 0.3), (0.45, 0.45), paint, bevel=0.06, corner=0.08)
    for x, y in product((-0.36, 0.36), repeat=2):
        sculpture.box((x, y, 0.35), (0.1, 0.1), STEEL.toned(tone), bevel=0.04, corner=0.03)
        sculpture.ball((x, y, 0.35), 0.04, BLACK if opened else lamp("#d8a8ff"))
    if opened:
        with sculpture.carving():
            sculpture.plate(_polygon(24, 0.31), 0.08, DARK_STEEL.toned(0.55), bevel=0.001)
    sculpture.ring((0, 0, 0.32), 0.34, 0.04, gold)
    with sculpture.placed(*((0.27, -0.25) if opened else (0, 0))):
        sculpture.plate(_polygon(24, 0.29), 0.44, STEEL.toned(1.15 * tone), bevel=0.04)
        sculpture.ring((0, 0, 0.5), 0.17, 0.028, gold)
        for x, y in _polygon(6, 0.25, 30):
            sculpture.capsule([(0, 0, 0.5, 0.02), (x, y, 0.5, 0.026)], gold)
        sculpture.ball((0, 0, 0.52), 0.075, BLACK if opened else lamp("#d8a8ff"))


def _duct(sculpture: Sculpture, broken: bool) -> None:
    casing = CHAR if broken else Material("#c9a13a", gloss=0.5, wear=0.7)
    sculpture.box((0, 0, 0.1), (0.44, 0.44), casing, bevel=0.04, corner=0.12)
    with sculpture.carving():
        sculpture.ellipsoid((0, 0, 0), (0.34, 0.34, 0.001), PIT if broken else lamp("#2f93b4"))
    sculpture.ring((0, 0, 0.1), 0.35, 0.035, CHAR if broken else STEEL)
    for blade in (0, 3) if broken else range(7):
        with sculpture.placed(angle=blade * 360 / 7):
            sculpture.ellipsoid((0.19, 0, 0.03), (0.14, 0.06, 0.04), STEEL, angle=25)
    sculpture.ball((0, 0, 0.05), 0.09, CHAR if broken else RIVET)
    if broken:
        _shards(sculpture, STEEL.toned(0.6), 5, (0.42, 0.42))


def _target(sculpture: Sculpture, done: bool) -> None:
    """The target is flush with the deck, since models stand on it."""
    sculpture.plate(_polygon(8, 0.48, 22.5), 0, CHAR if done else DARK_STEEL, bevel=0.025)
    sculpture.ring((0, 0, 0), 0.29, 0.03, CHAR if done else lamp("#ff8a2a"))
    for quarter in range(4):
        with sculpture.placed(angle=quarter * 90):
            sculpture.box((0.3, 0, 0.05), (0.11, 0.035), CHAR if done else YELLOW, bevel=0.015)
    sculpture.ring((0, 0, 0), 0.14, 0.03, CHAR if done else COPPER)
    sculpture.ball((0, 0, 0), 0.09, lamp("#6a2008" if done else "#ffd070"))
    if done:
        _shards(sculpture, CHAR.toned(1.6), 8, (0.38, 0.38))


def _probe(sculpture: Sculpture) -> None:
    for _ in sculpture.mirrored():
        sculpture.box((0.24, 0.02, 0.1), (0.075, 0.3), BLACK.toned(1.6), corner=0.05)
        for y in np.linspace(-0.22, 0.26, 7):
            sculpture.box((0.24, y, 0.115), (0.07, 0.018), DARK_STEEL.toned(1.4), bevel=0.008)
    sculpture.box(
        (0, 0.02, 0.2), (0.19, 0.26), Material("#e2c25a", gloss=0.6, wear=0.5), bevel=0.06, corner=0.1
    )
    sculpture.ball((0, -0.08, 0.18), 0.13, STEEL.toned(1.3))
    sculpture.ball((0, -0.12, 0.26), 0.07, lamp("#60dcff"))
    sculpture.capsule([(0.08, 0.16, 0.2, 0.016), (0.17, 0.42, 0.4, 0.01)], RIVET)
    sculpture.ball((0.17, 0.42, 0.4), 0.028, lamp("#ff5040"))


def _charge(sculpture: Sculpture) -> None:
    for x in (-0.12, 0, 0.12):
        sculpture.capsule([(x, -0.16, 0, 0.06), (x, 0.16, 0, 0.06)], Material("#c8382c"))
    sculpture.box((0, 0, 0.12), (0.19, 0.075), DARK_STEEL, bevel=0.02)
    sculpture.box((0, 0, 0.13), (0.09, 0.035), lamp("#ffb040"), bevel=0.004)


def _entry(sculpture: Sculpture) -> None:
    """Draw a torn hole, and marks on the square below that lead in from it.

    The middle is their shared edge.
    """
    random = Random(2)
    with sculpture.placed(y=-0.32):
        sculpture.ellipsoid((0, 0, 0), (0.46, 0.36, 0.001), Material("#16040c", gloss=0))
        with sculpture.melding(0.04):
            for turn in np.radians(np.linspace(150, 390, 15)):
                x, y = 0.46 * np.cos(turn), 0.32 * np.sin(turn)
                sculpture.ball((x, y, 0.05), random.uniform(0.06, 0.095), FLESH.toned(random.uniform(0.6, 1)))
                sculpture.capsule(
                    [(x, y, 0.1, 0.035), (x * 0.62, y * 0.55, 0.14, 0.004)], Material("#d9cdb4")
                )
    for y, colour in ((0.02, "#a0281e"), (0.24, "#f04a38")):
        with sculpture.placed(y=y, angle=180):
            _chevron(sculpture, 0, 0.02, Material(colour, glow=0.7), half=0.19)


def _exit(sculpture: Sculpture, colour: str, rot: int, ringed: bool = False) -> None:
    sculpture.box((0, 0, 0), (0.485, 0.485), DARK_STEEL.toned(0.75), bevel=0.025, corner=0.08)
    for x, y in product((-0.4, 0.4), repeat=2):
        sculpture.ball((x, y, 0), 0.035, lamp(colour))
    sculpture.ring((0, 0, 0), 0.39, 0.03, lamp(colour) if ringed else STEEL)
    for y in (-0.12, 0.1):
        _chevron(sculpture, y, 0.01, lamp(colour))
    random = Random(rot)
    with sculpture.melding(0.04):
        for _ in range(rot):
            turn, out = random.uniform(0, 6.3), random.uniform(0.44 - rot * 0.007, 0.48)
            place = (out * np.cos(turn), out * np.sin(turn), 0.02)
            sculpture.ball(
                place, random.uniform(0.04, 0.08 + rot * 0.001), FILTH.toned(random.uniform(0.7, 1.3))
            )


def _start(sculpture: Sculpture) -> None:
    paint = Material("#58a8c0", gloss=0.1, wear=1)
    for quarter in range(4):
        with sculpture.placed(angle=quarter * 90):
            sculpture.box((0.3, 0.38, 0), (0.1, 0.02), paint, bevel=0.002)
            sculpture.box((0.38, 0.3, 0), (0.02, 0.1), paint, bevel=0.002)
    _chevron(sculpture, 0, 0, paint, half=0.16)


def frame(build: Callable[..., None], *details: object, outline: float = 0.014) -> Image.Image:
    sculpture = new_sculpture(1.5)
    build(sculpture, *details)
    return render(sculpture, outline=outline)


def main() -> None:
    for name, bulkhead in (("door", False), ("bulkhead", True)):
        jambs = [frame(_jambs, bulkhead, colour) for colour in ("#ff2010", "#20e060", None)]
        save_strip(f"props/{name}", [frame(_sill, bulkhead), frame(_leaves, bulkhead), frame(_wreck), *jambs])
    pairs = {"duct": _duct, "target": _target, "crate_vault": _vault}
    for name, build in pairs.items():
        save_strip(f"props/{name}", [frame(build, used) for used in (False, True)])
    for colour in CRATES:
        save_strip(f"props/crate_{colour}", list(map(partial(frame, _crate, colour), (False, True))))
    states = (("#18e060", 0), ("#ffa010", 16), ("#701c14", 60))
    save_strip("props/exit", [frame(_exit, *state) for state in states])
    for name, colour in (("red", "#ff1830"), ("blue", "#2070ff")):
        lit = ((colour, 0, True), (colour, 16, True), states[-1])
        save_strip(f"props/exit_{name}", [frame(_exit, *state) for state in lit])
    for name, single in (("probe", _probe), ("charge", _charge), ("entry", _entry)):
        save_strip(f"props/{name}", [frame(single)])
    save_strip("props/start", [frame(_start, outline=0)])


if __name__ == "__main__":
    main()
