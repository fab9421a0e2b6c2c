"""The random level."""

from ...core.dice import Dice
from ...core.game import Command
from ...raid.commands import EndPhase, Wander
from ...raid.tasks import AskGarrison, AskNurgle
from ...raid.view import RaidView


class RandomRaidPlayer:
    """Any legal command, but in the Nurgle phase a model is picked first: to list every move of a whole
    ship before each one would take seconds a round."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def choose(self, view: RaidView) -> Command:
        if isinstance(view.question, AskGarrison):
            return EndPhase()
        if not isinstance(view.question, AskNurgle):
            return self._dice.pick(view.legal())
        model = self._dice.pick([*view.awake, *view.idle[:1], None])
        if model is None:
            return EndPhase()
        return self._dice.pick(view.legal_for(model)) if view.models[model].awake else Wander(view.idle)
