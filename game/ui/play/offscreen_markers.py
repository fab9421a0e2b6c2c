"""Pointers at the edge of the board to things that matter and are off screen."""

from collections.abc import Iterable
from typing import NamedTuple

from pygame import Rect, Vector2

from ...board.geometry import Square
from ..board.view import BoardView
from ..widgets import theme
from ..widgets.theme import Colour
from ..widgets.ui import Ui

RADIUS = 14
# Pointers of one kind that are nearer together than this become one, with a count.
CROWD = 130


class OffscreenMarker(NamedTuple):
    square: Square
    icon: str
    colour: Colour


def draw(ui: Ui, area: Rect, board: BoardView, markers: Iterable[OffscreenMarker]) -> None:
    track, middle = area.inflate(-3 * RADIUS, -3 * RADIUS), Vector2(area.center)
    crowds: list[tuple[Vector2, list[OffscreenMarker]]] = []
    for marker in markers:
        target = board.rect_of(marker.square)
        if area.colliderect(target):
            continue
        reach = Vector2(target.center) - middle
        spot = middle + reach / max(2 * abs(reach.x) / track.width, 2 * abs(reach.y) / track.height)
        alike = (
            crowd for at, crowd in crowds if crowd[0].icon == marker.icon and at.distance_to(spot) < CROWD
        )
        if crowd := next(alike, None):
            crowd.append(marker)
            continue
        for at, _ in crowds:
            if at.distance_to(spot) < 2.4 * RADIUS:
                spot.move_towards_ip(middle, 3 * RADIUS)
        crowds.append((spot, [marker]))
    for spot, crowd in crowds:
        _pointer(ui, spot, spot - middle, crowd)


def _pointer(ui: Ui, spot: Vector2, outward: Vector2, crowd: list[OffscreenMarker]) -> None:
    _, icon, colour = crowd[0]
    # Few angles, so that the arrowheads come from the cache of shapes.
    angle = round(outward.angle / 15) * 15
    head = ((RADIUS + 9, 0), (RADIUS - 3, 8), (RADIUS - 3, -8))
    spot = Vector2(round(spot.x), round(spot.y))
    ui.polygon([spot + Vector2(corner).rotate(angle) for corner in head], colour)
    ui.disc(spot, RADIUS, colour)
    ui.disc(spot, RADIUS - 1.5, theme.BACK)
    ui.icon(icon, spot, 18, colour)
    if len(crowd) > 1:
        corner = spot + Vector2(RADIUS + 3, 0).rotate(angle + 180)
        ui.disc(corner, 8, colour)
        ui.text(str(len(crowd)), corner, 12, theme.INK, "head", "center")
