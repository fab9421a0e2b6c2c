"""Puts a look's parts together, as a figure or as a portrait."""

from dataclasses import replace

import numpy as np
from PIL import Image

from ..sculpt import EMPTY, Point, Sculpture, noise, picture, render, rgb
from .appearance import Look, Part

SIDE = 192
# A figure's picture is one and a half squares across, and a square is two units.
FIGURE_UNIT = SIDE / 3


def _arm(sculpture: Sculpture, look: Look, hand: Point, held: Part | None) -> None:
    (x, y), thick = look.build.shoulder, look.build.arm
    sleeve = look.skin if look.bare_arms else look.armour
    elbow = (x + 0.08, (y + hand[1]) * 0.45, 0.36, thick * 0.95)
    sculpture.capsule([(x, y, 0.42, thick * 1.1), elbow, (*hand, 0.42, thick * 0.8)], sleeve)
    if held:
        # A large model's weapon must still end inside the picture.
        with sculpture.placed(*hand, 0.46, angle=-3, scale=min(1, 1.46 / look.size - 0.42)):
            held(sculpture, look)


def sculpt_figure(sculpture: Sculpture, look: Look) -> None:
    """Sculpt the model from above, facing up the picture."""
    build = look.build
    with sculpture.placed(scale=look.size):
        if build.arm:
            reach = build.shoulder[0] - 0.04
            _arm(sculpture, look, (0.26, -0.36) if look.two_handed else (reach, -0.42), look.right)
            with sculpture.placed(flip=True):
                _arm(sculpture, look, (-0.16, -0.6) if look.two_handed else (reach + 0.04, -0.38), look.left)
        build.body.above(sculpture, look)
        for part in look.back:
            part.above(sculpture, look)
        if look.head:
            with sculpture.placed(0, build.neck, 0.84, scale=build.head):
                look.head.above(sculpture, look)
                if look.crown:
                    look.crown(sculpture, look)


def sculpt_portrait(sculpture: Sculpture, look: Look) -> None:
    """Sculpt the head and shoulders, from the front."""
    for part in look.back:
        part.front(sculpture, look)
    look.build.body.front(sculpture, look)
    if look.head:
        with sculpture.placed(0, -0.07, 0.32, scale=0.44):
            look.head.front(sculpture, look)
            if look.crown:
                look.crown(sculpture, look)


def figure(look: Look) -> Image.Image:
    sculpture = Sculpture((SIDE, SIDE), FIGURE_UNIT)
    sculpt_figure(sculpture, look)
    return render(sculpture, outline=0.04)


def portrait(look: Look) -> Image.Image:
    """Return a disc, with a glow behind the head."""
    sculpture = Sculpture((SIDE, SIDE), SIDE / 2)
    sculpt_portrait(sculpture, look)
    y, x = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j].astype(np.float32)
    glow = np.clip(1.5 - np.hypot(x + 0.2, y + 0.3), 0.25, 1.3) * (1 + 0.08 * noise(x.shape, 60, 1))
    disc = picture(glow[..., None] * rgb(look.backdrop), np.ones_like(x), sculpture.size)
    disc.alpha_composite(render(sculpture, outline=0.014, seed=2))
    # The light falls on the face, and the shoulders sink into the dark.
    spotlight = np.clip(1.22 - 0.62 * np.hypot(x + 0.15, y + 0.2) ** 1.6, 0.3, 1)
    colour = (np.asarray(disc)[..., :3] / np.float32(255)) ** 1.15 * spotlight[..., None]
    return picture(colour, np.clip((1 - np.hypot(x, y)) * SIDE / 2, 0, 1), sculpture.size)


def portrait_mask(look: Look) -> Image.Image:
    """Return where a portrait has its head, its eyes and its backdrop, as red, green and blue."""
    whole, headless = (Sculpture((SIDE, SIDE), SIDE / 2) for _ in range(2))
    sculpt_portrait(whole, look)
    sculpt_portrait(headless, replace(look, head=None))
    head = whole.height != headless.height
    parts = head, head & (whole.stuff == whole.materials.get(look.eyes, -1)), whole.height == EMPTY
    return picture(np.dstack(parts).astype(np.float32), np.ones_like(whole.height), whole.size).convert("RGB")
