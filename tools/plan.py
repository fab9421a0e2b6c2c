"""A map from two text pictures of the same size, for tests and for drafting maps.

In the first, any character but space, `.` and `#` is floor, and like characters that touch edge to edge make
one section. In the second, the characters of the legend are objects and all others are ignored:

    map_spec("aaaaabbb", ">>>>>+TE", title="Short", objective="burn")

A legend adds to the usual one: `{"1": ("garrison", {"models": "4 poxwalker", "bonus": 1, "guard": True})}`.
Like characters that touch make one object if it is a deploy, an exit, a garrison, a region, an objective or
a trigger. Among an object's properties, `name` is its name, by which others refer to it. Objects that need no
place go in `unplaced`:

    legend = {"L": ("door", {"name": "gate", "locked": True}), "C": ("console", {"opens": "gate"})}
    map_spec("aaaaabbbb", ">>>>>CLTE", legend, [("trigger", {"turn": 3, "blips": 2})])

`decks` gives the sections of some characters a look other than the map's:

    map_spec("aaaaabbb", ">>>>>+TE", decks={"b": "flesh"}, deck="garden")
"""

from collections.abc import Iterable, Iterator, Mapping

from derelict.board.board import Board
from derelict.board.geometry import Square, reading_order
from derelict.content.tiled.writer import MapSpec, ObjectSpec, Value

Meaning = tuple[str, dict[str, Value]]
Legend = Mapping[str, Meaning]

LEGEND: Legend = {
    "+": ("door", {}),
    "/": ("door", {"open": True}),
    "=": ("bulkhead", {}),
    "_": ("bulkhead", {"open": True}),
    "^": ("deploy", {"facing": "north"}),
    ">": ("deploy", {"facing": "east"}),
    "v": ("deploy", {"facing": "south"}),
    "<": ("deploy", {"facing": "west"}),
    "E": ("entry", {}),
    "O": ("reserve", {}),
    "T": ("target", {}),
    "D": ("duct", {}),
    "P": ("probe", {}),
    "X": ("exit", {}),
    "R": ("crate", {"colour": "red"}),
    "G": ("crate", {"colour": "green"}),
    "B": ("crate", {"colour": "blue"}),
    "V": ("crate", {"vault": 3}),
}
_AREAS = ("deploy", "exit", "garrison", "region", "objective", "trigger")


def _connected_components(picture: str) -> Iterator[tuple[str, tuple[Square, ...]]]:
    rows = picture.strip("\n").splitlines()
    left = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row) if sign not in " .#"}
    board = Board([left])
    while left:
        patch = [next(iter(left))]
        sign = left.pop(patch[0])
        for square in patch:
            patch += [near for near in board.edges(square) if left.get(near) == sign and left.pop(near)]
        yield sign, tuple(sorted(patch, key=reading_order))


def _object(kind: str, stated: dict[str, Value], squares: tuple[Square, ...] = ()) -> ObjectSpec:
    properties = dict(stated)
    name = str(properties.pop("name", ""))
    return ObjectSpec(kind, squares, properties, name)


def map_spec(
    sections: str,
    objects: str,
    legend: Legend | None = None,
    unplaced: Iterable[Meaning] = (),
    decks: Mapping[str, str] | None = None,
    **properties: Value,
) -> MapSpec:
    meanings, found = {**LEGEND, **(legend or {})}, []
    for sign, squares in _connected_components(objects):
        if sign in meanings:
            kind, own = meanings[sign]
            groups = [squares] if kind in _AREAS else [(square,) for square in squares]
            found += [_object(kind, own, group) for group in groups]
    found += [_object(kind, own) for kind, own in unplaced]
    parts, looks = list(_connected_components(sections)), decks or {}
    stated: dict[int, dict[str, Value]] = {
        place: {"deck": looks[sign]} for place, (sign, _) in enumerate(parts) if sign in looks
    }
    return MapSpec(properties, tuple(squares for _, squares in parts), tuple(found), stated)
