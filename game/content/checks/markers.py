"""The objects that mean something in the game, each on its floor squares."""

from collections.abc import Iterator

from msgspec import Struct

from ...board.geometry import Square
from ..problems import Findings, listing, nearest, plain, quote
from ..tiled.document import Document, MapObject
from ..tiled.limits import Budget
from ..tiled.objects import ResolvedObject
from ..tiled.palette import DECK, LANDMARK
from ..tiled.schema import KINDS
from ..tiled.shapes import Bounds, ShapeKind
from .properties import PropertyReader

_MISSPELT_NAME = 0.8
LONGEST_NAME = 60


class Marker(Struct, frozen=True):
    kind: str
    # How messages name it: "door (object 7)".
    label: str
    # They are in reading order. There are none if it lies off the floor, which is a problem for most kinds.
    squares: tuple[Square, ...]
    reader: PropertyReader
    source: ResolvedObject
    id: int
    name: str
    # It is under the object's centre, on the floor or not.
    centre: Square

    @property
    def title(self) -> str:
        """Name it and its place, for a message."""
        return f"{self.label} at {listing(self.squares[:1] or [self.centre])}"


def _label(each: MapObject) -> str:
    named = f" {quote(each.name)}" if each.name.strip() and plain(each.name) != each.kind else ""
    return f"{each.kind}{named} (object {each.id})"


def _place(each: MapObject, covered: list[Square], floor: frozenset[Square], findings: Findings) -> Marker:
    label, kind = _label(each), KINDS[each.kind]
    squares = tuple(square for square in covered if square in floor)
    placed = floor and not kind.anywhere
    if placed and not squares:
        note = findings.warn if kind.name == "section" else findings.refuse
        note(
            f"The {label} at {listing(covered)} is in a wall.",
            "Move it onto the floor, or paint floor under it.",
            covered,
        )
    elif placed and not kind.area and (walled := [square for square in covered if square not in floor]):
        findings.warn(
            f"Part of the {label} is in a wall, at {listing(walled)}.", "Resize or move it.", walled
        )
    reader = PropertyReader(
        each.source.properties, findings, f"the {label} at {listing(covered[:1])}", covered[:1]
    )
    reader.verify(kind.fields)
    reader.warn_misspelt(kind.fields, each.source.own_properties)
    name = " ".join("".join(it if it.isprintable() else " " for it in each.name[:LONGEST_NAME]).split())
    return Marker(kind.name, label, squares, reader, each.source, each.id, name, each.shape.centre_square)


def _warn_unknown_classes(unknown_classes: list[MapObject], findings: Findings) -> None:
    """Warn, once for each word, of objects that were probably meant to be markers."""
    alike: dict[tuple[str, str], list[MapObject]] = {}
    for each in unknown_classes:
        source = each.source
        if source.kind:
            alike.setdefault(("class", source.kind), []).append(each)
        elif not source.orphan and source.figure is not ShapeKind.TEXT and (each.name or not source.tile):
            alike.setdefault(("name", each.name.strip()), []).append(each)
    for (what, word), group in alike.items():
        guess = nearest(word, KINDS, 0 if what == "class" else _MISSPELT_NAME)
        if word and (not guess or plain(word) in (DECK, LANDMARK)):
            continue
        squares = {each.shape.centre_square for each in group}
        which = f"Object {group[0].id}" + (f", like {len(group) - 1} more," if len(group) > 1 else "")
        advice = f"; the nearest known one is {guess!r}" if word else ", or delete it"
        findings.warn(
            f"{which} has {f'the unknown {what} {quote(word)}' if word else 'no class'} and means nothing "
            f"in the game, at {listing(squares)}.",
            f"Set its Class (or Type){advice}.",
            squares,
        )


def _painted_markers(document: Document) -> Iterator[tuple[str, str, list[Square]]]:
    for loaded in document.loaded_layers:
        tiles = {cell: document.tiles.find(cell.gid) for cell in dict.fromkeys(loaded.cells.values())}
        kinds = {cell: plain(tile.kind) for cell, tile in tiles.items() if tile and plain(tile.kind) in KINDS}
        for kind in dict.fromkeys(kinds.values()):
            squares = [loaded.square(at) for at, cell in loaded.cells.items() if kinds.get(cell) == kind]
            yield loaded.layer.name, kind, squares


def _surroundings(floor: frozenset[Square]) -> Bounds:
    xs, ys = {x for x, _ in floor} or {0}, {y for _, y in floor} or {0}
    return min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1


def read_markers(document: Document, budget: Budget, findings: Findings) -> list[Marker]:
    bounds, objects, covered = _surroundings(document.floor), document.objects, []
    for each in objects:
        if each.kind in KINDS:
            budget.outlines.spend(each.shape.rows_crossed(bounds))
            covered.append((each, each.shape.squares(bounds)))
            budget.covered.spend(len(covered[-1][1]))
    _warn_unknown_classes([each for each in objects if each.kind not in KINDS], findings)
    for layer, kind, squares in _painted_markers(document):
        findings.warn(
            f"The {kind} tile painted on the layer {quote(layer)} at {listing(squares)} is only a picture.",
            "To make it count, choose an object layer and place it with Insert Tile (T).",
            squares,
        )
    return [_place(each, squares, document.floor, findings) for each, squares in covered]
