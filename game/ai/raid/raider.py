"""The `normal` raider takes the planner's best choice."""

from ...core.dice import Dice
from ...core.game import Command
from ...raid.commands import EndTurn, Shoot
from ...raid.components import TurnStep
from ...raid.model import Model
from ...raid.view import RaidView
from .answers import best_fight
from .chasers import Chasers
from .danger import Danger
from .distance_maps import distance_maps_of
from .evaluation import Evaluator, Limits
from .forbidden import NOTHING, Forbidden
from .planner import Breadth, TurnContext, TurnPlanner, best_of
from .planning import PlanningRaider

LIMITS, BREADTH = Limits(sites=10, stops=2, routes=3, detour=12), Breadth(squares=20, attack_squares=5)
# Getting out alive is itself worth about this much archeotech.
_LIFE_VALUE = 0.8


class RaiderPlayer(PlanningRaider):
    def __init__(self, seed: int, forbidden: Forbidden = NOTHING) -> None:
        super().__init__(forbidden)
        # Rivals differ in how much archeotech they would trade their lives for.
        self._life_value = _LIFE_VALUE * (0.75 + Dice(seed).below(6) / 10)

    def _act(self, view: RaidView, me: Model) -> Command:
        if view.turn_of(me.id).stage is TurnStep.FIGHT:
            return best_fight(view, me.id, self._forbidden) or EndTurn(me.id)
        planner = self._planner(view, me)
        command = best_of(planner.choices())
        return (isinstance(command, EndTurn) and planner.overdue_attack()) or command

    def _leaves(self, view: RaidView, me: Model) -> bool:
        return self._planner(view, me).should_leave()

    def _react(self, view: RaidView, me: Model, shot: Shoot) -> Command:
        return best_of(self._planner(view, me).reactions(shot))

    def _dodge(self, view: RaidView, me: Model) -> Command:
        return best_of(self._planner(view, me).dodges())

    def _planner(self, view: RaidView, me: Model) -> TurnPlanner:
        return TurnPlanner(view, me, BREADTH, self._turn_context(view, me))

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
