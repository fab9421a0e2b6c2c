"""A mission's layout, and whether every squad that a player can choose could finish it."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...board.geometry import Square
from ...board.layout import Exit, Layout, Objective
from ...board.scenario import AddBlips, Carry, Destroy, Kill, OpenEntry, Reach, SetBlipRate, Spawn, Survive
from ..problems import listing
from ..squad_fit import default_squad, fewest_starters, force_misfit
from ..squads import mission_data
from ..tiled.schema import BLIPS_PER_TURN, BLIPS_START, FROM_TURN, KILLS, MAX_AMMO, OBJECTIVE, TURNS
from .classic import check_classic_counts, read_classic_counts
from .deployment import deployments
from .floor import FloorInfo, in_order, steps_from
from .goal_checks import check_goals, effects
from .header import classic_objectives
from .properties import PropertyReader
from .reach import Reachability
from .scenario import Scenario
from .scenario_checks import check_scenario

_NEEDS = {
    Objective.BURN: ("target", "Place an object in the section that must burn"),
    Objective.ESCORT: ("exit", "Place an object on the square by which the probe leaves"),
    Objective.ESCAPE: ("exit", "Place an object on the square by which the squad leaves"),
    Objective.DEFEND: ("duct", "Place an object on each square that must be held"),
}


def _check_entries(reach: Reachability) -> None:
    info, findings, layout = reach.info, reach.findings, reach.layout
    target_regions = {reach.breached[square] for square in reach.starts}
    target_regions.update(
        region for duct in layout.ducts for region in info.regions_touching(duct, reach.breached)
    )
    walkable = {
        *reach.start_regions,
        *(region for duct in layout.ducts for region in info.regions_touching(duct, reach.regions)),
    }
    starts = set(reach.starts)
    for square, marker in info.at("entry").items():
        entry = f"the {marker.label} at {listing([square])}"
        if not starts or square not in reach.regions:
            continue
        if reach.breached[square] not in target_regions:
            findings.refuse(f"Stealers cannot reach the squad from {entry}.", info.path_remedy(), [square])
        elif reach.regions[square] not in walkable:
            findings.warn(
                f"Stealers from {entry} cannot reach the squad without breaking a bulkhead, which is rare.",
                "Open the bulkhead or make it a door, unless that is meant.",
                [square],
            )
        if len(info.board.edges(square)) == 4:
            findings.warn(
                f"There is no wall beside {entry} for its blips to wait behind.",
                "Move it to a dead end.",
                [square],
            )
        if square in starts:
            findings.warn(
                f"The squad starts on {entry}.", "Move one of them, unless that is meant.", [square]
            )


def _check_arrivals(reach: Reachability) -> None:
    info, layout = reach.info, reach.layout
    triggered = any(any(effects(reach, kind)) for kind in (AddBlips, SetBlipRate, Spawn))
    if not (layout.blips_start + layout.blips_per_turn or triggered):
        reach.findings.warn(
            "No stealers will ever come.", "In Map > Map Properties, set blips_per_turn to 1 or more."
        )
    for marker in (*info.of("entry"), *info.of("reserve")):
        if marker.reader.number(FROM_TURN) > reach.last_turn:
            marker.reader.warn(FROM_TURN, f"is after the last turn, which is {reach.last_turn}", "lower it")
    used = {at for action in effects(reach, OpenEntry) for at in action.entries}
    used.update(at for action in effects(reach, AddBlips) for at in action.at)
    used.update(at for action in effects(reach, Spawn) for at in action.at)
    for spot in layout.entry_spots:
        if spot.closed and spot.square not in used:
            reach.findings.warn(
                f"The {info.at('entry')[spot.square].title} starts closed, and nothing opens it.",
                "Point a trigger's open_entry at it, or clear starts_closed.",
                [spot.square],
            )


def _warn_distance(reach: Reachability, goals: list[Square]) -> None:
    rules = mission_data().rules
    most = reach.last_turn * min(gait.ap for gait in rules.gaits.values())
    if not goals or not reach.starts or reach.findings.problems:
        return
    steps = steps_from(reach.starts, reach.regions.keys())
    if all(steps.get(goal, 0) > most for goal in goals):
        reach.findings.warn(
            f"The objective at {listing(goals)} is over {most} squares away, "
            f"a long walk for {reach.last_turn} turns.",
            "Move the deploy squares nearer to it.",
            goals,
        )


def mission_numbers(layout: Layout, reader: PropertyReader) -> Layout:
    """Return the layout with the map's properties for its objective."""
    kills, turns = reader.number(KILLS), reader.number(TURNS)
    layout = replace(
        layout,
        blips_start=reader.number(BLIPS_START),
        blips_per_turn=reader.number(BLIPS_PER_TURN),
        kills=kills if Objective.EXTERMINATE in classic_objectives(layout) else 0,
        turns=turns if Objective.DEFEND in classic_objectives(layout) else 0,
        max_ammo=reader.number(MAX_AMMO),
    )
    return replace(layout, classic_counts=read_classic_counts(layout, reader))


