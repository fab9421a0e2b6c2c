"""This module caches distances and lines of fire for a floor plan. Each is worked out on first use."""

from collections.abc import Iterable, Mapping, Set
from functools import cache, lru_cache, partial

from msgspec import Struct

from ...board.board import Board, board_of
from ...board.geometry import (
    FACINGS,
    Facing,
    Offset,
    Square,
    around,
    facing_towards,
    front_squares,
    in_fire_arc,
    lead,
)
from ...board.layout import DoorSpot, Layout
from ...board.search import StepGraph
from ...core.cached import LazyTable, cached_property
from ...mission import combat_rules, move_rules
from .masks import Masks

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


class Passage(Struct, frozen=True, gc=False):
    """The rules allow this step on an empty board, with every door open."""

    to: Square
    # A diagonal step passes the floor squares `beside` it. An assault along any other strikes on `side`.
    beside: tuple[Square, ...] | None
    side: Facing | None
    # Only what is on these squares can block it.
    passed: tuple[Square, ...]


class Approach(Struct, gc=False):
    """A stealer gets to `origin` for `ap`, and from there attacks a square on its `side`."""

    ap: int
    side: Facing
    origin: Square
    # The search came to each square from this one. The stealer's own square came from none.
    came_from: Mapping[Square, Square | None]
    # Few approaches are ever looked at, so these are filled in on first use.
    mask: int = 0
    _path: tuple[Square, ...] | None = None

    @property
    def path(self) -> tuple[Square, ...]:
        """Return the squares that the stealer steps on."""
        if self._path is None:
            square, path = self.origin, []
            while before := self.came_from[square]:
                path.append(square)
                square = before
            self._path = tuple(path[::-1])
        return self._path


def door_tolls(armoured: Set[Square], locked: Set[Square]) -> dict[Square, float]:
    return {**dict.fromkeys(armoured, BULKHEAD_TOLL), **dict.fromkeys(locked, LOCK_TOLL)}


@cache
def _arc_offsets(facing: Facing, reach: int) -> frozenset[Offset]:
    span = range(-reach, reach + 1)
    return frozenset([(x, y) for x in span for y in span if in_fire_arc((0, 0), facing, (x, y))])


@cache
def _facings_by_offset(reach: int) -> dict[Offset, list[Facing]]:
    """Return the facings whose fire arcs hold each offset."""
    found: dict[Offset, list[Facing]] = {}
    for facing in FACINGS:
        for offset in _arc_offsets(facing, reach):
            found.setdefault(offset, []).append(facing)
    return found


def _in_front(origin: Square, facing: Facing, squares: frozenset[Square]) -> tuple[Square, ...]:
    """Return those of the squares that are not behind a model there."""
    return tuple([at for at in squares if lead(origin, facing, at) >= 0])


def _around_any(squares: frozenset[Square]) -> frozenset[Square]:
    return frozenset().union(*map(around, squares))


