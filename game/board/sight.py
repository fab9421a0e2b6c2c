"""Lines of sight run between the centres of squares.

A line is blocked when it crosses the inside of a blocking square, or passes exactly through a corner
with blocking squares on both sides. Walls are known here; callers pass what else blocks.
"""

from collections.abc import Iterator, Set
from functools import lru_cache

from .geometry import Square

# A line has the floor squares that each block it alone, and the pairs that block it together.
_Line = tuple[tuple[Square, ...], tuple[tuple[Square, Square], ...]]
_OCTANTS = tuple(axes for a in (1, -1) for b in (1, -1) for axes in ((a, 0, 0, b), (0, b, a, 0)))
# The cache of whole fields holds this many squares, so that a huge open map keeps few of them.
_FIELD_CACHE_SQUARES = 1_000_000


class Sight:
    """This answers for one floor plan. Lines and fields are worked out on first use, into bounded caches."""

    def __init__(self, floor: Set[Square]) -> None:
        # Cached lines share these tuples instead of holding copies.
        self._floor = {square: square for square in floor}
        fields = max(16, _FIELD_CACHE_SQUARES // max(1, len(floor)))
        self._line = lru_cache(1 << 16)(self._trace)
        self._field = lru_cache(fields)(self._cast)
        self._shading = lru_cache(fields)(self._find_shading)

    def clear(self, a: Square, b: Square, blockers: Set[Square] = frozenset()) -> bool:
        """Return whether `a` and `b` are in sight of each other, facing aside. The two ends never block."""
        line = self._line(a, b)
        if line is None or not blockers.isdisjoint(line[0]):
            return False
        return not line[1] or not any(one in blockers and other in blockers for one, other in line[1])

    def field(self, origin: Square, blockers: Set[Square] = frozenset()) -> frozenset[Square]:
        """Return every other floor square in sight of `origin`, all round."""
        return self._field(origin, self._shading(origin).intersection(blockers))

    def nearby(self, origin: Square, reach: int) -> frozenset[Square]:
        """Return the field of `origin` within that range, with only walls to block it. It is not cached."""
        return self._cast(origin, frozenset(), reach)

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

    def _find_shading(self, origin: Square) -> frozenset[Square]:
        """Return the squares whose blocking could change the field of `origin`."""
        return frozenset(square for square, _, _ in self._shadowcast(origin, frozenset()))

    def _cast(
        self, origin: Square, blockers: frozenset[Square], reach: int | None = None
    ) -> frozenset[Square]:
        return frozenset(
            square
            for square, lit, grazing in self._shadowcast(origin, blockers, reach)
            if lit and (not grazing or self.clear(origin, square, blockers))
        )

    def _shadowcast(
        self, origin: Square, blockers: Set[Square], reach: int | None = None
    ) -> Iterator[tuple[Square, bool, bool]]:
        """Cast shadows, and yield each floor square that light touches.

        With it come whether its centre is lit, and whether only by a ray on a shadow's edge, which the corner
        rule may still stop.
        """
        floor_at = self._floor.get
        for xx, xy, yx, yy in _OCTANTS:
            beams, depth = [(0.0, 1.0)], 0
            while beams and depth != reach:
                depth += 1
                onward, x, y = [], origin[0] + depth * xx, origin[1] + depth * yx
                for low, high in beams:
                    start = low
                    for offset in range(max(0, int(low * (depth - 0.5))), int(high * (depth + 0.5) + 1.5)):
                        square = floor_at((x + offset * xy, y + offset * yy))
                        if square:
                            slope = offset / depth
                            yield square, low <= slope <= high, slope in (low, high)
                        if not square or square in blockers:
                            # Equal fractions divide to equal floats, so these comparisons are exact.
                            edge = min(high, (2 * offset - 1) / (2 * depth + 1))
                            if start <= edge:
                                onward.append((start, edge))
                            start = max(start, (2 * offset + 1) / (2 * depth - 1))
                    if start <= high:
                        onward.append((start, high))
                beams = onward
