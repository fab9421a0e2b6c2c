"""This module caches distances and lines of fire for a floor plan. Each is worked out on first use."""

from collections.abc import Iterable, Mapping, Set
from functools import cache, cached_property, lru_cache

from msgspec import Struct

from ...board.board import Board, Step, board_of
from ...board.geometry import Facing, Offset, Square, facing_towards, in_fire_arc
from ...board.layout import DoorSpot, Layout
from ...board.search import flood
from ...mission import combat_rules, move_rules

# A field gives the steps from each square to a goal.
Field = Mapping[Square, float]
# This stands for the distance of a square from which the goal cannot be reached.
UNREACHABLE = 9999.0
# Nothing farther off is worth a shot.
SIGHT = 16
# The search covers this many AP of an enemy's approach: this turn's, and most of the next.
HORIZON = 9
# A closed bulkhead counts as this many steps more, so that any fair way round is taken.
BULKHEAD_TOLL = 20
# A locked door counts as this many, so that a console is sought before the door is broken.
LOCK_TOLL = 200
_CACHED_SQUARES = 400_000
# Past this many squares, casting shadows is quicker than tracing a line to each.
_WIDE_ARC = 64


class Approach(Struct, frozen=True, gc=False):
    """A stealer gets beside a square for `ap`, along `path`, and attacks it from `side`."""

    ap: int
    path: tuple[Square, ...]
    side: Facing


def door_tolls(armoured: Set[Square], locked: Set[Square]) -> dict[Square, float]:
    return {**dict.fromkeys(armoured, BULKHEAD_TOLL), **dict.fromkeys(locked, LOCK_TOLL)}


@cache
def _arc_offsets(facing: Facing, reach: int) -> frozenset[Offset]:
    span = range(-reach, reach + 1)
    return frozenset([(x, y) for x in span for y in span if in_fire_arc((0, 0), facing, (x, y))])