class DistanceMaps:
    def __init__(self, board: Board, doors: tuple[DoorSpot, ...]) -> None:
        self.board = board
        self._empty = move_rules.Obstacles(board, {door.square for door in doors})
        self.masks = Masks()
        # The move graphs number their poses from these.
        self.numbers = {square: number for number, square in enumerate(board.floor)}
        self.passages = {square: self._find_passages(square) for square in board.floor}
        self._ranked_steps = LazyTable(self._rank_steps)
        self._corners = LazyTable(self._find_corners)
        self.sides = LazyTable(self._find_sides)
        # For each facing and square, these are the floor squares ahead and diagonally ahead.
        self.fronts = {facing: LazyTable(partial(self._find_front, facing)) for facing in FACINGS}
        self.blast = lru_cache(1024)(self._blast)
        fields = max(16, _CACHED_SQUARES // len(board.floor))
        self.field = lru_cache(fields)(self._field)
        self.in_view = lru_cache(2048)(self._in_view)
        self.arc = lru_cache(4096)(self._arc)
        self.arc_masks = lru_cache(512)(self._arc_masks)
        self.lane_mask = lru_cache(2048)(self._lane_mask)
        self.in_view_of_any = lru_cache(64)(self._in_view_of_any)
        self.around = lru_cache(64)(_around_any)
        self.beside = lru_cache(64)(self._beside)
        self.squares_of = lru_cache(256)(self._squares_of)
        self.sections_in_arcs = lru_cache(512)(self._sections_in_arcs)
        self._screened = lru_cache(4096)(self._screen)
        self.in_front = lru_cache(fields)(_in_front)
        self._within_horizon = lru_cache(1024)(self._walk_to_horizon)
        self._approaches = lru_cache(1024)(self._find_approaches)

    def flood(
        self, starts: Field, tolls: Field, walls: frozenset[Square] = frozenset()
    ) -> dict[Square, float]:
        """Return the cheapest way from each square to a start, which has its own price.

        A toll adds to a step.
        """
        squeezes = [
            (origin, step.to)
            for wall in walls
            for origin, step in self._corners[wall]
            if walls.issuperset(step.beside or ())
        ]
        return self._backwards.flood(starts, tolls, walls, squeezes)

    def descent(self, field: Field, square: Square, limit: int) -> list[Square]:
        """Return the next squares on the way down a field, straight steps before diagonal ones."""
        path: list[Square] = []
        least = field.get(square, UNREACHABLE)
        for _ in range(limit):
            best = None
            for to in self._ranked_steps[square]:
                if to in field and field[to] < least:
                    best, least = to, field[to]
            if best is None:
                break
            path.append(square := best)
        return path

    def approaches(self, source: Square, doors: Set[Square], walls: Set[Square]) -> Mapping[Square, Approach]:
        """Return the quickest way for a stealer at `source` to each square that it could soon assault."""
        near = self._within_horizon(source)
        return self._approaches(source, near & doors, near & walls)

    def lane(self, origin: Square, facing: Facing, reach: int, blockers: Set[Square]) -> frozenset[Square]:
        """Return the squares that a model there can fire at."""
        arc = self.arc(origin, facing, reach)
        return arc if arc.isdisjoint(blockers) else self._screened(origin, arc, arc & blockers)

    def _find_passages(self, square: Square) -> list[Passage]:
        """Return the steps from a square, clockwise from north."""
        return [
            Passage(to, beside, None, (to, *beside))
            if beside
            else Passage(to, None, facing_towards(to, square), (to,))
            for to, beside in self.board.steps(square)
            if not move_rules.step_refusal(self._empty, square, to)
        ]

    def _find_corners(self, square: Square) -> list[tuple[Square, Passage]]:
        """Return the diagonal steps that pass the square, each with its origin."""
        steps = [(origin, step) for origin in self.board.edges(square) for step in self.passages[origin]]
        return [(origin, step) for origin, step in steps if step.beside and square in step.beside]

    def _rank_steps(self, square: Square) -> list[Square]:
        """Return where the steps end, in the order that settles a tie on the way down a field."""
        return [to for _, to in sorted([(step.side is None, step.to) for step in self.passages[square]])]

    def _find_front(self, facing: Facing, square: Square) -> tuple[Square, ...]:
        return tuple(filter(None, map(self.board.squares.get, front_squares(square, facing))))

    def _find_sides(self, square: Square) -> list[tuple[Square, Facing]]:
        """Return the squares that can be assaulted from this one, each with the side that it is struck on."""
        return [(step.to, step.side) for step in self.passages[square] if step.side]

    @cached_property
    def _backwards(self) -> StepGraph:
        """A field is searched backwards from its goal, so each square lists where the steps onto it start."""
        origins: dict[Square, list[Square]] = {square: [] for square in self.board.floor}
        for origin in origins:
            for step in self.passages[origin]:
                origins[step.to].append(origin)
        return StepGraph(origins)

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

    def _sections_in_arcs(self, origin: Square, reach: int) -> Mapping[Facing, int]:
        """Return the mask of the sections that each arc reaches into, but for the origin's own."""
        board, arcs, found = self.board, self.arc_masks(origin, reach), dict.fromkeys(FACINGS, 0)
        for section in set(map(board.section_of.__getitem__, self.in_view(origin))) - {
            board.section_of[origin]
        }:
            mask = self.masks.cached(board.sections[section])
            for facing, arc in arcs.items():
                if arc & mask:
                    found[facing] |= mask
        return found

    def _squares_of(self, sections: frozenset[int]) -> frozenset[Square]:
        return frozenset([at for section in sections for at in self.board.sections[section]])

    def _arc(self, origin: Square, facing: Facing, reach: int) -> frozenset[Square]:
        """Return the fire arc, with only walls to block it."""
        (x, y), offsets = origin, _arc_offsets(facing, min(reach, SIGHT))
        wider = self.arc(origin, facing, SIGHT) if reach < SIGHT else self.in_view(origin)
        arc = [at for at in wider if (at[0] - x, at[1] - y) in offsets]
        return wider if len(arc) == len(wider) else frozenset(arc)

    def _arc_masks(self, origin: Square, reach: int) -> Mapping[Facing, int]:
        """Return the mask of each `arc`."""
        (x, y), facings, bits = origin, _facings_by_offset(min(reach, SIGHT)), self.masks.bits
        masks = dict.fromkeys(FACINGS, 0)
        for at in self.in_view(origin):
            for facing in facings.get((at[0] - x, at[1] - y), ()):
                masks[facing] |= bits[at]
        return masks

    def _lane_mask(self, origin: Square, facing: Facing, reach: int, blockers: int) -> int:
        """Return `lane` as a mask, given the mask of the blockers within the arc."""
        in_view = self.in_view(origin)
        hidden = in_view - self._screen(origin, in_view, self.masks.squares(blockers))
        return self.arc_masks(origin, reach)[facing] & ~self.masks.of(hidden)

    def _screen(
        self, origin: Square, arc: frozenset[Square], blockers: frozenset[Square]
    ) -> frozenset[Square]:
        """Return the part of an arc that the blockers leave in sight."""
        return self.board.sight.screen(origin, arc, blockers, SIGHT)

    def _walk_to_horizon(self, source: Square) -> frozenset[Square]:
        return frozenset(self.board.walk([source], limit=HORIZON))

    def _find_approaches(
        self, source: Square, doors: frozenset[Square], walls: frozenset[Square]
    ) -> Mapping[Square, Approach]:
        found: dict[Square, Approach] = {}
        waves: list[list[Square]] = [[] for _ in range(HORIZON + 3)]
        waves[0].append(source)
        came_from: dict[Square, Square | None] = {source: None}
        for ap, wave in enumerate(waves[: HORIZON + 1]):
            goes_on = ap < HORIZON
            for square in wave:
                before = came_from[square]
                for step in self.passages[square]:
                    to = step.to
                    # It cannot assault the square that it has just left.
                    if step.side and to not in found and to != before:
                        found[to] = Approach(ap + 1 if to in doors else ap, step.side, square, came_from)
                    if to in came_from or not goes_on or to in walls:
                        continue
                    if not (step.beside and doors.issuperset(step.beside)):
                        came_from[to] = square
                        waves[ap + 2 if to in doors else ap + 1].append(to)
        return found


shared_distance_maps = lru_cache(4)(DistanceMaps)


@lru_cache(4)
def distance_maps_of(layout: Layout) -> DistanceMaps:
    """Maps that differ only in their numbers, as a hulk does while it is tuned, share these."""
    return shared_distance_maps(board_of(layout), layout.doors)
