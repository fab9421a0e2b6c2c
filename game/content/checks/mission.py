"""A mission's layout, and whether every squad that a player can choose could finish it."""

from collections.abc import Iterable
from itertools import product

from msgspec.structs import replace

from ...board.geometry import Square
from ...board.layout import Exit, Layout, Objective
from ...mission.setup import WeaponKind
from ..problems import listing
from ..squads import Squad, mission_data
from .deployment import deployments, starting_models
from .floor import Floor, in_order, steps_from
from .properties import PropertyReader
from .schema import BLIPS_PER_TURN, BLIPS_START, KILLS, MAX_AMMO, TURNS

_NEEDS = {
    Objective.BURN: ("target", "Place an object in the section that must burn"),
    Objective.ESCORT: ("exit", "Place an object on the square by which the probe leaves"),
    Objective.ESCAPE: ("exit", "Place an object on the square by which the squad leaves"),
    Objective.DEFEND: ("duct", "Place an object on each square that must be held"),
}


def fewest_flames(max_ammo: int) -> int:
    """The fewest sections that any squad can burn. One with no flames gets charges, and so has enough."""
    stock, totals = mission_data(), []
    for species in stock.species.values():
        for choices in product(*(slot.options for slot in species.open_slots)):
            models = [stock.profiles[member] for member in Squad(species.id, choices).members()]
            weapons = [stock.weapons[name] for model in models for name in model.weapons]
            loads = [each.ammo or MAX_AMMO.most for each in weapons if each.kind is WeaponKind.TEMPLATE]
            shots = sum(min(load, max_ammo or load) for load in loads)
            totals.append(shots + sum(bool(model.bomb) for model in models))
    return min(total for total in totals if total)


class _Ways:
    """Who can walk where. A squad cannot count on breaking a bulkhead; stealers will, in the end."""

    def __init__(self, survey: Floor, layout: Layout) -> None:
        self.survey, self.layout, self.findings = survey, layout, survey.findings
        self.regions = survey.regions(survey.sealed.union(layout.ducts))
        self.forced = survey.regions(frozenset(layout.ducts)) if survey.sealed else self.regions
        starts = [square for squad in layout.deployments for square in (*dict(squad.squares), squad.reserve)]
        self.starts = [square for square in in_order(starts) if square in self.regions]
        self.homes: dict[int, list[Square]] = {}
        for square in self.starts:
            self.homes.setdefault(self.regions[square], []).append(square)

    def demand(self, what: str, marked: Iterable[Square], goal: Iterable[Square]) -> bool:
        """Whether every starting square leads to one of `goal`; if not, that is a problem."""
        reached = {self.regions.get(square) for square in goal}
        stranded = next((squares for region, squares in self.homes.items() if region not in reached), None)
        if stranded:
            self.findings.refuse(
                f"The squad cannot reach {what} at {listing(marked)} "
                f"from its start at {listing(stranded[:1])}.",
                self.survey.way_remedy(),
                marked,
            )
        return not stranded


def _check_entries(ways: _Ways) -> None:
    survey, findings, layout = ways.survey, ways.findings, ways.layout
    prey = {ways.forced[square] for square in ways.starts}
    prey.update(region for duct in layout.ducts for region in survey.from_game(duct, ways.forced))
    walkable = {
        *ways.homes,
        *(region for duct in layout.ducts for region in survey.from_game(duct, ways.regions)),
    }
    starts = set(ways.starts)
    for square, marker in survey.at("entry").items():
        entry = f"the {marker.label} at {listing([square])}"
        if not starts or square not in ways.regions:
            continue
        if ways.forced[square] not in prey:
            findings.refuse(f"Stealers cannot reach the squad from {entry}.", survey.way_remedy(), [square])
        elif ways.regions[square] not in walkable:
            findings.warn(
                f"Stealers from {entry} cannot reach the squad without breaking a bulkhead, which is rare.",
                "Open the bulkhead or make it a door, unless that is meant.",
                [square],
            )
        if len(survey.board.edges(square)) == 4:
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


def _check_burn(ways: _Ways) -> None:
    board, layout, markers, starts = (
        ways.survey.board,
        ways.layout,
        ways.survey.at("target"),
        set(ways.starts),
    )
    for target in layout.targets:
        section = board.sections[board.section_of[target]]
        what = f"the {markers[target].label}"
        if not ways.demand(what, [target], section):
            continue
        # Flames are aimed from outside a section, so there must be somewhere outside to stand.
        outside = {
            ways.regions[near]
            for square in section
            for near in board.edges(square)
            if square in ways.regions
            and near in ways.regions
            and board.section_of[near] != board.section_of[square]
        }
        if not outside.issuperset(ways.homes):
            ways.findings.refuse(
                f"The squad cannot burn {what} at {listing([target])}: "
                "flames are aimed from another section, and it can reach none.",
                "Divide the floor into more sections, so that the target has one of its own.",
                [target],
            )
        elif not starts.isdisjoint(section):
            ways.findings.warn(
                f"The squad starts in the section of {what} at {listing([target])}.",
                "Move one of them.",
                [target],
            )
    if len(layout.targets) > (shots := fewest_flames(layout.max_ammo)):
        ways.findings.refuse(
            f"There are {len(layout.targets)} target sections, but some squads can burn only {shots}.",
            f"Delete some targets{', or raise max_ammo in Map > Map Properties' * bool(layout.max_ammo)}.",
            layout.targets,
        )


