"""The `normal` raider takes the planner's best choice."""

from ...core.dice import Dice
from ...core.game import Command
from ...raid import tasks
from ...raid.commands import Accept, EndTurn, Pass, Shoot
from ...raid.components import TurnStep
from ...raid.model import Model
from ...raid.view import RaidView
from .answers import best_fight, plain_answer
from .chasers import Chasers
from .consoles import console_command, wanted_console
from .danger import Danger
from .distance_maps import distance_maps_of
from .evaluation import Evaluator, Limits
from .forbidden import NOTHING, Forbidden
from .planner import Breadth, TurnContext, TurnPlanner, best_of
from .turn_ends import plain_end

LIMITS, BREADTH = Limits(sites=10, stops=2, routes=3, detour=12), Breadth(squares=20, attack_squares=5)
# Getting out alive is itself worth about this much archeotech.
_LIFE_VALUE = 0.8


class RaiderPlayer:
    def __init__(self, seed: int, forbidden: Forbidden = NOTHING) -> None:
        self._forbidden = forbidden
        # Rivals differ in how much archeotech they would trade their lives for.
        self._life_value = _LIFE_VALUE * (0.75 + Dice(seed).below(6) / 10)

    def choose(self, view: RaidView) -> Command:
        question = view.question
        if not isinstance(question, tasks.AskTurn | tasks.AskExtract | tasks.AskReact | tasks.AskDodge):
            return plain_answer(view)
        me = view.models[question.model]
        if isinstance(question, tasks.AskTurn) and (command := self._unplanned(view, me)):
            return command
        if isinstance(question, tasks.AskExtract) and not me.archeotech and wanted_console(view, me):
            return Pass()
        planner = TurnPlanner(view, me, BREADTH, self._turn_context(view, me))
        if isinstance(question, tasks.AskReact):
            shot = plain_answer(view, self._forbidden)
            return best_of(planner.reactions(shot)) if isinstance(shot, Shoot) else shot
        if isinstance(question, tasks.AskDodge):
            return Pass() if question.moved else best_of(planner.dodges())
        if isinstance(question, tasks.AskExtract):
            return Accept() if planner.should_leave() else Pass()
        command = best_of(planner.choices())
        return (isinstance(command, EndTurn) and planner.overdue_attack()) or command

    def _unplanned(self, view: RaidView, me: Model) -> Command | None:
        if view.turn_of(me.id).stage is TurnStep.FIGHT:
            return best_fight(view, me.id, self._forbidden) or EndTurn(me.id)
        return console_command(view, me) or plain_end(view, me, self._forbidden)

    def _turn_context(self, view: RaidView, me: Model) -> TurnContext:
        # Declaring a move changes none of these, so the turn's next command can reuse the context.
        wounds = tuple([model.wounds for model in view.models.values()])
        position = me.id, wounds, me.archeotech, me.profile, view.round, view.phase
        key = TurnContext, position, self._forbidden, self._life_value
        return view.cached(key, lambda: self._new_context(view, me))

    def _new_context(self, view: RaidView, me: Model) -> TurnContext:
        maps, forbidden = distance_maps_of(view), self._forbidden
        evaluator = Evaluator(view, me, maps, self._life_value, LIMITS, forbidden)
        return TurnContext(Danger(view, me, maps), Chasers(view, me, maps, forbidden), evaluator, forbidden)
