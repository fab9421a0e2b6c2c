"""The camera picks the part of the board on screen. Places are in squares: (3, 4) is centred on 3.5, 4.5."""

import math
from collections.abc import Iterable

from pygame import Rect, Vector2
from pygame.typing import Point

from ...board.geometry import Square

# The zoom limits are in logical units to a square.
FARTHEST, NEAREST = 12, 104
ZOOM_STEP = 1.25
# This share of the way to the camera's goal is left after a second.
GLIDE = 0.0002
# This many squares are kept between the action and the edge of the clear area.
MARGIN = 1.5


def middle(square: Square) -> Vector2:
    return Vector2(square[0] + 0.5, square[1] + 0.5)


def bounds(squares: Iterable[Square]) -> Rect:
    xs, ys = zip(*squares, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


class Camera:
    def __init__(self, limits: Rect, zoom: float) -> None:
        self.limits = limits
        self.zoom = zoom
        self.centre = Vector2(limits.center)
        self.goal = self.centre.copy()
        # `scale` is pixels to a logical unit. `clear` is the part of the window that no panel covers.
        self.scale = 1.0
        self.window = Rect(0, 0, 1280, 720)
        self.clear = self.window.copy()
        self.jolt = Vector2()
        # The squares that were last fitted stay fitted through a resize.
        self._fitted: Rect | None = None
        self._measure()

    def frame(self, window: Rect, clear: Rect, scale: float) -> None:
        if (window, clear, scale) != (self.window, self.clear, self.scale):
            self.window, self.clear, self.scale = window, clear, scale
            if self._fitted:
                self.fit(self._fitted)
            self._measure()

    def _measure(self) -> None:
        # A square is a whole, even number of pixels, so that tiles and half squares meet without seams.
        self.size = max(8, int(self.zoom * self.scale / 2) * 2)
        # This is the pixel at the corner of square (0, 0).
        corner = self.clear.center - (self.centre + self.jolt) * self.size
        self.origin = round(corner.x), round(corner.y)

    @property
    def moving(self) -> bool:
        return self.centre != self.goal

    @property
    def overview(self) -> bool:
        """Return whether the whole map was asked for and shows, so that there is nothing to follow."""
        fits = self.limits.w * self.size <= self.clear.w and self.limits.h * self.size <= self.clear.h
        return self._fitted is self.limits and fits

    def pixel(self, place: Point) -> tuple[float, float]:
        return self.origin[0] + place[0] * self.size, self.origin[1] + place[1] * self.size

    def centre_of(self, square: Square) -> tuple[int, int]:
        size = self.size
        return self.origin[0] + square[0] * size + size // 2, self.origin[1] + square[1] * size + size // 2

    def place(self, pixel: Point) -> Vector2:
        return (Vector2(pixel) - self.origin) / self.size

    def squares(self, area: Rect) -> Rect:
        """Return the squares that show, wholly or partly, in an area of the window."""
        first, last = self.place(area.topleft), self.place(area.bottomright)
        left, top = math.floor(first.x), math.floor(first.y)
        return Rect(left, top, math.ceil(last.x) - left, math.ceil(last.y) - top)

    def shows(self, square: Square) -> bool:
        return self.clear.collidepoint(self.centre_of(square))

    def look_at(self, place: Point, at_once: bool = False) -> None:
        limits = self.limits
        self.goal = Vector2(
            min(max(place[0], limits.left), limits.right), min(max(place[1], limits.top), limits.bottom)
        )
        self._fitted = None
        if at_once:
            self.arrive()

    def arrive(self) -> None:
        self.centre = self.goal.copy()
        self._measure()

    def include(self, squares: Iterable[Square]) -> None:
        """Move just far enough to show the squares. If they do not all fit, the last ones win."""
        if self.overview:
            return
        half = Vector2(self.clear.size) / self.size / 2
        slack = [max(0, each - 0.5 - min(MARGIN, each / 3)) for each in half]
        goal = self.goal.copy()
        for square in squares:
            if self._fitted and self._fitted.inflate(4, 4).collidepoint(square) and self.shows(square):
                continue
            for axis, at in enumerate(middle(square)):
                if abs(at - goal[axis]) > slack[axis]:
                    # Going a little farther than it must saves moving again at the next step.
                    goal[axis] = at - math.copysign(slack[axis] * 0.6, at - goal[axis])
        if goal != self.goal:
            self.look_at(goal)

    def pan(self, pixels: Point) -> None:
        self.look_at(self.centre - Vector2(pixels) / self.size, at_once=True)

    def zoom_by(self, steps: float, pivot: Point | None = None) -> None:
        """Zoom so that whatever is under the pixel `pivot` stays there."""
        self.zoom_to(self.zoom * ZOOM_STEP ** min(max(steps, -20), 20), pivot)

    def zoom_to(self, zoom: float, pivot: Point | None = None) -> None:
        offset = Vector2(pivot or self.clear.center) - self.clear.center
        held = self.centre + offset / self.size
        self.zoom = min(max(zoom, FARTHEST), NEAREST)
        self._measure()
        self.look_at(held - offset / self.size, at_once=True)

    def fit(self, squares: Rect) -> None:
        side = min(self.clear.width / (squares.width + 1), self.clear.height / (squares.height + 1))
        self.zoom = min(max(side / self.scale, FARTHEST), 64)
        self.look_at((squares.x + squares.width / 2, squares.y + squares.height / 2), at_once=True)
        self._fitted = squares

    def update(self, dt: float, jolt: Point) -> None:
        self.jolt = Vector2(jolt)
        self.centre = self.goal.lerp(self.centre, GLIDE**dt)
        if self.centre.distance_to(self.goal) * self.size < 1:
            self.centre = self.goal.copy()
        self._measure()
