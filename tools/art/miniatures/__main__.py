"""Bake the figures and portraits into assets/art."""

import argparse
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from .models import CAST, SQUADS
from .pose import SIDE, figure, portrait, portrait_mask

ART = Path(__file__).parents[3] / "assets" / "art"
COLUMNS = 5
# A figure's picture at the board's farthest zoom.
FARTHEST = 36


def compact(image: Image.Image) -> Image.Image:
    """Fewer levels of colour, and none where it is clear, halve the file and cannot be seen."""
    pixels = np.array(image)
    pixels[..., :3] = pixels[..., :3] // 6 * 6
    pixels[pixels[..., 3] == 0] = 0
    return Image.fromarray(pixels)


def contact_sheet(models: list[str]) -> Image.Image:
    width, height = 2 * SIDE, SIDE + 8
    sheet = Image.new("RGBA", (COLUMNS * width, -(-len(models) // COLUMNS) * height), "#39414d")
    for number, model in enumerate(models):
        x, y = number % COLUMNS * width, number // COLUMNS * height
        above, front = (
            Image.open(ART / kind / f"{model}.png").convert("RGBA") for kind in ("figures", "portraits")
        )
        sheet.alpha_composite(above, (x, y))
        sheet.alpha_composite(front, (x + SIDE, y))
        sheet.alpha_composite(above.resize((FARTHEST, FARTHEST)), (x + SIDE - 24, y + SIDE - FARTHEST))
        ImageDraw.Draw(sheet).text((x + 4, y + SIDE - 8), model)
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL", help="default: all of them")
    parser.add_argument("--sheet", type=Path, help="also write a contact sheet here")
    options = parser.parse_args()
    models = options.models or list(CAST)
    if unknown := set(models) - set(CAST):
        parser.error(f"no look for {', '.join(sorted(unknown))}")
    for kind, bake in (("figures", figure), ("portraits", portrait)):
        (ART / kind).mkdir(parents=True, exist_ok=True)
        for model in models:
            compact(bake(CAST[model])).save(ART / kind / f"{model}.png", optimize=True)
    (ART / "portrait_masks").mkdir(exist_ok=True)
    for model in models:
        if model in SQUADS and CAST[model].head:
            portrait_mask(CAST[model]).save(ART / "portrait_masks" / f"{model}.png", optimize=True)
    if options.sheet:
        contact_sheet(models).save(options.sheet)


if __name__ == "__main__":
    main()
