"""These rules cover the kinds of move, their legs, and doors."""

from msgspec.structs import replace

from ...board.geometry import Square, distance
from ...board.scenario import When
from ...core.game import Refusal
from ..commands import Cost, Declare, Gait, Move, UseDoor
from ..components import ActiveTurn, Door, Placed, TurnStep
from ..events import AdvanceRolled, Declared, DoorUsed, Moved, Pace
from ..model import Model
from ..paths import Reach, shortest_paths
from ..position import Position
from ..setup import Profile, Rules
from ..state import RaidState
from ..tasks import AskReroll
from .sound import make_noise

_MOVE_OVER = Refusal("Its move is over.")
_ENGAGED = Refusal("It is engaged: it can only fall back.")
_PACES = {Gait.SNEAK: Pace.SNEAK, Gait.ADVANCE: Pace.RUN}


def walking_speed(rules: Rules, profile: Profile) -> int:
    return min(profile.move, rules.walk) if profile.jump_pack else profile.move


def speed(position: Position, model: Model, jump: bool) -> int:
    base = model.profile.move if jump else walking_speed(position.rules, model.profile)
    return max(0, base + model.slowed)


def planned(position: Position, model: int) -> ActiveTurn:
    """Return the model's turn, with the move that it would make if it has declared none."""
    turn = position.turn_of(model)
    if turn.gait is not Gait.STAY or turn.stage is not TurnStep.MOVE:
        return turn
    gait = Gait.FALL_BACK if position.engaged(model) else Gait.NORMAL
    return ActiveTurn(model, gait=gait, allowance=speed(position, position.models[model], False))


def reach(
    position: Position, model: int, inches: float, falling_back: bool = False, jump: bool = False
) -> Reach:
    """Find where a leg of that length can end."""
    key = model, inches, falling_back, jump
    return position.cached(key, lambda: _reach(position, position.models[model], *key[1:]))


def leg(
    position: Position, me: Model, to: Square, inches: float, falling_back: bool = False, jump: bool = False
) -> Reach:
    """Find the way to one square as `reach` would, without searching in every direction."""
    key = me.id, inches, falling_back, jump, to
    return position.cached(key, lambda: _reach(position, me, *key[1:]))


def _leg_now(position: Position, turn: ActiveTurn, to: Square) -> Reach:
    me = position.models[turn.model]
    return leg(position, me, to, turn.allowance - turn.spent, turn.gait is Gait.FALL_BACK, turn.jump)


def _reach(
    position: Position, me: Model, inches: float, falling_back: bool, jump: bool, goal: Square | None = None
) -> Reach:
    airborne = jump or me.profile.traits.fly
    near = [foe.square for foe in position.enemies(me) if distance(foe.square, me.square) <= inches + 1]
    zone = {square for foe in near for square in position.contact(foe)}
    found = shortest_paths(
        position.steps,
        [me.square],
        inches,
        solid=position.terrain if airborne else obstacles(position, me),
        doors=position.openable,
        barred=frozenset() if falling_back or airborne else zone,
        goals={goal} if goal else frozenset(),
        towards=goal,
    )
    if falling_back or airborne:
        # A door opened in passing may unblock the corner between an enemy and the last square.
        for foe in near:
            for to, beside in position.board.steps(foe):
                if beside and to in found.costs and position.openable.intersection(beside, found.path(to)):
                    zone.add(to)
    costs, models = found.costs, position.at
    ends = {
        at: costs[at]
        for at in ((goal,) if goal else costs)
        if at in costs and at not in zone and at not in models
    }
    return Reach(ends, found.came_from)


def obstacles(position: Position, me: Model) -> set[Square]:
    solid = {*position.terrain, *position.at}
    solid.discard(me.square)
    return solid


def reach_now(position: Position, turn: ActiveTurn) -> Reach:
    return reach(position, turn.model, turn.allowance - turn.spent, turn.gait is Gait.FALL_BACK, turn.jump)


def _refuse_gait(position: Position, me: Model, order: Declare) -> Refusal | None:
    if order.gait is Gait.STAY:
        return Refusal("To stay, make no move.")
    if order.jump and not me.profile.jump_pack:
        return Refusal("It has no jump pack.")
    if order.gait is Gait.SNEAK and (order.jump or not me.raider):
        return Refusal("Only a raider on foot can sneak.")
    if position.engaged(me.id):
        return None if order.gait is Gait.FALL_BACK else _ENGAGED
    return Refusal("It is not engaged.") if order.gait is Gait.FALL_BACK else None


def price_declare(position: Position, order: Declare) -> Cost | Refusal:
    turn, noise = position.turn_of(order.model), position.rules.noise
    if turn.stage is not TurnStep.MOVE:
        return _MOVE_OVER
    if turn.spent and turn.gait is Gait.FALL_BACK and order.gait in _PACES:
        return Refusal("It cannot sneak or advance after falling back.")
    settled = turn.gait in (Gait.ADVANCE, Gait.SNEAK) or (turn.gait, turn.jump) == (order.gait, order.jump)
    if settled or (turn.spent and (turn.gait is not Gait.NORMAL or turn.jump != order.jump)):
        return Refusal("It has already chosen its move.")
    loudness = {Gait.ADVANCE: noise.advancing, Gait.SNEAK: noise.sneaking}.get(order.gait, 0)
    return _refuse_gait(position, position.models[order.model], order) or Cost(noise=loudness)


