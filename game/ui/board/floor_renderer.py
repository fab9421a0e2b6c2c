"""Draws the lit floor and walls in square chunks, which are kept while they are near the camera."""

import math
from collections import defaultdict
from collections.abc import Iterable, Set
from functools import partial
from itertools import product
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface, Vector2

from ...board.geometry import AROUND, Square
from ...content.decor import Deck, Decor
from ..widgets import theme
from ..widgets.theme import Colour
from . import art
from .autotile import UNTINTED, Autotiler, Layer, Part
from .board_state import GORE, Stain
from .camera import Camera
from .chunk_cache import ChunkCache
from .deck_looks import Prop, square_hash
from .light import Light, Lighting
from .scenery import Scenery

CHUNK_PIXELS = 230
MOST_SQUARES = 8
# One frame of an animation may paint this many chunks beyond those that it must have.
EXTRA_CHUNKS = 2
# After a zoom the window is repainted over this many frames, while a placeholder covers the rest.
ZOOM_FRAMES = 10
AMBIENT = (0.39, 0.43, 0.53)
# A floor must stand out more from a look's scenery than from bare machinery.
LOOK_AMBIENT = (0.52, 0.54, 0.6)
# A map's own art is shown nearly as its maker saw it.
OWN_AMBIENT = (0.84, 0.86, 0.92)
# This keeps the machinery round such a map as dim as it is round any other.
HULL_SHADE = [round(255 * usual / own) for usual, own in zip(AMBIENT, OWN_AMBIENT, strict=True)]
ROT, EMBERS = "rot", "embers"
EMBER_GLOW: Colour = (120, 30, 2)
# Scenery keeps this share of its brightness for each square farther from the floor.
PROP_FADE = 0.72
# A pillar's square is darkened, so that it cannot be taken for floor with something lying on it.
PILLAR_SHADE: Colour = (70, 70, 70)


@art.cached_sprite
def _upright(strip: str, number: int, size: int) -> Surface:
    return art.transposed(art.frame(strip, number, size))


def _part(part: Part, size: int) -> Surface:
    number = part.number % art.frames(part.strip)
    if part.colour != UNTINTED:
        return art.tinted(part.strip, number, size, part.colour)
    return (_upright if part.upright else art.frame)(part.strip, number, size)


@art.cached_sprite
def _prop(strip: str, number: int, size: int, upright: bool, distance: int) -> Surface:
    level = round(255 * PROP_FADE ** (distance - 1))
    return art.multiplied((_upright if upright else art.frame)(strip, number, size), (level, level, level))


