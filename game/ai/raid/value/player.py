"""`hard` and `expert` take the plan whose endings have the best value."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from threadpoolctl import ThreadpoolController

from ....core.game import Command
from ....raid.commands import Shoot
from ....raid.model import Model
from ....raid.view import RaidView
from ..answers import rounds_left
from ..forbidden import NOTHING, Forbidden
from ..grid import Array
from ..network import Description, Network
from ..planning import PlanningRaider
from .appraisal import LIFE, Appraisal
from .endings import Ending, Search
from .turns import Plan, Turns

# A rival's death costs its seat this share of its haul, and this much for each round that is left.
_BROUGHT_OUT, _HOPES = 0.5, 0.1


class Skill(NamedTuple):
    """A raider takes the share `trust` of the network's correction. A `ruthless` one plays for the lead."""

    trust: float
    ruthless: bool


SKILLS = {"hard": Skill(0.3, ruthless=False), "expert": Skill(1, ruthless=True)}
_THREAD_POOLS = ThreadpoolController()


class ValueRaider(PlanningRaider):
    def __init__(self, network: Network | None, skill: Skill, forbidden: Forbidden = NOTHING) -> None:
        """There is no network only as training begins."""
        super().__init__(forbidden)
        self._network, self._skill = network, skill

    def choose(self, view: RaidView) -> Command:
        # The networks' products are small, and threads that wait for a busy core make them far slower.
        with _THREAD_POOLS.limit(limits=1, user_api="blas"):
            return super().choose(view)

    def _act(self, view: RaidView, me: Model) -> Command:
        turns = self._turns(view, me)
        return self._pick(view, me, turns.valued(turns.plans())).command

    def _leaves(self, view: RaidView, me: Model) -> bool:
        return self._staying(view, me) <= me.archeotech + LIFE

    def _react(self, view: RaidView, me: Model, shot: Shoot) -> Command:
        turns = self._turns(view, me)
        return _best(turns.valued(turns.reactions(shot))).command

    def _dodge(self, view: RaidView, me: Model) -> Command:
        turns = self._turns(view, me)
        return _best(turns.valued(turns.dodges())).command

    def _pick(self, view: RaidView, me: Model, plans: list[tuple[float, Plan]]) -> Plan:
        return _best(plans)

    def _turns(self, view: RaidView, me: Model) -> Turns:
        return Turns(view, me, lambda endings: self._values(view, me, endings), self._forbidden)

    def _appraisal(self, view: RaidView, me: Model) -> Appraisal:
        # Declaring a move changes none of these, so the turn's next command can reuse the appraisal.
        wounds = tuple([model.wounds for model in view.models.values()])
        turn = view.active_turn and view.active_turn.model
        key = Appraisal, me.id, wounds, me.archeotech, view.round, view.phase, turn, self._forbidden
        return view.cached(key, lambda: Appraisal(view, me, self._forbidden))

    def _staying(self, view: RaidView, me: Model) -> float:
        return self._values(view, me, [Ending(me.square, me.sound, Search.NOTHING)])[0]

    def _values(self, view: RaidView, me: Model, endings: Sequence[Ending]) -> list[float]:
        values: list[float] = self._by_goal(view, me, endings).max(0).tolist()
        return values

    def _by_goal(self, view: RaidView, me: Model, endings: Sequence[Ending]) -> Array:
        return self._judged(view, self._appraisal(view, me).describe(endings), endings)

    def _judged(self, view: RaidView, description: Description, endings: Sequence[Ending]) -> Array:
        """Return the value of each ending, with a row for each goal."""
        network, death = self._network, description.shared["death"]
        estimate = network.corrected(description, self._skill.trust) if network else description.estimate
        # A prisoner may do better than a frail raider, but that is no reason to die.
        values: Array = estimate.value * (1 - death * death * death)
        bounties = denied(view) if self._skill.ruthless else {}
        return values + [0 if ending.left else bounties.get(ending.foe, 0) for ending in endings]


def denied(view: RaidView) -> dict[int, float]:
    """Return by how much each rival's death would lower the mean haul of the other seats."""
    rivals, hopes = max(1, len(view.setup.entrants) - 1), _HOPES * min(8, rounds_left(view) - 1)
    return {one.id: (_BROUGHT_OUT * one.archeotech + hopes) / rivals for one in view.raiders}


def _best(plans: list[tuple[float, Plan]]) -> Plan:
    return max(plans, key=itemgetter(0))[1]
