"""The start and end of a model's turn."""

from ..agenda import AskReact, AskTurn, BeginTurn, FinishTurn
from ..commands import Cost, EndTurn
from ..components import GAME, Awake, Slowed, Stage, Turn
from ..events import TurnStarted
from ..position import Position
from ..table import Table
from . import casualties, reactions


def begin_turn(table: Table, task: BeginTurn) -> None:
    if task.model not in table.models:
        return
    table.drop(task.model, Awake)
    table.put(GAME, Turn(task.model))
    table.tell(TurnStarted(task.model))
    table.schedule(AskTurn(task.model), FinishTurn())


def turn_goes_on(position: Position, question: AskTurn) -> bool:
    return question.model in position.models and position.turn_of(question.model).stage is not Stage.DONE


def end_move(table: Table, model: int) -> list[AskReact]:
    """Close the move if it is still open, and give the reactions that it allows."""
    turn = table.turn_of(model)
    if turn.stage is not Stage.MOVE:
        return []
    table.change_turn(stage=Stage.SHOOT)
    return reactions.provoked(table, (model,)) if turn.spent else []


def end_turn(table: Table, _: EndTurn, __: Cost) -> None:
    table.change_turn(stage=Stage.DONE)


def finish_turn(table: Table, _: FinishTurn) -> None:
    table.drop(table.whole(Turn).model, Slowed)
    table.drop(GAME, Turn)
    casualties.upkeep(table)
