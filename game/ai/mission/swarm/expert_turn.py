"""This module scores one `expert` stealer's turn, by what the network expects of each square."""

from ....board.geometry import Square
from ....content.folders import ASSETS
from ....mission.view import Model
from ..distance_maps import Field
from ..indexed_view import IndexedView
from ..levels import SwarmTactics
from ..tasks import read_by_task
from . import gunnery
from .analysis import SquadAnalysis, TargetOdds
from .behaviours import StealerTurn
from .forecast import Outlook
from .network import Network, Prospects

TACTICS_FILE = ASSETS / "data" / "stealer_tactics.json"
# A model does not move for less than this, so that the swarm does not fidget.
_REST = 0.004
# An attack gains by at most this many friends that could follow it up.
_FOLLOWERS = 4
# The squad may win in its next phase from this many steps away.
_LAST_STEPS = 11


class ExpertTactics(SwarmTactics, frozen=True):
    # This is the weight of later kills against kills now.
    patience: float = 0.8
    # Each other member of its pack adds this much to the divisor of that weight.
    pack: float = 0.12
    # This share of patience is left when the squad is about to win, or no more stealers fit on the board.
    all_in_patience: float = 0.7
    # A blip goes this many steps out of its way to an entry where each stealer would kill one model more.
    entry_steps: float = 70
    # A blip is revealed once it is this many steps from a target.
    reveal_steps: float = 9
    # This multiplies the odds of dying under fire on the way.
    caution: float = 1
    # With no CP spent, a gun off overwatch gets this share of a shot from each interrupt.
    interrupt: float = 0.4
    # A kill is worth this much more for each friend that could follow it up.
    rush: float = 0
    # This is what it is worth to stand in the squad's way, and to be the one there as it is about to win.
    block: float = 0
    last_block: float = 0


def shipped_tactics() -> dict[str, ExpertTactics]:
    return read_by_task(TACTICS_FILE, ExpertTactics)


class ExpertTurn(StealerTurn):
    def __init__(
        self,
        indexed: IndexedView,
        analysis: SquadAnalysis,
        model: Model,
        life: float,
        tactics: ExpertTactics,
        outlook: Outlook,
        network: Network,
        patience: float,
    ) -> None:
        super().__init__(indexed, analysis, model, life)
        self._tactics, self._outlook, self._network, self._patience = tactics, outlook, network, patience
        self._known: dict[Square, Prospects] = {}

    def _hazard(self) -> Field:
        return gunnery.hazard(self.indexed, self.model, self._tactics.interrupt, self._tactics.caution)

    def _slope(self) -> Field | None:
        return self.analysis.attack_field if self._outlook.is_far(self.start) else None

    def _value_outside(self) -> float:
        prospects = self._network.prospects(self._outlook.features(self.start, outside=True))
        return self.life + self._patience * prospects.kills

    def _death_chance(self, square: Square) -> float:
        return self._prospects(square).dies

    def _gain(self, square: Square) -> float:
        tactics, gain = self._tactics, super()._gain(square) + self._patience * self._prospects(square).kills
        if blocked := self._outlook.blocks(square):
            steps_left, blockers = blocked
            gain += (tactics.last_block if steps_left <= _LAST_STEPS else tactics.block) / (1 + blockers)
        return gain + _REST * (square == self.model.square)

    def _worth(self, target: TargetOdds) -> float:
        return target.worth + self._tactics.rush * min(_FOLLOWERS, self._outlook.followers(target.square))

    def _prospects(self, square: Square) -> Prospects:
        if square not in self._known:
            self._known[square] = self._network.prospects(self._outlook.features(square))
        return self._known[square]
