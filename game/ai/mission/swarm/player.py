"""This module holds the stealer side's player."""

from ....board.geometry import Square, within
from ....core.game import Command
from ....mission import tasks
from ....mission.commands import Assault, EndPhase, Face, Place, PlaceBlip, Reveal, TurnToAttacker
from ....mission.view import MissionView, Model
from ..base_player import MissionPlayer
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from ..levels import SwarmTactics
from ..plan import Plan
from . import answers
from .analysis import SquadAnalysis
from .behaviours import StealerTurn

# Models this close together count as one pack.
_PACK = 5
# This is what a stealer is worth when the squad has come to kill that very one.
_QUARRY = 3.0


class SwarmPlayer(MissionPlayer):
    def __init__(self, tactics: SwarmTactics, seed: int) -> None:
        super().__init__(seed)
        self.tactics = tactics
        self._analysis: SquadAnalysis | None = None
        self._turn = 0
        # This is where each stealer stood as the phase began, hidden or not, so that a charge does not falter
        # as it takes losses.
        self._start_positions: list[Square] = []
        self._packs: dict[Square, int] = {}
        self._all_in = False

    def analyse(self, indexed: IndexedView) -> SquadAnalysis:
        analysis = self._analysis if self._turn == indexed.view.turn else None
        if analysis is None or not analysis.holds(indexed):
            analysis = SquadAnalysis(indexed, self.tactics, analysis)
        self._analysis, self._turn = analysis, indexed.view.turn
        return analysis

    def begin(self, indexed: IndexedView) -> None:
        self._start_positions = [
            at for model in indexed.swarm for at in [indexed.square_of(model)] * (model.value or 1)
        ]
        self._packs = {}
        self._all_in = is_full(indexed) or _is_last_chance(indexed, self.tactics)

    def act(self, indexed: IndexedView) -> Plan | Command:
        view, analysis = indexed.view, self.analyse(indexed)

        def urgency(model: Model) -> tuple[bool, float, bool, bool]:
            steps = analysis.attack_field.get(indexed.square_of(model), UNREACHABLE)
            return model.id != view.active, steps, model.square is None, not model.profile.front_save

        for model in sorted(self._ready(indexed), key=urgency):
            if not model.stealer and self._reveals(
                indexed, analysis, model, self._is_charging(indexed, model)
            ):
                return Reveal(model.id)
            if model.stealer and model.entry in indexed.troopers:
                return Assault(model.id)
            option = self._turn_of(indexed, analysis, model, self._life(indexed, model)).best()
            if option and (plan := Plan(view, model, option)):
                return plan
            self.finished.add(model.id)
        return EndPhase()

    def answer(self, view: MissionView) -> Command:
        question, indexed = view.question, IndexedView(view, self._aims)
        if isinstance(question, tasks.AskDeploy):
            return answers.scatter(indexed, question)
        if isinstance(question, tasks.AskTurnToAttacker):
            return TurnToAttacker()
        assert question and question.subject
        subject, analysis = view.model(question.subject), self.analyse(indexed)
        assert subject
        if isinstance(question, tasks.AskEntry):
            costs = self._entry_costs(indexed, analysis, subject)
            return PlaceBlip(min(costs, key=costs.__getitem__))
        assert subject.square
        if isinstance(question, tasks.AskPlace):
            return Place(answers.place(indexed, analysis, subject.square))
        return Face(answers.face(indexed, analysis, subject.square))

    def _entry_costs(self, indexed: IndexedView, analysis: SquadAnalysis, blip: Model) -> dict[Square, float]:
        return answers.entry_costs(indexed, analysis, blip, self.dice)

    def _ready(self, indexed: IndexedView) -> list[Model]:
        done, finished = indexed.view.done, self.finished
        return [m for m in indexed.swarm if m.ap and not (m.id in finished or m.held or done(m))]

    def _life(self, indexed: IndexedView, model: Model) -> float:
        """Return what the model is worth to the swarm."""
        tactics = self.tactics
        if tactics.wary and model.square and model.id in indexed.aims.quarry and not model.profile.bold:
            return _QUARRY
        quota_value = tactics.quota_value if indexed.aims.counts_kills else 0
        return quota_value + (tactics.charging if self._is_charging(indexed, model) else tactics.life)

    def _reveals(self, indexed: IndexedView, analysis: SquadAnalysis, blip: Model, charging: bool) -> bool:
        return _should_reveal(indexed, analysis, blip, charging)

    def _turn_of(
        self, indexed: IndexedView, analysis: SquadAnalysis, model: Model, life: float
    ) -> StealerTurn:
        return StealerTurn(indexed, analysis, model, life)

    def _is_charging(self, indexed: IndexedView, model: Model) -> bool:
        if model.profile.bold or self._all_in:
            return True
        if len(self._start_positions) < self.tactics.mass:
            return False
        here = indexed.square_of(model)
        if here not in self._packs:
            self._packs[here] = len(within(_PACK, here, self._start_positions))
        return self._packs[here] >= self.tactics.mass


def is_full(indexed: IndexedView) -> bool:
    """Return whether the largest blip would find no room among the stealers in play."""
    return len(indexed.view.stealers) >= indexed.rules.stealer_limit - 2


def _is_last_chance(indexed: IndexedView, tactics: SwarmTactics) -> bool:
    """Return whether the squad is about to meet the objective that it is working on."""
    aim = indexed.aims.main
    if indexed.aims.clock_runs:
        return aim.turns_left <= tactics.last_turns
    if aim.squares:
        field = indexed.field(aim.squares)
        runners = indexed.view.key_models or indexed.view.troopers
        return any(
            field.get(indexed.square_of(model), UNREACHABLE) <= tactics.last_steps for model in runners
        )
    return False


def _should_reveal(indexed: IndexedView, analysis: SquadAnalysis, blip: Model, charging: bool) -> bool:
    """Reveal a blip that would meet the squad this turn, and has the room.

    A lone stealer bluffs for longer.
    """
    assert blip.value
    spare = indexed.rules.stealer_limit - len(indexed.view.stealers)
    if blip.activated or spare <= 0:
        return False
    here = indexed.square_of(blip)
    path = [here, *indexed.distances.descent(analysis.attack_field, here, blip.ap)]
    strikes = len(path) <= blip.ap
    if not strikes and analysis.exposed.isdisjoint(path) and indexed.armoured.isdisjoint(path[:2]):
        return False
    stuck = charging and not analysis.exposed.isdisjoint(path[:3])
    if strikes or stuck or not indexed.armoured.isdisjoint(path[:2]):
        return True
    room = len(answers.hidden_spaces(indexed, here)) if blip.square else spare
    return (charging or blip.value > 1) and blip.value <= min(spare, room + 1)
