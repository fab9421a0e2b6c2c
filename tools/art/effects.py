"""Bakes fire, blasts and stains into assets/art/effects: `python -m tools.art.effects`.

The white ones are coloured by the game.
"""

from random import Random

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from .sculpt import Field, blur, noise, picture, render, rgb
from .sheets import FILTH, UNIT, grid, lamp, new_sculpture, save_strip

FRAMES = 16
SIDE = UNIT * 3 // 2
HEAT = (0, 0.22, 0.42, 0.62, 0.82, 1)
FIRE = ((0.25, 0.62, 0.98, 1, 1, 1), (0, 0.06, 0.27, 0.58, 0.86, 1), (0, 0, 0.02, 0.07, 0.35, 0.85))


def _fire(heat: Field) -> Field:
    return np.dstack([np.interp(heat, HEAT, channel) for channel in FIRE]).astype(np.float32)


def _white(alpha: Field, level: Field | float = 1.0) -> Image.Image:
    return picture(np.dstack([np.ones_like(alpha) * level] * 3), alpha, alpha.shape)


def _wrapping_noise(seed: int, cell: float) -> Field:
    field = ndimage.gaussian_filter(
        np.random.default_rng(seed).standard_normal((SIDE, SIDE)), cell, mode="wrap"
    )
    return (field / field.std()).astype(np.float32)


def _flame(frame: int, variety: int) -> Image.Image:
    """Return tongues that rise through a turbulence which comes round to where it began."""
    x, y = grid(SIDE, 1.5)
    phase, random = frame / FRAMES, Random(variety)
    sway, lick, grain = (
        np.roll(_wrapping_noise(seed + variety * 3, cell), -round(phase * SIDE), 0)
        for seed, cell in ((1, 9), (2, 7), (3, 3))
    )
    heat = 0.17 * np.exp(-((x / 0.56) ** 4) - ((y - 0.03) / 0.55) ** 4) * (1 + 0.45 * lick + 0.25 * grain)
    for tongue in range(11):
        u, v = (tongue * 0.618 + variety * 0.3) % 1 * 0.88 - 0.44, random.uniform(-0.2, 0.44)
        pulse = np.sin(2 * np.pi * (phase + tongue * 0.37))
        length = random.uniform(0.35, 0.6) * (1 + 0.25 * pulse)
        rise = v - y - 0.045 * lick
        up = np.clip(rise / length, 0, 0.98)
        across = (x - u + (0.02 + 0.05 * up) * sway + 0.008 * grain) / (0.125 * (1 - up) + 0.008)
        along = rise / np.where(rise > 0, length * 0.8, 0.1)
        heat += random.uniform(0.35, 0.8) * (1 + 0.2 * pulse) * np.exp(-(across**2) - along**2)
    for _ in range(5):
        u, rise = random.uniform(-0.5, 0.5), (phase + random.random()) % 1
        ember = np.hypot(x - u - 0.05 * np.sin(rise * 7), (y - 0.3 + rise) / 2)
        heat += 2 * np.sin(rise * np.pi) * np.exp(-((ember / 0.011) ** 2))
    heat = (1 - np.exp(-1.35 * heat)) * np.clip((0.75 - np.maximum(abs(x), abs(y))) * 9, 0, 1)
    return picture(_fire(heat), np.clip(heat * 2.4 - 0.08, 0, 0.96), (SIDE, SIDE))


def _blast(frame: int) -> Image.Image:
    x, y = grid(SIDE, 2)
    age = (frame + 1) / (FRAMES + 1)
    billow = np.abs(noise(x.shape, 44, 5)) * (1 - age) + np.abs(noise(x.shape, 36, 6)) * age
    depth = 1 - np.hypot(x, y) / (0.3 + 0.62 * age**0.45) - 0.14 * billow
    heat = np.clip(depth * 1.7 + 0.45 - 0.2 * billow, 0, 1.5) * (1 - age) ** 1.3 * 1.3
    smoke = np.clip(1.2 - heat * 3.5, 0, 1)[..., None]
    colour = _fire(heat) * (1 - smoke) + smoke * (0.2 - 0.06 * billow)[..., None]
    return picture(colour, np.clip(depth * 6, 0, 1) * min(1, 2.4 * (1 - age)), (SIDE, SIDE))


def _flash() -> Image.Image:
    """Return a muzzle flash that points up from the middle."""
    x, y = grid(UNIT, 2)
    turn = np.arctan2(x, -y)
    reach = 0.2 + 0.75 * np.exp(-((turn / 0.28) ** 2)) + 0.32 * np.exp(-(((abs(turn) - 1.05) / 0.2) ** 2))
    return _white(np.clip((1 - np.hypot(x, y) / reach) * 2.2, 0, 1))