class DistanceMaps:
    def __init__(self, board: Board, doors: tuple[DoorSpot, ...]) -> None:
        self.board = board
        self._empty = move_rules.Obstacles(board, {door.square for door in doors})
        self.steps = cache(self._find_steps)
        self.straight_first = cache(self._sort_steps)
        self.sides = cache(self._find_sides)
        self.blast = lru_cache(1024)(self._blast)
        fields = max(16, _CACHED_SQUARES // len(board.floor))
        self.field = lru_cache(fields)(self._field)
        self.in_view = lru_cache(2048)(self._in_view)
        self.arc = lru_cache(4096)(self._arc)
        self.in_view_of_any = lru_cache(64)(self._in_view_of_any)
        self.beside = lru_cache(64)(self._beside)
        self.squares_of = lru_cache(256)(self._squares_of)
        self.sections_in_arc = lru_cache(2048)(self._sections_in_arc)
        self.screened = lru_cache(4096)(self._screened)
        self._around = lru_cache(1024)(self._walk_around)
        self._approaches = lru_cache(1024)(self._find_approaches)

    def flood(
        self, starts: Field, tolls: Field, walls: frozenset[Square] = frozenset()
    ) -> dict[Square, float]:
        """Return the cheapest way from each square to a start, which has its own price.

        A toll adds to a step.
        """
        origins = self._origins.copy()
        for square in {near for wall in walls for near, _ in self.board.steps(wall)}:
            passable = self.board.neighbours(square, walls)
            origins[square] = [origin for origin in origins[square] if origin in passable]
        return flood(starts, origins, tolls)

    def descent(self, field: Field, square: Square, limit: int) -> list[Square]:
        """Return the next squares on the way down a field, straight steps before diagonal ones."""
        path: list[Square] = []
        while len(path) < limit:
            here = field.get(square, UNREACHABLE)
            best = None
            for to, beside in self.steps(square):
                if (steps := field.get(to, here)) < here and (not best or (steps, bool(beside), to) < best):
                    best = steps, bool(beside), to
            if not best:
                break
            square = best[2]
            path.append(square)
        return path

    def approaches(self, source: Square, doors: Set[Square], walls: Set[Square]) -> Mapping[Square, Approach]:
        """Return the quickest way for a stealer at `source` to each square that it could soon assault."""
        around = self._around(source)
        return self._approaches(source, around & doors, around & walls)

    def lane(self, origin: Square, facing: Facing, reach: int, blockers: Set[Square]) -> frozenset[Square]:
        """Return the squares that a model there can fire at."""
        arc = self.arc(origin, facing, reach)
        return arc if arc.isdisjoint(blockers) else self.screened(origin, arc, arc & blockers)

    def _find_steps(self, square: Square) -> list[Step]:
        """Return the steps that the rules allow on an empty board, with every door open."""
        free = move_rules.free_steps(self._empty, square)
        return [step for step in self.board.steps(square) if step[0] in free]

    def _sort_steps(self, square: Square) -> list[Step]:
        return sorted(self.steps(square), key=lambda step: step[1] is not None)

    def _find_sides(self, square: Square) -> list[tuple[Square, Facing]]:
        """Return the squares that can be assaulted from this one, each with the side that it is struck on."""
        return [(to, facing_towards(to, square)) for to, beside in self.steps(square) if beside is None]

    @cached_property
    def _origins(self) -> dict[Square, list[Square]]:
        """A field is searched backwards from its goal, so each square lists where the steps onto it start."""
        origins: dict[Square, list[Square]] = {square: [] for square in self.board.floor}
        for origin in origins:
            for to, _ in self.steps(origin):
                origins[to].append(origin)
        return origins

    def _blast(self, centre: Square, closed: frozenset[Square]) -> frozenset[Square]:
        return frozenset(combat_rules.blast_squares(self.board, closed, centre))

    def _field(
        self,
        goals: Iterable[Square],
        armoured: frozenset[Square],
        locked: frozenset[Square],
        walls: frozenset[Square],
    ) -> Field:
        return self.flood(dict.fromkeys(goals, 0), door_tolls(armoured, locked), walls)

    def _in_view(self, origin: Square) -> frozenset[Square]:
        return self.board.sight.nearby(origin, SIGHT)

    def _in_view_of_any(self, origins: frozenset[Square]) -> frozenset[Square]:
        return frozenset().union(*map(self.in_view, origins))

    def _beside(self, squares: frozenset[Square]) -> frozenset[Square]:
        return frozenset([to for at in squares for to, _ in self.board.steps(at)])

    def _sections_in_arc(self, origin: Square, facing: Facing, reach: int) -> frozenset[Square]:
        """Return all squares of the sections that the arc reaches into, but for the origin's own."""
        board = self.board
        sections = {board.section_of[at] for at in self.arc(origin, facing, reach)} - {
            board.section_of[origin]
        }
        return self.squares_of(frozenset(sections))

    def _squares_of(self, sections: frozenset[int]) -> frozenset[Square]:
        return frozenset([at for section in sections for at in self.board.sections[section]])

    def _arc(self, origin: Square, facing: Facing, reach: int) -> frozenset[Square]:
        """Return the fire arc, with only walls to block it."""
        (x, y), offsets = origin, _arc_offsets(facing, min(reach, SIGHT))
        wider = self.arc(origin, facing, SIGHT) if reach < SIGHT else self.in_view(origin)
        return frozenset([at for at in wider if (at[0] - x, at[1] - y) in offsets])

    def _screened(
        self, origin: Square, arc: frozenset[Square], blockers: frozenset[Square]
    ) -> frozenset[Square]:
        """Return the part of an arc that the blockers leave in sight."""
        if len(arc) > _WIDE_ARC:
            return arc & self.board.sight.nearby(origin, SIGHT, blockers)
        clear = self.board.sight.clear
        return frozenset([at for at in arc if clear(origin, at, blockers)])

    def _walk_around(self, source: Square) -> frozenset[Square]:
        return frozenset(self.board.walk([source], limit=HORIZON))

    def _find_approaches(
        self, source: Square, doors: frozenset[Square], walls: frozenset[Square]
    ) -> Mapping[Square, Approach]:
        found: dict[Square, Approach] = {}
        waves: list[list[tuple[Square, tuple[Square, ...]]]] = [[] for _ in range(HORIZON + 3)]
        waves[0].append((source, ()))
        reached = {source}
        for ap, wave in enumerate(waves[: HORIZON + 1]):
            for square, path in wave:
                for to, side in self.sides(square):
                    if to not in found and to != source and to not in path:
                        found[to] = Approach(ap + (to in doors), path, side)
                for to, beside in self.steps(square) if ap < HORIZON else ():
                    if to not in reached and to not in walls and not (beside and doors.issuperset(beside)):
                        reached.add(to)
                        waves[ap + 1 + (to in doors)].append((to, (*path, to)))
        return found


shared_distance_maps = lru_cache(4)(DistanceMaps)


def distance_maps_of(layout: Layout) -> DistanceMaps:
    """Maps that differ only in their numbers, as a hulk does while it is tuned, share these."""
    return shared_distance_maps(board_of(layout), layout.doors)
