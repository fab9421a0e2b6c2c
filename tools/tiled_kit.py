"""Paints the tileset that map makers use in Tiled: python -m tools.tiled_kit"""

import math
import random
from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element

from PIL import Image, ImageDraw, ImageFilter

from derelict.content.folders import ASSETS
from derelict.content.tiled.palette import COLUMNS, KIT_TILES, TILE_SIZE, TILESET, TILESET_IMAGE
from derelict.content.tiled.writer import add_properties, child, xml_text

# Tiles are painted this large, then shrunk to smooth their edges.
SIDE = 256
MIDDLE = SIDE // 2
Colour = tuple[int, int, int]
INK, STEEL = (12, 16, 24), (84, 96, 116)
CYAN, AMBER, RED, GREEN = (95, 215, 255), (255, 194, 71), (255, 92, 80), (96, 230, 140)
BLUE, VIOLET, ROT = (84, 140, 255), (190, 130, 255), (178, 196, 70)
GOLD, PINK = (255, 230, 128), (255, 130, 210)


def blank() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (SIDE, SIDE))
    return image, ImageDraw.Draw(image)


def shade(colour: Colour, factor: float) -> Colour:
    red, green, blue = (min(255, round(part * factor)) for part in colour)
    return red, green, blue


def inset(margin: float) -> tuple[float, float, float, float]:
    return margin, margin, SIDE - 1 - margin, SIDE - 1 - margin


def bevel(pen: ImageDraw.ImageDraw, margin: int, colour: Colour) -> None:
    near, far = margin, SIDE - 1 - margin
    pen.rectangle(inset(margin), shade(colour, 0.6))
    pen.polygon([(near, near), (far, near), (near, far)], shade(colour, 1.35))
    pen.rectangle(inset(margin + 6), colour)


def deck(pattern: Callable[[ImageDraw.ImageDraw], None]) -> Image.Image:
    image, pen = blank()
    pen.rectangle(inset(0), shade(STEEL, 0.3))
    bevel(pen, 4, STEEL)
    pattern(pen)
    for x in (26, SIDE - 26):
        for y in (26, SIDE - 26):
            pen.circle((x + 2, y + 2), 7, shade(STEEL, 0.5))
            pen.circle((x, y), 6, shade(STEEL, 1.5))
    grime = Image.frombytes("L", (12, 12), random.Random(1).randbytes(144))
    grime = grime.resize(image.size, Image.Resampling.BICUBIC).point(lambda level: level // 7)
    return Image.composite(Image.new("RGBA", image.size, (40, 32, 28)), image, grime)


def panel(pen: ImageDraw.ImageDraw) -> None:
    bevel(pen, 52, shade(STEEL, 1.08))
    pen.circle((MIDDLE, MIDDLE), 22, shade(STEEL, 0.85), shade(STEEL, 0.6), 4)


def tread(pen: ImageDraw.ImageDraw) -> None:
    for row in range(5):
        for column in range(5):
            x, y, lean = 56 + column * 36, 56 + row * 36, 9 if (row + column) % 2 else -9
            pen.line((x - 7, y - lean + 3, x + 11, y + lean + 3), shade(STEEL, 0.6), 7)
            pen.line((x - 9, y - lean, x + 9, y + lean), shade(STEEL, 1.4), 7)


def grate(pen: ImageDraw.ImageDraw) -> None:
    for y in range(48, 208, 24):
        pen.rectangle((52, y + 4, 204, y + 16), shade(STEEL, 1.3))
        pen.rectangle((52, y, 204, y + 12), shade(STEEL, 0.3))


def splash(colour: Colour, seed: int) -> Image.Image:
    mask, rng = Image.new("L", (SIDE, SIDE)), random.Random(seed)
    for _ in range(40):
        angle, reach = rng.uniform(0, math.tau), rng.uniform(0, 100)
        centre = MIDDLE + reach * math.cos(angle), MIDDLE + reach * math.sin(angle)
        ImageDraw.Draw(mask).circle(centre, rng.uniform(0.5, 1) * (34 - reach * 0.28), 255)
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask.filter(ImageFilter.GaussianBlur(4)).point(lambda level: 190 * (level > 110)))
    return image


