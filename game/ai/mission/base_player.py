"""Both sides' players move one model after another, each by a plan."""

from abc import ABC, abstractmethod

from ...core.dice import Dice
from ...core.game import Command
from ...mission.view import MissionView, Model
from .aims import Aims
from .indexed_view import IndexedView
from .plan import Plan


def _fresh(squad: list[Model]) -> set[int]:
    return {model.id for model in squad if not model.activated}


class MissionPlayer(ABC):
    def __init__(self, seed: int) -> None:
        self.dice = Dice(seed)
        # These models have nothing more to do in this phase.
        self.finished: set[int] = set()
        self._plan: Plan | None = None
        self._aims: Aims | None = None
        # This holds the turn, and the squad models, when the side last planned.
        self._last_planned: tuple[int, list[Model]] | None = None

    def choose(self, view: MissionView) -> Command:
        if view.question:
            return self.answer(view)
        if (plan := self._plan) is not None:
            if action := plan.advance(view):
                return action
            if not plan and plan.final and plan.holds(view):
                self.finished.add(plan.model)
            self._plan = None
        indexed = IndexedView(view, self._aims)
        self._aims = indexed.aims
        if self._is_new_phase(view):
            self.finished.clear()
            self.begin(indexed)
        choice = self.act(indexed)
        if not isinstance(choice, Plan):
            return choice
        self._plan, action = choice, choice.advance(view)
        assert action
        return action

    def _is_new_phase(self, view: MissionView) -> bool:
        """Return whether a phase has begun since the last plan. An undo counts as a new phase."""
        last, squad = self._last_planned, view.troopers
        self._last_planned = view.turn, squad
        if last is None or last[0] != view.turn:
            return True
        return squad is not last[1] and not _fresh(squad) <= _fresh(last[1])

    @abstractmethod
    def begin(self, indexed: IndexedView) -> None:
        """Prepare for the first action of a phase."""

    @abstractmethod
    def act(self, indexed: IndexedView) -> Plan | Command:
        """Return a plan with at least one command, or a command by itself."""

    @abstractmethod
    def answer(self, view: MissionView) -> Command:
        """Return the answer to any question but `Ask.ACT`."""
