"""Bakes consoles, door locks and closed entries into assets/art/props: `python -m tools.art.locks`."""

from itertools import product
from random import Random

import numpy as np

from .props import CHAR, frame
from .sculpt import Material, Sculpture
from .sheets import BLACK, COPPER, DARK_STEEL, FLESH, RIVET, STEEL, lamp, save_strip, stripes

BRASS = Material("#e0b04a", gloss=0.7, metal=0.5, wear=0.4)


def _console(sculpture: Sculpture, used: bool) -> None:
    """The desk keeps to the top of its square, against the wall, since models stand before it."""
    glass, ink = ("#0c3a22", "#3fbf72") if used else ("#0b4560", "#8aeaff")
    for side in sculpture.mirrored():
        bends = [(0.3, -0.1, 0.04, 0.03), (0.4, 0.1, 0.03, 0.03), (0.36 + 0.03 * side, 0.36, 0.01, 0.026)]
        sculpture.capsule(bends, COPPER)
    sculpture.box((0, 0.26, 0), (0.27, 0.16), DARK_STEEL, bevel=0.02, corner=0.03)
    for y in (0.17, 0.26, 0.35):
        sculpture.box((0, y, 0.012), (0.22, 0.018), STEEL.toned(0.8), bevel=0.008)
    sculpture.box((0, -0.2, 0.26), (0.46, 0.3), STEEL.toned(0.9), bevel=0.05, corner=0.07)
    sculpture.box((0, -0.28, 0.33), (0.33, 0.19), BLACK, bevel=0.025, corner=0.04)
    sculpture.box((0, -0.28, 0.335), (0.29, 0.15), lamp(glass), bevel=0.004, corner=0.03)
    if used:
        tick = [(-0.11, -0.28), (-0.03, -0.2), (0.12, -0.37)]
        sculpture.capsule([(x, y, 0.34, 0.022) for x, y in tick], lamp(ink))
    else:
        for y, half in ((-0.37, 0.13), (-0.28, 0.08), (-0.19, 0.11)):
            sculpture.box((half - 0.24, y, 0.34), (half, 0.018), lamp(ink), bevel=0.003)
        sculpture.ring((0.16, -0.28, 0.34), 0.07, 0.015, lamp(ink))
    for x in np.linspace(-0.3, 0.12, 5):
        sculpture.box((x, 0, 0.3), (0.04, 0.038), RIVET, bevel=0.015)
    sculpture.ball((0.29, 0, 0.27), 0.06, BLACK if used else lamp("#ffb030"))
    for x, y in product((-0.4, 0.4), (-0.4, -0.18)):
        sculpture.ball((x, y, 0.26), 0.028, lamp(ink))


def _lock(sculpture: Sculpture) -> None:
    """Draw a padlock on clamps, which suits a door that lies either way."""
    for angle in (45, -45):
        sculpture.box((0, 0, 0.1), (0.42, 0.06), BRASS.toned(0.8), bevel=0.03, angle=angle)
    sculpture.box((0, 0, 0.16), (0.27, 0.3), BLACK, bevel=0.04, corner=0.12)
    sculpture.ring((0, -0.09, 0.18), 0.11, 0.036, RIVET.toned(1.2))
    sculpture.box((0, 0.08, 0.3), (0.19, 0.15), BRASS, bevel=0.04, corner=0.04)
    sculpture.ball((0, 0.05, 0.28), 0.052, BLACK)
    sculpture.box((0, 0.11, 0.31), (0.02, 0.06), BLACK, bevel=0.004)


def _seal(sculpture: Sculpture) -> None:
    """Draw two girders welded across a shut door."""
    for top, angle in ((0.1, 27), (0.17, -27)):
        with sculpture.placed(angle=angle):
            sculpture.box((0, 0, top), (0.56, 0.085), Material("#9c4a30", wear=0.9), bevel=0.025)
            for side in (-1, 1):
                sculpture.ball((side * 0.28, 0, top), 0.03, RIVET)
                for y in (-0.06, 0, 0.06):
                    sculpture.ball((side * 0.52, y, top), 0.04, lamp("#ff7a24") if y else CHAR)
    sculpture.ball((0, 0, 0.17), 0.05, RIVET)


def _closed_entry(sculpture: Sculpture) -> None:
    """Draw a shutter bolted over an entry's hole. The middle is the hole's edge, as for an open one."""
    random = Random(2)
    with sculpture.placed(y=-0.32):
        with sculpture.melding(0.04):
            for turn in np.radians(np.linspace(150, 390, 15)):
                place = 0.46 * np.cos(turn), 0.32 * np.sin(turn), 0.02
                sculpture.ball(place, random.uniform(0.06, 0.09), FLESH.toned(random.uniform(0.35, 0.55)))
        sculpture.box((0, 0.06, 0.16), (0.42, 0.3), STEEL.toned(0.7), bevel=0.04, corner=0.05)
        for y in (-0.12, 0, 0.12):
            sculpture.box((0, y, 0.2), (0.32, 0.048), STEEL, bevel=0.025)
        stripes(sculpture, 0, 0.26, (0.36, 0.055), 0.18)
        for x, y in product((-0.37, 0.37), (-0.17, 0.13)):
            sculpture.ball((x, y, 0.16), 0.028, RIVET)


def main() -> None:
    save_strip("props/console", [frame(_console, used) for used in (False, True)])
    save_strip("props/lock", [frame(_lock), frame(_seal)])
    save_strip("props/entry_closed", [frame(_closed_entry)])


if __name__ == "__main__":
    main()
