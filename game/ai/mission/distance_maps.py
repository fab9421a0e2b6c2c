"""This module caches distances and lines of fire for a floor plan. Each is worked out on first use."""

from collections.abc import Iterable, Mapping, Set
from functools import cache, lru_cache, partial

from msgspec import Struct

from ...board.board import Board, Step, board_of
from ...board.geometry import (
    FACINGS,
    Facing,
    Offset,
    Square,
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


class Approach(Struct, gc=False):
    """A stealer gets beside a square for `ap`, along `path`, and attacks it from `side`."""

    ap: int
    path: tuple[Square, ...]
    side: Facing
    # This is the mask of the path, once somebody has needed it.
    mask: int = 0


def door_tolls(armoured: Set[Square], locked: Set[Square]) -> dict[Square, float]:
    return {**dict.fromkeys(armoured, BULKHEAD_TOLL), **dict.fromkeys(locked, LOCK_TOLL)}


@cache
def _arc_offsets(facing: Facing, reach: int) -> frozenset[Offset]:
    span = range(-reach, reach + 1)
    return frozenset([(x, y) for x in span for y in span if in_fire_arc((0, 0), facing, (x, y))])


def _in_front(origin: Square, facing: Facing, squares: frozenset[Square]) -> tuple[Square, ...]:
    """Return those of the squares that are not behind a model there."""
    return tuple([at for at in squares if lead(origin, facing, at) >= 0])


class DistanceMaps:
    def __init__(self, board: Board, doors: tuple[DoorSpot, ...]) -> None:
        self.board = board
        self._empty = move_rules.Obstacles(board, {door.square for door in doors})
        self.masks = Masks()
        self._steps = LazyTable(self._find_steps)
        self._ranked_steps = LazyTable(self._rank_steps)
        self._strikes = LazyTable(self._find_strikes)
        self.passages = LazyTable(self._find_passages)
        self.sides = LazyTable(self._find_sides)
        # For each facing and square, these are the floor squares ahead and diagonally ahead.
        self.fronts = {facing: LazyTable(partial(self._find_front, facing)) for facing in FACINGS}
        self.blast = lru_cache(1024)(self._blast)
        fields = max(16, _CACHED_SQUARES // len(board.floor))
        self.field = lru_cache(fields)(self._field)
        self.in_view = lru_cache(2048)(self._in_view)
        self.arc = lru_cache(4096)(self._arc)
        self.arc_mask = lru_cache(2048)(self._arc_mask)
        self.lane_mask = lru_cache(2048)(self._lane_mask)
        self.in_view_of_any = lru_cache(64)(self._in_view_of_any)
        self.beside = lru_cache(64)(self._beside)
        self.squares_of = lru_cache(256)(self._squares_of)
        self.sections_in_arc = lru_cache(2048)(self._sections_in_arc)
        self._screened = lru_cache(4096)(self._screen)
        self.in_front = lru_cache(fields)(_in_front)
        self._around = lru_cache(1024)(self._walk_around)
        self._approaches = lru_cache(1024)(self._find_approaches)

    def flood(
        self, starts: Field, tolls: Field, walls: frozenset[Square] = frozenset()
    ) -> dict[Square, float]:
        """Return the cheapest way from each square to a start, which has its own price.

        A toll adds to a step.
        """
        squeezes = [
            (side, to)
            for wall in walls
            for side in self.board.edges(wall)
            for to, beside in self.board.steps(side)
            if beside and walls.issuperset(beside)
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
        around = self._around(source)
        return self._approaches(source, around & doors, around & walls)

    def lane(self, origin: Square, facing: Facing, reach: int, blockers: Set[Square]) -> frozenset[Square]:
        """Return the squares that a model there can fire at."""
        arc = self.arc(origin, facing, reach)
        return arc if arc.isdisjoint(blockers) else self._screened(origin, arc, arc & blockers)

    def _find_steps(self, square: Square) -> list[Step]:
        """Return the steps that the rules allow on an empty board, with every door open."""
        steps = self.board.steps(square)
        return [step for step in steps if not move_rules.step_refusal(self._empty, square, step[0])]

    def _find_passages(self, square: Square) -> list[tuple[Offset, tuple[Square, ...]]]:
        """Return each step's offset, with its end and the squares that it passes. Straight steps lead."""
        straight, diagonal = [], []
        for to, beside in self._steps[square]:
            offset = to[0] - square[0], to[1] - square[1]
            if beside:
                diagonal.append((offset, (to, *beside)))
            else:
                straight.append((offset, (to,)))
        return straight + diagonal

    def _rank_steps(self, square: Square) -> list[Square]:
        """Return where the steps end, in the order that settles a tie on the way down a field."""
        return [to for _, to in sorted([(beside is not None, to) for to, beside in self._steps[square]])]

    def _find_front(self, facing: Facing, square: Square) -> tuple[Square, ...]:
        return tuple([at for at in front_squares(square, facing) if at in self.board.floor])

    def _find_strikes(self, square: Square) -> list[tuple[Square, tuple[Square, ...] | None, Facing | None]]:
        """Return the steps, each with the side on which an assault that way strikes, if there can be one."""
        return [
            (to, beside, None if beside else facing_towards(to, square)) for to, beside in self._steps[square]
        ]

    def _find_sides(self, square: Square) -> list[tuple[Square, Facing]]:
        """Return the squares that can be assaulted from this one, each with the side that it is struck on."""
        return [(to, side) for to, _, side in self._strikes[square] if side]

    @cached_property
    def _backwards(self) -> StepGraph:
        """A field is searched backwards from its goal, so each square lists where the steps onto it start."""
        origins: dict[Square, list[Square]] = {square: [] for square in self.board.floor}
        for origin in origins:
            for to, _ in self._steps[origin]:
                origins[to].append(origin)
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
        arc = [at for at in wider if (at[0] - x, at[1] - y) in offsets]
        return wider if len(arc) == len(wider) else frozenset(arc)

    def _arc_mask(self, origin: Square, facing: Facing, reach: int) -> int:
        return self.masks.of(self.arc(origin, facing, reach))

    def _lane_mask(self, origin: Square, facing: Facing, reach: int, blockers: int) -> int:
        """Return `lane` as a mask, given the mask of the blockers within the arc."""
        arc, bits = self.arc(origin, facing, reach), self.masks.bits
        squares = frozenset([at for at in arc if bits[at] & blockers])
        return self.masks.of(self._screen(origin, arc, squares))

    def _screen(
        self, origin: Square, arc: frozenset[Square], blockers: frozenset[Square]
    ) -> frozenset[Square]:
        """Return the part of an arc that the blockers leave in sight."""
        return self.board.sight.screen(origin, arc, blockers, SIGHT)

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
                for to, beside, side in self._strikes[square]:
                    if side and to not in found and to != source and to not in path:
                        found[to] = Approach(ap + (to in doors), path, side)
                    if to in reached or ap == HORIZON or to in walls or (beside and doors.issuperset(beside)):
                        continue
                    reached.add(to)
                    waves[ap + 1 + (to in doors)].append((to, (*path, to)))
        return found


shared_distance_maps = lru_cache(4)(DistanceMaps)


@lru_cache(4)
def distance_maps_of(layout: Layout) -> DistanceMaps:
    """Maps that differ only in their numbers, as a hulk does while it is tuned, share these."""
    return shared_distance_maps(board_of(layout), layout.doors)
