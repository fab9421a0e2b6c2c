"""A random floor plan: rooms and junctions on an uneven lattice, joined by corridors."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, product
from random import Random

from ...board.board import Board
from ...board.geometry import AROUND, FACINGS, Facing, Square, ahead, reading_order
from ..tiled.writer import MapSpec, ObjectSpec, Value
from .parameters import Hull

# A column and row of the lattice.
Place = tuple[int, int]
# A corridor is named by the place that it leaves and its direction.
Link = tuple[Place, Facing]
_DOOR_CHANCE = 0.6
# A straight corridor longer than this gets a door, or one gun would hold it all.
_LONGEST_LANE = 12


class NoRoomError(Exception):
    """The floor plan has no room for what the map needs, so another must be generated."""


def _places(hull: Hull, rng: Random) -> list[Place]:
    """Return a connected blob, grown from the middle so that the ship has a ragged outline."""
    lattice = set(product(range(hull.columns), range(hull.rows)))
    grown = [(hull.columns // 2, hull.rows // 2)]
    while len(grown) < hull.places:
        near = ahead(rng.choice(grown), rng.choice(FACINGS))
        if near in lattice and near not in grown:
            grown.append(near)
    return sorted(grown)


def _links(places: list[Place], loops: int, rng: Random) -> list[Link]:
    """Return a random spanning tree, then the loops, which go first to dead ends."""
    possible = [(at, to) for at in places for to in (Facing.EAST, Facing.SOUTH) if ahead(at, to) in places]
    rng.shuffle(possible)
    group = {at: at for at in places}
    links: list[Link] = []
    spare: list[Link] = []
    for at, direction in possible:
        one, other = group[at], group[ahead(at, direction)]
        group = {place: one if owner == other else owner for place, owner in group.items()}
        (spare if one == other else links).append((at, direction))
    if len(spare) < loops:
        raise NoRoomError
    for _ in range(loops):
        ends = [end for at, direction in links for end in (at, ahead(at, direction))]
        links.append(min(spare, key=lambda link: min(ends.count(link[0]), ends.count(ahead(*link)))))
        spare.remove(links[-1])
    return links


class FloorPlan:
    def __init__(self, hull: Hull, rng: Random) -> None:
        self._hull, self._rng = hull, rng
        xs, ys = (
            list(accumulate(rng.randint(*hull.gap) for _ in range(count)))
            for count in (hull.columns, hull.rows)
        )
        places = _places(hull, rng)
        links = _links(places, hull.loops, rng)
        ends = [end for at, direction in links for end in (at, ahead(at, direction))]
        # A dead end is worth walking to only if it is a room.
        by_need = sorted(places, key=lambda at: (ends.count(at) > 1, rng.random()))
        self.rooms = sorted(by_need[: max(hull.rooms, sum(ends.count(at) == 1 for at in places))])
        self.centres = {at: (xs[at[0]], ys[at[1]]) for at in places}
        self.squares = {at: self._room(at) if at in self.rooms else self._junction(at) for at in places}
        self.sections = list(self.squares.values())
        self.floor = {square for section in self.sections for square in section}
        self.doors: set[Square] = set()
        self.objects: list[ObjectSpec] = []
        # The corridor squares next to each room.
        self.doorways: dict[Place, list[Square]] = {at: [] for at in self.rooms}
        for at, direction in links:
            self._join(at, direction)
        self._add_corridor_doors()

    def walk(self, starts: Iterable[Square]) -> dict[Square, int]:
        return Board([self.floor]).walk(starts)

    def dead_ends(self, length: int) -> Iterator[tuple[Place, Facing, list[Square]]]:
        """Yield the place, direction and squares of every dead end of that length that could be built."""
        for at, direction in product(self.centres, FACINGS):
            line = [self._beyond(at, direction)]
            while len(line) < length:
                line.append(ahead(line[-1], direction))
            touched = {(x + dx, y + dy) for x, y in line for dx, dy in (*AROUND, (0, 0))} & self.floor
            if touched.issubset(self.squares[at]) and self.floor.isdisjoint(line):
                yield at, direction, line

    def build(self, line: list[Square]) -> None:
        self.sections.append(line)
        self.floor.update(line)

    def add_object(
        self, kind: str, squares: Iterable[Square], name: str = "", /, **properties: Value
    ) -> None:
        self.objects.append(ObjectSpec(kind, tuple(sorted(squares, key=reading_order)), properties, name))

    def spec(self, properties: dict[str, Value]) -> MapSpec:
        left, top = min(x for x, _ in self.floor) - 1, min(y for _, y in self.floor) - 1

        def moved(squares: Iterable[Square]) -> tuple[Square, ...]:
            return tuple(sorted(((x - left, y - top) for x, y in squares), key=reading_order))

        objects = [*(ObjectSpec("door", (square,)) for square in sorted(self.doors)), *self.objects]
        placed = (ObjectSpec(each.kind, moved(each.squares), each.properties, each.name) for each in objects)
        return MapSpec(properties, tuple(map(moved, self.sections)), tuple(placed))

    def _room(self, at: Place) -> list[Square]:
        """A room may lie off centre, so that corridors do not all meet the middle of a wall."""
        spans = []
        for middle in self.centres[at]:
            side, reach = self._rng.randint(*self._hull.room_side), self._hull.room_side[1] // 2
            first = middle - self._rng.randint(max(side - 1 - reach, 0), min(reach, side - 1))
            spans.append(range(first, first + side))
        return list(product(spans[0], spans[1]))

    def _junction(self, at: Place) -> list[Square]:
        x, y = self.centres[at]
        return list(product((x, x + 1), (y, y + 1))) if self._hull.wide else [(x, y)]

    def _beyond(self, at: Place, direction: Facing) -> Square:
        square = self.centres[at]
        while square in self.squares[at]:
            square = ahead(square, direction)
        return square

    def _join(self, at: Place, direction: Facing) -> None:
        other, line = ahead(at, direction), [self._beyond(at, direction)]
        while ahead(line[-1], direction) not in self.squares[other]:
            line.append(ahead(line[-1], direction))
        corridor = list(line)
        for place, end in ((at, line[0]), (other, line[-1])):
            if place in self.rooms:
                self.doorways[place].append(end)
                if self._rng.random() < _DOOR_CHANCE and (len(line) > 3 or self.doors.isdisjoint(line)):
                    self.doors.add(end)
            elif not self._hull.wide:
                # A junction takes the first square of each arm, so flames on it close every way through.
                self.squares[place].append(end)
                corridor.remove(end)
        if self._hull.wide:
            side = Facing.SOUTH if direction is Facing.EAST else Facing.EAST
            inner = line[at in self.rooms : len(line) - (other in self.rooms)]
            corridor += [ahead(square, side) for square in inner]
        self.floor.update(line)
        self.build(corridor)

    def _add_corridor_doors(self) -> None:
        for direction, (dx, dy) in ((Facing.EAST, (0, 1)), (Facing.SOUTH, (1, 0))):
            lanes: dict[Square, int] = {}
            for square in sorted(self.floor - self.doors):
                x, y = square
                length = lanes.get(square, 0) + 1
                walled = self.floor.isdisjoint(((x + dx, y + dy), (x - dx, y - dy)))
                ahead_is_open = ahead(square, direction) in self.floor - self.doors
                if length > _LONGEST_LANE and walled and ahead_is_open:
                    self.doors.add(square)
                else:
                    lanes[ahead(square, direction)] = length
