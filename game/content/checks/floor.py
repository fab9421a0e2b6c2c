"""What the checks of both modes share: the floor, its sections, doors, and where one can walk."""

from collections.abc import Iterable, Mapping, Set
from itertools import combinations

from ...board.board import Board
from ...board.geometry import Square, reading_order
from ...board.layout import DoorSpot
from ..problems import Findings, listing
from ..tiled.schema import LOCKED, OPEN
from .markers import Marker

# Kinds that fill a square, and so cannot share one with each other or with those that need it free.
_FILLING = ("door", "bulkhead", "duct", "crate", "probe")
_NEEDING_ROOM = ("entry", "deploy", "reserve", "exit", "console", "raider_start")


def in_order(squares: Iterable[Square]) -> tuple[Square, ...]:
    return tuple(sorted(set(squares), key=reading_order))


def steps_from(starts: Iterable[Square], ground: Set[Square]) -> dict[Square, int]:
    """Search breadth first without diagonals, which is much quicker than the board's own walk."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for square in queue:
        x, y = square
        for near in (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y):
            if near in ground and near not in steps:
                steps[near] = steps[square] + 1
                queue.append(near)
    return steps


def connected_components(squares: Iterable[Square]) -> list[list[Square]]:
    """Return the squares in groups that touch edge to edge, in the reading order of each group's first."""
    left, found = set(squares), []
    for first in list(left):
        if first in left:
            found.append(list(steps_from([first], left)))
            left.difference_update(found[-1])
    return sorted(found, key=lambda component: min(map(reading_order, component)))


def find_sections(
    floor: Set[Square], markers: Iterable[Marker], findings: Findings
) -> list[tuple[Square, ...]]:
    """Return the sections in reading order. Floor with none is given some, so that checks can go on."""
    owner: dict[Square, Marker] = {}
    sections = []
    for marker in markers:
        shared: dict[str, list[Square]] = {}
        for square in marker.squares:
            if owner.setdefault(square, marker) is not marker:
                shared.setdefault(owner[square].label, []).append(square)
        for other, squares in shared.items():
            findings.refuse(
                f"The {other} and the {marker.label} overlap at {listing(squares)}.",
                "Resize one of them: each floor square belongs to exactly one section.",
                squares,
            )
        if own := tuple(square for square in marker.squares if owner[square] is marker):
            sections.append(own)
        if len(pieces := connected_components(marker.squares)) > 1:
            findings.warn(
                f"The {marker.label} is in {len(pieces)} separate pieces; one is at {listing(pieces[1])}.",
                "Draw a section for each piece, as flames do not cross the gap.",
                pieces[1],
            )
    for component in connected_components(floor - owner.keys()):
        findings.refuse(
            f"The floor at {listing(component)} is in no section.",
            "On an object layer, draw a rectangle over it and set its Class (or Type) to section.",
            component,
        )
        sections.append(in_order(component))
    return sorted(sections, key=lambda section: reading_order(section[0]))


class FloorInfo:
    """`markers` are those in use. With `complete` false, some may be unknown for want of a file."""

    def __init__(self, board: Board, markers: Iterable[Marker], findings: Findings, complete: bool) -> None:
        self.board, self.findings, self._complete = board, findings, complete
        self._markers: dict[str, list[Marker]] = {}
        self._first: dict[str, dict[Square, Marker]] = {}
        for marker in markers:
            self._markers.setdefault(marker.kind, []).append(marker)
        self.doors = self._doors()
        # These doors count as wall until something opens them.
        self.sealed = frozenset(it.square for it in self.doors if (it.bulkhead or it.locked) and not it.open)
        self._check_overlaps()

    def of(self, kind: str) -> list[Marker]:
        return self._markers.get(kind, [])

    def at(self, kind: str) -> dict[Square, Marker]:
        """Return the first marker of that kind on each square, in reading order."""
        if kind not in self._first:
            found = {square: marker for marker in reversed(self.of(kind)) for square in marker.squares}
            self._first[kind] = {square: found[square] for square in in_order(found)}
        return self._first[kind]

    def areas(self, kind: str) -> list[tuple[Marker, tuple[Square, ...]]]:
        """Return each marker of that kind with the squares on which it is the first, in reading order."""
        owned: dict[int, tuple[Marker, list[Square]]] = {}
        for square, marker in self.at(kind).items():
            owned.setdefault(id(marker), (marker, []))[1].append(square)
        return [(marker, tuple(squares)) for marker, squares in owned.values()]

    def require(self, kind: str, reason: str, remedy: str) -> None:
        if self._complete and not self.of(kind):
            self.findings.refuse(
                f"The map has no {kind}, {reason}.", f"{remedy}, and set its Class (or Type) to {kind}."
            )

    def regions(self, solid: Set[Square]) -> dict[Square, int]:
        """Give each open square the number of its connected region."""
        # A diagonal step needs an open square beside it, so edges alone join the same squares.
        groups = connected_components(self.board.floor - solid)
        return {square: i for i, group in enumerate(groups) for square in group}

    def regions_touching(self, square: Square, regions: Mapping[Square, int]) -> set[int]:
        """Return the regions from which something that fills `square` can be touched."""
        return {regions[near] for near in self.board.edges(square) if near in regions}

    def warn_unused_floor(self, used: Iterable[Square]) -> None:
        reached = set(used)
        for component in connected_components(self.board.floor) if reached else ():
            if reached.isdisjoint(component):
                self.findings.warn(
                    f"Nobody can reach the floor at {listing(component)}.",
                    "Join it to the rest, or erase it.",
                    component,
                )

    def path_remedy(self) -> str:
        blockers = ["closed bulkheads"] * any(door.bulkhead and not door.open for door in self.doors)
        blockers += [f"{kind}s" for kind in ("duct", "crate") if self.of(kind)]
        caution = f"; {' and '.join(blockers)} count as wall" if blockers else ""
        return f"Paint floor that joins them edge to edge{caution}."

    def _doors(self) -> tuple[DoorSpot, ...]:
        for marker in (*self.of("door"), *self.of("bulkhead")):
            if marker.reader.flag(OPEN) and marker.reader.flag(LOCKED):
                marker.reader.refuse(LOCKED, "is set, and so is open", "clear one of the two")
        spots = {
            square: DoorSpot(square, kind == "bulkhead", marker.reader.flag(OPEN), marker.reader.flag(LOCKED))
            for kind in ("door", "bulkhead")
            for square, marker in self.at(kind).items()
        }
        return tuple(spots[square] for square in in_order(spots))

    def _check_overlaps(self) -> None:
        placed = {kind: self.at(kind) for kind in _FILLING + _NEEDING_ROOM}
        open_doors = {door.square for door in self.doors if door.open}
        for one, other in combinations(placed, 2):
            shared = placed[one].keys() & placed[other].keys() if one in _FILLING else set()
            for square in in_order(shared if other in _FILLING else shared - open_doors):
                self.findings.refuse(
                    f"The {placed[one][square].label} and the {placed[other][square].label} are both "
                    f"at {listing([square])}.",
                    "Move one of them to a square of its own.",
                    [square],
                )
        for kind, first in placed.items():
            for marker in self.of(kind):
                if doubled := [square for square in marker.squares if first[square] is not marker]:
                    self.findings.warn(
                        f"The {marker.label} lies on the {first[doubled[0]].label} at {listing(doubled)}.",
                        "Delete or move one of them; only the first counts there.",
                        doubled,
                    )
