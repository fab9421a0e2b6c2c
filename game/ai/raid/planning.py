"""Every raider from `normal` up is asked the same questions, and has its own way to judge the answers."""

from abc import ABC, abstractmethod

from ...core.game import Command
from ...raid import tasks
from ...raid.commands import Accept, Pass, Shoot
from ...raid.model import Model
from ...raid.view import RaidView
from .answers import plain_answer
from .consoles import console_command, wanted_console
from .forbidden import Forbidden
from .turn_ends import plain_end


class PlanningRaider(ABC):
    def __init__(self, forbidden: Forbidden) -> None:
        self._forbidden = forbidden

    def choose(self, view: RaidView) -> Command:
        match view.question:
            case tasks.AskTurn(model=model):
                me = view.models[model]
                return (
                    console_command(view, me) or plain_end(view, me, self._forbidden) or self._act(view, me)
                )
            case tasks.AskExtract(model=model):
                me = view.models[model]
                on_errand = not me.archeotech and wanted_console(view, me)
                return Accept() if view.last_round or (not on_errand and self._leaves(view, me)) else Pass()
            case tasks.AskReact(model=model):
                shot = plain_answer(view, self._forbidden)
                return self._react(view, view.models[model], shot) if isinstance(shot, Shoot) else shot
            case tasks.AskDodge(model=model, moved=False):
                return self._dodge(view, view.models[model])
        return plain_answer(view)

    @abstractmethod
    def _act(self, view: RaidView, me: Model) -> Command:
        """Return the next command of its turn."""

    @abstractmethod
    def _leaves(self, view: RaidView, me: Model) -> bool:
        """Tell whether leaving now beats staying aboard."""

    @abstractmethod
    def _react(self, view: RaidView, me: Model, shot: Shoot) -> Command:
        """Take that reaction shot, or pass."""

    @abstractmethod
    def _dodge(self, view: RaidView, me: Model) -> Command:
        """Move after a reaction, or pass."""
