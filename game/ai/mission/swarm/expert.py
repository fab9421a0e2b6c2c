"""The `expert` stealers wait where they are likely to live and then kill, and strike when that pays more."""

from msgspec import Struct
from msgspec.structs import replace

from ....board.geometry import Square, distance
from ....core.game import Command
from ....mission.commands import Assault, EndPhase
from ....mission.view import Model
from ..distance_maps import UNREACHABLE, Field
from ..indexed_view import IndexedView
from ..levels import SWARM_LEVELS
from ..plan import Option, Plan
from . import answers, gunnery
from .analysis import SquadAnalysis
from .behaviours import StealerTurn
from .forecast import Forecaster, Outlook, RouteGuess
from .network import Network, Prospects, shipped_network
from .player import SwarmPlayer

# Stealers this close together can take each other's place.
_PACK = 4
# This share of patience is left when the squad is about to win, or no more stealers fit on the board.
_ALL_IN = 0.7
# When kills are counted, waiting is safe but dull. After this many turns without a death, a full swarm
# attacks for as many, as if they were not counted.
_LULL = 4
# A model does not move for less than this, so that the swarm does not fidget.
_REST = 0.004


class ExpertTactics(Struct, frozen=True):
    # This is what a stealer is worth apart from its later kills, and what a step towards a target is worth.
    life: float = 0.15
    step: float = 0.02
    # This is the weight of later kills against kills now.
    patience: float = 0.8
    # Each other member of its pack adds this much to the divisor of that weight.
    pack: float = 0.12
    # A blip goes this many steps out of its way to an entry where each stealer would kill one model more.
    entry_steps: float = 70
    # A blip is revealed once it is this many steps from a target.
    reveal_steps: int = 9
    # It gives up this many steps for each friend with whom it need not share one blast of flames.
    crowding: float = 2
    # Against a squad that has only to last, this share of patience is left, and an entry gains this many
    # steps for each stealer already bound for the same front.
    siege_patience: float = 0.55
    siege_front: float = 4


class ExpertTurn(StealerTurn):
    def __init__(
        self,
        indexed: IndexedView,
        analysis: SquadAnalysis,
        model: Model,
        life: float,
        outlook: Outlook,
        network: Network,
        patience: float,
    ) -> None:
        super().__init__(indexed, analysis, model, life)
        self._outlook, self._network, self._patience = outlook, network, patience
        self._known: dict[Square, Prospects] = {}

    def _hazard(self) -> Field:
        return gunnery.hazard(self.indexed, self.model)

    def _slope(self) -> Field | None:
        return None

    def _value_outside(self) -> float:
        prospects = self._network.prospects(self._outlook.features(self.start, outside=True))
        return self.life + self._patience * prospects.kills

    def _death_chance(self, square: Square) -> float:
        return self._prospects(square).dies

    def _gain(self, square: Square) -> float:
        rest = _REST if square == self.model.square else 0
        return super()._gain(square) + self._patience * self._prospects(square).kills + rest

    def _prospects(self, square: Square) -> Prospects:
        if square not in self._known:
            self._known[square] = self._network.prospects(self._outlook.features(square))
        return self._known[square]


class ExpertSwarmPlayer(SwarmPlayer):
    def __init__(
        self,
        seed: int,
        guess: RouteGuess,
        expert: ExpertTactics | None = None,
        network: Network | None = None,
    ) -> None:
        self._expert, self._network = expert or ExpertTactics(), network or shipped_network()
        own = {name: getattr(self._expert, name) for name in ("life", "step", "crowding")}
        super().__init__(replace(SWARM_LEVELS["hard"], **own), seed)
        self.forecaster = Forecaster(guess)
        # These stealers had no assault worth making, as the squad stood in this analysis.
        self._passive: set[int] = set()
        self._judged: SquadAnalysis | None = None
        self._second_round = False
        # These are the squad's numbers and its score, and the turn since which they have stood so.
        self._score: object = None
        self._score_since = self._attack_until = 0

    def begin(self, indexed: IndexedView) -> None:
        super().begin(indexed)
        self._second_round = False
        # A squad that has only to last is weakest before it has taken up its posts.
        self._all_in |= indexed.aims.clock_runs
        if (score := (len(indexed.view.troopers), indexed.view.progress)) != self._score:
            self._score, self._score_since = score, indexed.view.turn
        if self._all_in and indexed.aims.counts_kills and indexed.view.turn - self._score_since > _LULL:
            self._attack_until = indexed.view.turn + _LULL

    def act(self, indexed: IndexedView) -> Plan | Command:
        choice = self._best_assault(indexed) or super().act(indexed)
        if isinstance(choice, EndPhase) and not self._second_round:
            # Those that stayed put may since have been let through, or lost the gun that held them back.
            self._second_round = True
            self.finished.clear()
            return self.act(indexed)
        return choice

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
        return self.tactics.life if attacking else super()._life(indexed, model)

    def _turn_of(
        self, indexed: IndexedView, analysis: SquadAnalysis, model: Model, life: float
    ) -> StealerTurn:
        outlook = Outlook(indexed, self.forecaster.of(indexed), model)
        return ExpertTurn(
            indexed, analysis, model, life, outlook, self._network, self._patience(indexed, model)
        )

    def _patience(self, indexed: IndexedView, model: Model) -> float:
        """A stealer in a pack risks less than a lone one, as the next would take over its prospects."""
        if indexed.aims.clock_runs and indexed.aims.main.turns_left == 1:
            return 0
        here = indexed.square_of(model)
        pack = sum(count for square, count in self._start_positions if distance(square, here) <= _PACK)
        patience = self._expert.patience / (1 + self._expert.pack * max(0, pack - 1))
        if indexed.aims.clock_runs or indexed.view.turn < self._attack_until:
            return patience * self._expert.siege_patience
        return patience * _ALL_IN if self._all_in else patience

    def _entry_costs(self, indexed: IndexedView, analysis: SquadAnalysis, blip: Model) -> dict[Square, float]:
        costs = super()._entry_costs(indexed, analysis, blip)
        outlook = Outlook(indexed, self.forecaster.of(indexed), blip)
        front = self._expert.siege_front if indexed.aims.clock_runs else 0
        for entry in costs:
            kills = self._network.prospects(outlook.entry_features(indexed, entry)).kills
            costs[entry] += front * outlook.same_front(entry) - self._expert.entry_steps * kills
        return costs

    def _reveals(self, indexed: IndexedView, analysis: SquadAnalysis, blip: Model, charging: bool) -> bool:
        """Reveal before the squad can see the blip, place its stealers, or burn them all with one roll.

        Stealers that have no room are lost, so a cramped blip waits unless it is needed now.
        """
        assert blip.value
        here, spare = indexed.square_of(blip), indexed.rules.stealer_limit - len(indexed.view.stealers)
        needed = super()._reveals(indexed, analysis, blip, charging)
        near = analysis.attack_field.get(here, UNREACHABLE) <= self._expert.reveal_steps
        if blip.activated or not (needed or near):
            return False
        room = min(spare, len(answers.hidden_spaces(indexed, here)) + 1) if blip.square else spare
        way = indexed.distances.descent(analysis.attack_field, here, blip.ap)
        blocked = any(at in indexed.flames or at in indexed.stealers for at in way)
        return blip.value <= room or (needed and not blocked)
