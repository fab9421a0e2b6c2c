"""Properties that are set where the game does not read them, and markers that Tiled does not show."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from ...board.geometry import Square
from ..problems import Findings, listing, quote
from ..tiled.document import Document, MapObject
from ..tiled.schema import COLOUR, GOAL_FIELDS, KINDS, MAP_FIELDS, OPEN, TRIGGER_FIELDS
from ..tiled.values import Properties, properties, real
from .properties import closest_name

_OF_MAP = tuple(field.name for field in MAP_FIELDS)
_OF_KIND = {name: tuple(field.name for field in kind.fields) for name, kind in KINDS.items()}
# People put a `colour`, a `text` or a `count` on many things for their own purposes.
_EVERYDAY = {field.name for field in (COLOUR, *GOAL_FIELDS, *TRIGGER_FIELDS) if "_" not in field.name}
_OF_MARKERS = tuple(sorted({name for names in _OF_KIND.values() for name in names} - _EVERYDAY | {OPEN.name}))
# Shorter names are too close to everyday words, such as "model" and "skills".
_DISTINCTIVE = 8
_MOST_NAMES = 500


class _PropertyOwner(Struct, frozen=True):
    label: str
    properties: Properties
    # The names that are read here, and those that would be a mistake.
    own: tuple[str, ...]
    foreign: tuple[str, ...]
    squares: tuple[Square, ...] = ()


def _property_owners(document: Document) -> Iterator[_PropertyOwner]:
    yield _PropertyOwner("the map", document.properties, _OF_MAP, _OF_MARKERS)
    for node in (*document.groups, *(loaded.layer.node for loaded in document.loaded_layers)):
        yield _PropertyOwner(
            f"the layer {quote(node.get('name', ''))}", properties(node), (), _OF_MAP + _OF_MARKERS
        )
    for each in document.objects:
        if stated := each.source.own_properties:
            square, is_marker = each.shape.centre_square, each.kind in KINDS
            label = f"the {each.kind} (object {each.id})" if is_marker else f"object {each.id}"
            foreign = _OF_MAP + _OF_MARKERS if is_marker else _OF_MAP
            own = _OF_KIND.get(each.kind, ())
            yield _PropertyOwner(f"{label} at {listing([square])}", stated, own, foreign, (square,))


@lru_cache(4 * _MOST_NAMES)
def _misplaced(name: str, own: tuple[str, ...], foreign: tuple[str, ...]) -> str | None:
    """Return the property of some other place that `name` is, or nearly is."""
    if name in foreign:
        return None if name in own else name
    distinctive = [each for each in foreign if len(each) >= _DISTINCTIVE]
    return None if closest_name(name, own) else closest_name(name, distinctive)


def _proper_place(name: str) -> str:
    if name in _OF_MAP:
        return "in Map > Map Properties"
    kinds = [kind for kind, names in _OF_KIND.items() if name in names]
    return f"on each {' or '.join([kind for kind in kinds if kind != 'trigger'] or kinds)} object"


def warn_misplaced(document: Document, findings: Findings) -> None:
    misplaced: dict[tuple[str, str], list[_PropertyOwner]] = {}
    compared: set[str] = set()
    for holder in _property_owners(document):
        for name, values in holder.properties.items():
            # Comparing is slow, and a map with so many names uses them for another tool.
            if len(compared) < _MOST_NAMES:
                compared.add(name)
            known = (
                _misplaced(name, holder.own, holder.foreign) if name in compared or name in _OF_MAP else None
            )
            if known and not (known in _OF_MAP and document.properties.get(known) == values):
                misplaced.setdefault((name, known), []).append(holder)
    for (name, known), holders in misplaced.items():
        more = f", and in {len(holders) - 1} more places" if len(holders) > 1 else ""
        findings.warn(
            f"The property {quote(name)} is ignored on {holders[0].label}{more}.",
            f"{'It' if name == known else f'If you meant {known!r}, it'} belongs {_proper_place(known)}.",
            {square for holder in holders for square in holder.squares},
        )


def _is_hidden(each: MapObject) -> bool:
    return each.source.node.get("visible") == "0" or real(each.source.node, "opacity", 1) <= 0


def warn_hidden(document: Document, findings: Findings) -> None:
    """Sections, and a floor that is wholly hidden under a map's own art, are hidden on purpose."""
    floors: dict[bool, set[Square]] = {True: set(), False: set()}
    for loaded in document.loaded_layers:
        shown = loaded.layer.visible and loaded.layer.opacity > 0
        if loaded.layer.is_floor:
            floors[shown].update(map(loaded.square, loaded.cells))
        hidden: dict[str, set[Square]] = {}
        for each in loaded.objects:
            if each.kind in KINDS and each.kind != "section" and (not shown or _is_hidden(each)):
                hidden.setdefault(each.kind, set()).add(each.shape.centre_square)
        layer = quote(loaded.layer.name)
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
