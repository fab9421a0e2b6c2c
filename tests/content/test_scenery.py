"""A player's own art, against the picture that Tiled 1.8.2's tmxrasterizer made of the same map."""

import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageChops

from derelict.content.maps import check_map

SCENERY = Path(__file__).parent / "tiled" / "scenery"
SQUARE = 32


def cut(sprite):
    image = Image.open(sprite.image).convert("RGBA")
    if sprite.source:
        x, y, width, height = sprite.source
        image = image.crop((x, y, x + width, y + height))
    pixels = np.array(image)
    if sprite.colour_key:
        pixels[(pixels[..., :3] == sprite.colour_key).all(axis=2)] = 0
    pixels = pixels.swapaxes(0, 1) if sprite.flip_diagonal else pixels
    image = Image.fromarray(pixels[:: -1 if sprite.flip_y else 1, :: -1 if sprite.flip_x else 1])
    tint = (*(sprite.tint or (255, 255, 255)), round(255 * sprite.opacity))
    return ImageChops.multiply(image, Image.new("RGBA", image.size, tint))


def draw(decor, size):
    """The plainest reading of what a stamp is said to mean."""
    canvas = Image.new("RGBA", size, "black")
    for stamp in (*decor.below, *decor.floor, *decor.above):
        image, angle = cut(stamp.sprite), math.radians(stamp.degrees)
        across, down = image.width / stamp.width / SQUARE, image.height / stamp.height / SQUARE
        a, b = across * math.cos(angle), across * math.sin(angle)
        d, e = -down * math.sin(angle), down * math.cos(angle)
        x, y = stamp.x * SQUARE, stamp.y * SQUARE
        inverse = a, b, image.width / 2 - a * x - b * y, d, e, image.height / 2 - d * x - e * y
        canvas.alpha_composite(image.transform(size, Image.Transform.AFFINE, inverse))
    return canvas


@pytest.mark.parametrize("name", ["scene.tmx", "scene.tmj"])
def test_decoration_is_placed_as_tiled_draws_it(name):
    drawn = Image.open(SCENERY / "tmxrasterizer.png").convert("RGBA")
    wanted = Image.alpha_composite(Image.new("RGBA", drawn.size, "black"), drawn)
    ours = draw(check_map(SCENERY / name).decor, wanted.size)
    differs = np.abs(np.array(ours, int) - np.array(wanted, int)).max(axis=2) > 8
    # Only the edges of turned and stretched pictures, which Tiled smooths, may differ.
    assert differs.mean() < 0.01
    assert not differs[:220].any()
