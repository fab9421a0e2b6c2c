"""A raid's layout, and whether every raider could get out of it."""

from collections.abc import Collection

from msgspec.structs import replace

from ...board.geometry import Square
from ...board.layout import Crate, Exit, Garrison, Layout
from ...board.scenario import Reach
from ...raid.setup import MOST_RAIDERS
from ..problems import listing, nearest, plain, quote
from ..raids import garrison_names
from ..tiled.schema import BONUS, COLOUR, EXIT_COLOUR, GUARD, MODELS, TURN, VAULT
from .floor import FloorInfo
from .markers import Marker
from .models import counted
from .progress import Progress, Search, Zones
from .reach import way_in
from .scenario import Scenario
from .scenario_checks import check_scenario

MOST_MODELS = 200
# Naming the lock that traps a room takes a search of its own.
_MOST_EXPLAINED = 10
# A vault this many steps from an exit is in reach of a raider who stands on it.
_BY_AN_EXIT = 4


def _models(marker: Marker, info: FloorInfo) -> list[tuple[str, int]]:
    known, found = garrison_names(), []
    for word, count in map(counted, marker.reader.items(MODELS)):
        name = plain(word)
        if model := known.get(name) or known.get(name.removesuffix("s")):
            found.append((model, count))
        else:
            ids = list(dict.fromkeys(known.values()))
            info.findings.refuse(
                f"The {marker.label} at {listing(marker.squares[:1])} has the unknown model "
                f"{quote(word)} (did you mean '{nearest(name, ids)}'?).",
                f"In its property models, write a list such as '4 {ids[0]}, {ids[-1]}', "
                f"from: {', '.join(ids)}.",
                marker.squares,
            )
    return found


def _garrisons(info: FloorInfo, filled: set[Square]) -> tuple[Garrison, ...]:
    found, total, findings = [], 0, info.findings
    for marker, squares in info.areas("garrison"):
        models, bonus = _models(marker, info), marker.reader.number(BONUS)
        count, room = sum(number for _, number in models), tuple(at for at in squares if at not in filled)
        garrison = f"The {marker.label} at {listing(squares[:1])}"
        if not marker.reader.states(MODELS):
            findings.warn(f"{garrison} has no models.", "List some in its property models.", squares)
        elif count > len(room):
            findings.refuse(
                f"{garrison} has {count} models, but free squares for {len(room)}.",
                "Stretch it over more floor, clear of other garrisons, or list fewer models.",
                squares,
            )
        elif count:
            total += count
            ids = tuple(name for name, number in models for _ in range(number))
            found.append(Garrison(room, ids, bonus, marker.reader.flag(GUARD)))
    if total > MOST_MODELS:
        findings.refuse(f"The garrisons hold {total} models, past the limit of {MOST_MODELS}.", "List fewer.")
    return tuple(found)


def _with_way_out(search: Search, squares: list[Square], exits: Collection[Square]) -> set[Square]:
    """Return those of the squares from which a lone raider can reach an exit."""
    zones, layout = search.zones, search.layout
    out = zones.flood(zones.under(exits), zones.under(zones.shut))
    # Only a raider who can reach a console or a trigger's place can do more than any other.
    levers = zones.flood(set[int]().union(*search.consoles.values(), *search.places), zones.under(zones.shut))
    if layout.triggers or layout.consoles:
        by_waiting = Progress(search, ()).closed
        out = zones.flood(out, by_waiting)
        levers = zones.flood(levers, by_waiting)
    for zone, square in {zones.of[square]: square for square in squares}.items():
        if zone not in out and zone in levers:
            progress = Progress(search, [square])
            if progress.comes_to(exits):
                out.add(zone)
            else:
                levers -= progress.reached
    return {square for square in squares if zones.of[square] in out}


def _check_starts(info: FloorInfo, search: Search, rooms: list[list[Square]]) -> list[Square]:
    """Return where raiders may start. They never start behind a lock if there is anywhere else."""
    layout, exits = search.layout, info.at("exit")
    squares = [square for room in rooms for square in room]
    if any(door.locked for door in layout.doors):
        by_consoles = Search(search.zones, replace(layout, triggers=()), search.last_turn)
        squares = list(_with_way_out(by_consoles, squares, exits)) or squares
    fixed = [start.square for start in layout.starts if start.square in search.zones.of]
    stuck = {*squares, *fixed} - _with_way_out(search, [*squares, *fixed], exits) if exits else set()
    places = [*(("in the room at", room) for room in rooms), *(("at", [square]) for square in fixed)]
    trapped = [(words, at) for words, place in places if (at := [it for it in place if it in stuck])]
    for number, (words, at) in enumerate(trapped):
        remedy = way_in(info, Progress(search, at), exits) if number < _MOST_EXPLAINED else info.path_remedy()
        info.findings.refuse(f"A raider who starts {words} {listing(at)} cannot reach an exit.", remedy, at)
    return [*squares, *fixed]