def _require_markers(layout: Layout, info: FloorInfo) -> None:
    for objective in classic_objectives(layout):
        if objective in _NEEDS:
            kind, remedy = _NEEDS[objective]
            if layout.objectives:
                remedy = f"In Map > Map Properties, set objective to none. Or: {remedy}"
            info.require(kind, f"which the objective {objective} needs", remedy)


def _exits(layout: Layout, info: FloorInfo) -> tuple[Exit, ...]:
    """An exit that only marks a place to stand on is no way out."""
    leaving = {
        at for it in layout.objectives if isinstance(it, Reach | Carry) and it.leave for at in it.squares
    }
    classic = not {Objective.ESCAPE, Objective.ESCORT}.isdisjoint(classic_objectives(layout))
    return tuple(Exit(squares) for _, squares in info.areas("exit") if classic or leaving.issuperset(squares))


def _own_places(layout: Layout) -> Iterator[Square]:
    for goal in layout.objectives:
        if not (goal.optional or goal.hidden or isinstance(goal, Kill | Survive)):
            yield from goal.targets if isinstance(goal, Destroy) else goal.squares


def _check_some_squad_fits(layout: Layout, info: FloorInfo) -> None:
    if info.findings.problems:
        return
    if reason := force_misfit(layout, [default_squad(layout)] * len(layout.deployments)):
        info.findings.refuse(
            f"No squad fits this map. {reason}", "In Map > Map Properties, loosen the limits on the squad."
        )


def mission_layout(scenario: Scenario, info: FloorInfo, reader: PropertyReader) -> Layout:
    layout, objective_known = scenario.layout, OBJECTIVE not in reader.faulty
    info.require("entry", "so no stealers can come on", "Place an object on the last square of a corridor")
    if objective_known:
        _require_markers(layout, info)
    burning = info.at("target") if Objective.BURN in classic_objectives(layout) else {}
    targets = {info.board.section_of[square]: square for square in reversed(burning)}
    exits, entries = _exits(layout, info), tuple(info.at("entry"))
    # The squad faces what it must do first.
    first = list(burning) if layout.objective is Objective.BURN else []
    goals = first or [*(at for way_out in exits for at in way_out.squares), *burning, *_own_places(layout)]
    layout = replace(
        layout,
        entries=entries,
        deployments=deployments(info, goals or entries, fewest_starters(layout)),
        targets=in_order(targets.values()),
        ducts=tuple(info.at("duct")),
        probe=next(iter(info.at("probe")), None),
        exits=exits,
    )
    reach = Reachability(info, layout)
    _check_entries(reach)
    _check_arrivals(reach)
    check_classic_counts(reach, reader)
    if objective_known:
        check_goals(reach, scenario.goals)
    check_scenario(scenario, info, reach.progress)
    _warn_distance(reach, goals)
    _check_some_squad_fits(layout, info)
    info.warn_unused_floor([*reach.starts, *entries, *goals, *layout.ducts])
    return layout
