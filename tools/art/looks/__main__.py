"""Bakes the deck looks into assets/art/looks, and the kit's scenery: `python -m tools.art.looks [LOOK…]`."""

import argparse
from collections.abc import Sequence
from itertools import product
from random import Random
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image

from derelict.content.decor import Deck
from derelict.content.folders import ASSETS
from derelict.content.tiled.palette import LANDMARK, LANDMARK_SIDE, LANDMARKS, SCENERY, SCENERY_IMAGE
from derelict.content.tiled.writer import child, xml_text
from derelict.ui.board.art import GROUND_SQUARES

from .. import plates
from ..sculpt import EMPTY, Sculpture, blur, picture, render, shade
from ..sheets import new_sculpture, strip_of
from . import crew, growing, works
from .parts import Look, Shape

FOLDER = ASSETS / "art" / "looks"
LOOKS = {
    Deck.HULL: works.HULL,
    Deck.GARDEN: growing.GARDEN,
    Deck.CRYO: crew.CRYO,
    Deck.GANTRY: works.GANTRY,
    Deck.MACHINE: works.MACHINE,
    Deck.CARGO: growing.CARGO,
    Deck.MAGAZINE: works.MAGAZINE,
    Deck.FURNACE: works.FURNACE,
    Deck.FLESH: growing.FLESH,
    Deck.REACTOR: works.REACTOR,
    Deck.BRIDGE: crew.BRIDGE,
    Deck.CHAPEL: crew.CHAPEL,
    Deck.QUARTERS: crew.QUARTERS,
}
GROUND_UNIT, PREVIEW, PREVIEW_COLUMNS = 64, 128, 6
# The game does not light scenery, so it is baked dimmer than the floor, but for what glows.
DIM = np.float32([0.41, 0.42, 0.47])
GLOWING, GROUND_LEVEL = 0.5, 0.58


def _scenery(shape: Shape, squares: int, seed: int, brightness: float = 1) -> Image.Image:
    sculpture = new_sculpture(squares, supersample=2)
    shape(sculpture, Random(seed))
    solid, glow = sculpture.height > EMPTY, sculpture.finish("glow")[..., None]
    halo = blur(sculpture.finish("colour") * glow, sculpture.unit * 0.12) * 0.14
    lit = shade(sculpture, seed=seed) * (DIM * brightness * (1 - glow) + GLOWING * glow)
    shadow = np.clip(blur(solid.astype(np.float32), sculpture.unit * 0.05) * 1.5, 0, 0.8)
    return picture(lit * solid[..., None] + halo, np.where(solid, 1, shadow), sculpture.size)


def _small(shape: Shape, seed: int, outline: float) -> Image.Image:
    sculpture = new_sculpture(1, supersample=2)
    shape(sculpture, Random(seed))
    return render(sculpture, outline=outline, seed=seed, ink=0.5)


def _ground(look: Look) -> Image.Image:
    """Return a picture that repeats without a seam."""
    side, random = (GROUND_SQUARES + 2) * GROUND_UNIT, Random(3)
    sculpture = Sculpture((side, side), GROUND_UNIT, supersample=1, origin=(GROUND_UNIT, GROUND_UNIT))
    sculpture.box((0, 0, -0.03), (GROUND_SQUARES * 2,) * 2, look.ground)
    for seed, shape in enumerate(shape for shape, count in look.strewn for _ in range(count)):
        x, y = (random.randrange(GROUND_SQUARES * 4) / 4 for _ in "xy")
        for dx, dy in product((-GROUND_SQUARES, 0, GROUND_SQUARES), repeat=2):
            if max(abs(x + dx - GROUND_SQUARES / 2), abs(y + dy - GROUND_SQUARES / 2)) < GROUND_SQUARES:
                with sculpture.placed(x + dx, y + dy):
                    shape(sculpture, Random(seed))
    glow = sculpture.finish("glow")[..., None]
    lit = shade(sculpture, ink=0.6) * (GROUND_LEVEL + (1 - GROUND_LEVEL) * glow)
    whole = picture(lit, np.ones(lit.shape[:2], np.float32), sculpture.size).convert("RGB")
    return whole.crop((GROUND_UNIT, GROUND_UNIT, side - GROUND_UNIT, side - GROUND_UNIT))


def _bake(deck: Deck, look: Look) -> None:
    def floor(patterns: Sequence[plates.Pattern]) -> list[Image.Image]:
        return [plates.plate(each, look.paint, seed * 5) for seed, each in enumerate(patterns)]

    strips = {
        "room": floor([pattern for pattern in look.room for _ in range(3)]),
        "corridor": floor([look.corridor] * 3),
        "ground": [_ground(look)],
        "large": [_scenery(shape, LANDMARK_SIDE, seed) for seed, shape in enumerate(look.large)],
        "medium": [_scenery(shape, 2, seed) for seed, shape in enumerate(look.medium)],
        "pillar": [_scenery(look.pillar, 1, seed, 1.5) for seed in range(2)],
        "litter": [_small(look.litter, seed, 0) for seed in range(3)],
        "trim": [_small(look.trim, seed, 0.008) for seed in range(3)],
    }
    (FOLDER / deck).mkdir(parents=True, exist_ok=True)
    for name, frames in strips.items():
        strip_of(frames).save(FOLDER / deck / f"{name}.webp", quality=84, alpha_quality=70)


def _write_tileset() -> None:
    """The tiles only stand in for the game's own pictures, so they are small and have few colours."""
    rows = -(-len(LANDMARKS) // PREVIEW_COLUMNS)
    sheet = Image.new("RGBA", (PREVIEW_COLUMNS * PREVIEW, rows * PREVIEW))
    sizes = {"tilewidth": PREVIEW, "tileheight": PREVIEW, "tilecount": rows * PREVIEW_COLUMNS}
    root = Element("tileset", version="1.8", name="scenery", columns=str(PREVIEW_COLUMNS))
    root.attrib.update({name: str(size) for name, size in sizes.items()}, backgroundcolor="#1a2230")
    child(root, "image", source=SCENERY_IMAGE, width=sheet.width, height=sheet.height)
    for number, (deck, frame) in enumerate(LANDMARKS.values()):
        with Image.open(FOLDER / deck / "large.webp") as strip:
            tile = strip.crop((frame * strip.height, 0, (frame + 1) * strip.height, strip.height))
        corner = number % PREVIEW_COLUMNS * PREVIEW, number // PREVIEW_COLUMNS * PREVIEW
        sheet.paste(tile.resize((PREVIEW, PREVIEW), Image.Resampling.LANCZOS), corner)
        child(root, "tile", id=number, type=LANDMARK)
    sheet.quantize().save(ASSETS / "tiled" / SCENERY_IMAGE, optimize=True)
    (ASSETS / "tiled" / SCENERY).write_text(xml_text(root), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("looks", nargs="*", type=Deck, help="the looks to bake; all of them by default")
    for deck in parser.parse_args().looks or LOOKS:
        _bake(deck, LOOKS[deck])
    _write_tileset()


if __name__ == "__main__":
    main()
