"""The squad side's player."""

from math import fsum

from ....core.game import Command
from ....mission import agenda
from ....mission.commands import Choose, EndPhase, Pass, Place, Reroll, TurnToAttacker, Unjam
from ....mission.view import MissionView, Model
from .. import stakes
from ..commander import Commander
from ..plan import Plan
from ..situation import Situation
from ..tactics import SquadTactics
from . import answers, behaviours, danger, interrupts
from .orders import Orders, orders
from .turn import Turn

# What a CP is worth once no other model wants it.
_SPARE_CP = 0.002


class SquadPlayer(Commander):
    def __init__(self, tactics: SquadTactics, seed: int) -> None:
        super().__init__(seed)
        self.tactics = tactics
        self._orders: Orders = {}
        # What the orders were given for.
        self._basis: object = None
        # Whether every model has had its AP, and the CP that are left are being offered round.
        self._second_round = False
        self._calm = True

    def begin(self, situation: Situation) -> None:
        self._basis, self._second_round = None, False

    def act(self, situation: Situation) -> Plan | Command:
        view = situation.view
        basis = (
            [(model.id, situation.can_burn(model)) for model in view.troopers],
            situation.targets,
            situation.probe,
        )
        if basis != self._basis:
            self._orders, self._basis = orders(situation), basis
        swarm = danger.threats(situation) if self.tactics.wary else []
        worths, cp_price = stakes.worths(situation), self._cp_price(situation, swarm)
        self._calm = cp_price == 0
        while model := self._next_model(situation):
            order = self._orders[model.id]
            if (
                model.jammed
                and not order.key
                and not view.done(model)
                and model.ap >= situation.rules.costs.unjam
            ):
                return Unjam(model.id)
            price = max(cp_price, _SPARE_CP if self._second_round else self.tactics.shared_cp)
            turn = Turn(situation, model, order, self.tactics, swarm, worths, price)
            option = behaviours.best_option(turn)
            if option and (plan := Plan(view, model, option, turn.passing_shot)):
                return plan
            self.finished.add(model.id)
        return EndPhase()

    def _next_model(self, situation: Situation) -> Model | None:
        view = situation.view
        waiting = [model for model in view.troopers if model.id not in self.finished]
        if not self._second_round:
            waiting = [model for model in waiting if not view.done(model)]
            if not waiting:
                self._second_round = True
                self.finished = {model.id for model in view.troopers if not self._wants_cp(situation, model)}
                return self._next_model(situation)
        elif not view.cp:
            return None
        return min(
            waiting, key=lambda model: (model.id != view.active, self._orders[model.id].rank), default=None
        )

    def _wants_cp(self, situation: Situation, model: Model) -> bool:
        """Whether a second look is worth its time."""
        order = self._orders[model.id]
        if order.key or model.square in situation.facing_stealers:
            return True
        return self._calm and not model.overwatch and order.field.get(situation.whereabouts(model), 0) > 0

    def _cp_price(self, situation: Situation, swarm: list[danger.Threat]) -> float:
        """The more stealers could reach the squad this turn, the more CP are worth keeping."""
        reach = situation.rules.gaits[situation.rules.stealer.gait].ap
        count = fsum(
            threat.count
            for threat in swarm
            if any(
                (way := threat.approaches.get(at)) and way.ap + threat.delay <= reach
                for at in situation.troopers
            )
        )
        return self.tactics.reserve * min(1.6, count / 2.5)

    def answer(self, view: MissionView) -> Command:
        question = view.question
        if isinstance(question, agenda.AskInterrupt):
            keen = view.cp and self.tactics.wary
            return interrupts.Interrupt(Situation(view), question, self.tactics).best() if keen else Pass()
        if isinstance(question, agenda.AskReroll):
            return Reroll() if answers.wants_reroll(view, question) else Pass()
        if isinstance(question, agenda.AskTurnToAttacker):
            return TurnToAttacker()
        situation = Situation(view)
        if isinstance(question, agenda.AskHoldBack):
            return Choose(answers.hold_back(situation, question.squad).id)
        if isinstance(question, agenda.AskDeploy):
            return answers.deploy(situation, question.squad)
        if isinstance(question, agenda.AskCarrier):
            return Choose(answers.carrier(situation).id)
        assert question and question.subject
        subject = view.models[question.subject]
        if isinstance(question, agenda.AskFreeShot):
            return interrupts.free_shot(situation, subject)
        assert subject.square
        return Place(answers.place(situation, subject.square))
