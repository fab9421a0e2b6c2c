"""`hard` takes the plan whose endings have the best estimate, and `expert` corrects each by its network."""

from collections.abc import Sequence
from operator import itemgetter

from ....core.game import Command
from ....raid import tasks
from ....raid.commands import Accept, Pass, Shoot
from ....raid.model import Model
from ....raid.view import RaidView
from ..answers import plain_answer
from ..consoles import console_command, wanted_console
from ..forbidden import NOTHING, Forbidden
from ..network import Network
from ..turn_ends import plain_end
from .appraisal import LIFE, Appraisal
from .endings import Ending, Search
from .turns import Plan, Turns


class ValueRaider:
    def __init__(self, network: Network | None, forbidden: Forbidden = NOTHING) -> None:
        self._network, self._forbidden = network, forbidden

    def choose(self, view: RaidView) -> Command:
        question = view.question
        if not isinstance(question, tasks.AskTurn | tasks.AskExtract | tasks.AskReact | tasks.AskDodge):
            return plain_answer(view)
        me = view.models[question.model]
        if isinstance(question, tasks.AskExtract):
            return Accept() if self.leaves(view, me) else Pass()
        turns = Turns(view, me, lambda endings: self.values(view, me, endings), self._forbidden)
        if isinstance(question, tasks.AskReact):
            shot = plain_answer(view, self._forbidden)
            return _best(turns.valued(turns.reactions(shot))).command if isinstance(shot, Shoot) else shot
        if isinstance(question, tasks.AskDodge):
            return Pass() if question.moved else _best(turns.valued(turns.dodges())).command
        if command := console_command(view, me) or plain_end(view, me, self._forbidden):
            return command
        return self.pick(view, me, turns.valued(turns.plans())).command

    def pick(self, view: RaidView, me: Model, plans: list[tuple[float, Plan]]) -> Plan:
        return _best(plans)

    def leaves(self, view: RaidView, me: Model) -> bool:
        if view.last_round:
            return True
        if not me.archeotech and wanted_console(view, me):
            return False
        return self.values(view, me, [Ending(me.square, me.sound, Search.NOTHING)])[0] <= me.archeotech + LIFE

    def appraisal(self, view: RaidView, me: Model) -> Appraisal:
        # Declaring a move changes none of these, so the turn's next command can reuse the appraisal.
        wounds = tuple([model.wounds for model in view.models.values()])
        turn = view.active_turn and view.active_turn.model
        key = Appraisal, me.id, wounds, me.archeotech, view.round, view.phase, turn, self._forbidden
        return view.cached(key, lambda: Appraisal(view, me, self._forbidden))

    def values(self, view: RaidView, me: Model, endings: Sequence[Ending]) -> list[float]:
        description = self.appraisal(view, me).describe(endings)
        if not self._network:
            return [*description.estimates.max(0).tolist()]
        # The network knows that a prisoner may do better than a frail raider, but that is no reason to die.
        death = description.shared["death"]
        return [*(self._network.values(description) * (1 - death * death * death)).tolist()]


def _best(plans: list[tuple[float, Plan]]) -> Plan:
    return max(plans, key=itemgetter(0))[1]