def declare(state: RaidState, order: Declare, cost: Cost) -> None:
    me = state.models[order.model]
    state.change_turn(gait=order.gait, jump=order.jump, allowance=speed(state, me, order.jump))
    state.emit(Declared(me.id, order.gait, order.jump))
    make_noise(state, me.id, cost.noise)
    if order.gait is Gait.SNEAK:
        state.report(When.SNEAK, me.id, me.square)
    if order.gait is Gait.ADVANCE:
        die = roll_advance(state, me.id)
        if me.profile.traits.reroll_advance and die < 6:
            state.schedule(AskReroll(me.id, (die,)))


def roll_advance(state: RaidState, model: int) -> int:
    die = state.dice.d6()
    state.change_turn(allowance=speed(state, state.models[model], state.turn_of(model).jump) + die)
    state.emit(AdvanceRolled(model, die))
    return die


def _starting_noise(position: Position, turn: ActiveTurn) -> int:
    """Return the noise that comes with the first inch of the move."""
    noise = position.rules.noise
    return (
        0 if turn.spent else noise.jump_pack * turn.jump + noise.falling_back * (turn.gait is Gait.FALL_BACK)
    )


def _refuse_lock(door: Door) -> Refusal:
    return Refusal("That door is sealed for good." if door.sealed else "That door is locked.")


def refuse_square(position: Position, model: int, to: Square) -> Refusal:
    """Explain why a square is out of reach."""
    if to in position.barred and position.doors[to].locked:
        return _refuse_lock(position.doors[to])
    if to not in position.board.floor or (to in position.terrain and to not in position.openable):
        return Refusal("Nothing can stand there.")
    if to in position.at:
        return Refusal("That square is taken.")
    if position.engaged(model, to):
        return Refusal("Only a charge may end next to an enemy.")
    return Refusal("It cannot get that far.")


def price_move(position: Position, move: Move) -> Cost | Refusal:
    turn = planned(position, move.model)
    if turn.stage is not TurnStep.MOVE:
        return _MOVE_OVER
    inches = _leg_now(position, turn, move.to).costs.get(move.to)
    if inches is None:
        return refuse_square(position, move.model, move.to)
    return Cost(inches, _starting_noise(position, turn))


def spend(state: RaidState, turn: ActiveTurn, cost: Cost) -> None:
    state.change_turn(gait=turn.gait, allowance=turn.allowance, spent=turn.spent + cost.inches)
    make_noise(state, turn.model, cost.noise)


def take_leg(state: RaidState, move: Move, cost: Cost) -> None:
    turn = planned(state, move.model)
    path = _leg_now(state, turn, move.to).path(move.to)
    spend(state, turn, cost)
    travel(state, move.model, path, Pace.JUMP if turn.jump else _PACES.get(turn.gait, Pace.WALK))


def travel(state: RaidState, model: int, path: tuple[Square, ...], pace: Pace) -> None:
    """Go along the path, opening the doors on it."""
    start = 0
    for i, square in enumerate(path):
        if square in state.closed:
            if i - 1 > start:
                state.emit(Moved(model, path[start:i], pace))
            start = i - 1
            toggle_door(state, model, square)
    state.put(model, Placed(path[-1]))
    state.emit(Moved(model, path[start:], pace))
    state.report_walk(model, path)


def _refuse_handling(position: Position, me: Model, inches: float) -> Refusal | None:
    if position.engaged(me.id):
        return _ENGAGED
    return Refusal("It has too little move left.") if inches < position.rules.door else None


def price_handling(position: Position, me: Model) -> Cost | Refusal:
    """Price the working of a door or a console that is within reach."""
    turn = planned(position, me.id)
    if turn.stage is not TurnStep.MOVE:
        return _MOVE_OVER
    refusal = _refuse_handling(position, me, turn.allowance - turn.spent)
    return refusal or Cost(position.rules.door, _starting_noise(position, turn))


def refuse_door(position: Position, order: UseDoor, inches: float) -> Refusal | None:
    me, door = position.models[order.model], position.doors.get(order.square)
    if door is None or order.square not in position.contact(me.square):
        return Refusal("There is no door next to it there.")
    if door.locked and not door.open:
        return _refuse_lock(door)
    if door.bulkhead:
        return Refusal("That bulkhead is rusted fast.")
    if order.square in position.at:
        return Refusal("A door cannot close on a model.")
    if refusal := _refuse_handling(position, me, inches):
        return refusal
    for near, beside in position.board.steps(me.square):
        if beside and order.square in beside and near in position.at and position.at[near].hostile_to(me):
            return Refusal("Opening it would bring an enemy into engagement.")
    return None


def price_door(position: Position, order: UseDoor) -> Cost | Refusal:
    turn = planned(position, order.model)
    if turn.stage is not TurnStep.MOVE:
        return _MOVE_OVER
    refusal = refuse_door(position, order, turn.allowance - turn.spent)
    return refusal or price_handling(position, position.models[order.model])


def use_door(state: RaidState, order: UseDoor, cost: Cost) -> None:
    spend(state, planned(state, order.model), cost)
    toggle_door(state, order.model, order.square)


def toggle_door(state: RaidState, model: int, square: Square) -> None:
    opened = not state.doors[square].open
    state.put_door(replace(state.doors[square], open=opened))
    state.emit(DoorUsed(model, square, opened))
    if opened:
        state.report(When.DOOR, model, square)
