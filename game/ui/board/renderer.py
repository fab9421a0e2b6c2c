"""Draws the animation state through a camera, from the floor up."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import pygame
from pygame import Rect, Surface, Vector2

from ...board.geometry import Square
from ...content.decor import Decor
from ..widgets import theme
from ..widgets.canvas import Canvas
from . import art, props, tokens
from .animation_state import AnimationState, Pose
from .autotile import Autotiler
from .board_state import BLIP, Door, Piece, PropKind, Stain
from .camera import Camera, middle
from .deck_looks import square_hash
from .floor_renderer import EMBERS, ROT, FloorRenderer
from .light import Light
from .marks import Mark

TORCH = (255, 240, 212)
FIRELIGHT = (255, 112, 14)

# With fewer logical units to a square than this, figures are drawn larger than their squares.
FAR = 26
TURN_STEP = 7.5
_AT_REST = Pose()
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 0))
_FACING_OUT = (
    PropKind.ENTRY,
    PropKind.ENTRY_CLOSED,
    PropKind.CONSOLE,
    PropKind.CONSOLE_USED,
    PropKind.EXIT,
    PropKind.EXIT_ROTTING,
    PropKind.EXIT_CLOSED,
)


def lurking_places(pieces: dict[int, Piece]) -> dict[int, tuple[Vector2, float]]:
    """Return each lurker's place and size. Those of one square make a ring round it."""
    groups = defaultdict(list)
    for key, piece in sorted(pieces.items()):
        if piece.lurking:
            groups[piece.square].append(key)
    places = {}
    for square, keys in groups.items():
        count = len(keys)
        scale, out = (
            (0.85, 0.0) if count == 1 else (max(0.45, 0.74 - 0.04 * count), min(0.2 + 0.05 * count, 0.6))
        )
        for number, key in enumerate(keys):
            places[key] = middle(square) + Vector2(-out, 0).rotate(30 + 360 * number / count), scale
    return places


