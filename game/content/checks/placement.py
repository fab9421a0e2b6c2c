"""Properties that are set where the game does not read them, and markers that Tiled does not show."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from ...board.geometry import Square
from ..problems import Findings, listing, quote
from ..tiled.document import Document, MapObject
from ..tiled.values import Properties, properties, real
from .properties import meant
from .schema import COLOUR, KINDS, MAP_FIELDS

_OF_MAP = tuple(field.name for field in MAP_FIELDS)
_OF_KIND = {name: tuple(field.name for field in kind.fields) for name, kind in KINDS.items()}
# People give a colour to all sorts of things for their own ends.
_OF_MARKERS = tuple(sorted({name for names in _OF_KIND.values() for name in names} - {COLOUR.name}))
# Near a shorter name lie everyday words, such as "model" and "skills".
_DISTINCTIVE = 8
_MOST_NAMES = 500


class _Holder(Struct, frozen=True):
    label: str
    properties: Properties
    # The names that are read here, and those that would be a mistake.
    own: tuple[str, ...]
    foreign: tuple[str, ...]
    squares: tuple[Square, ...] = ()


def _holders(document: Document) -> Iterator[_Holder]:
    yield _Holder("the map", document.properties, _OF_MAP, _OF_MARKERS)
    for node in (*document.groups, *(sheet.layer.node for sheet in document.sheets)):
        yield _Holder(f"the layer {quote(node.get('name', ''))}", properties(node), (), _OF_MAP + _OF_MARKERS)
    for each in document.objects:
        if stated := each.source.own_properties:
            square, is_marker = each.shape.centre_square, each.kind in KINDS
            label = f"the {each.kind} (object {each.id})" if is_marker else f"object {each.id}"
            foreign = _OF_MAP + _OF_MARKERS if is_marker else _OF_MAP
            own = _OF_KIND.get(each.kind, ())
            yield _Holder(f"{label} at {listing([square])}", stated, own, foreign, (square,))


@lru_cache(4 * _MOST_NAMES)
def _stray(name: str, own: tuple[str, ...], foreign: tuple[str, ...]) -> str | None:
    """The property of some other place that `name` is, or nearly is."""
    if name in foreign:
        return None if name in own else name
    return None if meant(name, own) else meant(name, [each for each in foreign if len(each) >= _DISTINCTIVE])


def _home(name: str) -> str:
    if name in _OF_MAP:
        return "in Map > Map Properties"
    return f"on each {' or '.join(kind for kind, names in _OF_KIND.items() if name in names)} object"


def note_misplaced(document: Document, findings: Findings) -> None:
    strays: dict[tuple[str, str], list[_Holder]] = {}
    compared: set[str] = set()
    for holder in _holders(document):
        for name, values in holder.properties.items():
            # Comparing is slow, and so many names are some other tool's.
            if len(compared) < _MOST_NAMES:
                compared.add(name)
            known = _stray(name, holder.own, holder.foreign) if name in compared or name in _OF_MAP else None
            if known and not (known in _OF_MAP and document.properties.get(known) == values):
                strays.setdefault((name, known), []).append(holder)
    for (name, known), holders in strays.items():
        more = f", and in {len(holders) - 1} more places" if len(holders) > 1 else ""
        findings.warn(
            f"The property {quote(name)} is ignored on {holders[0].label}{more}.",
            f"{'It' if name == known else f'If you meant {known!r}, it'} belongs {_home(known)}.",
            {square for holder in holders for square in holder.squares},
        )


def _is_hidden(each: MapObject) -> bool:
    return each.source.node.get("visible") == "0" or real(each.source.node, "opacity", 1) <= 0


def note_hidden(document: Document, findings: Findings) -> None:
    """Sections, and a floor that is wholly hidden under a map's own art, are hidden on purpose."""
    floors: dict[bool, set[Square]] = {True: set(), False: set()}
    for sheet in document.sheets:
        shown = sheet.layer.visible and sheet.layer.opacity > 0
        if sheet.layer.is_floor:
            floors[shown].update(map(sheet.square, sheet.cells))
        hidden: dict[str, set[Square]] = {}
        for each in sheet.objects:
            if each.kind in KINDS and each.kind != "section" and (not shown or _is_hidden(each)):
                hidden.setdefault(each.kind, set()).add(each.shape.centre_square)
        layer = quote(sheet.layer.name)
        for kind, squares in hidden.items():
            findings.warn(
                f"The {kind} at {listing(squares)} is hidden in Tiled, but still counts.",
                "Show it, or delete it." if shown else f"Delete it, or show the layer {layer}.",
                squares,
            )
    if floors[True] and (unseen := floors[False] - floors[True]):
        findings.warn(
            f"The floor at {listing(unseen)} is hidden in Tiled, but still counts.",
            "Show its layer, or rename or delete that layer.",
            unseen,
        )
