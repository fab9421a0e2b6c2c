"""Arrows at the edge of the board that point to important things off screen."""

from collections.abc import Iterable
from typing import NamedTuple

from pygame import Rect, Vector2

from ...board.geometry import Square
from ..board.view import BoardView
from ..widgets import theme
from ..widgets.theme import Colour
from ..widgets.ui import Ui

RADIUS = 14
# Arrows with the same icon that are closer than this merge into one with a count.
MERGE_GAP = 130


class OffscreenMarker(NamedTuple):
    square: Square
    icon: str
    colour: Colour


def draw(ui: Ui, area: Rect, board: BoardView, markers: Iterable[OffscreenMarker], covered: Rect) -> None:
    """Whatever lies under `covered`, at the top right of `area`, is off screen too."""
    track, middle = area.inflate(-3 * RADIUS, -3 * RADIUS), Vector2(area.center)
    groups: list[tuple[Vector2, list[OffscreenMarker]]] = []
    for marker in markers:
        target = board.rect_of(marker.square)
        if area.colliderect(target) and not covered.collidepoint(target.center):
            continue
        offset = Vector2(target.center) - middle
        position = middle + offset / max(2 * abs(offset.x) / track.width, 2 * abs(offset.y) / track.height)
        if crossing := covered.height and covered.inflate(3 * RADIUS, 3 * RADIUS).clipline(middle, position):
            position = Vector2(crossing[0])
        alike = (g for at, g in groups if g[0].icon == marker.icon and at.distance_to(position) < MERGE_GAP)
        if group := next(alike, None):
            group.append(marker)
            continue
        for at, _ in groups:
            if at.distance_to(position) < 2.4 * RADIUS:
                position.move_towards_ip(middle, 3 * RADIUS)
        groups.append((position, [marker]))
    for position, group in groups:
        _draw_arrow(ui, position, position - middle, group)


def _draw_arrow(ui: Ui, position: Vector2, outward: Vector2, group: list[OffscreenMarker]) -> None:
    _, icon, colour = group[0]
    # The angle is rounded so that the arrowheads come from the cache of shapes.
    angle = round(outward.angle / 15) * 15
    head = ((RADIUS + 9, 0), (RADIUS - 3, 8), (RADIUS - 3, -8))
    position = Vector2(round(position.x), round(position.y))
    ui.polygon([position + Vector2(corner).rotate(angle) for corner in head], colour)
    ui.disc(position, RADIUS, colour)
    ui.disc(position, RADIUS - 1.5, theme.BACK)
    ui.icon(icon, position, 18, colour)
    if len(group) > 1:
        corner = position + Vector2(RADIUS + 3, 0).rotate(angle + 180)
        ui.disc(corner, 8, colour)
        ui.text(str(len(group)), corner, 12, theme.INK, "head", "center")
