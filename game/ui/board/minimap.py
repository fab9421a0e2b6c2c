"""The minimap shows the whole map, with a frame round the part that is on screen."""

import pygame
from pygame import FRect, Rect, Surface, Vector2
from pygame.typing import Point

from ...board.geometry import Square
from ..widgets import theme
from ..widgets.theme import Colour
from . import art, props
from .animation_state import AnimationState
from .autotile import Autotiler
from .board_state import BLIP, BoardState, PropKind
from .camera import Camera, middle
from .drawing import INK, Emblem

FLOOR: Colour = (62, 78, 96)
SHUT: Colour = (176, 150, 84)
BURNING: Colour = (225, 110, 40)
ROTTEN: Colour = (104, 122, 36)
LARGEST_SQUARE = 11
_PROPS = {**props.GLOWS, PropKind.ENTRY: (150, 50, 60), PropKind.PROBE: theme.AMBER}


@art.cached_sprite
def _dot(side: int, colour: Colour, hostile: bool) -> Surface:
    """Draw a diamond for a foe, or a disc for a friend."""
    emblem = Emblem(side, 1.6)
    for paint, radius in ((INK, 0.62), (colour, 0.48)):
        if hostile:
            emblem.polygon(paint, [Vector2(radius * 1.25, 0).rotate(turn) for turn in range(0, 360, 90)])
        else:
            emblem.disc(paint, radius)
    return emblem.finished()


class Minimap:
    def __init__(self, autotiler: Autotiler) -> None:
        self._autotiler = autotiler
        self._box = Rect()
        # `_plan` is the bare floor. `_picture` adds what stood on it at `_version` of the board state.
        self._plan = self._picture = Surface((0, 0))
        self._version = -1
        self._cells: dict[Square, Rect] = {}
        # `_size` is pixels to a square, and `_origin` is the corner of square (0, 0) in the plan.
        self._size, self._origin = 1.0, Vector2()

    def place(self, pixel: Point) -> Vector2:
        return (Vector2(pixel) - self._box.topleft - self._origin) / self._size

    def fit(self, box: Rect, scale: float) -> None:
        if box == self._box:
            return
        area, self._box = self._autotiler.bounds, box
        size = min(box.w / (area.w + 1), box.h / (area.h + 1), LARGEST_SQUARE * scale)
        self._size = int(size) if size >= 4 else max(size, 0.01)
        self._origin = (
            Vector2(box.size) // 2 - Vector2(area.size) * self._size // 2 - Vector2(area.topleft) * self._size
        )
        self._plan = Surface((max(box.w, 1), max(box.h, 1)))
        self._plan.fill(theme.PANEL)
        self._cells, self._version = {square: self._cell(square) for square in self._autotiler.floor}, -1
        for cell in self._cells.values():
            self._plan.fill(FLOOR, cell)

    def _cell(self, square: Square) -> Rect:
        x, y = self._origin + Vector2(square) * self._size
        side = self._size - 1 if self._size >= 5 else self._size
        return Rect(x, y, max(1, int(x + side) - int(x)), max(1, int(y + side) - int(y)))

    def draw(self, surface: Surface, animation: AnimationState, camera: Camera) -> None:
        if self._version != animation.version:
            self._version, self._picture = animation.version, self._with_pieces(animation.state, camera.scale)
        surface.blit(self._picture, self._box)
        corner = self._box.topleft + self._origin + camera.place(camera.clear.topleft) * self._size
        seen = FRect(corner, Vector2(camera.clear.size) * self._size / camera.size)
        pygame.draw.rect(surface, theme.MUTED, seen.clip(self._box), 1)

    def _with_pieces(self, state: BoardState, scale: float) -> Surface:
        image = self._plan.copy()
        shut = [square for square, door in state.doors.items() if not (door.open or door.broken)]
        for colour, squares in ((ROTTEN, state.rot), (SHUT, shut), (BURNING, state.flames)):
            for square in squares:
                image.fill(colour, self._cells.get(square) or self._cell(square))
        for prop in state.props:
            tint = (
                props.CRATE_COLOURS.get(prop.colour) if prop.kind is PropKind.CRATE else _PROPS.get(prop.kind)
            )
            if mark := props.exit_tint(prop):
                # The pale rim tells an exit from a crate of the same colour.
                image.fill(theme.TEXT, self._cell(prop.square).inflate(2 * scale, 2 * scale))
            if tint := mark or tint:
                image.fill(tint, self._cell(prop.square))
        side = round(max(self._size * 0.8, 4 * scale))
        for piece in sorted(state.pieces.values(), key=lambda piece: not piece.hostile):
            blip = piece.figure == BLIP
            colour = theme.GREEN if blip else theme.CYAN if piece.selected else piece.hue
            dot = _dot(side + 2 * piece.selected, colour, piece.hostile or blip)
            art.put(image, dot, self._origin + middle(piece.square) * self._size)
        return image
