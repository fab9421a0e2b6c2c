"""The answers that a standing order gives in a mission."""

from ..board.geometry import FACINGS, Facing, facing_towards
from ..core.game import Command
from ..mission import commands as cmd
from ..mission import tasks as ag
from ..mission.odds import should_reroll
from ..mission.view import MissionView
from . import interrupts
from .standing_order import StandingOrder


def melee_scores(view: MissionView, melee: ag.AskReroll) -> tuple[int, tuple[int, ...]]:
    """Return the squad model's score and the stealer's dice."""
    assert melee.subject
    mine, opposing = (
        (melee.attack, melee.defence) if melee.subject == melee.attacker else (melee.defence, melee.attack)
    )
    return max(mine) + view.profile(view.models[melee.subject]).assault_bonus, opposing


def towards_squad(view: MissionView, stealer: int) -> Facing:
    square = view.models[stealer].square
    assert square
    steps = view.board.walk(model.square for model in view.troopers if model.square)
    paths = [near for near in view.board.edges(square) if near in steps]
    return facing_towards(square, min(paths, key=steps.__getitem__)) if paths else FACINGS[0]


def standing_answer(view: MissionView, order: StandingOrder, watched: bool) -> Command | None:
    match question := view.question:
        case ag.AskInterrupt():
            return interrupts.automatic(view, order, watched)
        case ag.AskReroll() if order.obvious_answers:
            return cmd.Reroll() if should_reroll(*melee_scores(view, question)) else cmd.Pass()
        case ag.AskTurnToAttacker() if order.obvious_answers:
            return cmd.TurnToAttacker()
        case ag.AskFacing(subject=int(stealer)) if order.obvious_answers:
            return cmd.Face(towards_squad(view, stealer))
    return None
