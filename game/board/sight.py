"""Lines of sight run between the centres of squares.

A line is blocked when it crosses the inside of a blocking square, or passes exactly through a corner
with blocking squares on both sides. Walls are known here; callers pass what else blocks.
"""

from collections.abc import Iterable, Set
from functools import cache, lru_cache

from .geometry import Square

# A line has the floor squares that each block it alone, and the pairs that block it together.
_Line = tuple[tuple[Square, ...], tuple[tuple[Square, Square], ...]]
# An octant has the axis that it looks along, the direction on that axis, and the direction across it.
_OCTANTS = tuple((axis, along, across) for axis in (0, 1) for along in (1, -1) for across in (1, -1))
# Only this many squares at each side of a beam can have their centres outside it.
_MARGIN = 2
# The cache of whole fields holds this many squares, so that a huge open map keeps few of them.
_FIELD_CACHE_SQUARES = 400_000


class Sight:
    """This answers for one floor plan. Lines and fields are worked out on first use, into bounded caches."""

    def __init__(self, floor: Set[Square]) -> None:
        # Cached lines share these tuples instead of holding copies.
        self._floor = {square: square for square in floor}
        fields = max(16, _FIELD_CACHE_SQUARES // max(1, len(floor)))
        self._line = lru_cache(1 << 16)(self._trace)
        self._field = lru_cache(fields)(self._cast)
        self._unblocked = lru_cache(fields)(self._find_unblocked)
        self._strip = cache(self._find_strip)
        self._spans = [(min(values), max(values)) for values in zip(*floor, strict=True)] or [(0, 0)] * 2

    def clear(self, a: Square, b: Square, blockers: Set[Square] = frozenset()) -> bool:
        """Return whether `a` and `b` are in sight of each other, facing aside. The two ends never block."""
        line = self._line(a, b)
        if line is None or not blockers.isdisjoint(line[0]):
            return False
        return not (line[1] and blockers) or not any(
            one in blockers and other in blockers for one, other in line[1]
        )

    def field(self, origin: Square, blockers: Set[Square] = frozenset()) -> frozenset[Square]:
        """Return every other floor square in sight of `origin`, all round."""
        field, fringe = self._unblocked(origin)
        in_the_way = field.intersection(blockers) | fringe.intersection(blockers)
        return self._field(origin, in_the_way) if in_the_way else field

    def nearby(self, origin: Square, reach: int, blockers: Set[Square] = frozenset()) -> frozenset[Square]:
        """Return the field of `origin` within that range. It is not cached."""
        return self._cast(origin, blockers, reach)

    def from_any(self, origins: Iterable[Square], blockers: Set[Square]) -> set[Square]:
        """Return the squares that are in the field of at least one of the origins."""
        seen: set[Square] = set()
        for origin in origins:
            if len(seen) == len(self._floor):
                break
            seen |= self.field(origin, blockers)
        return seen

    def _trace(self, a: Square, b: Square) -> _Line | None:
        floor = self._floor
        (x, y), across, down = a, abs(b[0] - a[0]), abs(b[1] - a[1])
        dx, dy = (1 if b[0] > x else -1), (1 if b[1] > y else -1)
        alone: list[Square] = []
        pairs: list[tuple[Square, Square]] = []
        # The line leaves this square through its side if this is positive, and through its corner if it is
        # zero.
        error = across - down
        while (x, y) != b:
            if error == 0:
                beside = [floor[square] for square in ((x + dx, y), (x, y + dy)) if square in floor]
                if not beside:
                    return None
                if len(beside) == 1:
                    alone += beside
                else:
                    pairs.append((beside[0], beside[1]))
            sideways, downwards = error >= 0, error <= 0
            x, y = x + dx * sideways, y + dy * downwards
            error += 2 * (across * downwards - down * sideways)
            if (x, y) != b:
                if (x, y) not in floor:
                    return None
                alone.append(floor[x, y])
        return tuple(alone), tuple(pairs)

    def _find_unblocked(self, origin: Square) -> tuple[frozenset[Square], frozenset[Square]]:
        """Return the field with only walls to block it, and the other squares that could shade it."""
        lit, touched = self._shadowcast(origin, frozenset())
        field = frozenset(lit)
        return field, frozenset(touched) - field

    def _cast(self, origin: Square, blockers: Set[Square], reach: int | None = None) -> frozenset[Square]:
        return frozenset(self._shadowcast(origin, blockers, reach)[0])

    def _find_strip(self, axis: int, position: int, across: int) -> list[Square | None]:
        """Return a column or a row in that direction, with None for wall, and as far as a beam can stray."""
        first = self._spans[1 - axis][across < 0]
        length = sum(high - low + 2 for low, high in self._spans)
        others = range(first, first + across * length, across)
        return [self._floor.get((other, position) if axis else (position, other)) for other in others]

    def _shadowcast(
        self, origin: Square, blockers: Set[Square], reach: int | None = None
    ) -> tuple[list[Square], list[Square]]:
        """Return the floor squares whose centres are lit, and others that light may touch."""
        lit: list[Square] = []
        touched: list[Square] = []
        for axis, along, across in _OCTANTS:
            centre = across * (origin[1 - axis] - self._spans[1 - axis][across < 0])
            beams, depth = [(0.0, 1.0)], 0
            while beams and depth != reach:
                depth += 1
                onward, strip = [], self._strip(axis, origin[axis] + along * depth, across)
                for low, high in beams:
                    first, end = int(low * (depth - 0.5)), int(high * (depth + 0.5) + 1.5)
                    start = low
                    offsets: Iterable[int] = range(first, end)
                    # Open floor in the middle of a wide beam is all lit, and casts no shadow.
                    wide = end - first > 2 * _MARGIN
                    if (
                        wide
                        and all(middle := strip[centre + first + _MARGIN : centre + end - _MARGIN])
                        and blockers.isdisjoint(middle)
                    ):
                        lit += filter(None, middle)
                        offsets = (*range(first, first + _MARGIN), *range(end - _MARGIN, end))
                    for offset in offsets:
                        if square := strip[centre + offset]:
                            # A beam pinched to one ray may have passed between two blockers' corners.
                            if low <= offset / depth <= high and (
                                start < high or self.clear(origin, square, blockers)
                            ):
                                lit.append(square)
                            else:
                                touched.append(square)
                        if not square or square in blockers:
                            # Equal fractions divide to equal floats, so these comparisons are exact.
                            edge, beyond = (
                                (2 * offset - 1) / (2 * depth + 1),
                                (2 * offset + 1) / (2 * depth - 1),
                            )
                            if start <= edge and start <= high:
                                onward.append((start, edge if edge < high else high))
                            start = beyond if beyond > start else start
                    if start <= high:
                        onward.append((start, high))
                beams = onward
        return lit, touched