def _check_rooms(info: FloorInfo, scenario: Scenario, layout: Layout, filled: set[Square]) -> None:
    board, findings, exits = info.board, info.findings, info.at("exit")
    outer = {board.section_of[square] for square in exits}
    rooms = [
        [at for at in board.sections[room] if at not in filled] for room in board.rooms if room not in outer
    ]
    if not rooms:
        findings.refuse(
            "The map has no interior room for the raiders to start in.",
            "Draw a section that holds a 3 x 3 block of floor and no exit.",
        )
        return
    search = Search(Zones(info, layout), layout, TURN.most)
    progress = Progress(search, _check_starts(info, search, rooms))
    free = {square for room in rooms for square in room}
    space = len(free) - sum(
        max(0, len(each.models) - len(set(each.squares) - free)) for each in layout.garrisons
    )
    if space < MOST_RAIDERS:
        findings.refuse(
            f"The interior rooms have {space} free squares, too few for {MOST_RAIDERS} raiders to start on.",
            "Add a room with no exit, or move crates and garrisons out of one.",
            free,
        )
    for marker, squares in info.areas("exit"):
        if not progress.comes_to(squares):
            findings.warn(
                f"No raider can reach the {marker.label} at {listing(squares)}.",
                way_in(info, progress, squares),
                squares,
            )
    shut = progress.still_shut
    for square, marker in info.at("crate").items():
        # Loot distances are walked round walls and doors only, so a crate may stand behind another.
        if not progress.comes_to(near := board.walk([square], shut, 2)):
            findings.warn(
                f"No raider can reach the {marker.label} at {listing([square])}.",
                way_in(info, progress, near),
                [square],
            )
    for goal in layout.objectives:
        if isinstance(goal, Reach) and goal.squares and not progress.comes_to(goal.squares):
            findings.warn(
                f"No raider can reach the place of the {scenario.goals[goal.name].label}.",
                way_in(info, progress, goal.squares),
                goal.squares,
            )
    check_scenario(scenario, info, progress)


def _check_vaults(info: FloorInfo, layout: Layout) -> None:
    exit_squares = info.at("exit")
    for crate in layout.crates:
        if crate.vault and not set(exit_squares).isdisjoint(
            info.board.walk([crate.square], info.sealed, _BY_AN_EXIT)
        ):
            info.findings.warn(
                f"The vault at {listing([crate.square])} can be emptied from an exit, at no risk.",
                "Move it farther from the exits.",
                [crate.square],
            )


def raid_layout(scenario: Scenario, info: FloorInfo) -> Layout:
    layout = scenario.layout
    info.require("exit", "so no raider can leave", "Place an object on a floor square near the hull")
    crates = tuple(
        Crate(square, marker.reader.choice(COLOUR), marker.reader.number(VAULT))
        for square, marker in info.at("crate").items()
    )
    solid = info.sealed.union(crate.square for crate in crates)
    filled = {*solid, *(door.square for door in layout.doors)}
    exits = tuple(
        Exit(squares, plain(marker.reader.text(EXIT_COLOUR))) for marker, squares in info.areas("exit")
    )
    layout = replace(layout, crates=crates, exits=exits, garrisons=_garrisons(info, filled))
    _check_rooms(info, scenario, layout, filled)
    if 0 < len(exits) <= layout.exits_closed_per_round:
        info.findings.warn(
            "Every exit rots shut as round 2 begins, so the raid lasts one round.",
            "Add exits: each exit object, whatever its size, closes as one.",
            info.at("exit"),
        )
    _check_vaults(info, layout)
    if not crates:
        info.findings.warn("The raid has no crate to loot.", "Place some objects with the Class crate.")
    board = info.board
    info.warn_unused_floor([*info.at("exit"), *(board.sections[room][0] for room in board.rooms)])
    return layout
