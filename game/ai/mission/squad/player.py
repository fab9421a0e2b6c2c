"""This module holds the squad side's player."""

from collections.abc import Mapping
from functools import partial
from math import fsum

from ....core.cached import LazyTable
from ....core.game import Command
from ....mission import tasks
from ....mission.commands import Choose, EndPhase, Pass, Place, Reroll, TurnToAttacker, Unjam
from ....mission.rerolls import reroll_scores
from ....mission.setup import WeaponKind
from ....mission.view import MissionView, Model
from .. import model_values
from ..base_player import MissionPlayer
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from ..plan import Plan
from . import abilities, answers, behaviours, interrupts, stakes
from .headway import Headway
from .model_turn import ModelTurn
from .orders import Orders
from .strategy import orders
from .threats import Swarm, Threat, back_turned, basis_of

# This is what a CP is worth once no other model wants it.
_SPARE_CP = 0.002


def _values(indexed: IndexedView, tactics: SquadTactics, usual: Mapping[int, float]) -> Mapping[int, float]:
    worth = dict(usual)
    if tactics.foresight and (scarcity := stakes.scarcity(indexed)) != 1:
        worth = {model: scarcity * value for model, value in worth.items()}
    for model in indexed.view.troopers if tactics.tank else ():
        if model.burns:
            shots = sum(n or 0 for _, n in indexed.loaded(model, WeaponKind.TEMPLATE))
            worth[model.id] += tactics.tank * shots
    return worth


def _pressure(indexed: IndexedView, swarm: Swarm) -> float:
    """The more stealers could reach the squad this turn, the more CP are worth keeping."""
    near = {way.threat for at in indexed.troopers for way in swarm.ways_to[at] if way.ap <= way.threat.ap}
    return min(1.6, fsum([threat.count for threat in near]) / 2.5)


def _orders_basis(indexed: IndexedView) -> object:
    """The orders are given anew when this changes."""
    view = indexed.view
    return (
        [(model.id, model.burns > 0) for model in indexed.squad],
        indexed.targets,
        indexed.probe,
        indexed.locked,
        view.known_goals,
        view.trigger_log,
        view.used_consoles,
        indexed.aims.main.quarry,
    )


class SquadPlayer(MissionPlayer):
    def __init__(self, tactics: SquadTactics, seed: int) -> None:
        super().__init__(seed)
        self.tactics = tactics
        self._orders: Orders = {}
        self._basis: object = None
        # These are the models' values by `key_worth`, which hold for as long as the orders do.
        self._worth: Mapping[float, Mapping[int, float]] = {}
        # In the second round every model has had its AP, and the CP that are left are offered to each.
        self._second_round = False
        self._calm = True
        # These models have CP kept for their interrupts.
        self._kept: Mapping[int, int] = {}
        self._swarm: Swarm | None = None
        self._headway = Headway()

    def begin(self, indexed: IndexedView) -> None:
        self._basis, self._second_round, self._kept = None, False, {}
        self._headway = self._headway.after(indexed, self._orders)

    def act(self, indexed: IndexedView) -> Plan | Command:
        view = indexed.view
        if _orders_basis(indexed) != self._basis:
            self.follow(indexed, self.give_orders(indexed))
        if not self._swarm or self._swarm.basis != basis_of(indexed):
            self._swarm = Swarm(indexed, self.tactics.wary)
        swarm = self._swarm.threats
        pressure = _pressure(indexed, self._swarm)
        self._calm = pressure == 0
        active = view.model(view.active or 0) if view.active in self.finished else None
        if (
            active
            and self._uses_abilities(view, active)
            and (use := abilities.with_spare_ap(indexed, active, self._orders, swarm))
        ):
            return use
        while model := self._next_model(indexed, swarm):
            order = self._orders[model.id]
            if (
                model.jammed
                and not order.key
                and not view.done(model)
                and model.ap >= indexed.rules.costs.unjam
            ):
                return Unjam(model.id)
            able = self._uses_abilities(view, model)
            if able and (use := abilities.before_moving(indexed, model, self._orders, swarm)):
                return use
            tactics = self.tactics_of(model)
            price = max(tactics.reserve * pressure, _SPARE_CP if self._second_round else tactics.shared_cp)
            price *= tactics.key_cp if order.key and not self._second_round else 1
            cp = interrupts.cp_for(model, view, self._kept)
            turn = ModelTurn(
                indexed,
                model,
                order,
                tactics,
                self._swarm,
                _values(indexed, tactics, self._worth[tactics.key_worth]),
                price,
                cp,
            )
            option = behaviours.best_option(turn)
            self._kept = {**self._kept, model.id: option.keeps if option else 0}
            if option and (plan := Plan(view, model, option, turn.passing_shot)):
                return plan
            self.finished.add(model.id)
            if able and (use := abilities.with_spare_ap(indexed, model, self._orders, swarm)):
                return use
        return EndPhase()

    def tactics_of(self, model: Model) -> SquadTactics:
        """All models play alike here. A subclass may give one its own numbers."""
        return self.tactics

    def follow(self, indexed: IndexedView, given: Orders) -> None:
        self._orders, self._basis = given, _orders_basis(indexed)
        self._worth = LazyTable(partial(model_values.own_values, indexed))

    def _uses_abilities(self, view: MissionView, model: Model) -> bool:
        return bool(model.abilities and model.square and self.tactics.wary and not view.done(model))

    def give_orders(self, indexed: IndexedView) -> Orders:
        return orders(indexed, self.tactics, self._headway)

    def _next_model(self, indexed: IndexedView, swarm: list[Threat]) -> Model | None:
        view = indexed.view
        if self._second_round and not view.cp:
            return None
        first: Model | None = None
        for model in indexed.squad:
            if model.id in self.finished or (not self._second_round and view.done(model)):
                continue
            if model.id == view.active:
                return model
            if first is None or self._orders[model.id].rank < self._orders[first.id].rank:
                first = model
        if first or self._second_round:
            return first
        self._second_round = True
        self.finished = {m.id for m in indexed.squad if not self._wants_cp(indexed, m, swarm)}
        return self._next_model(indexed, swarm)

    def _wants_cp(self, indexed: IndexedView, model: Model, swarm: list[Threat]) -> bool:
        """Return whether a second look is worth its time."""
        order = self._orders[model.id]
        if order.key or model.square in indexed.facing_stealers or back_turned(indexed, model, swarm):
            return True
        return self._calm and not model.overwatch and order.field.get(indexed.square_of(model), 0) > 0

    def answer(self, view: MissionView) -> Command:
        question = view.question
        if isinstance(question, tasks.AskInterrupt):
            may_interrupt = view.cp and self.tactics.wary
            return (
                interrupts.Interrupt(IndexedView(view, self._aims), question, self.tactics, self._kept).best()
                if may_interrupt
                else Pass()
            )
        if isinstance(question, tasks.AskReroll):
            return Reroll() if reroll_scores(view, question).reroll_pays else Pass()
        if isinstance(question, tasks.AskTurnToAttacker):
            return TurnToAttacker()
        indexed = IndexedView(view, self._aims)
        if isinstance(question, tasks.AskHoldBack):
            return Choose(answers.hold_back(indexed, question.squad).id)
        if isinstance(question, tasks.AskDeploy):
            return answers.deploy(indexed, question.squad)
        if isinstance(question, tasks.AskCarrier):
            return Choose(answers.carrier(indexed).id)
        assert question and question.subject
        subject = view.models[question.subject]
        if isinstance(question, tasks.AskFreeShot):
            return interrupts.free_shot(indexed, subject)
        assert subject.square
        return Place(answers.place(indexed, subject.square))
