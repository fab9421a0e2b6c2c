"""Gives the answers of a standing order in a mission."""

from ..board.geometry import FACINGS, Facing, facing_towards
from ..core.game import Command
from ..mission import commands as cmd
from ..mission import tasks
from ..mission.rerolls import reroll_scores
from ..mission.view import MissionView
from . import interrupts
from .standing_order import StandingOrder


def towards_squad(view: MissionView, stealer: int) -> Facing:
    square = view.models[stealer].square
    assert square
    steps = view.board.walk(model.square for model in view.troopers if model.square)
    paths = [near for near in view.board.edges(square) if near in steps]
    return facing_towards(square, min(paths, key=steps.__getitem__)) if paths else FACINGS[0]


def standing_answer(view: MissionView, order: StandingOrder, watched: bool) -> Command | None:
    match question := view.question:
        case tasks.AskInterrupt():
            return interrupts.automatic(view, order, watched)
        case tasks.AskReroll() if order.obvious_answers:
            return cmd.Reroll() if reroll_scores(view, question).reroll_pays else cmd.Pass()
        case tasks.AskTurnToAttacker() if order.obvious_answers:
            return cmd.TurnToAttacker()
        case tasks.AskFacing(subject=int(stealer)) if order.obvious_answers:
            return cmd.Face(towards_squad(view, stealer))
    return None
