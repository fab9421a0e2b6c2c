"""This system handles steps, turns, coming on, and the Warp Jump."""

from collections.abc import Iterator

from ...board.geometry import FACINGS, Facing, Square, around, distance
from ...board.scenario import When
from ...core.game import Refusal
from ...core.tasks import Happening
from .. import move_rules
from ..commands import AnyAction, Jump, Step, Turn
from ..components import Actions, Clock, Lurking, Mine, Placed, Reserve, Sustain, Trooper
from ..events import Jumped, Stepped, Turned
from ..setup import Special
from ..state import MissionState
from . import blasts, casualties

MUST_WAIT = Refusal("It must wait a turn: the squad is too near this entry.")


def arrival(state: MissionState, model: int) -> Placed | None:
    """Return where a model that is off the board would come on."""
    if lurking := state.world.find(model, Lurking):
        return move_rules.entry_arrival(state.board, lurking.entry, state.is_stealer(model))
    if state.world.find(model, Reserve):
        return move_rules.reserve_arrival(state.layout.deployments[state.world.get(model, Trooper).squad])
    return None


def exposed(state: MissionState, blip: int, square: Square) -> bool:
    """Return whether a squad model would see the blip on that square, or be next to it."""
    if not state.squad.keys().isdisjoint(map(state.occupant.get, around(square))):
        return True
    for trooper in state.facing_troopers(square):
        placed = state.placed(blip)
        # The blip would no longer shade the square from where it stands now.
        vacated = {placed.square} - state.flames if placed else set()
        if state.board.sight.clear(
            state.positions[trooper].square, square, state.blockers(trooper) - vacated
        ):
            return True
    return False


def price_step(state: MissionState, step: Step) -> int | Refusal:
    profile, placed = state.profile(step.model), state.positions.get(step.model)
    gait = state.rules.gaits[profile.gait]
    if placed:
        if distance(placed.square, step.to) != 1:
            return Refusal("A step goes to a neighbouring square.")
        price = move_rules.step_cost(gait, placed.square, placed.facing, step.to)
        if price is None:
            return Refusal("It is too slow to step sideways.")
    else:
        start = arrival(state, step.model)
        if start is None or start.square != step.to:
            return Refusal("It does not come on there.")
        if (lurking := state.world.find(step.model, Lurking)) and lurking.held:
            return MUST_WAIT
        if trooper := state.world.find(step.model, Trooper):
            first = state.layout.deployments[trooper.squad].reserve_from_turn
            if state.singleton(Clock).turn < first:
                return Refusal(f"Reserves arrive in turn {first}.")
        price = gait.forward
    obstacles = move_rules.obstacles_for(state.obstacles, profile)
    if refusal := move_rules.step_refusal(obstacles, placed.square if placed else None, step.to):
        return refusal
    if gait.turn is None and exposed(state, step.model, step.to):
        return Refusal("A blip may not step into the squad's sight, or next to a squad model.")
    return price


def _notice_move(state: MissionState, model: int, to: Square) -> None:
    if state.layout.triggers:
        placed = state.placed(model)
        state.notice(
            Happening(When.ENTER, to, casualties.names(state, model), placed.square if placed else None)
        )


def take_step(state: MissionState, step: Step) -> None:
    if (pose := state.positions.get(step.model)) is None:
        pose = arrival(state, step.model)
        assert pose
        state.world.drop(step.model, Lurking)
        state.world.drop(step.model, Reserve)
    move(state, step.model, step.to, pose.facing)


def move(state: MissionState, model: int, to: Square, facing: Facing | None) -> None:
    """Move a model by one square, with all that follows from a step."""
    world, placed = state.world, state.positions.get(model)
    _notice_move(state, model, to)
    state.place(model, to, facing)
    for firer in world.having(Sustain):
        if world.get(firer, Sustain).target == model:
            world.drop(firer, Sustain)
    state.emit(Stepped(model, placed.square if placed else None, to, facing))
    for mine in world.having(Mine):
        if model not in state.squad and world.get(mine, Mine).square == to:
            blasts.set_off_mine(state, mine)


def swap(state: MissionState, model: int, other: int) -> None:
    first, second = state.positions[model], state.positions[other]
    for mover, start, end in ((model, first, second), (other, second, first)):
        _notice_move(state, mover, end.square)
        state.emit(Stepped(mover, start.square, end.square, start.facing))
    state.swap(model, other)


def price_turn(state: MissionState, turn: Turn) -> int | Refusal:
    facing = state.positions[turn.model].facing
    if facing is turn.facing:
        return Refusal("It already faces that way.")
    may_be_free = not turn.cp and not state.world.get(turn.model, Actions).turned_free
    price = move_rules.turn_cost(state.gait(turn.model), facing, turn.facing, may_be_free) if facing else None
    return Refusal("A blip has no facing.") if price is None else price


def face(state: MissionState, model: int, facing: Facing) -> None:
    state.place(model, state.positions[model].square, facing)
    state.emit(Turned(model, facing))


def take_turn(state: MissionState, turn: Turn) -> None:
    face(state, turn.model, turn.facing)


def _jump_sections(state: MissionState, model: int) -> frozenset[int]:
    return state.board.adjacent_sections[state.board.section_of[state.positions[model].square]]


def price_jump(state: MissionState, jump: Jump) -> int | Refusal:
    if Special.WARP_JUMP not in state.profile(jump.model).specials:
        return Refusal("It cannot warp jump.")
    if state.board.section_of.get(jump.to) not in _jump_sections(state, jump.model):
        return Refusal("A warp jump ends in an adjacent section.")
    if not state.is_free(jump.to) or jump.to in state.flames:
        return Refusal("A warp jump ends on a free, unburnt square.")
    return state.rules.costs.warp_jump


def take_jump(state: MissionState, jump: Jump) -> None:
    state.emit(Jumped(jump.model, state.positions[jump.model].square, jump.to, jump.facing))
    _notice_move(state, jump.model, jump.to)
    state.place(jump.model, jump.to, jump.facing)


def candidates(state: MissionState, model: int) -> Iterator[AnyAction]:
    for to, _ in state.board.steps(state.positions[model].square):
        yield Step(model, to)
    for facing in FACINGS:
        yield Turn(model, facing)
    if Special.WARP_JUMP in state.profile(model).specials:
        for section in sorted(_jump_sections(state, model)):
            yield from (Jump(model, to, facing) for to in state.board.sections[section] for facing in FACINGS)
