"""Twists turn a random deck into a scenario. Each adds its objects, or nothing if the deck has no room."""

from collections.abc import Callable
from random import Random

from ...board.board import Board
from ...board.geometry import Square, distance
from ..tiled.writer import ObjectSpec, Value
from .floor_plan import FloorPlan
from .parameters import MissionParameters, RaidParameters, Twist, TwistKind, parameters

_AIRLOCK = 2
# A console or a side room lies at least this many steps from the door or start that it belongs with.
_LEAST_WALK = 6
# A way out lies this many steps from the first objective.
_WAY_OUT = range(8, 19)


class _Scenario:
    def __init__(self, plan: FloorPlan, properties: dict[str, Value], rng: Random, extra_turns: int) -> None:
        self.plan, self.properties, self.rng = plan, properties, rng
        self.starts = self.squares("deploy") or self.squares("exit")
        # A turn limit grows by these turns, and by those that earlier twists cost.
        self.extra_turns = extra_turns

    def objects(self, kind: str) -> list[ObjectSpec]:
        return [each for each in self.plan.objects if each.kind == kind]

    def squares(self, kind: str) -> list[Square]:
        return [square for each in self.objects(kind) for square in each.squares]

    def empty_rooms(self) -> list[list[Square]]:
        used = {square for each in self.plan.objects for square in each.squares}
        return [room for at in self.plan.rooms if used.isdisjoint(room := self.plan.squares[at])]

    def trigger(self, twist: Twist, when: str, **properties: Value) -> None:
        self.plan.add_object("trigger", (), when=when, text=self.rng.choice(twist.lines), **properties)

    def turn(self, twist: Twist) -> int:
        return self.rng.randint(*twist.turns)


def _way_out(scenario: _Scenario, twist: Twist) -> bool:
    plan = scenario.plan
    steps = plan.walk(scenario.squares("target") or scenario.starts)
    lines = [line for at, _, line in plan.dead_ends(_AIRLOCK) if steps[plan.centres[at]] in _WAY_OUT]
    if not lines:
        return False
    line = scenario.rng.choice(lines)
    plan.build(line)
    plan.add_object("exit", line[-1:], "airlock")
    plan.add_object(
        "objective", (), "withdraw", kind="reach", region="airlock", leave=True, stage=2, count=twist.count
    )
    scenario.trigger(twist, "objective", subject=scenario.properties["objective"])
    scenario.extra_turns += scenario.turn(twist)
    return True


def _lockable(scenario: _Scenario) -> list[tuple[list[Square], list[Square]]]:
    """Return the doors and the inside of each place that is worth locking."""
    plan = scenario.plan
    vaults = [each.squares[0] for each in scenario.objects("crate") if each.properties["vault"]]
    if prizes := {*scenario.squares("target"), *vaults}:
        return [(plan.doorways[at], plan.squares[at]) for at in plan.rooms if prizes & {*plan.squares[at]}]
    exits = scenario.squares("exit") if scenario.squares("deploy") else []
    return [(line[:1], line[1:]) for line in plan.sections if line[-1] in exits]


def _locked_door(scenario: _Scenario, twist: Twist) -> bool:
    plan = scenario.plan
    for doors, inside in _lockable(scenario):
        reached = Board([plan.floor.difference(doors)]).walk(scenario.starts[:1])
        # A lock may shut off nothing but its own place, or it could strand a squad or an entry.
        if plan.floor.difference(reached) != {*doors, *inside}:
            continue
        onward = plan.walk(doors)
        spots = [
            square
            for room in scenario.empty_rooms()
            for square in (room[0], room[-1])
            if onward[square] >= _LEAST_WALK and all(distance(square, door) > 1 for door in plan.doors)
        ]
        if spots:
            plan.doors.difference_update(doors)
            for door in doors:
                plan.add_object("door", [door], "sealed door", locked=True)
            console = min(spots, key=lambda square: reached[square] + onward[square])
            plan.add_object("console", [console], "door control", opens="sealed door")
            scenario.trigger(twist, "console", subject="door control")
            scenario.extra_turns += scenario.turn(twist)
            return True
    return False


def _late_entries(scenario: _Scenario, twist: Twist) -> bool:
    turn = scenario.turn(twist)
    for entry in scenario.rng.sample(scenario.objects("entry"), twist.count):
        entry.properties["from_turn"] = turn
    scenario.trigger(twist, "turn", turn=turn)
    return True


def _more_blips(scenario: _Scenario, twist: Twist) -> bool:
    scenario.trigger(twist, "turn", turn=scenario.turn(twist), blips=twist.count)
    return True


def _patrol(scenario: _Scenario, twist: Twist) -> bool:
    plan = scenario.plan
    junctions = [squares for at, squares in plan.squares.items() if at not in plan.rooms]
    if not junctions:
        return False
    plan.add_object("region", scenario.rng.choice(junctions), "breach")
    scenario.trigger(twist, "turn", turn=scenario.turn(twist), spawn=twist.models, at="breach")
    return True


def _side_room(scenario: _Scenario, twist: Twist) -> bool:
    """Reaching the room is optional, and closes the entry nearest to it."""
    plan, steps = scenario.plan, scenario.plan.walk(scenario.starts)
    rooms = [room for room in scenario.empty_rooms() if min(steps[at] for at in room) >= _LEAST_WALK]
    if not rooms:
        return False
    room = min(rooms, key=lambda room: steps[room[0]])
    near = plan.walk(room)
    entry = min(scenario.objects("entry"), key=lambda each: near[each.squares[0]])
    plan.objects.remove(entry)
    plan.add_object("entry", entry.squares, "vent", **entry.properties)
    plan.add_object("objective", room, "side room", kind="reach", optional=True, text=twist.order)
    scenario.trigger(twist, "objective", subject="side room", close_entry="vent")
    return True


def _turn_limit(scenario: _Scenario, twist: Twist) -> bool:
    limit = scenario.properties["turn_limit"] = scenario.turn(twist) + scenario.extra_turns
    scenario.trigger(twist, "turn", turn=limit - twist.count + 1)
    return True


def _story(scenario: _Scenario, twist: Twist) -> bool:
    scenario.trigger(twist, "turn", turn=scenario.turn(twist))
    return True


# They are added in this order, since a lock must know of every exit, and a turn limit of every delay.
_TWISTS: dict[TwistKind, Callable[[_Scenario, Twist], bool]] = {
    TwistKind.WAY_OUT: _way_out,
    TwistKind.LOCKED_DOOR: _locked_door,
    TwistKind.LATE_ENTRIES: _late_entries,
    TwistKind.MORE_BLIPS: _more_blips,
    TwistKind.PATROL: _patrol,
    TwistKind.SIDE_ROOM: _side_room,
    TwistKind.TURN_LIMIT: _turn_limit,
    TwistKind.STORY: _story,
}


def add_twists(
    plan: FloorPlan,
    properties: dict[str, Value],
    params: MissionParameters | RaidParameters,
    rng: Random,
    extra_turns: int = 0,
) -> dict[str, Value]:
    """Add a few of the offered twists and a line of story, and return the map's properties with them."""
    scenario, twists = _Scenario(plan, dict(properties), rng, extra_turns), parameters().twists
    chosen = {*rng.sample(params.twists, rng.randint(*params.twists_each)), TwistKind.STORY}
    briefing = [str(properties["briefing"])]
    for kind, add in _TWISTS.items():
        if kind in chosen and add(scenario, twists[kind]):
            briefing.append(twists[kind].briefing)
    return scenario.properties | {"briefing": " ".join(filter(None, briefing))}