def _check_exterminate(ways: _Ways) -> None:
    board, layout, rules = ways.survey.board, ways.layout, mission_data().rules
    rooms = set(board.rooms)
    for number, squad in enumerate(layout.deployments, 1):
        squares = dict(squad.squares)
        if len(rooms.intersection(board.section_of[square] for square in squares)) < starting_models():
            ways.findings.warn(
                f"An exterminate mission starts each model in a different room, but squad {number} does not.",
                f"Place {starting_models()} single deploy squares, each in a room of its own.",
                squares,
            )
    blips = layout.blips_start + layout.blips_per_turn * rules.turn_limit
    expected = blips * sum(size * count for size, count in enumerate(rules.bag, 1)) // sum(rules.bag)
    if expected >= layout.kills:
        return
    blockade = len(layout.entries) <= starting_models() * len(layout.deployments)
    (ways.findings.warn if blockade else ways.findings.refuse)(
        f"The squad needs {layout.kills} kills, "
        f"but only about {expected} stealers come in {rules.turn_limit} turns.",
        "In Map > Map Properties, lower kills or raise blips_per_turn.",
    )


def _check_leaving(ways: _Ways) -> None:
    exits = ways.survey.at("exit")
    if exits and ways.demand("an exit", exits, exits):
        for square, marker in exits.items():
            if ways.homes and ways.regions.get(square) not in ways.homes:
                ways.findings.warn(
                    f"The squad cannot reach the {marker.label} at {listing(marker.squares)}.",
                    ways.survey.way_remedy(),
                    marker.squares,
                )
    probes = ways.survey.at("probe")
    if len(probes) > 1:
        ways.findings.refuse(
            f"There is more than one probe square: {listing(probes)}.",
            "Keep one, or none to have it carried.",
            probes,
        )
    elif probes:
        ways.demand("the probe", probes, probes)


def _check_defend(ways: _Ways) -> None:
    survey, layout, limit = ways.survey, ways.layout, mission_data().rules.turn_limit
    swarmed = {ways.regions[entry] for entry in layout.entries if entry in ways.regions}
    for square, marker in survey.at("duct").items():
        duct, sides = f"the {marker.label} at {listing([square])}", survey.from_game(square, ways.regions)
        if swarmed and sides.isdisjoint(swarmed):
            ways.findings.refuse(
                f"Stealers cannot reach {duct} from any entry.", survey.way_remedy(), [square]
            )
        elif ways.homes and sides.isdisjoint(ways.homes):
            ways.findings.refuse(
                f"The squad cannot reach {duct} to defend it.", survey.way_remedy(), [square]
            )
    if layout.turns > limit:
        ways.findings.refuse(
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


def _note_distance(ways: _Ways, goals: list[Square]) -> None:
    rules = mission_data().rules
    most = rules.turn_limit * min(gait.ap for gait in rules.gaits.values())
    if not goals or not ways.starts or ways.findings.problems:
        return
    steps = steps_from(ways.starts, ways.regions.keys())
    if all(steps.get(goal, 0) > most for goal in goals):
        ways.findings.warn(
            f"The objective at {listing(goals)} is over {most} squares away, "
            f"a long walk for {rules.turn_limit} turns.",
            "Move the deploy squares nearer to it.",
            goals,
        )


def mission_numbers(layout: Layout, form: PropertyReader) -> Layout:
    """The layout with the map's properties for its objective."""
    kills, turns = form.number(KILLS), form.number(TURNS)
    return replace(
        layout,
        blips_start=form.number(BLIPS_START),
        blips_per_turn=form.number(BLIPS_PER_TURN),
        kills=kills if layout.objective is Objective.EXTERMINATE else 0,
        turns=turns if layout.objective is Objective.DEFEND else 0,
        max_ammo=form.number(MAX_AMMO),
    )


def mission_layout(layout: Layout, survey: Floor, objective_known: bool) -> Layout:
    assert layout.objective
    survey.require("entry", "so no stealers can come on", "Place an object on the last square of a corridor")
    if objective_known and layout.objective in _NEEDS:
        kind, remedy = _NEEDS[layout.objective]
        survey.require(kind, f"which the objective {layout.objective} needs", remedy)
    targets = {survey.board.section_of[square]: square for square in reversed(survey.at("target"))}
    goals, entries = [*survey.at("target"), *survey.at("exit")], tuple(survey.at("entry"))
    layout = replace(
        layout,
        entries=entries,
        deployments=deployments(survey, goals or entries),
        targets=in_order(targets.values()),
        ducts=tuple(survey.at("duct")),
        probe=next(iter(survey.at("probe")), None),
        exits=tuple(Exit(squares) for _, squares in survey.areas("exit")),
    )
    ways = _Ways(survey, layout)
    _check_entries(ways)
    if objective_known and layout.objective:
        _CHECKS[layout.objective](ways)
    _note_distance(ways, goals)
    survey.note_unused_floor([*ways.starts, *entries, *goals, *layout.ducts])
    return layout
