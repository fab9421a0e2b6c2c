"""Lines of sight run between the centres of squares.

A line is blocked when it crosses the inside of a blocking square, or passes exactly through a corner
with blocking squares on both sides. Walls are known here; callers pass what else blocks.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Set
from functools import cache, lru_cache, partial
from typing import Any

from msgspec import Struct

from .geometry import Offset, Square, within
from .lines import crossings, ray

# A line has the floor squares that each block it alone, and the pairs that block it together.
_Line = tuple[tuple[Square, ...], tuple[tuple[Square, Square], ...]]
# An octant has the axis that it looks along, the direction on that axis, and the direction across it.
_OCTANTS = tuple((axis, along, across) for axis in (0, 1) for along in (1, -1) for across in (1, -1))
# Only this many squares at each side of a beam can have their centres outside it.
_MARGIN = 2
# The cache of whole fields holds this many squares, so that a huge open map keeps few of them.
_FIELD_CACHE_SQUARES = 400_000
# Past this many squares, casting shadows is quicker than looking up the shadow of each blocker.
_MANY_SQUARES = 64


class _Shadows(Struct, frozen=True, gc=False):
    """A blocker hides part of a field alone, and more in a pair. Blockers are given by their offsets."""

    # What is hidden is a mask, with one bit for each of these squares.
    field: tuple[Square, ...]
    alone: dict[Offset, int]
    together: dict[tuple[Offset, ...], int]


class Sight:
    """This answers for one floor plan. Lines and fields are worked out on first use, into bounded caches."""

    def __init__(self, floor: Set[Square]) -> None:
        # Cached lines share these tuples instead of holding copies.
        self._floor = {square: square for square in floor}
        fields = max(16, _FIELD_CACHE_SQUARES // max(1, len(floor)))
        # On a small floor every square's field fits in the cache, so narrower questions start from that.
        self._small = fields >= len(floor)
        self._line = lru_cache(1 << 16)(self._trace)
        self._field = lru_cache(fields)(self._find_field)
        self._unblocked = lru_cache(fields)(self._find_unblocked)
        self._shadows = lru_cache(fields)(self._find_shadows)
        self._outside = lru_cache(fields)(self._find_outside)
        self._strip = cache(self._find_strip)
        # These are the floor squares of each column and row, by axis and position.
        self._files: dict[tuple[int, int], list[Square]] = defaultdict(list)
        for square in floor:
            self._files[0, square[0]].append(square)
            self._files[1, square[1]].append(square)
        self._spans = [(min(values), max(values)) for values in zip(*floor, strict=True)] or [(0, 0)] * 2

    def clear(self, a: Square, b: Square, blockers: Set[Square] = frozenset()) -> bool:
        """Return whether `a` and `b` are in sight of each other, facing aside. The two ends never block."""
        line = self._line(a, b)
        if line is None or not blockers.isdisjoint(line[0]):
            return False
        return not (line[1] and _any_pair_in(blockers, line[1]))

    def field(self, origin: Square, blockers: Set[Square] = frozenset()) -> frozenset[Square]:
        """Return every other floor square in sight of `origin`, all round."""
        field, fringe = self._unblocked(origin)
        in_the_way = field.intersection(blockers) | fringe.intersection(blockers)
        return self._field(origin, in_the_way) if in_the_way else field

    def nearby(self, origin: Square, reach: int) -> frozenset[Square]:
        """Return the field of `origin` within that range, with only walls to block it."""
        if not self._small:
            return self._cast(origin, frozenset(), reach)
        near = within(reach, origin, field := self._unblocked(origin)[0])
        return field if len(near) == len(field) else frozenset(near)

    def unwalled(self, origin: Square) -> Container[Square]:
        """Return the other floor squares that no wall hides. A large floor traces only those asked about."""
        return self._unblocked(origin)[0] if self._small else _Unwalled(self, origin)

    def screen(
        self, origin: Square, squares: frozenset[Square], blockers: Set[Square], reach: int | None = None
    ) -> frozenset[Square]:
        """Return what the blockers leave in sight of some squares that no wall hides, all within `reach`."""
        if len(squares) > _MANY_SQUARES:
            return squares & self._cast(origin, blockers, reach)
        if not self._small or len(self._unblocked(origin)[0]) > _MANY_SQUARES:
            return frozenset(filter(partial(self.clear, origin, blockers=blockers), squares))
        (left, top), shadows, offsets, hidden = origin, self._shadows(origin), [], 0
        for x, y in blockers:
            offsets.append(offset := (x - left, y - top))
            hidden |= shadows.alone.get(offset, 0)
        for (one, other), mask in shadows.together.items() if len(offsets) > 1 else ():
            if one in offsets and other in offsets:
                hidden |= mask
        if not hidden:
            return squares
        left_in_sight = self._outside(origin, hidden)
        return left_in_sight if len(squares) == len(shadows.field) else squares & left_in_sight

    def from_any(self, origins: Iterable[Square], blockers: Set[Square]) -> set[Square]:
        """Return the squares that are in the field of at least one of the origins."""
        seen: set[Square] = set()
        for origin in origins:
            if len(seen) == len(self._floor):
                break
            seen |= self.field(origin, blockers)
        return seen

    def _trace(self, a: Square, b: Square) -> _Line | None:
        alone: list[Square] = []
        pairs: list[tuple[Square, Square]] = []
        for group in crossings(a, b):
            one, other = self._floor.get(group[0]), self._floor.get(group[-1])
            if one and other and one is not other:
                pairs.append((one, other))
            elif square := one or other:
                alone.append(square)
            else:
                return None
        return tuple(alone), tuple(pairs)

    def _find_shadows(self, origin: Square) -> _Shadows:
        (x, y), floor, shadows = origin, self._floor, _Shadows(tuple(self._unblocked(origin)[0]), {}, {})
        alone, together = shadows.alone, shadows.together
        for number, square in enumerate(shadows.field):
            bit = 1 << number
            crossed, corners = ray(square[0] - x, square[1] - y)
            for offset in crossed:
                alone[offset] = alone.get(offset, 0) | bit
            for pair in corners:
                one, other = pair
                if (x + other[0], y + other[1]) not in floor:
                    alone[one] = alone.get(one, 0) | bit
                elif (x + one[0], y + one[1]) not in floor:
                    alone[other] = alone.get(other, 0) | bit
                else:
                    together[pair] = together.get(pair, 0) | bit
        return shadows

    def _find_outside(self, origin: Square, shadow: int) -> frozenset[Square]:
        """Return the field without a shadow, which many sets of blockers have in common."""
        return frozenset(
            [at for number, at in enumerate(self._shadows(origin).field) if not shadow >> number & 1]
        )

    def _find_unblocked(self, origin: Square) -> tuple[frozenset[Square], frozenset[Square]]:
        """Return the field with only walls to block it, and the other squares that could shade it."""
        lit, touched = self._shadowcast(origin, frozenset())
        field = frozenset(lit)
        return field, frozenset(touched) - field

    def _find_field(self, origin: Square, blockers: frozenset[Square]) -> frozenset[Square]:
        field = self._unblocked(origin)[0]
        if len(field) > _MANY_SQUARES:
            return self._cast(origin, blockers)
        return self.screen(origin, field, blockers)

    def _cast(self, origin: Square, blockers: Set[Square], reach: int | None = None) -> frozenset[Square]:
        return frozenset(self._shadowcast(origin, blockers, reach)[0])

    def _find_strip(self, axis: int, position: int, across: int) -> list[Square | None]:
        """Return a column or a row in that direction, with None for wall, and as far as a beam can stray."""
        first = self._spans[1 - axis][across < 0]
        strip: list[Square | None] = [None] * sum([high - low + 2 for low, high in self._spans])
        for square in self._files.get((axis, position), ()):
            strip[across * (square[1 - axis] - first)] = square
        return strip

    def _shadowcast(
        self, origin: Square, blockers: Set[Square], reach: int | None = None
    ) -> tuple[list[Square], list[Square]]:
        """Return the floor squares whose centres are lit, and others that light may touch."""
        lit: list[Square] = []
        touched: list[Square] = []
        for axis, along, across in _OCTANTS:
            centre = across * (origin[1 - axis] - self._spans[1 - axis][across < 0])
            # Most octants of a corridor end at once, in two squares of wall.
            strip = self._strip(axis, origin[axis] + along, across)
            beams, depth = [(0.0, 1.0)] if strip[centre] or strip[centre + 1] else [], 0
            while beams and depth != reach:
                depth += 1
                near, far = depth - 0.5, depth + 0.5
                onward, strip = [], self._strip(axis, origin[axis] + along * depth, across)
                for low, high in beams:
                    first, end = int(low * near), int(high * far + 1.5)
                    start = low
                    offsets: Iterable[int] = range(first, end)
                    # Open floor in the middle of a wide beam is all lit, and casts no shadow.
                    if (
                        end - first > 2 * _MARGIN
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
                            if square not in blockers:
                                continue
                        # Equal fractions divide to equal floats, so these comparisons are exact.
                        edge = (offset - 0.5) / far
                        if start <= edge and start <= high:
                            onward.append((start, edge if edge < high else high))
                        beyond = (offset + 0.5) / near
                        start = beyond if beyond > start else start
                    if start <= high:
                        onward.append((start, high))
                beams = onward
        return lit, touched


def _any_pair_in(blockers: Set[Square], pairs: Iterable[tuple[Square, Square]]) -> bool:
    return any(one in blockers and other in blockers for one, other in pairs)


class _Unwalled:
    """This stands in for a field that would cost too much to cast."""

    def __init__(self, sight: Sight, origin: Square) -> None:
        self._sight, self._origin = sight, origin

    def __contains__(self, square: Any) -> bool:
        return square != self._origin and self._sight.clear(self._origin, square)
