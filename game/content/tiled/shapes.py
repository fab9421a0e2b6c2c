"""Which squares an object's shape covers."""

from collections.abc import Iterator
from enum import StrEnum
from math import ceil, dist, floor

from msgspec import Struct

from ...board.geometry import Square

Point = tuple[float, float]
# Left, top, right and bottom, all inclusive.
Bounds = tuple[int, int, int, int]


class ShapeKind(StrEnum):
    """The values are the tags that Tiled writes; it writes none for a rectangle."""

    RECTANGLE = "rectangle"
    ELLIPSE = "ellipse"
    CAPSULE = "capsule"
    POINT = "point"
    POLYGON = "polygon"
    POLYLINE = "polyline"
    TEXT = "text"


class Shape(Struct, frozen=True):
    """`corners` are in squares: a polygon's own, or those of the turned box round any other figure."""

    figure: ShapeKind
    corners: tuple[Point, ...]

    @property
    def centre(self) -> Point:
        xs, ys = [x for x, _ in self.corners], [y for _, y in self.corners]
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    @property
    def centre_square(self) -> Square:
        x, y = self.centre
        return floor(x), floor(y)

    def rows_crossed(self, bounds: Bounds) -> int:
        """Count the rows that its edges cross, which is the cost of finding its squares."""
        ys = [min(max(y, bounds[1]), bounds[3] + 1) for _, y in self.corners]
        return round(sum(abs(a - b) for a, b in zip(ys, (*ys[1:], ys[0]), strict=True)))

    def squares(self, bounds: Bounds) -> list[Square]:
        """Return the squares in `bounds` whose centres it covers, or else the one under its centre."""
        inside = [] if self.figure is ShapeKind.POLYLINE else list(self._scan(bounds))
        if self.figure in (ShapeKind.ELLIPSE, ShapeKind.CAPSULE):
            inside = [(x, y) for x, y in inside if self._within_curve(x + 0.5, y + 0.5)]
        return inside or [self.centre_square]

    def _scan(self, bounds: Bounds) -> Iterator[Square]:
        """A centre on a left or top edge is inside, so shapes that share an edge never share a square."""
        left, top, right, bottom = bounds
        crossings: dict[int, list[float]] = {}
        for a, b in zip(self.corners, (*self.corners[1:], self.corners[0]), strict=True):
            (x0, y0), (x1, y1) = (a, b) if a[1] < b[1] else (b, a)
            for row in range(max(top, ceil(y0 - 0.5)), min(bottom + 1, ceil(y1 - 0.5))):
                crossings.setdefault(row, []).append(x0 + (row + 0.5 - y0) * (x1 - x0) / (y1 - y0))
        for row in sorted(crossings):
            xs = sorted(crossings[row])
            for enter, leave in zip(xs[::2], xs[1::2], strict=True):
                for column in range(max(left, ceil(enter - 0.5)), min(right + 1, ceil(leave - 0.5))):
                    yield column, row

    def _within_curve(self, x: float, y: float) -> bool:
        origin, across, _, down = self.corners
        (middle_x, middle_y), halves, offsets = self.centre, [], []
        for end in (across, down):
            length = dist(origin, end)
            if not length:
                return False
            along = (x - middle_x) * (end[0] - origin[0]) + (y - middle_y) * (end[1] - origin[1])
            halves.append(length / 2)
            offsets.append(abs(along) / length)
        if self.figure is ShapeKind.ELLIPSE:
            return (offsets[0] / halves[0]) ** 2 + (offsets[1] / halves[1]) ** 2 <= 1
        radius = min(halves)
        beyond = [max(offset - half + radius, 0) for offset, half in zip(offsets, halves, strict=True)]
        return dist(beyond, (0, 0)) <= radius
