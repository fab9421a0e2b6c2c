"""Starting squares, an objective and stealer entries for a random deck."""

from random import Random

from ...board.geometry import OPPOSITE, Square
from ...board.layout import Objective
from ..checks.deployment import starting_models
from ..tiled.writer import MapSpec, Value
from .floor_plan import FloorPlan, NoRoomError, Place
from .parameters import MissionParameters
from .twists import add_twists

_STUB = 2
# No entry is nearer than this many steps to a start or a duct.
_ENTRY_CLEARANCE = 9


def _add_deployments(plan: FloorPlan, squads: int, rng: Random) -> list[list[Square]]:
    """Add a boarding corridor for each squad, all at one end of the ship."""
    starts, end = [], rng.choice((-1, 1))
    for squad in range(1, squads + 1):
        dead_ends = list(plan.dead_ends(starting_models()))
        if not dead_ends:
            raise NoRoomError
        _, direction, line = max(dead_ends, key=lambda dead_end: dead_end[0][0] * end + rng.random())
        plan.build(line)
        plan.add_object("deploy", line, facing=OPPOSITE[direction].value, squad=squad)
        starts.append(line)
    return starts


def _in_range(plan: FloorPlan, starts: list[list[Square]], steps: tuple[int, int]) -> set[Square]:
    walks = [plan.walk(line[:1]) for line in starts]
    return {square for square in plan.floor if all(steps[0] <= walk[square] <= steps[1] for walk in walks)}


def _burn(plan: FloorPlan, params: MissionParameters, rng: Random) -> tuple[list[Square], list[Place]]:
    starts = _add_deployments(plan, params.squads, rng)
    fair = _in_range(plan, starts, params.steps)
    rooms = [at for at in plan.rooms if plan.centres[at] in fair]
    if len(rooms) < params.goals:
        raise NoRoomError
    targets = rng.sample(rooms, params.goals)
    for at in targets:
        plan.add_object("target", [plan.centres[at]])
        # With its doors shut, a target cannot be burnt from the far end of a corridor.
        plan.doors.update(plan.doorways[at])
    return [line[0] for line in starts], targets


def _leave(plan: FloorPlan, params: MissionParameters, rng: Random) -> tuple[list[Square], list[Place]]:
    starts = _add_deployments(plan, params.squads, rng)
    fair = _in_range(plan, starts, params.steps)
    dead_ends = [dead_end for dead_end in plan.dead_ends(_STUB) if plan.centres[dead_end[0]] in fair]
    if not dead_ends:
        raise NoRoomError
    at, _, line = rng.choice(dead_ends)
    plan.build(line)
    plan.add_object("exit", line[-1:])
    return [line[0] for line in starts], [at]


def _exterminate(
    plan: FloorPlan, _params: MissionParameters, rng: Random
) -> tuple[list[Square], list[Place]]:
    rooms = rng.sample(plan.rooms, starting_models())
    for at in rooms:
        plan.add_object("deploy", [plan.centres[at]])
    return [], rooms


def _defend(plan: FloorPlan, params: MissionParameters, _rng: Random) -> tuple[list[Square], list[Place]]:
    """The ducts stand in the corners of the innermost room, and the squads in the sections around it."""
    keep = min(plan.rooms, key=lambda at: max(plan.walk([plan.centres[at]]).values()))
    doorways = plan.walk(plan.doorways[keep])
    xs, ys = zip(*plan.squares[keep], strict=True)
    corners = [(x, y) for x in (min(xs), max(xs)) for y in (min(ys), max(ys))]
    ducts = [square for square in corners if doorways[square] > 1 or plan.centres[keep] not in corners]
    ducts = [(x, y) for x, y in ducts if all(abs(x - a) + abs(y - b) > 1 for a, b in plan.doorways[keep])]
    if len(ducts) < params.goals or len(plan.doorways[keep]) < 3:
        raise NoRoomError
    for square in ducts[: params.goals]:
        plan.add_object("duct", [square])
    posts = [at for at in plan.walk([plan.centres[keep]]) if at not in plan.doors and at not in corners]
    for number, square in enumerate(posts[: params.squads * starting_models()]):
        plan.add_object("deploy", [square], squad=number % params.squads + 1)
    return ducts, [keep]


_OBJECTIVES = {
    Objective.BURN: _burn,
    Objective.EXTERMINATE: _exterminate,
    Objective.ESCORT: _leave,
    Objective.ESCAPE: _leave,
    Objective.DEFEND: _defend,
}


def _entries(plan: FloorPlan, count: int, guarded: list[Square], taken: list[Place], rng: Random) -> None:
    """Place each entry far from the others, so that stealers come from every side."""
    near = plan.walk(guarded)
    entries: list[Square] = []
    for _ in range(count):
        dead_ends = [
            (plan.centres[at], line)
            for at, _, line in plan.dead_ends(_STUB)
            if at not in taken and near.get(plan.centres[at], _ENTRY_CLEARANCE) + _STUB >= _ENTRY_CLEARANCE
        ]
        if not dead_ends:
            raise NoRoomError
        apart = plan.walk(entries)
        _, line = max(dead_ends, key=lambda dead_end: apart.get(dead_end[0], 0) + rng.random())
        plan.build(line)
        plan.add_object("entry", line[-1:])
        entries.append(line[-1])


def _add_waves(plan: FloorPlan, params: MissionParameters) -> str:
    """Add triggers that bring a blip every few turns, and return a sentence for the briefing."""
    plan.add_object("trigger", (), "wave clock", when="turn", repeat=True, set="wave + 1")
    due: dict[str, Value] = {"if": f"wave >= {params.wave_turns}", "set": "wave = 0"}
    plan.add_object("trigger", (), "wave", when="turn", repeat=True, blips=1, **due)
    which = "An extra" if params.numbers["blips_per_turn"] else "A"
    return f"{which} blip comes every {params.wave_turns} turns."


def mission_spec(params: MissionParameters, rng: Random) -> MapSpec:
    plan = FloorPlan(params.hull, rng)
    guarded, taken = _OBJECTIVES[params.objective](plan, params, rng)
    _entries(plan, params.entries, guarded, taken, rng)
    properties: dict[str, Value] = {"objective": params.objective.value, "briefing": params.briefing}
    properties |= {"victory_text": params.victory, "defeat_text": params.defeat, **params.numbers}
    properties = add_twists(plan, properties, params, rng, params.extra_turns)
    if params.wave_turns:
        properties["briefing"] = f"{properties['briefing']} {_add_waves(plan, params)}"
    return plan.spec(properties)