def _web() -> Image.Image:
    mask = Image.new("L", (SIDE * 3, SIDE * 3))
    pen, random, middle = ImageDraw.Draw(mask), Random(1), SIDE * 1.5
    turns = [spoke * np.pi / 6 + random.uniform(-0.15, 0.15) for spoke in range(12)]
    for out in (0.2, 0.36, 0.52, 0.68, 0.84):
        reaches = [middle * (out + random.uniform(-0.05, 0.05)) for _ in turns]
        ring = [(middle + r * np.cos(t), middle + r * np.sin(t)) for r, t in zip(reaches, turns, strict=True)]
        pen.line([*ring, ring[0]], 235, 11)
    for point in ring:
        pen.line([(middle, middle), point], 255, 13)
    return _white(np.asarray(mask.resize((SIDE, SIDE), Image.Resampling.LANCZOS), np.float32) / 255)


def _stain(seed: int) -> Image.Image:
    x, y = grid(SIDE, 1.5)
    random = Random(seed)
    depth = 0.31 - np.hypot(x, y) + 0.075 * noise(x.shape, 30, seed)
    for _ in range(40):
        turn, out = random.uniform(0, 6.3), random.uniform(0.28, 0.64)
        drop, long = random.uniform(0.25, 1) * (0.74 - out) * 0.15, random.uniform(1, 3)
        # Drops are drawn out along their flight.
        along, across = x * np.cos(turn) + y * np.sin(turn) - out, y * np.cos(turn) - x * np.sin(turn)
        depth = np.maximum(depth, drop - np.hypot(along / long, across))
    alpha = np.clip(depth * 70, 0, 1)
    wet = blur(alpha, 2)
    shine = np.clip(wet - np.roll(wet, (2, 2), (0, 1)), 0, 1)
    return _white(alpha * 0.88, 0.72 - np.clip(depth, 0, 0.2) * 1.2 + shine * 0.8)


def _scorch(seed: int) -> Image.Image:
    x, y = grid(SIDE, 1.5)
    fade = np.clip((0.74 - (x**4 + y**4) ** 0.25) * 3.2, 0, 1)
    alpha = np.clip(fade * (0.7 + 0.14 * noise(x.shape, 30, seed)), 0, 0.9)
    return picture(np.ones((SIDE, SIDE, 3), np.float32) * rgb("#0d0806"), alpha, (SIDE, SIDE))


def _rot(seed: int) -> Image.Image:
    x, y = grid(SIDE, 1.5)
    cloud = noise(x.shape, 40, seed, 5)
    alpha = np.clip((0.6 - (x**4 + y**4) ** 0.25 + 0.045 * cloud) * 9, 0, 1) * np.clip(
        0.66 + 0.14 * cloud, 0, 0.9
    )
    slime = picture(
        rgb("#56661a") * (1 + 0.22 * noise(x.shape, 18, seed + 9))[..., None], alpha, (SIDE, SIDE)
    )
    random, sculpture = Random(seed), new_sculpture(1.5)
    for _ in range(3):
        u, v = random.uniform(-0.36, 0.36), random.uniform(-0.36, 0.36)
        for _ in range(4):
            place = (u + random.uniform(-0.09, 0.09), v + random.uniform(-0.09, 0.09), 0)
            sculpture.ball(place, random.uniform(0.025, 0.07), FILTH.toned(random.uniform(1, 1.6)))
        sculpture.ball((u, v, 0.05), 0.035, lamp("#d6e850"))
    return Image.alpha_composite(slime, render(sculpture, outline=0.006, seed=seed))


def _contact() -> Image.Image:
    """Return a blip's portrait: the face of a motion tracker."""
    x, y = grid(SIDE, 2)
    out, behind = np.hypot(x, y), (np.arctan2(-x, -y) + 1) % (2 * np.pi)
    lines = np.minimum(np.abs((out + 0.16) % 0.32 - 0.16), np.minimum(abs(x), abs(y)) * 2)
    echo = np.hypot(x - 0.18, y + 0.4)
    level = 0.12 + 0.3 * np.exp(-((lines / 0.022) ** 2)) + 0.55 * np.exp(-behind * 1.1)
    level += 2.4 * np.exp(-((echo / 0.13) ** 2)) + 0.4 * np.exp(-echo * 4)
    return picture(level[..., None] * rgb("#58f08c"), np.clip((1 - out) * 80, 0, 1), (SIDE, SIDE))


def main() -> None:
    x, y = grid(UNIT, 2)
    fade = np.clip(1 - np.hypot(x, y), 0, 1)
    for variety in range(3):
        save_strip(f"effects/flame_{variety}", [_flame(frame, variety) for frame in range(FRAMES)])
    save_strip("effects/blast", [_blast(frame) for frame in range(FRAMES)])
    save_strip("effects/glow", [_white(fade**2)])
    save_strip("effects/smoke", [_white(np.clip(fade * (1.1 + 0.3 * noise(x.shape, 30, 2)), 0, 1))])
    save_strip("effects/flash", [_flash()])
    save_strip("effects/web", [_web()])
    save_strip("portraits/blip", [_contact()])
    for name, make in (("stain", _stain), ("scorch", _scorch), ("rot", _rot)):
        save_strip(f"effects/{name}", [make(seed) for seed in range(4)])


if __name__ == "__main__":
    main()
