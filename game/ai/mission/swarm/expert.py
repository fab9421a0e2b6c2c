"""The `expert` stealers wait where they are likely to live and then kill, and strike when that pays more."""

from collections.abc import Mapping
from math import fsum

from ....board.geometry import Square, distance, within
from ....board.scenario import Kill
from ....core.game import Command
from ....mission.commands import Assault, EndPhase
from ....mission.view import MissionView, Model
from .. import model_values
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from ..plan import Option, Plan
from ..tasks import task_of
from . import answers
from .analysis import SquadAnalysis
from .behaviours import StealerTurn
from .expert_turn import ExpertTactics, ExpertTurn, shipped_tactics
from .forecast import Forecaster, Outlook, RouteGuess
from .network import Network, shipped_network
from .player import SwarmPlayer, is_full

# Stealers this close together can take each other's place.
_PACK = 4
# Waiting is safe but dull. After this many turns without a death, a full swarm attacks for as many. When
# kills are counted it must be able to afford the losses, and only grows less patient.
_LULL = 4
_LULL_PATIENCE = 0.55
# Such an attack loses about this many stealers for each squad model.
_ATTACK_COST = 3.5


def _can_afford_attack(indexed: IndexedView) -> bool:
    """Return whether the squad would be dead before it had the kills that it needs."""
    goal, view = indexed.aims.main.goal, indexed.view
    if not (indexed.aims.counts_kills and isinstance(goal, Kill)):
        return not indexed.aims.clock_runs
    return goal.count - view.progress.kills > _ATTACK_COST * fsum(model_values.values(indexed).values())


class ExpertSwarmPlayer(SwarmPlayer):
    tactics: ExpertTactics

    def __init__(
        self,
        seed: int,
        guess: RouteGuess,
        by_task: Mapping[str, ExpertTactics] | None = None,
        network: Network | None = None,
    ) -> None:
        self._by_task, self._network = by_task or shipped_tactics(), network or shipped_network()
        super().__init__(self._by_task["reach"], seed)
        self.forecaster = Forecaster(guess)
        # These stealers had no assault worth making, as the squad stood in this analysis.
        self._passive: set[int] = set()
        self._judged: SquadAnalysis | None = None
        self._second_round = False
        # These are the squad's numbers and its score, and the turn since which they have stood so.
        self._score: object = None
        self._score_since = self._attack_until = 0

    def begin(self, indexed: IndexedView) -> None:
        self._pick_tactics(indexed)
        super().begin(indexed)
        self._second_round = False
        if (score := (len(indexed.view.troopers), indexed.view.progress)) != self._score:
            self._score, self._score_since = score, indexed.view.turn
        if not _can_afford_attack(indexed):
            self._attack_until = 0
        elif is_full(indexed) and indexed.view.turn - self._score_since > _LULL:
            self._attack_until = indexed.view.turn + _LULL

    def act(self, indexed: IndexedView) -> Plan | Command:
        self._pick_tactics(indexed)
        choice = self._best_assault(indexed) or super().act(indexed)
        if isinstance(choice, EndPhase) and not self._second_round:
            # Those that stayed put may since have been let through, or lost the gun that held them back.
            self._second_round = True
            self.finished.clear()
            return self.act(indexed)
        return choice

    def answer(self, view: MissionView) -> Command:
        self._pick_tactics(IndexedView(view))
        return super().answer(view)

    def _pick_tactics(self, indexed: IndexedView) -> None:
        """The squad's task may change at any moment, as an objective is met or added."""
        self.tactics = self._by_task[task_of(indexed)]

    def _best_assault(self, indexed: IndexedView) -> Plan | None:
        """The best assault comes first. It ends its victim's overwatch, which lets the others in."""
        view, analysis, ready = indexed.view, self.analyse(indexed), self._ready(indexed)
        if self._judged is not analysis:
            self._judged, self._passive = analysis, set()
        if any(model.id == view.active for model in ready):
            return None
        assaults: list[tuple[Option, Model]] = []
        for model in (each for each in ready if each.stealer and each.id not in self._passive):
            here = indexed.square_of(model)
            if all(distance(here, at) > model.ap for at in (*indexed.troopers, *indexed.fixtures)):
                continue
            option = self._turn_of(indexed, analysis, model, self._life(indexed, model)).best()
            if option and any(isinstance(action, Assault) for action, _ in option.actions):
                assaults.append((option, model))
            else:
                self._passive.add(model.id)
        if not assaults:
            return None
        option, model = max(assaults, key=lambda assault: assault[0].value)
        return Plan(view, model, option)

    def _life(self, indexed: IndexedView, model: Model) -> float:
        attacking = indexed.view.turn < self._attack_until and model.id not in indexed.aims.quarry
        return self.tactics.charging if attacking else super()._life(indexed, model)

    def _turn_of(
        self, indexed: IndexedView, analysis: SquadAnalysis, model: Model, life: float
    ) -> StealerTurn:
        if indexed.view.turn < self._attack_until and not indexed.aims.counts_kills:
            # The network would never have it cross a lane that takes more than one turn.
            return super()._turn_of(indexed, analysis, model, life)
        outlook = Outlook(indexed, self.forecaster.of(indexed), model)
        patience = self._patience(indexed, model)
        return ExpertTurn(indexed, analysis, model, life, self.tactics, outlook, self._network, patience)

    def _patience(self, indexed: IndexedView, model: Model) -> float:
        """A stealer in a pack risks less than a lone one, as the next would take over its prospects."""
        if indexed.aims.clock_runs and indexed.aims.main.turns_left == 1:
            return 0
        here = indexed.square_of(model)
        pack = len(within(_PACK, here, self._start_positions))
        patience = self.tactics.patience / (1 + self.tactics.pack * max(0, pack - 1))
        if indexed.view.turn < self._attack_until:
            return patience * _LULL_PATIENCE
        return patience * self.tactics.all_in_patience if self._all_in else patience

    def _entry_costs(self, indexed: IndexedView, analysis: SquadAnalysis, blip: Model) -> dict[Square, float]:
        costs = super()._entry_costs(indexed, analysis, blip)
        outlook = Outlook(indexed, self.forecaster.of(indexed), blip)
        for entry in costs:
            kills = self._network.prospects(outlook.entry_features(indexed, entry)).kills
            costs[entry] -= self.tactics.entry_steps * kills
        return costs

    def _reveals(self, indexed: IndexedView, analysis: SquadAnalysis, blip: Model, charging: bool) -> bool:
        """Reveal before the squad can see the blip, place its stealers, or burn them all with one roll.

        Stealers that have no room are lost, so a cramped blip waits unless it is needed now.
        """
        assert blip.value
        here, spare = indexed.square_of(blip), indexed.rules.stealer_limit - len(indexed.view.stealers)
        needed = super()._reveals(indexed, analysis, blip, charging)
        near = analysis.attack_field.get(here, UNREACHABLE) <= self.tactics.reveal_steps
        if blip.activated or not (needed or near):
            return False
        room = min(spare, len(answers.hidden_spaces(indexed, here)) + 1) if blip.square else spare
        way = indexed.distances.descent(analysis.attack_field, here, blip.ap)
        blocked = any(at in indexed.flames or at in indexed.stealers for at in way)
        return blip.value <= room or (needed and not blocked)
