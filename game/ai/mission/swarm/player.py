"""The stealer side's player."""

from ....board.geometry import Square, distance
from ....board.layout import Objective
from ....core.game import Command
from ....mission import agenda
from ....mission.commands import Assault, EndPhase, Face, Place, PlaceBlip, Reveal, TurnToAttacker
from ....mission.view import MissionView, Model, Role
from .. import stakes
from ..chart import NO_WAY
from ..commander import Commander
from ..plan import Plan
from ..situation import Situation
from ..tactics import SwarmTactics
from . import answers
from .behaviours import Prowler
from .hunt import Hunt

# Models this close together count as one pack.
_PACK = 5


class SwarmPlayer(Commander):
    def __init__(self, tactics: SwarmTactics, seed: int) -> None:
        super().__init__(seed)
        self.tactics = tactics
        self._hunt: Hunt | None = None
        self._turn = 0
        # Where the swarm stood as the phase began, so that a charge does not falter as it takes losses.
        self._muster: list[tuple[Square, int]] = []
        self._all_in = False

    def hunt(self, situation: Situation) -> Hunt:
        hunt = self._hunt if self._turn == situation.view.turn else None
        if hunt is None or not hunt.holds(situation):
            hunt = Hunt(situation, self.tactics, hunt)
        self._hunt, self._turn = hunt, situation.view.turn
        return hunt

    def begin(self, situation: Situation) -> None:
        self._muster = [(situation.whereabouts(model), model.value or 1) for model in situation.swarm]
        full = len(situation.view.stealers) >= situation.rules.stealer_limit - 2
        self._all_in = full or _is_last_chance(situation, self.tactics)

    def act(self, situation: Situation) -> Plan | Command:
        view, hunt = situation.view, self.hunt(situation)

        def urgency(model: Model) -> tuple[bool, float, bool]:
            scent = hunt.scent.get(situation.whereabouts(model), NO_WAY)
            return model.id != view.active, scent, model.square is None

        tally = self.tactics.tally if situation.layout.objective is Objective.EXTERMINATE else 0
        ready = [m for m in situation.swarm if m.ap and not (m.held or view.done(m) or m.id in self.finished)]
        for model in sorted(ready, key=urgency):
            charging = self._is_charging(situation, model)
            if model.role is Role.BLIP and _should_reveal(situation, hunt, model, charging):
                return Reveal(model.id)
            if model.role is Role.STEALER and model.entry in situation.troopers:
                return Assault(model.id)
            life = tally + (self.tactics.charging if charging else self.tactics.life)
            option = Prowler(situation, hunt, model, life).best()
            if option and (plan := Plan(view, model, option)):
                return plan
            self.finished.add(model.id)
        return EndPhase()

    def answer(self, view: MissionView) -> Command:
        question, situation = view.question, Situation(view)
        if isinstance(question, agenda.AskDeploy):
            return answers.scatter(situation, question)
        if isinstance(question, agenda.AskTurnToAttacker):
            return TurnToAttacker()
        assert question and question.subject
        subject, hunt = view.models[question.subject], self.hunt(situation)
        if isinstance(question, agenda.AskEntry):
            return PlaceBlip(answers.entry(situation, hunt, subject, self.dice))
        assert subject.square
        if isinstance(question, agenda.AskPlace):
            return Place(answers.place(situation, hunt, subject.square))
        return Face(answers.face(situation, hunt, subject.square))

    def _is_charging(self, situation: Situation, model: Model) -> bool:
        here = situation.whereabouts(model)
        pack = sum(count for square, count in self._muster if distance(square, here) <= _PACK)
        return self._all_in or pack >= self.tactics.mass


def _is_last_chance(situation: Situation, tactics: SwarmTactics) -> bool:
    layout = situation.layout
    if layout.objective is Objective.DEFEND:
        return layout.turns - situation.view.turn < tactics.last_turns
    if goals := stakes.goal_squares(situation):
        field = situation.field(goals)
        runners = situation.view.key_models or situation.view.troopers
        return any(field.get(situation.whereabouts(model), NO_WAY) <= tactics.last_steps for model in runners)
    return False


def _should_reveal(situation: Situation, hunt: Hunt, blip: Model, charging: bool) -> bool:
    """When it would meet the squad this turn, and has the room. A lone stealer bluffs for longer."""
    assert blip.value
    spare = situation.rules.stealer_limit - len(situation.view.stealers)
    if blip.activated or spare <= 0:
        return False
    here = situation.whereabouts(blip)
    path = [here, *situation.chart.descent(hunt.scent, here, blip.ap)]
    strikes = len(path) <= blip.ap
    if not strikes and hunt.exposed.isdisjoint(path) and situation.sealed.isdisjoint(path[:2]):
        return False
    stuck = charging and not hunt.exposed.isdisjoint(path[:3])
    if strikes or stuck or not situation.sealed.isdisjoint(path[:2]):
        return True
    room = len(answers.hidden_spaces(situation, here)) if blip.square else spare
    return (charging or blip.value > 1) and blip.value <= min(spare, room + 1)
