"""Effects are short-lived and change nothing: sparks, smoke, tracers, rings and rising words.

Places and lengths are in squares. `draw` is told what share of its life an effect has had.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import ClassVar

import pygame
from pygame import Surface, Vector2

from ..widgets import shapes, text, theme
from ..widgets.theme import Colour
from . import art, drawing
from .camera import Camera

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 2


def _stepped(pixels: float) -> int:
    """Round to one of a few sizes, so that a growing picture is not scaled anew in each frame."""
    return round(1.2 ** round(math.log(max(pixels, 2), 1.2)))


def _dimmed(colour: Colour, level: float) -> Colour:
    return theme.mix(BLACK, colour, round(level * 5) / 5)


@dataclass
class Effect(ABC):
    # With reduced motion, the effect is frozen at this share of its life. None hides it.
    still: ClassVar[float | None] = None
    _: KW_ONLY
    life: float = 0.4
    delay: float = 0.0
    age: float = 0.0

    @abstractmethod
    def draw(self, surface: Surface, camera: Camera, t: float) -> None: ...


@dataclass
class Glow(Effect):
    """A glow is a flash of light that fades."""

    place: Vector2
    colour: Colour
    diameter: float

    def draw(self, surface: Surface, camera: Camera, t: float) -> None:
        image = art.glow(_stepped(min(self.diameter * camera.size, 600)), _dimmed(self.colour, 1 - t))
        art.put(surface, image, camera.pixel(self.place), pygame.BLEND_RGB_ADD)


@art.cached_sprite
def _flash(size: int, colour: Colour, degrees: int) -> Surface:
    image = art.tinted("effects/flash", 0, size, colour).copy()
    art.put(image, art.frame("effects/flash", 0, size * 3 // 5), image.get_rect().center)
    return art.turned(image, degrees)


@dataclass
class Muzzle(Effect):
    place: Vector2
    colour: Colour
    degrees: float
    length: float = 0.7

    def draw(self, surface: Surface, camera: Camera, t: float) -> None:
        image = _flash(_stepped(2 * self.length * camera.size), self.colour, round(self.degrees / 5) * 5)
        art.put(surface, image, camera.pixel(self.place), opacity=1.3 - t)


@dataclass
class Puff(Effect):
    """A puff is a cloud, or any other white picture, that drifts, grows and thins."""

    start: Vector2
    end: Vector2
    colour: Colour
    sizes: tuple[float, float] = (0.4, 1.0)
    strip: str = "effects/smoke"
    density: float = 1.0

    def draw(self, surface: Surface, camera: Camera, t: float) -> None:
        gone = ease_out(t)
        size = _stepped(camera.size * (self.sizes[0] + (self.sizes[1] - self.sizes[0]) * gone))
        place = camera.pixel(self.start.lerp(self.end, gone))
        art.put(surface, art.tinted(self.strip, 0, size, self.colour), place, opacity=self.density * (1 - t))


@art.cached_sprite
def _fireball(number: int, size: int, quarter: int) -> Surface:
    return art.turned(art.frame("effects/blast", number, size), quarter * 90)


@dataclass
class Fireball(Effect):
    start: Vector2
    end: Vector2
    sizes: tuple[float, float] = (1.0, 1.0)
    # Without smoke it fades while it is still alight.
    smokes: bool = True

    def draw(self, surface: Surface, camera: Camera, t: float) -> None:
        gone = ease_out(t)
        size = _stepped(camera.size * (self.sizes[0] + (self.sizes[1] - self.sizes[0]) * gone))
        quarter = int(self.end.x * 7 + self.end.y * 3) % 4
        image = _fireball(int(t * (1 if self.smokes else 0.55) * art.frames("effects/blast")), size, quarter)
        place = camera.pixel(self.start.lerp(self.end, gone))
        art.put(surface, image, place, opacity=1 if self.smokes else 2 * (1 - t))


@dataclass
class Sparks(Effect):
    place: Vector2
    colour: Colour
    count: int = 9
    reach: float = 0.7
    width: float = 0.03
    _flights: list[Vector2] = field(init=False)

    def __post_init__(self) -> None:
        random = Random(hash((*self.place, self.delay)))
        self._flights = [
            Vector2(random.uniform(0.35, 1) * self.reach, 0).rotate(random.uniform(0, 360))
            for _ in range(self.count)
        ]

    def draw(self, surface: Surface, camera: Camera, t: float) -> None:
        head, width = ease_out(t), max(1, round(self.width * camera.size * (1 - t * 0.7)))
        tail = max(0, head - 0.3 * (1 - t))
        for flight in self._flights:
            ends = camera.pixel(self.place + flight * tail), camera.pixel(self.place + flight * head)
            pygame.draw.line(surface, self.colour, *ends, width)


@dataclass
class Tracer(Effect):
    """A tracer is a streak that flies from start to end. With no `length`, it is a beam that thins."""

    still = 0.6
    start: Vector2
    end: Vector2
    colour: Colour
    width: float = 0.05
    length: float | None = 1.2

    def draw(self, surface: Surface, camera: Camera, t: float) -> None:
        head, tail, width = self.end, self.start, self.width * camera.size
        if self.length is None:
            width *= 1 - t * t
        else:
            head = self.start.lerp(self.end, t)
            tail = head.move_towards(self.start, self.length)
        ends = camera.pixel(tail), camera.pixel(head)
        drawing.line(surface, self.colour, *ends, width)
        drawing.line(surface, theme.mix(self.colour, WHITE, 0.8), *ends, width * 0.4)
        halo = art.glow(_stepped(camera.size * (0.5 + self.width * 6)), self.colour)
        art.put(surface, halo, ends[1], pygame.BLEND_RGB_ADD)


@dataclass
class Wave(Effect):
    """A wave is a ring that runs from one radius to another."""

    still = 0.9
    place: Vector2
    colour: Colour
    radii: tuple[float, float]

    def draw(self, surface: Surface, camera: Camera, t: float) -> None:
        radius = (self.radii[0] + (self.radii[1] - self.radii[0]) * ease_out(t)) * camera.size
        colour = theme.mix(self.colour, theme.TRACK, t**3)
        drawing.circle(surface, colour, camera.pixel(self.place), radius, camera.scale * (4 - 3 * t))


@dataclass
class Slash(Effect):
    """A slash is three claw marks across a square."""

    still = 0.5
    place: Vector2
    colour: Colour
    degrees: float

    def draw(self, surface: Surface, camera: Camera, t: float) -> None:
        head, tail = min(1, t * 2.5), max(0, t * 1.6 - 0.6)
        for lane in (-0.17, 0, 0.17):
            start, end = (Vector2(x, lane).rotate(self.degrees) for x in (abs(lane) - 0.55, 0.55 - abs(lane)))
            first, last = start.lerp(end, tail), start.lerp(end, head)
            bulge = Vector2(0, 0.045).rotate(self.degrees)
            shape = first, first.lerp(last, 0.6) + bulge, last, first.lerp(last, 0.6) - bulge / 3
            corners = [camera.pixel(self.place + corner) for corner in shape]
            pygame.draw.polygon(surface, WHITE, corners)
            pygame.draw.aalines(surface, self.colour, True, corners)


@art.cached_sprite
def _caption(words: str, dice: tuple[int, ...], colour: Colour, height: int) -> Surface:
    pictures = [shapes.die(min(max(die, 1), 6), height) for die in dice[:12]]
    if words:
        pictures.append(text.render(words, round(height * 0.8), colour, "head"))
    gap = height // 5
    image = art.clear_sheet(sum(picture.width + gap for picture in pictures) + 2 * gap, height + 2 * gap)
    pygame.draw.rect(image, (*drawing.INK, 215), image.get_rect(), border_radius=gap * 2)
    if dice:
        pygame.draw.rect(image, colour, image.get_rect(), max(1, gap // 2), border_radius=gap * 2)
    x = gap * 1.5
    for number, picture in enumerate(pictures):
        low = height * 0.08 if number == len(dice) else 0
        art.put(image, picture, (x + picture.width / 2, image.height / 2 + low))
        x += picture.width + gap
    return image


@dataclass
class FloatingText(Effect):
    """The text keeps one size at any zoom. `row` lifts it above other text that still shows."""

    still = 0.5
    place: Vector2
    words: str
    colour: Colour
    dice: tuple[int, ...] = ()
    row: int = 0

    def draw(self, surface: Surface, camera: Camera, t: float) -> None:
        image = _caption(self.words, self.dice, self.colour, round(19 * camera.scale))
        x, y = camera.pixel(self.place)
        rise = camera.size * 0.45 + image.height * (0.3 + self.row + 0.6 * ease_out(min(1, t * 3)))
        art.put(surface, image, (x, y - rise), opacity=min(t * 14 + 0.2, (1 - t) * 5))
