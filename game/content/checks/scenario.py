"""Reading all that a map adds to its floor plan: regions, consoles, objectives, triggers and limits."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ...board.layout import Layout, Mode, RaiderStart
from ...board.scenario import (
    ENEMY_SIDE,
    SQUAD_SIDE,
    AnyGoal,
    Console,
    EntrySpot,
    Region,
    Use,
    When,
)
from ..packs.files import campaign_holding
from ..problems import UnreadableError, plain, quote
from ..tiled import schema
from ..tiled.document import Document
from .conditions import parse_names
from .floor import FloorInfo
from .goals import read_goal
from .header import classic_objectives
from .markers import Marker
from .models import allies, blip_kinds, enemies, known_id, raiders, spawned, squad_limits
from .progress import COUNTS
from .properties import PropertyReader
from .references import DOORS, References
from .triggers import TriggerReader

MOST = {"trigger": 200, "objective": 20, "console": 100, "region": 200}


class Scenario(Struct, frozen=True):
    """A layout with its scenario, and the objects that its parts came from, for messages."""

    layout: Layout
    # There is one for each of the layout's triggers.
    triggers: tuple[Marker, ...]
    # The map's own objectives are here by name.
    goals: dict[str, Marker]
    # A campaign may keep the flags of a map in its folder.
    in_campaign: bool = False


def _check_counts(info: FloorInfo) -> None:
    for kind, most in MOST.items():
        if (count := len(info.of(kind))) > most:
            raise UnreadableError(
                f"The map has {count} objects of the class {kind}, past the limit of {most}.", "Delete some."
            )


def _consoles(info: FloorInfo, references: References, watched: bool) -> Iterator[Console]:
    """With `watched`, some trigger or objective waits for a console."""
    for marker in info.of("console"):
        opens = references.squares(marker, schema.OPENS, DOORS)
        if not marker.reader.states(schema.OPENS) and not watched:
            marker.reader.warn(schema.OPENS, "is empty, so the object is ignored", "point it at a door")
        elif len(marker.squares) == 1:
            yield Console(marker.squares[0], opens, marker.name)
        else:
            fault = f"covers {len(marker.squares)} squares" if marker.squares else "is in a wall"
            info.findings.refuse(
                f"The {marker.title} {fault}.",
                "Put it on one floor square.",
                marker.squares or [marker.centre],
            )


def _regions(info: FloorInfo, references: References) -> Iterator[Region]:
    for marker in info.of("region"):
        references.budget.spend(len(marker.squares))
        if marker.squares:
            yield Region(marker.name, marker.squares)
        else:
            info.findings.warn(
                f"The {marker.title} is in a wall.", "Move it over the floor.", [marker.centre]
            )


def _entry_spots(info: FloorInfo) -> Iterator[EntrySpot]:
    for square, marker in info.at("entry").items():
        from_turn, closed = marker.reader.number(schema.FROM_TURN), marker.reader.flag(schema.CLOSED)
        if from_turn or closed:
            yield EntrySpot(square, marker.name, from_turn, closed)


def _raider_starts(info: FloorInfo) -> tuple[RaiderStart, ...]:
    markers = [marker for marker in info.of("raider_start") if marker.squares]
    starts = []
    for seat, marker in enumerate(sorted(markers, key=lambda it: it.reader.number(schema.SEAT)), 1):
        reader, typed = marker.reader, marker.reader.text(schema.CHARACTER)
        if reader.number(schema.SEAT) != seat:
            fault = f"is {reader.number(schema.SEAT)}, but should be {seat}"
            reader.refuse(schema.SEAT, fault, "number the starts 1, 2, 3 and so on")
        starts.append(
            RaiderStart(marker.squares[0], typed and known_id(reader, schema.CHARACTER, typed, raiders()))
        )
    return tuple(starts)


def _goals(
    layout: Layout, info: FloorInfo, references: References, victims: Mapping[str, str]
) -> Iterator[tuple[AnyGoal, Marker]]:
    taken = {*COUNTS, *classic_objectives(layout)}
    for marker in info.of("objective"):
        if goal := read_goal(marker, layout.mode, info, references, victims):
            if goal.name in taken:
                info.findings.refuse(
                    f"The {marker.title} has the name {quote(goal.name)}, which is already in use.",
                    "Give it a Name of its own.",
                    [marker.centre],
                )
                continue
            taken.add(goal.name)
            yield goal, marker


def _inherited(layout: Layout, reader: PropertyReader) -> tuple[tuple[str, int], ...]:
    names = parse_names(reader.text(schema.INHERITS), partial(reader.refuse, schema.INHERITS))
    taken = {*COUNTS, *classic_objectives(layout), *(goal.name for goal in layout.objectives)}
    for name in sorted(taken.intersection(names)):
        fault = f"has {quote(name)}, which is a count or one of this map's objectives"
        reader.refuse(schema.INHERITS, fault, "give the flag or the objective another name")
    return tuple((name, 0) for name in names)


def read_scenario(layout: Layout, info: FloorInfo, document: Document, reader: PropertyReader) -> Scenario:
    _check_counts(info)
    references, mode = References(info, document), layout.mode
    named = [each for marker in info.of("trigger") for each in spawned(marker.reader, mode) if each.name]
    victims = enemies(mode) | {plain(each.name): each.name.lower() for each in named if not each.ally}
    models = (allies(mode) or raiders()) | victims | {plain(each.name): each.name.lower() for each in named}
    trigger_reader = TriggerReader(layout, references, models | {it: it for it in (SQUAD_SIDE, ENEMY_SIDE)})
    triggers = [(found, marker) for marker in info.of("trigger") if (found := trigger_reader.read(marker))]
    goals = list(_goals(layout, info, references, victims))
    watched = any(trigger.when is When.CONSOLE for trigger, _ in triggers)
    watched = watched or any(isinstance(goal, Use) for goal, _ in goals)
    layout = replace(
        layout,
        regions=tuple(_regions(info, references)),
        consoles=tuple(_consoles(info, references, watched)),
        triggers=tuple(trigger for trigger, _ in triggers),
        objectives=tuple(goal for goal, _ in goals),
        entry_spots=tuple(_entry_spots(info)),
        victory_text=reader.text(schema.VICTORY_TEXT),
        defeat_text=reader.text(schema.DEFEAT_TEXT),
    )
    if layout.consoles or layout.triggers:
        # Only a scenario shows the names of doors, and other maps keep the layouts that they always had.
        markers = info.at("door") | info.at("bulkhead")
        layout = replace(
            layout, doors=tuple(replace(it, name=markers[it.square].name) for it in layout.doors)
        )
    if mode is Mode.MISSION:
        limit, squads = reader.number(schema.TURN_LIMIT), squad_limits(reader)
        layout = replace(layout, turn_limit=limit, squad_limits=squads, blip_kinds=blip_kinds(reader))
        layout = replace(
            layout,
            inherits=_inherited(layout, reader),
            stealer_victory_text=reader.text(schema.STEALER_VICTORY_TEXT),
            stealer_defeat_text=reader.text(schema.STEALER_DEFEAT_TEXT),
        )
    else:
        layout = replace(layout, starts=_raider_starts(info))
    return Scenario(
        layout,
        tuple(marker for _, marker in triggers),
        {it.name: marker for it, marker in goals},
        campaign_holding(document.path) is not None,
    )
