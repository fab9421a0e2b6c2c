"""A mission's layout, and whether every squad that a player can choose could finish it."""

from collections.abc import Iterable
from itertools import product

from msgspec.structs import replace

from ...board.geometry import Square
from ...board.layout import Exit, Layout, Objective
from ...mission.setup import WeaponKind
from ..problems import listing
from ..squads import Squad, mission_data
from ..tiled.schema import BLIPS_PER_TURN, BLIPS_START, KILLS, MAX_AMMO, TURNS
from .deployment import deployments, starting_models
from .floor import FloorInfo, in_order, steps_from
from .header import classic_objectives
from .properties import PropertyReader

_NEEDS = {
    Objective.BURN: ("target", "Place an object in the section that must burn"),
    Objective.ESCORT: ("exit", "Place an object on the square by which the probe leaves"),
    Objective.ESCAPE: ("exit", "Place an object on the square by which the squad leaves"),
    Objective.DEFEND: ("duct", "Place an object on each square that must be held"),
}


def fewest_flames(max_ammo: int) -> int:
    """Return the fewest sections that any squad can burn. One with no flames gets enough charges."""
    data, totals = mission_data(), []
    for species in data.species.values():
        for choices in product(*(slot.options for slot in species.open_slots)):
            models = [data.profiles[member] for member in Squad(species.id, choices).members()]
            weapons = [data.weapons[name] for model in models for name in model.weapons]
            loads = [each.ammo or MAX_AMMO.most for each in weapons if each.kind is WeaponKind.TEMPLATE]
            shots = sum(min(load, max_ammo or load) for load in loads)
            totals.append(shots + sum(bool(model.bomb) for model in models))
    return min(total for total in totals if total)


class _Reachability:
    """A squad cannot count on breaking a bulkhead. Stealers will, so they use the `breached` regions."""

    def __init__(self, info: FloorInfo, layout: Layout) -> None:
        self.info, self.layout, self.findings = info, layout, info.findings
        self.regions = info.regions(info.sealed.union(layout.ducts))
        self.breached = info.regions(frozenset(layout.ducts)) if info.sealed else self.regions
        starts = [square for squad in layout.deployments for square in (*dict(squad.squares), squad.reserve)]
        self.starts = [square for square in in_order(starts) if square in self.regions]
        self.start_regions: dict[int, list[Square]] = {}
        for square in self.starts:
            self.start_regions.setdefault(self.regions[square], []).append(square)

    def require_path(self, what: str, marked: Iterable[Square], goal: Iterable[Square]) -> bool:
        """Return whether every starting square leads to one of `goal`; if not, that is a problem."""
        reached = {self.regions.get(square) for square in goal}
        stranded = next(
            (squares for region, squares in self.start_regions.items() if region not in reached), None
        )
        if stranded:
            self.findings.refuse(
                f"The squad cannot reach {what} at {listing(marked)} "
                f"from its start at {listing(stranded[:1])}.",
                self.info.path_remedy(),
                marked,
            )
        return not stranded


def _check_entries(reach: _Reachability) -> None:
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
    if not layout.blips_start + layout.blips_per_turn:
        findings.warn(
            "No stealers will ever come.", "In Map > Map Properties, set blips_per_turn to 1 or more."
        )


def _check_burn(reach: _Reachability) -> None:
    board, layout, markers, starts = (
        reach.info.board,
        reach.layout,
        reach.info.at("target"),
        set(reach.starts),
    )
    for target in layout.targets:
        section = board.sections[board.section_of[target]]
        what = f"the {markers[target].label}"
        if not reach.require_path(what, [target], section):
            continue
        # Flames are aimed from outside a section, so there must be somewhere outside to stand.
        outside = {
            reach.regions[near]
            for square in section
            for near in board.edges(square)
            if square in reach.regions
            and near in reach.regions
            and board.section_of[near] != board.section_of[square]
        }
        if not outside.issuperset(reach.start_regions):
            reach.findings.refuse(
                f"The squad cannot burn {what} at {listing([target])}: "
                "flames are aimed from another section, and it can reach none.",
                "Divide the floor into more sections, so that the target has one of its own.",
                [target],
            )
        elif not starts.isdisjoint(section):
            reach.findings.warn(
                f"The squad starts in the section of {what} at {listing([target])}.",
                "Move one of them.",
                [target],
            )
    if len(layout.targets) > (shots := fewest_flames(layout.max_ammo)):
        reach.findings.refuse(
            f"There are {len(layout.targets)} target sections, but some squads can burn only {shots}.",
            f"Delete some targets{', or raise max_ammo in Map > Map Properties' * bool(layout.max_ammo)}.",
            layout.targets,
        )


