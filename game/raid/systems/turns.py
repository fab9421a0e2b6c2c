"""These rules start and end a model's turn."""

from ...core.game import Refusal
from ..commands import Cost, EndTurn, Wait
from ..components import GAME, ActiveTurn, Awake, Slowed, TurnStep, WaitingTurns
from ..events import TurnStarted
from ..position import Position
from ..state import RaidState
from ..tasks import AskReact, AskTurn, BeginTurn, FinishTurn
from . import casualties, loot, reactions


def begin_turn(state: RaidState, task: BeginTurn) -> None:
    if task.model not in state.models:
        return
    state.drop(task.model, Awake)
    state.put(GAME, state.turn_of(task.model))
    state.emit(TurnStarted(task.model))
    state.schedule(AskTurn(task.model), FinishTurn())


def turn_goes_on(position: Position, question: AskTurn) -> bool:
    return question.model in position.models and position.turn_of(question.model).stage is not TurnStep.DONE


def end_move(state: RaidState, model: int) -> list[AskReact]:
    """Close the move if it is still open, and give the reactions that it allows."""
    turn = state.turn_of(model)
    if turn.stage is not TurnStep.MOVE:
        return []
    state.change_turn(stage=TurnStep.SHOOT)
    return reactions.provoked(state, (model,)) if turn.spent else []


def end_turn(state: RaidState, _: EndTurn, __: Cost) -> None:
    state.change_turn(stage=TurnStep.DONE)


def price_wait(position: Position, order: Wait) -> Cost | Refusal:
    turn = position.turn_of(order.model)
    if position.models[order.model].raider or not position.setup.gm:
        return Refusal("Only a GM's models move together.")
    waited = any(one.model == order.model for one in position.waiting_turns)
    if waited or not turn.spent or turn.stage > TurnStep.SHOOT:
        return Refusal("A model may wait once, straight after its move.")
    return Cost()


def wait(state: RaidState, order: Wait, _: Cost) -> None:
    state.put(GAME, WaitingTurns((*state.waiting_turns, state.turn_of(order.model))))
    state.put(order.model, Awake())
    state.change_turn(stage=TurnStep.DONE)


def finish_turn(state: RaidState, _: FinishTurn) -> None:
    turn = state.singleton(ActiveTurn)
    if state.everyone[turn.model].raider:
        state.put(turn.model, loot.move_made(state, turn))
    state.drop(turn.model, Slowed)
    state.drop(GAME, ActiveTurn)
    casualties.upkeep(state)
