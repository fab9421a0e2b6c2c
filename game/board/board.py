"""A board is the floor plan, which never changes during a game."""

from collections.abc import Iterable, Set
from functools import cache, cached_property, lru_cache, partial

from .geometry import AROUND, Square
from .layout import Layout
from .search import breadth_first
from .sight import Sight

# A step has its destination and, for a diagonal, those of the two squares beside it that are floor.
Step = tuple[Square, tuple[Square, ...] | None]


class Board:
    def __init__(self, sections: Iterable[Iterable[Square]]) -> None:
        self.sections = tuple(tuple(section) for section in sections)
        self.section_of = {square: i for i, section in enumerate(self.sections) for square in section}
        self.floor = frozenset(self.section_of)
        self.sight = Sight(self.floor)
        # Steps share these tuples, which sets and dictionaries then match by identity.
        self.squares = {square: square for square in self.floor}
        self._steps: dict[Square, tuple[Step, ...]] = {}
        self._edges: dict[Square, tuple[Square, ...]] = {}
        self._beside = cache(self.neighbours)

    @cached_property
    def bounds(self) -> tuple[int, int, int, int]:
        """Return the left, top, right and bottom of the floor, all inclusive."""
        xs, ys = [x for x, _ in self.floor], [y for _, y in self.floor]
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def adjacent_sections(self) -> tuple[frozenset[int], ...]:
        """Return, for each section, the others that share an edge with it."""
        return tuple(
            frozenset(self.section_of[near] for square in section for near in self.edges(square)) - {i}
            for i, section in enumerate(self.sections)
        )

    @cached_property
    def rooms(self) -> tuple[int, ...]:
        """Return the sections that hold a 3 × 3 block."""
        return tuple(
            i
            for i, section in enumerate(self.sections)
            if any(all(self.section_of.get((x + dx, y + dy)) == i for dx, dy in AROUND) for x, y in section)
        )

    def edges(self, square: Square) -> tuple[Square, ...]:
        """Return the floor squares that share an edge with `square`, clockwise from north."""
        if (edges := self._edges.get(square)) is None:
            edges = self._edges[square] = tuple([to for to, beside in self.steps(square) if beside is None])
        return edges

    def steps(self, square: Square) -> tuple[Step, ...]:
        """Return the steps from `square` that walls allow, clockwise from north."""
        steps = self._steps.get(square)
        if steps is None:
            steps = self._steps[square] = tuple(self._find_steps(square))
        return steps

    def neighbours(self, square: Square, solid: Set[Square] = frozenset()) -> list[Square]:
        """Return where a step can end: not on a `solid` square, nor diagonally between two solid or wall."""
        return [
            to
            for to, beside in self.steps(square)
            if to not in solid and (beside is None or beside[0] not in solid or beside[-1] not in solid)
        ]

    def squeezed(self, a: Square, b: Square, solid: Set[Square]) -> bool:
        """Return whether neighbours `a` and `b` meet only at a corner with wall or `solid` on both sides."""
        if a[0] == b[0] or a[1] == b[1]:
            return False
        one, other = (a[0], b[1]), (b[0], a[1])
        return (one in solid or one not in self.floor) and (other in solid or other not in self.floor)

    def walk(
        self, starts: Iterable[Square], solid: Set[Square] = frozenset(), limit: int | None = None
    ) -> dict[Square, int]:
        """Return the steps from the nearest of `starts` to each square within `limit`, nearest first."""
        return breadth_first(starts, partial(self.neighbours, solid=solid) if solid else self._beside, limit)

    def _find_steps(self, square: Square) -> Iterable[Step]:
        (x, y), floor = square, self.squares.get
        for dx, dy in AROUND:
            if (to := floor((x + dx, y + dy))) is None:
                continue
            if not (dx and dy):
                yield to, None
            elif beside := tuple(filter(None, (floor((x + dx, y)), floor((x, y + dy))))):
                yield to, beside


_board_with = lru_cache(8)(Board)


@lru_cache(8)
def board_of(layout: Layout) -> Board:
    """Games on one floor share a board, and so its sight caches, even if the map's numbers differ."""
    return _board_with(layout.sections)