def _check_exterminate(reach: _Reachability) -> None:
    board, layout, rules = reach.info.board, reach.layout, mission_data().rules
    rooms = set(board.rooms)
    for number, squad in enumerate(layout.deployments, 1):
        squares = dict(squad.squares)
        if len(rooms.intersection(board.section_of[square] for square in squares)) < starting_models():
            reach.findings.warn(
                f"An exterminate mission starts each model in a different room, but squad {number} does not.",
                f"Place {starting_models()} single deploy squares, each in a room of its own.",
                squares,
            )
    blips = layout.blips_start + layout.blips_per_turn * rules.turn_limit
    expected = blips * sum(size * count for size, count in enumerate(rules.bag, 1)) // sum(rules.bag)
    if expected >= layout.kills:
        return
    blockade = len(layout.entries) <= starting_models() * len(layout.deployments)
    (reach.findings.warn if blockade else reach.findings.refuse)(
        f"The squad needs {layout.kills} kills, "
        f"but only about {expected} stealers come in {rules.turn_limit} turns.",
        "In Map > Map Properties, lower kills or raise blips_per_turn.",
    )


def _check_leaving(reach: _Reachability) -> None:
    exits = reach.info.at("exit")
    if exits and reach.require_path("an exit", exits, exits):
        for square, marker in exits.items():
            if reach.start_regions and reach.regions.get(square) not in reach.start_regions:
                reach.findings.warn(
                    f"The squad cannot reach the {marker.label} at {listing(marker.squares)}.",
                    reach.info.path_remedy(),
                    marker.squares,
                )
    probes = reach.info.at("probe")
    if len(probes) > 1:
        reach.findings.refuse(
            f"There is more than one probe square: {listing(probes)}.",
            "Keep one, or none to have it carried.",
            probes,
        )
    elif probes:
        reach.require_path("the probe", probes, probes)


def _check_defend(reach: _Reachability) -> None:
    info, layout, limit = reach.info, reach.layout, mission_data().rules.turn_limit
    entry_regions = {reach.regions[entry] for entry in layout.entries if entry in reach.regions}
    for square, marker in info.at("duct").items():
        duct = f"the {marker.label} at {listing([square])}"
        sides = info.regions_touching(square, reach.regions)
        if entry_regions and sides.isdisjoint(entry_regions):
            reach.findings.refuse(
                f"Stealers cannot reach {duct} from any entry.", info.path_remedy(), [square]
            )
        elif reach.start_regions and sides.isdisjoint(reach.start_regions):
            reach.findings.refuse(
                f"The squad cannot reach {duct} to defend it.", info.path_remedy(), [square]
            )
    if layout.turns > limit:
        reach.findings.refuse(
            f"The property turns is {layout.turns}, but every mission is lost after turn {limit}.",
            f"In Map > Map Properties, set it to {limit} or less.",
        )


_CHECKS = {
    Objective.BURN: _check_burn,
    Objective.EXTERMINATE: _check_exterminate,
    Objective.ESCORT: _check_leaving,
    Objective.ESCAPE: _check_leaving,
    Objective.DEFEND: _check_defend,
}


def _warn_distance(reach: _Reachability, goals: list[Square]) -> None:
    rules = mission_data().rules
    most = rules.turn_limit * min(gait.ap for gait in rules.gaits.values())
    if not goals or not reach.starts or reach.findings.problems:
        return
    steps = steps_from(reach.starts, reach.regions.keys())
    if all(steps.get(goal, 0) > most for goal in goals):
        reach.findings.warn(
            f"The objective at {listing(goals)} is over {most} squares away, "
            f"a long walk for {rules.turn_limit} turns.",
            "Move the deploy squares nearer to it.",
            goals,
        )


def mission_numbers(layout: Layout, reader: PropertyReader) -> Layout:
    """Return the layout with the map's properties for its objective."""
    kills, turns = reader.number(KILLS), reader.number(TURNS)
    return replace(
        layout,
        blips_start=reader.number(BLIPS_START),
        blips_per_turn=reader.number(BLIPS_PER_TURN),
        kills=kills if Objective.EXTERMINATE in classic_objectives(layout) else 0,
        turns=turns if Objective.DEFEND in classic_objectives(layout) else 0,
        max_ammo=reader.number(MAX_AMMO),
    )


def mission_layout(layout: Layout, info: FloorInfo, objective_known: bool) -> Layout:
    info.require("entry", "so no stealers can come on", "Place an object on the last square of a corridor")
    classic = classic_objectives(layout) if objective_known else ()
    for objective in classic:
        if objective in _NEEDS:
            kind, remedy = _NEEDS[objective]
            info.require(kind, f"which the objective {objective} needs", remedy)
    targets = {info.board.section_of[square]: square for square in reversed(info.at("target"))}
    goals, entries = [*info.at("target"), *info.at("exit")], tuple(info.at("entry"))
    layout = replace(
        layout,
        entries=entries,
        deployments=deployments(info, goals or entries),
        targets=in_order(targets.values()),
        ducts=tuple(info.at("duct")),
        probe=next(iter(info.at("probe")), None),
        exits=tuple(Exit(squares) for _, squares in info.areas("exit")),
    )
    for console in layout.consoles:
        info.sealed = info.sealed.difference(console.opens)
    reach = _Reachability(info, layout)
    _check_entries(reach)
    for objective in classic:
        _CHECKS[objective](reach)
    _warn_distance(reach, goals)
    info.warn_unused_floor([*reach.starts, *entries, *goals, *layout.ducts])
    return layout
