"""What a miniature is made of."""

from collections.abc import Callable
from dataclasses import dataclass

from ..sculpt import Material, Point, Sculpture

STEEL = Material("#aab4c0", gloss=0.9, metal=0.7)
IRON = Material("#4a525f", gloss=0.6, metal=0.4, wear=0.3)
RUST = Material("#b0703c", gloss=0.3, metal=0.4, wear=0.9, rough=0.4)
GOLD = Material("#e8b245", gloss=0.9, metal=0.7)
BRASS = Material("#b98a3e", gloss=0.6, metal=0.6, wear=0.5)
BONE = Material("#f0e4c4", gloss=0.5)
WHITE = Material("#f2f4f5", gloss=0.7)
BLACK = Material("#14141b", gloss=0.1)
LEATHER = Material("#7a5032", gloss=0.2, rough=0.3)
SKIN = Material("#dca482", gloss=0.2)
GUTS = Material("#c9566b", gloss=1.0, rough=0.6)
PUS = Material("#f4e063", gloss=1.0, glow=0.25)
YELLOW = Material("#f7c62c", gloss=0.5, wear=0.4)


def light(colour: str) -> Material:
    return Material(colour, glow=1.0)


def paint(colour: str, wear: float = 0.25) -> Material:
    return Material(colour, gloss=0.7, wear=wear)


def flesh(colour: str) -> Material:
    return Material(colour, gloss=0.4, rough=0.5)


def cloth(colour: str) -> Material:
    return Material(colour, gloss=0.08, rough=0.15)


Part = Callable[[Sculpture, "Look"], None]


@dataclass(frozen=True)
class Views:
    """One part as it is seen on the board and in a portrait."""

    above: Part
    front: Part


@dataclass(frozen=True)
class Build:
    body: Views
    shoulder: Point
    """Where the right arm starts, seen from above."""
    arm: float
    """Its thickness; 0 for a body that brings its own limbs."""
    head: float
    """The head's radius, seen from above."""
    neck: float = -0.12


@dataclass(frozen=True)
class Look:
    build: Build
    head: Views | None
    armour: Material
    pads: Material
    helm: Material
    trim: Material = GOLD
    robe: Material = LEATHER
    skin: Material = SKIN
    eyes: Material = light("#7dffd0")  # noqa: RUF009
    left: Part | None = None
    right: Part | None = None
    two_handed: bool = False
    bare_arms: bool = False
    back: tuple[Views, ...] = ()
    crown: Part | None = None
    diseased: bool = False
    size: float = 1.0
    backdrop: str = "#2c4660"
