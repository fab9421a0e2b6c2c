"""What the bakers of the board's art share. A strip is a row of square frames in one image."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from derelict.content.folders import ASSETS

from .sculpt import Field, Material, Sculpture

# Pixels to a square.
UNIT = 128

STEEL = Material("#7d8896", gloss=0.3, metal=0.25, wear=0.35)
DARK_STEEL = Material("#3b434f", gloss=0.25, wear=0.3)
RIVET = Material("#b4bcc6", gloss=0.6, metal=0.5)
COPPER = Material("#a5663a", gloss=0.6, metal=0.4)
PIT = Material("#0b0e13", gloss=0)
YELLOW = Material("#e9b62c", gloss=0.2, wear=0.9)
BLACK = Material("#1a1a1e", gloss=0.2)
FLESH = Material("#7a3f7c", gloss=1, rough=0.6)
FILTH = Material("#66702a", gloss=0.9, rough=1)


def lamp(colour: str) -> Material:
    # A flat lamp at full strength would wash out to white.
    return Material(colour, glow=1).toned(0.72)


def new_sculpture(squares: float, supersample: int = 3) -> Sculpture:
    return Sculpture((round(squares * UNIT),) * 2, UNIT, supersample=supersample)


def grid(pixels: int, squares: float) -> tuple[Field, Field]:
    """Return each pixel's x and y, in squares from the middle of the frame."""
    line = ((np.arange(pixels, dtype=np.float32) + 0.5) / pixels - 0.5) * squares
    x, y = np.meshgrid(line, line)
    return x, y


def stripes(sculpture: Sculpture, x: float, y: float, half: tuple[float, float], top: float) -> None:
    """Draw a yellow and black warning band."""
    sculpture.box((x, y, top), half, YELLOW, bevel=0.004)

    def bars(u: Field, v: Field) -> tuple[np.ndarray, Field]:
        return (abs(u) < half[0]) & (abs(v) < half[1]) & ((u + x + v * 0.7) % 0.15 < 0.07), u * 0

    with sculpture.placed(x, y, top - 0.01), sculpture.painting():
        sculpture.add((-half[0], -half[1]), half, bars, BLACK)


def strip_of(frames: Sequence[Image.Image]) -> Image.Image:
    side = frames[0].height
    strip = Image.new(frames[0].mode, (side * len(frames), side))
    for number, frame in enumerate(frames):
        strip.paste(frame, (side * number, 0))
    return strip


def save_strip(name: str, frames: Sequence[Image.Image]) -> None:
    path = ASSETS / "art" / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    strip_of(frames).save(path, optimize=True)