def stripes(top: int, bottom: int, colour: Colour) -> Image.Image:
    image, pen = blank()
    pen.rectangle((0, top, SIDE, bottom), INK)
    lean = bottom - top
    for x in range(-128, SIDE, 64):
        pen.polygon([(x, bottom), (x + 32, bottom), (x + 32 + lean, top), (x + lean, top)], colour)
    return image


def vent() -> Image.Image:
    image, pen = blank()
    pen.ellipse(inset(28), INK, shade(STEEL, 1.2), 12)
    for start in range(0, 360, 60):
        pen.pieslice(inset(48), start, start + 34, shade(STEEL, 0.9))
    pen.circle((MIDDLE, MIDDLE), 22, shade(STEEL, 1.3), INK, 5)
    return image


def door(colour: Colour, half: int) -> Image.Image:
    image = stripes(MIDDLE - half, MIDDLE + half, colour)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, MIDDLE - half, SIDE, MIDDLE + half), None, shade(STEEL, 1.7), 10)
    pen.line((MIDDLE, MIDDLE - half, MIDDLE, MIDDLE + half), shade(STEEL, 1.7), 10)
    for left in (0, SIDE - 36):
        pen.rounded_rectangle((left, MIDDLE - half - 20, left + 35, MIDDLE + half + 20), 8, STEEL, INK, 5)
        pen.circle((left + 18, MIDDLE), 9, RED)
    return image


def badge(colour: Colour, emblem: Callable[[ImageDraw.ImageDraw, Colour], None]) -> Image.Image:
    image, pen = blank()
    pen.rounded_rectangle(inset(16), 36, (*shade(colour, 0.18), 215), colour, 10)
    emblem(pen, colour)
    return image


def arrow(pen: ImageDraw.ImageDraw, colour: Colour) -> None:
    pen.polygon([(128, 54), (196, 192), (128, 160), (60, 192)], colour)


def claws(pen: ImageDraw.ImageDraw, colour: Colour) -> None:
    for x in (70, 118, 166):
        pen.polygon([(x + 34, 52), (x + 24, 130), (x - 14, 204), (x - 2, 120)], colour)


def plus(pen: ImageDraw.ImageDraw, colour: Colour) -> None:
    pen.line((128, 66, 128, 190), colour, 32)
    pen.line((66, 128, 190, 128), colour, 32)


def crosshair(pen: ImageDraw.ImageDraw, colour: Colour) -> None:
    pen.ellipse(inset(68), None, colour, 14)
    pen.circle((MIDDLE, MIDDLE), 16, colour)
    for line in ((128, 44, 128, 94), (128, 162, 128, 212), (44, 128, 94, 128), (162, 128, 212, 128)):
        pen.line(line, colour, 12)


def fan(pen: ImageDraw.ImageDraw, colour: Colour) -> None:
    pen.ellipse(inset(48), None, colour, 10)
    for start in range(20, 360, 90):
        pen.pieslice(inset(68), start, start + 50, colour)


def gem(pen: ImageDraw.ImageDraw, colour: Colour) -> None:
    pen.regular_polygon((MIDDLE, MIDDLE, 80), 4, 45, None, colour, 14)
    pen.circle((MIDDLE, MIDDLE), 22, colour)


def exit_sign(pen: ImageDraw.ImageDraw, colour: Colour) -> None:
    pen.line([(132, 64), (66, 64), (66, 192), (132, 192)], colour, 14, "curve")
    pen.polygon([(98, 114), (152, 114), (152, 84), (208, 128), (152, 172), (152, 142), (98, 142)], colour)


def trefoil(pen: ImageDraw.ImageDraw, colour: Colour) -> None:
    for centre in ((128, 90), (88, 158), (168, 158)):
        pen.circle(centre, 36, None, colour, 16)


def screen(pen: ImageDraw.ImageDraw, colour: Colour) -> None:
    pen.rounded_rectangle((58, 62, 198, 160), 12, None, colour, 12)
    pen.line([(86, 90), (112, 111), (86, 132)], colour, 11, "curve")
    pen.line((124, 132, 164, 132), colour, 11)
    pen.line((78, 190, 178, 190), colour, 16)


def flag(pen: ImageDraw.ImageDraw, colour: Colour) -> None:
    pen.line((82, 56, 82, 204), colour, 14)
    pen.polygon([(82, 58), (198, 100), (82, 144)], colour)