class Renderer:
    def __init__(self, autotiler: Autotiler, decor: Decor | None, animation: AnimationState) -> None:
        self._autotiler, self._animation = autotiler, animation
        self.floor = FloorRenderer(autotiler, decor)
        self._upright = {door: autotiler.upright(door) for door in autotiler.doors}
        self._lurkers: dict[int, tuple[Vector2, float]] = {}
        self._version = -1

    def draw(
        self, canvas: Canvas, camera: Camera, marks: Sequence[Mark], clock: float, hurried: bool
    ) -> None:
        """Draw the whole board. `clock` drives flames and blips."""
        surface, animation = canvas.surface, self._animation
        view = camera.squares(camera.window).inflate(2, 2)
        self._catch_up()
        self.floor.draw(surface, camera, hurried)
        self._draw_fixtures(surface, camera, view)
        for mark in marks:
            if mark.under_figures:
                mark.draw(canvas, camera)
        for square in sorted(animation.state.flames, key=lambda square: square[1]):
            if view.collidepoint(square):
                art.put(
                    surface, props.flame(square_hash(square, 0), clock, camera.size), camera.centre_of(square)
                )
        self._draw_pieces(surface, camera, view, clock)
        for mark in marks:
            if not mark.under_figures:
                mark.draw(canvas, camera)
        for effect in animation.effects:
            if effect.age >= effect.delay:
                share = (effect.age - effect.delay) / effect.life
                effect.draw(surface, camera, (effect.still or share) if animation.reduced_motion else share)

    def _catch_up(self) -> None:
        """Tell the floor renderer what has changed in the board state."""
        animation, state = self._animation, self._animation.state
        if animation.version == self._version:
            return
        self._version = animation.version
        self._lurkers = lurking_places(state.pieces)
        state.props.sort(key=lambda prop: prop.kind.value)
        shut = {
            at for at, door in state.doors.items() if not (door.open or door.broken) and at in self._upright
        }
        stains = [
            *animation.stains,
            *(Stain(square, ROT) for square in state.rot),
            *(Stain(square, EMBERS) for square in state.flames),
        ]
        self.floor.change(set(self._lights(shut)), shut, stains)

    def _lights(self, shut: set[Square]) -> Iterator[Light]:
        animation, state = self._animation, self._animation.state
        for key, piece in state.pieces.items():
            if not (piece.hostile or piece.lurking or piece.figure == BLIP):
                x, y = piece.square
                yield Light(x + 0.5, y + 0.5, 5, TORCH, 1.15, round(animation.heading(key)))
        for x, y in state.flames:
            yield Light(x + 0.5, y + 0.5, 3, FIRELIGHT, 0.7)
        for x, y in state.rot:
            if (x + y) % 2:
                yield Light(x + 0.5, y + 0.5, 1.8, (150, 220, 40), 0.3)
        for x, y in shut:
            dx, dy = (0.4, 0) if self._upright[x, y] else (0, 0.4)
            for side in (-1, 1):
                yield Light(x + 0.5 + side * dx, y + 0.5 + side * dy, 1.4, (255, 60, 44), 0.55)
        for prop in state.props:
            yield from props.lights(prop)

    def _draw_fixtures(self, surface: Surface, camera: Camera, view: Rect) -> None:
        animation, size = self._animation, camera.size
        for square, bulkhead in self._autotiler.doors.items():
            if view.collidepoint(square):
                door = animation.state.doors.get(square, Door(broken=True))
                slid = (
                    None
                    if door.broken
                    else round(animation.slides.get(square, door.open) * props.SLIDE_STEPS)
                )
                art.put(
                    surface, props.door(bulkhead, self._upright[square], slid, size), camera.centre_of(square)
                )
                if slid == 0 and (door.locked or door.sealed):
                    lock = props.lock(door.sealed, self._upright[square], size)
                    art.put(surface, lock, camera.centre_of(square))
        for kind, square, colour, facing, figure, value in animation.state.props:
            if view.collidepoint(square):
                place, degrees = middle(square), square_hash(square, 0) % 4 * 90 + 45 if figure else 0
                if way := facing or (kind in _FACING_OUT and self._autotiler.outward(square)):
                    place, degrees = place + props.offset(kind, way), props.bearing(way)
                art.put(
                    surface, props.picture(kind, colour, degrees, figure, size, value), camera.pixel(place)
                )

    def _draw_pieces(self, surface: Surface, camera: Camera, view: Rect, clock: float) -> None:
        animation, least = self._animation, FAR * camera.scale
        far = camera.size < least
        # Foes come in crowds, so they are given less room than friends.
        sizes = [(camera.size * share + least) / (share + 1) if far else camera.size for share in (0.6, 2)]
        decorations = []
        # Those on the move pass over the others, and friends over foes.
        for key, piece in sorted(
            animation.state.pieces.items(), key=lambda item: (item[0] in animation.poses, not item[1].hostile)
        ):
            pose = animation.poses.get(key, _AT_REST)
            home, scale = self._lurkers.get(key) or (middle(piece.square), 1)
            place = home if pose.place is None else pose.place
            if not view.collidepoint(place):
                continue
            centre, size = camera.pixel(place), 2 * round(sizes[piece.hostile] * scale * piece.scale / 2)
            degrees = animation.heading(key) if pose.degrees is None else pose.degrees
            degrees = round(round(degrees / TURN_STEP) * TURN_STEP) % 360
            if piece.figure == BLIP:
                sweep = (int(clock * 10) + key * 7) % tokens.SWEEP_STEPS
                image = tokens.blip(size, piece.label or "?", sweep, piece.selected, piece.spent)
            else:
                looks = piece.hue, piece.hostile, piece.selected, piece.spent
                image = tokens.model(piece.figure, size, degrees, *looks, far)
            art.put(surface, _posed(image, pose), centre, opacity=pose.opacity)
            if pose.opacity > 0.9:
                decorations.append((piece, centre, size, degrees))
        for piece, centre, size, degrees in decorations:
            _draw_decorations(surface, piece, Vector2(centre), size, degrees, camera.scale)


def _posed(image: Surface, pose: Pose) -> Surface:
    if pose.scale != 1:
        image = art.resized(image, image.width * pose.scale)
    if pose.flash > 0:
        image = image.copy()
        image.fill((round(230 * min(pose.flash, 1)),) * 3, special_flags=pygame.BLEND_RGB_ADD)
    return image


def _draw_decorations(
    surface: Surface, piece: Piece, centre: Vector2, size: int, degrees: int, scale: float
) -> None:
    """Draw a piece's arrow, wounds, label and badges, which no neighbour may hide."""
    if piece.facing and piece.figure != BLIP and not piece.lurking:
        colour = theme.CYAN if piece.selected else piece.hue
        art.put(surface, tokens.arrow(size, colour, round(degrees / 15) * 15 % 360), centre)
    side = round(min(max(size * 0.36, 12 * scale), 26 * scale))
    out = max(size * 0.37, size * 0.16 + side * 0.62)
    if piece.wounds:
        art.put(surface, tokens.pips(*piece.wounds, size), centre + Vector2(0, size * 0.47))
    if piece.label and piece.figure != BLIP:
        place = centre + Vector2(-out, out * (0.6 if piece.wounds else 1))
        art.put(surface, tokens.tab(piece.label, math.ceil(side * 0.8), piece.hue), place)
    for badge, corner in zip(piece.badges, _CORNERS, strict=False):
        art.put(surface, tokens.badge(badge, side), centre + Vector2(corner) * out)