@art.cached_sprite
def _lamp(size: int, colour: Colour, upright: bool) -> Surface:
    image = art.glow(size * 3 // 2, theme.mix((0, 0, 0), colour, 0.5)).copy()
    tube = Rect(0, 0, size * 0.34, max(1, size * 0.085))
    tube.center = image.get_rect().center
    pygame.draw.rect(image, colour, tube, border_radius=size // 24)
    return art.transposed(image) if upright else image


def _stain(stain: Stain, size: int) -> Surface:
    number = square_hash(stain.square, len(stain.gore)) % 4
    if stain.gore in GORE:
        return art.tinted("effects/stain", number, size, GORE[stain.gore])
    return art.frame("effects/rot" if stain.gore == ROT else "effects/scorch", number, size)


def _prop_area(prop: Prop) -> Rect:
    return Rect(round(prop.x - prop.side / 2), round(prop.y - prop.side / 2), prop.side, prop.side)


def _faded_ground(look: Deck, x: int, y: int, size: int, ways: Set[Square]) -> Surface:
    """Return a square of ground that is clear but towards `ways`, the neighbours that have that look."""
    corners = art.clear_sheet(2)
    for dx, dy in product((-1, 1), repeat=2):
        share = len(ways & {(dx, 0), (0, dy), (dx, dy)}) / 4
        corners.set_at((dx > 0, dy > 0), (255, 255, 255, round(255 * share)))
    image = art.resized(corners, size)
    image.blit(art.ground(look, x, y, size), special_flags=pygame.BLEND_RGB_MULT)
    return image


class ZoomPlaceholder(NamedTuple):
    """This is the floor as it was before a zoom. Stretching it is many times quicker than repainting."""

    image: Surface
    squares: FRect

    def draw(self, surface: Surface, camera: Camera) -> None:
        whole = FRect(camera.pixel(self.squares.topleft), Vector2(self.squares.size) * camera.size)
        shown, ratio = whole.clip(camera.window), self.image.width / whole.width
        source = Rect((Vector2(shown.topleft) - whole.topleft) * ratio, Vector2(shown.size) * ratio)
        surface.fill(theme.BACK)
        if source := source.clip(self.image.get_rect()):
            surface.blit(pygame.transform.scale(self.image.subsurface(source), shown.size), shown)


class FloorRenderer:
    def __init__(self, autotiler: Autotiler, decor: Decor | None) -> None:
        self._autotiler = autotiler
        self._scenery = Scenery(decor or Decor())
        doors = {door: autotiler.upright(door) for door in autotiler.doors}
        usual = AMBIENT if autotiler.looks.whole is Deck.PLAIN else LOOK_AMBIENT
        ambient = usual if self._scenery.deck else OWN_AMBIENT
        lamps = autotiler.lights if self._scenery.walls else lambda _: ()
        self._lighting = Lighting(autotiler.floor, doors, lamps, ambient)
        self._props = {
            square: prop
            for square, prop in autotiler.looks.props(autotiler.entry_areas).items()
            if not self._scenery.covers(_prop_area(prop))
        }
        self._stains: dict[Square, list[Stain]] = {}
        self._size, self._across = 0, 1
        self._chunks = ChunkCache()
        # These chunks are cached, but their light or stains have changed.
        self._stale: set[Square] = set()
        self._last_origin, self._last_window = (0, 0), Rect()
        self._placeholder: ZoomPlaceholder | None = None
        # This is true if the last frame left something to catch up on.
        self.behind = False

    def change(self, lights: Set[Light], shut: Set[Square], stains: Iterable[Stain]) -> None:
        by_square = defaultdict(list)
        for stain in stains:
            by_square[stain.square].append(stain)
        areas = self._lighting.change(lights, shut)
        for square in by_square.keys() | self._stains.keys():
            if by_square.get(square) != self._stains.get(square):
                areas.append(Rect(square, (1, 1)).inflate(2, 2))
        self._stains = dict(by_square)
        self._stale.update(key for area in areas for key in self._keys(area) if key in self._chunks)

    def draw(self, surface: Surface, camera: Camera, hurried: bool) -> None:
        """Draw the floor. When `hurried`, new light and a new zoom's detail may come a few frames late."""
        if hurried and self._size not in (0, camera.size) and self._last_window == camera.window:
            self._placeholder = self._placeholder or self._last_picture()
        self._fit(camera)
        view = camera.squares(surface.get_clip())
        keys = self._keys(view)
        missing = [key for key in keys if key not in self._chunks]
        stale = [key for key in keys if key in self._stale and key in self._chunks]
        spare = max(EXTRA_CHUNKS - len(missing), 1) if hurried else len(stale)
        share = len(keys) // ZOOM_FRAMES + 1
        if hurried and self._placeholder and len(missing) > share:
            self._placeholder.draw(surface, camera)
            missing = sorted(missing, key=partial(self._paint_order, self._placeholder, view))[:share]
        else:
            self._placeholder = None
        self.behind = len(stale) > spare or self._placeholder is not None
        for key in missing + stale[:spare]:
            self._repaint(key)
        self._chunks.draw(surface, keys, camera.origin)
        if hurried and not missing and not stale:
            self._paint_ahead(view, camera.origin)
        self._last_origin, self._last_window = camera.origin, camera.window

    def _last_picture(self) -> ZoomPlaceholder:
        image = Surface(self._last_window.size, depth=32)
        self._chunks.draw(image, self._chunks, self._last_origin)
        corner = -Vector2(self._last_origin) / self._size
        return ZoomPlaceholder(image, FRect(corner, Vector2(image.size) / self._size))

    def _paint_order(self, placeholder: ZoomPlaceholder, view: Rect, key: Square) -> tuple[bool, float]:
        """Rank a chunk: those that the placeholder leaves dark come first, then from the middle outwards."""
        area = Rect(Vector2(key) * self._across, (self._across,) * 2)
        return placeholder.squares.contains(area), math.dist(area.center, view.center)

    def paint(self, squares: Rect, size: int) -> Surface:
        surface = Surface((squares.w * size, squares.h * size), depth=32)
        scenery, layers = self._scenery, self._layers(squares)

        def draw(*wanted: Layer) -> None:
            for part in (part for layer in wanted for part in layers[layer]):
                art.put(
                    surface, _part(part, size), ((part.x - squares.x) * size, (part.y - squares.y) * size)
                )

        self._draw_hull(surface, squares, size)
        draw(Layer.ENGINE)
        if not scenery.deck:
            surface.fill(HULL_SHADE, special_flags=pygame.BLEND_RGB_MULT)
        scenery.draw(scenery.below, surface, squares, size)
        if scenery.deck:
            draw(Layer.PLATE, Layer.LITTER)
        scenery.draw(scenery.floor, surface, squares, size)
        if scenery.walls:
            draw(Layer.WALL, Layer.FITTING)
        scenery.draw(scenery.above, surface, squares, size)
        stains = [
            (stain, ((x + 0.5 - squares.x) * size, (y + 0.5 - squares.y) * size))
            for x, y in _each(squares.inflate(2, 2))
            for stain in self._stains.get((x, y), ())
        ]
        for stain, centre in stains:
            art.put(surface, _stain(stain, size), centre)
        self._light(surface, squares)
        self.draw_props(surface, squares, size)
        scenery.draw(scenery.landmarks, surface, squares, size)
        for stain, centre in stains:
            if stain.gore == EMBERS:
                art.put(surface, art.glow(size * 5 // 2, EMBER_GLOW), centre, pygame.BLEND_RGB_ADD)
        for lamp in layers[Layer.LAMP] if scenery.walls else ():
            centre = (lamp.x - squares.x) * size, (lamp.y - squares.y) * size
            art.put(surface, _lamp(size, lamp.colour, lamp.upright), centre, pygame.BLEND_RGB_ADD)
        return surface

    def _layers(self, squares: Rect) -> list[list[Part]]:
        layers: list[list[Part]] = [[] for _ in Layer]
        for square in _each(squares.inflate(2, 2)):
            inside = squares.collidepoint(square)
            for part in self._autotiler.parts(square):
                if inside or part.layer not in (Layer.PLATE, Layer.LITTER):
                    layers[part.layer].append(part)
        return layers

    def _draw_hull(self, surface: Surface, squares: Rect, size: int) -> None:
        covered = self._autotiler.floor if self._scenery.deck else frozenset()
        looks = self._autotiler.looks
        for x, y in _each(squares):
            if (x, y) in covered:
                continue
            corner, own = ((x - squares.x) * size, (y - squares.y) * size), looks.at((x, y))
            surface.blit(art.ground(own, x, y, size), corner)
            # Each ground fades into the next across the squares where they meet.
            nearby = {way: looks.at((x + way[0], y + way[1])) for way in AROUND} if looks.mixed else {}
            for other in sorted(set(nearby.values()) - {own}):
                ways = frozenset(way for way, look in nearby.items() if look is other)
                surface.blit(_faded_ground(other, x, y, size, ways), corner)

    def draw_props(self, surface: Surface, squares: Rect, size: int) -> None:
        for square in _each(squares.inflate(4, 4)) if self._props else ():
            if prop := self._props.get(square):
                if prop.side == 1:
                    box = Rect((square[0] - squares.x) * size, (square[1] - squares.y) * size, size, size)
                    surface.fill(PILLAR_SHADE, box.clip(surface.get_rect()), pygame.BLEND_RGB_MULT)
                number = prop.number % art.frames(prop.strip)
                image = _prop(prop.strip, number, round(size * prop.scale), prop.upright, prop.distance)
                # Whole pixels are counted from the map's corner, so that chunks agree on them.
                art.put(
                    surface,
                    image,
                    (round(prop.x * size) - squares.x * size, round(prop.y * size) - squares.y * size),
                )

    def _light(self, surface: Surface, squares: Rect) -> None:
        light = pygame.transform.smoothscale(self._lighting.picture(squares), surface.size)
        # The product is doubled, so that light can make a plate brighter than its picture.
        surface.blit(light, special_flags=pygame.BLEND_RGB_MULT)
        light.blit(surface)
        surface.blit(light, special_flags=pygame.BLEND_RGB_ADD)

    def _fit(self, camera: Camera) -> None:
        if (camera.size, camera.window) != (self._size, self._last_window):
            self._size = camera.size
            self._across = min(max(round(CHUNK_PIXELS / camera.size), 1), MOST_SQUARES)
            self._chunks.reset(camera.window.size, self._across * camera.size)
            self._stale.clear()

    def _keys(self, squares: Rect) -> list[Square]:
        across = self._across
        columns = range(squares.left // across, (squares.right - 1) // across + 1)
        return list(product(columns, range(squares.top // across, (squares.bottom - 1) // across + 1)))

    def _repaint(self, key: Square) -> None:
        across = self._across
        self._chunks.store(
            key, self.paint(Rect(key[0] * across, key[1] * across, across, across), self._size)
        )
        self._stale.discard(key)

    def _paint_ahead(self, view: Rect, origin: tuple[int, int]) -> None:
        """Paint the chunks that a pan is about to reach, to spread their cost over the frames before."""
        dx, dy = ((was > now) - (was < now) for was, now in zip(self._last_origin, origin, strict=True))
        ahead = self._keys(view.move(dx * self._across, dy * self._across))
        if key := next((key for key in ahead if key not in self._chunks), None):
            self._repaint(key)


def _each(squares: Rect) -> Iterable[Square]:
    return product(range(squares.left, squares.right), range(squares.top, squares.bottom))
