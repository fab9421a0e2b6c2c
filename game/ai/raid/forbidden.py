"""A raider can be made to play without an act, which shows what the act is worth."""

from enum import StrEnum

from ...core.game import Command
from ...raid.commands import Charge, Declare, Fight, Gait, Shoot
from ...raid.model import Model
from ...raid.view import RaidView

# To attack a rival who carries this much is to rob it.
WORTH_ROBBING = 3


class Act(StrEnum):
    ATTACK = "attack"
    SNEAK = "sneak"
    ROB = "rob"


class Forbidden(frozenset[Act]):
    """The raider neither does these acts nor counts on them in its plans."""

    def spares(self, foe: Model) -> bool:
        return Act.ATTACK in self or (Act.ROB in self and foe.archeotech >= WORTH_ROBBING)

    def sneak_noise(self, view: RaidView) -> int:
        """Return the change in sound level that the raider can count on from a quiet turn."""
        return 0 if Act.SNEAK in self else view.rules.noise.sneaking

    def bars(self, view: RaidView, command: Command) -> bool:
        if isinstance(command, Shoot | Fight):
            return any(self.spares(view.models[aim.target]) for aim in command.aims)
        if isinstance(command, Charge):
            return self.spares(view.models[command.target])
        return Act.SNEAK in self and isinstance(command, Declare) and command.gait is Gait.SNEAK


NOTHING = Forbidden()
