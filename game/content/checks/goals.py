"""Reading the objects of the class `objective`."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from ...board.layout import Mode
from ...board.scenario import AnyGoal, Carry, Destroy, Hold, Kill, Reach, Squares, Survive, Use
from ..problems import plain
from ..tiled import schema
from ..tiled.schema import COUNT, GOAL_KIND, GOAL_TURNS, LEAVE, REGION, WHO
from .floor import FloorInfo, in_order
from .markers import Marker
from .models import known_id
from .references import References

# The classic markers that each kind of objective may use.
_MARKERS = {"destroy": ("target",), "hold": ("duct",), "carry": ("probe", "exit"), "reach": ("exit",)}
_IN_RAIDS = ("reach", "kill", "survive")
# The properties that each kind reads, besides those that all do.
_FIELDS = {
    "reach": (REGION, COUNT, LEAVE),
    "destroy": (REGION, COUNT),
    "hold": (REGION, GOAL_TURNS),
    "kill": (COUNT, WHO),
    "carry": (REGION, LEAVE),
    "survive": (GOAL_TURNS, COUNT),
    "use": (REGION, COUNT),
}


class _Common(TypedDict):
    name: str
    text: str
    stage: int
    optional: bool
    hidden: bool
    stealer_text: str


def kinds_used(markers: Iterable[Marker]) -> set[str]:
    """Return the classes of marker for which the map's own objectives have a use."""
    kinds = {marker.reader.choice(GOAL_KIND) for marker in markers if marker.kind == "objective"}
    return {name for kind in kinds for name in _MARKERS.get(kind, ())}


def goal_name(marker: Marker) -> str:
    return plain(marker.name) or f"objective_{marker.id}"


def _place(marker: Marker, references: References) -> Squares:
    if marker.reader.states(REGION):
        return references.squares(marker, REGION)
    references.budget.spend(len(marker.squares))
    if not marker.squares:
        marker.reader.refuse(
            REGION, "is empty, and the object is not on the floor", "point it at a place, or move the object"
        )
    return marker.squares


def _victim(marker: Marker, enemies: Mapping[str, str]) -> str:
    words = marker.reader.items(WHO)
    if len(words) > 1:
        marker.reader.refuse(WHO, "names more than one", "keep one, and add an objective for each other")
    return known_id(marker.reader, WHO, words[0], enemies) if words else ""


def read_goal(
    marker: Marker, mode: Mode, info: FloorInfo, references: References, enemies: Mapping[str, str]
) -> AnyGoal | None:
    """`enemies` has the kinds and names that a `kill` may ask for."""
    reader = marker.reader
    if (kind := reader.choice(GOAL_KIND)) == schema.NONE:
        reader.warn(
            GOAL_KIND, "is not set, so the object is ignored", f"set it to one of {', '.join(_FIELDS)}"
        )
        return None
    if mode is Mode.RAID and kind not in _IN_RAIDS:
        reader.refuse(
            GOAL_KIND, f"is {kind}, which a raid does not have", f"set it to {' or '.join(_IN_RAIDS)}"
        )
        return None
    for field in (COUNT, GOAL_TURNS, LEAVE, REGION, WHO):
        if field not in _FIELDS[kind] and reader.changes(field):
            reader.warn(field, f"is ignored, as its kind is {kind}", "remove it or change the kind")
    common = _Common(
        name=goal_name(marker),
        text=" ".join(reader.text(schema.GOAL_TEXT).split()),
        stealer_text=" ".join(reader.text(schema.GOAL_STEALER_TEXT).split()),
        stage=reader.number(schema.STAGE),
        optional=reader.flag(schema.OPTIONAL),
        hidden=reader.flag(schema.HIDDEN),
    )
    count, turns, leave = reader.number(COUNT), reader.number(GOAL_TURNS), reader.flag(LEAVE)
    # Any exit serves to leave a raid.
    placed = REGION in _FIELDS[kind] and not (leave and mode is Mode.RAID)
    squares = _place(marker, references) if placed else ()
    match kind:
        case "reach":
            return Reach(**common, squares=squares, count=count or 1, leave=leave)
        case "destroy":
            targets = {info.board.section_of[square]: square for square in reversed(squares)}
            return Destroy(**common, targets=in_order(targets.values()), count=count)
        case "hold":
            ducts = references.among(squares, ["duct"])
            return Hold(**common, turns=turns, squares=() if ducts else squares, ducts=ducts)
        case "kill":
            return Kill(**common, count=count or 1, subject=_victim(marker, enemies))
        case "use":
            consoles = references.among(squares, ["console"])
            if squares and not consoles:
                reader.refuse(REGION, "has no console in it", "point it at the consoles to be used")
            return Use(**common, squares=consoles, count=count)
        case "carry":
            return Carry(**common, squares=squares, leave=leave)
    return Survive(**common, turns=turns, count=count or 1)