def bolt(pen: ImageDraw.ImageDraw, colour: Colour) -> None:
    pen.polygon([(150, 46), (74, 142), (120, 142), (104, 210), (184, 110), (136, 110)], colour)


def padlocked(image: Image.Image) -> Image.Image:
    image = image.copy()
    pen = ImageDraw.Draw(image)
    pen.circle((MIDDLE, MIDDLE), 78, INK, RED, 8)
    pen.rounded_rectangle((102, 74, 154, 150), 26, None, RED, 12)
    pen.rounded_rectangle((88, 116, 168, 176), 8, RED)
    pen.circle((MIDDLE, 145), 11, INK)
    return image


def crate(colour: Colour) -> Image.Image:
    image, pen = blank()
    bevel(pen, 36, shade(colour, 0.75))
    pen.rectangle(inset(64), shade(colour, 0.45))
    pen.line(inset(64), shade(colour, 0.9), 16)
    pen.line((64, 191, 191, 64), shade(colour, 0.9), 16)
    pen.rectangle(inset(32), None, INK, 5)
    return image


def paint() -> dict[str, Image.Image]:
    tiles = {
        "plate": deck(panel),
        "tread": deck(tread),
        "grate_down": deck(grate),
        "stain": splash((92, 16, 20), 3),
        "ichor": splash((104, 44, 124), 8),
        "hazard": stripes(0, 44, shade(AMBER, 0.8)),
        "vent": vent(),
        "door": door(AMBER, 36),
        "bulkhead": door(RED, 60),
        "entry": badge(VIOLET, claws),
        "reserve": badge(CYAN, plus),
        "target": badge(AMBER, crosshair),
        "duct": badge(AMBER, fan),
        "probe": badge(AMBER, gem),
        "exit": badge(GREEN, exit_sign),
        "exit_red": badge(RED, exit_sign),
        "exit_blue": badge(BLUE, exit_sign),
        "garrison": badge(ROT, trefoil),
        "console": badge(GREEN, screen),
        "objective": badge(GOLD, flag),
        "raider_start": badge(BLUE, arrow),
        "trigger": badge(PINK, bolt),
        "crate_vault": badge(VIOLET, fan),
        "crate_red": crate(RED),
        "crate_green": crate(GREEN),
        "crate_blue": crate(BLUE),
    }
    upright = partial(Image.Image.transpose, method=Image.Transpose.TRANSPOSE)
    tiles["grate_across"] = upright(tiles["grate_down"])
    tiles |= {f"{name}_upright": upright(tiles[name]) for name in ("door", "bulkhead")}
    tiles |= {f"door_locked{lie}": padlocked(tiles[f"door{lie}"]) for lie in ("", "_upright")}
    for turns, way in enumerate(("north", "east", "south", "west")):
        tiles[f"deploy_{way}"] = badge(CYAN, arrow).rotate(-90 * turns)
    return tiles


def main() -> None:
    rows, tiles = math.ceil(len(KIT_TILES) / COLUMNS), paint()
    sheet = Image.new("RGBA", (COLUMNS * TILE_SIZE, rows * TILE_SIZE))
    sizes = {"tilewidth": TILE_SIZE, "tileheight": TILE_SIZE, "tilecount": rows * COLUMNS, "columns": COLUMNS}
    root = Element("tileset", version="1.8", name="derelict")
    root.attrib.update({name: str(size) for name, size in sizes.items()}, backgroundcolor="#1a2230")
    child(root, "image", source=TILESET_IMAGE, width=sheet.width, height=sheet.height)
    for number, kit_tile in enumerate(KIT_TILES):
        tile = tiles[kit_tile.name].resize((TILE_SIZE, TILE_SIZE), Image.Resampling.LANCZOS)
        sheet.paste(tile, (number % COLUMNS * TILE_SIZE, number // COLUMNS * TILE_SIZE))
        if kit_tile.kind:
            add_properties(child(root, "tile", id=number, type=kit_tile.kind), kit_tile.properties)
    sheet.save(ASSETS / "tiled" / TILESET_IMAGE, optimize=True)
    (ASSETS / "tiled" / TILESET).write_text(xml_text(root), encoding="utf-8")


if __name__ == "__main__":
    main()
