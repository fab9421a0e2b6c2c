"""Steps, turns, coming on, and the Warp Jump."""

from collections.abc import Iterator

from ...board.geometry import FACINGS, OPPOSITE, Facing, Square, distance, lead
from ...core.game import Refusal
from ..commands import AnyAction, Jump, Step, Turn
from ..components import Actions, Lurking, Placed, Reserve, Sustain, Trooper
from ..entries import outward
from ..events import Jumped, Stepped, Turned
from ..setup import Gait, Special
from ..table import Table

MUST_WAIT = Refusal("It must wait a turn: the squad is too near this entry.")


def step_cost(gait: Gait, origin: Square, facing: Facing | None, to: Square) -> int | None:
    ranks = 1 if facing is None else lead(origin, facing, to)
    return gait.forward if ranks > 0 else gait.back if ranks < 0 else gait.sideways


def turn_cost(gait: Gait, facing: Facing, to: Facing, may_be_free: bool) -> int | None:
    cost = gait.about if to is OPPOSITE[facing] else gait.turn
    return 1 if cost == 0 and not may_be_free else cost


def arrival(table: Table, model: int) -> Placed | None:
    """Where a model that is off the board would come on."""
    if lurking := table.world.find(model, Lurking):
        inward = OPPOSITE[outward(table.board, lurking.entry)]
        return Placed(lurking.entry, inward if table.is_stealer(model) else None)
    if table.world.find(model, Reserve):
        start = table.layout.deployments[table.world.get(model, Trooper).squad]
        return Placed(start.reserve, start.reserve_facing)
    return None


def obstacle(table: Table, origin: Square | None, to: Square) -> Refusal | None:
    """What stops any model from stepping to a neighbouring square, or coming on to it."""
    if to not in table.board.floor:
        return Refusal("That is wall.")
    if to in table.solid or to in table.fixtures:
        return Refusal("The door is closed." if to in table.closed else "That square is taken.")
    if to in table.flames and origin not in table.flames:
        return Refusal("Nobody steps into flames.")
    if origin and table.board.squeezed(origin, to, table.solid):
        return Refusal("There is no room to pass between those squares.")
    return None


def exposed(table: Table, blip: int, square: Square) -> bool:
    """Whether a squad model would see the blip on that square, or be next to it."""
    placed = table.placed(blip)
    # The blip would no longer shade the square from where it stands now.
    vacated = {placed.square} - table.flames if placed else set()
    for trooper in table.troopers():
        origin, facing = table.pose(trooper)
        if distance(origin, square) <= 1:
            return True
        if lead(origin, facing, square) >= 0:
            clear = table.board.sight.clear
            if clear(origin, square) and clear(origin, square, table.blockers(trooper) - vacated):
                return True
    return False


def price_step(table: Table, step: Step) -> int | Refusal:
    gait, placed = table.gait(step.model), table.placed(step.model)
    if placed:
        if distance(placed.square, step.to) != 1:
            return Refusal("A step goes to a neighbouring square.")
        price = step_cost(gait, placed.square, placed.facing, step.to)
        if price is None:
            return Refusal("It is too slow to step sideways.")
    else:
        way_in = arrival(table, step.model)
        if way_in is None or way_in.square != step.to:
            return Refusal("It does not come on there.")
        if (lurking := table.world.find(step.model, Lurking)) and lurking.held:
            return MUST_WAIT
        price = gait.forward
    if refusal := obstacle(table, placed.square if placed else None, step.to):
        return refusal
    if gait.turn is None and exposed(table, step.model, step.to):
        return Refusal("A blip may not step into the squad's sight, or next to a squad model.")
    return price


def take_step(table: Table, step: Step) -> None:
    world, placed = table.world, table.placed(step.model)
    pose = placed or arrival(table, step.model)
    assert pose
    if not placed:
        world.drop(step.model, Lurking)
        world.drop(step.model, Reserve)
    table.place(step.model, step.to, pose.facing)
    for firer in world.having(Sustain):
        if world.get(firer, Sustain).target == step.model:
            world.drop(firer, Sustain)
    table.emit(Stepped(step.model, placed.square if placed else None, step.to, pose.facing))


def price_turn(table: Table, turn: Turn) -> int | Refusal:
    facing = table.positions[turn.model].facing
    if facing is turn.facing:
        return Refusal("It already faces that way.")
    may_be_free = not turn.cp and not table.world.get(turn.model, Actions).turned_free
    price = turn_cost(table.gait(turn.model), facing, turn.facing, may_be_free) if facing else None
    return Refusal("A blip has no facing.") if price is None else price


def face(table: Table, model: int, facing: Facing) -> None:
    table.place(model, table.positions[model].square, facing)
    table.emit(Turned(model, facing))


def take_turn(table: Table, turn: Turn) -> None:
    face(table, turn.model, turn.facing)


def _jump_sections(table: Table, model: int) -> frozenset[int]:
    return table.board.adjacent_sections[table.board.section_of[table.positions[model].square]]


def price_jump(table: Table, jump: Jump) -> int | Refusal:
    if Special.WARP_JUMP not in table.profile(jump.model).specials:
        return Refusal("It cannot warp jump.")
    if table.board.section_of.get(jump.to) not in _jump_sections(table, jump.model):
        return Refusal("A warp jump ends in an adjacent section.")
    if not table.is_free(jump.to) or jump.to in table.flames:
        return Refusal("A warp jump ends on a free, unburnt square.")
    return table.rules.costs.warp_jump


def take_jump(table: Table, jump: Jump) -> None:
    table.emit(Jumped(jump.model, table.positions[jump.model].square, jump.to, jump.facing))
    table.place(jump.model, jump.to, jump.facing)


def candidates(table: Table, model: int) -> Iterator[AnyAction]:
    for to, _ in table.board.steps(table.positions[model].square):
        yield Step(model, to)
    for facing in FACINGS:
        yield Turn(model, facing)
    if Special.WARP_JUMP in table.profile(model).specials:
        for section in sorted(_jump_sections(table, model)):
            yield from (Jump(model, to, facing) for to in table.board.sections[section] for facing in FACINGS)
