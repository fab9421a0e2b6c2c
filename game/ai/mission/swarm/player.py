"""The stealer side's player."""

from ....board.geometry import Square, distance
from ....board.layout import Objective
from ....core.game import Command
from ....mission import tasks
from ....mission.commands import Assault, EndPhase, Face, Place, PlaceBlip, Reveal, TurnToAttacker
from ....mission.view import MissionView, Model, Role
from .. import model_values
from ..base_player import MissionPlayer
from ..distance_maps import NO_WAY
from ..indexed_view import IndexedView
from ..levels import SwarmTactics
from ..plan import Plan
from . import answers
from .analysis import SquadAnalysis
from .behaviours import StealerTurn

# Models this close together count as one pack.
_PACK = 5


class SwarmPlayer(MissionPlayer):
    def __init__(self, tactics: SwarmTactics, seed: int) -> None:
        super().__init__(seed)
        self.tactics = tactics
        self._hunt: SquadAnalysis | None = None
        self._turn = 0
        # Where the swarm stood as the phase began, so that a charge does not falter as it takes losses.
        self._build_force: list[tuple[Square, int]] = []
        self._all_in = False

    def hunt(self, indexed: IndexedView) -> SquadAnalysis:
        hunt = self._hunt if self._turn == indexed.view.turn else None
        if hunt is None or not hunt.holds(indexed):
            hunt = SquadAnalysis(indexed, self.tactics, hunt)
        self._hunt, self._turn = hunt, indexed.view.turn
        return hunt

    def begin(self, indexed: IndexedView) -> None:
        self._build_force = [(indexed.whereabouts(model), model.value or 1) for model in indexed.swarm]
        full = len(indexed.view.stealers) >= indexed.rules.stealer_limit - 2
        self._all_in = full or _is_last_chance(indexed, self.tactics)

    def act(self, indexed: IndexedView) -> Plan | Command:
        view, hunt = indexed.view, self.hunt(indexed)

        def urgency(model: Model) -> tuple[bool, float, bool]:
            scent = hunt.scent.get(indexed.whereabouts(model), NO_WAY)
            return model.id != view.active, scent, model.square is None

        tally = self.tactics.tally if indexed.layout.objective is Objective.EXTERMINATE else 0
        ready = [m for m in indexed.swarm if m.ap and not (m.held or view.done(m) or m.id in self.finished)]
        for model in sorted(ready, key=urgency):
            charging = self._is_charging(indexed, model)
            if model.role is Role.BLIP and _should_reveal(indexed, hunt, model, charging):
                return Reveal(model.id)
            if model.role is Role.STEALER and model.entry in indexed.troopers:
                return Assault(model.id)
            life = tally + (self.tactics.charging if charging else self.tactics.life)
            option = StealerTurn(indexed, hunt, model, life).best()
            if option and (plan := Plan(view, model, option)):
                return plan
            self.finished.add(model.id)
        return EndPhase()

    def answer(self, view: MissionView) -> Command:
        question, indexed = view.question, IndexedView(view)
        if isinstance(question, tasks.AskDeploy):
            return answers.scatter(indexed, question)
        if isinstance(question, tasks.AskTurnToAttacker):
            return TurnToAttacker()
        assert question and question.subject
        subject, hunt = view.models[question.subject], self.hunt(indexed)
        if isinstance(question, tasks.AskEntry):
            return PlaceBlip(answers.entry(indexed, hunt, subject, self.dice))
        assert subject.square
        if isinstance(question, tasks.AskPlace):
            return Place(answers.place(indexed, hunt, subject.square))
        return Face(answers.face(indexed, hunt, subject.square))

    def _is_charging(self, indexed: IndexedView, model: Model) -> bool:
        here = indexed.whereabouts(model)
        pack = sum(count for square, count in self._build_force if distance(square, here) <= _PACK)
        return self._all_in or pack >= self.tactics.mass


def _is_last_chance(indexed: IndexedView, tactics: SwarmTactics) -> bool:
    layout = indexed.layout
    if layout.objective is Objective.DEFEND:
        return layout.turns - indexed.view.turn < tactics.last_turns
    if goals := model_values.goal_squares(indexed):
        field = indexed.field(goals)
        runners = indexed.view.key_models or indexed.view.troopers
        return any(field.get(indexed.whereabouts(model), NO_WAY) <= tactics.last_steps for model in runners)
    return False


def _should_reveal(indexed: IndexedView, hunt: SquadAnalysis, blip: Model, charging: bool) -> bool:
    """When it would meet the squad this turn, and has the room. A lone stealer bluffs for longer."""
    assert blip.value
    spare = indexed.rules.stealer_limit - len(indexed.view.stealers)
    if blip.activated or spare <= 0:
        return False
    here = indexed.whereabouts(blip)
    path = [here, *indexed.distances.descent(hunt.scent, here, blip.ap)]
    strikes = len(path) <= blip.ap
    if not strikes and hunt.exposed.isdisjoint(path) and indexed.sealed.isdisjoint(path[:2]):
        return False
    stuck = charging and not hunt.exposed.isdisjoint(path[:3])
    if strikes or stuck or not indexed.sealed.isdisjoint(path[:2]):
        return True
    room = len(answers.hidden_spaces(indexed, here)) if blip.square else spare
    return (charging or blip.value > 1) and blip.value <= min(spare, room + 1)
