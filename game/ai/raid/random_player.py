"""This is the raid's `random` level."""

from ...core.dice import Dice
from ...core.game import Command
from ...raid.commands import EndPhase, Wander
from ...raid.tasks import AskGarrison, AskNurgle
from ...raid.view import RaidView


class RandomRaidPlayer:
    """This player picks any legal command.

    In the Nurgle phase it picks a model first, since listing every model's moves would take seconds a
    round.
    """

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
