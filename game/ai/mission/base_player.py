"""What the two sides' players share: one model after another, each with a plan."""

from abc import ABC, abstractmethod

from ...core.dice import Dice
from ...core.game import Command
from ...mission.tasks import Ask
from ...mission.view import MissionView
from .indexed_view import IndexedView
from .plan import Plan


class MissionPlayer(ABC):
    def __init__(self, seed: int) -> None:
        self.dice = Dice(seed)
        # The models that have had their say in this phase.
        self.finished: set[int] = set()
        self._plan: Plan | None = None
        # The turn, and how many models had been activated, when the side last thought.
        self._moment: tuple[int, frozenset[int]] | None = None

    def choose(self, view: MissionView) -> Command:
        assert view.decision
        if view.decision.kind != Ask.ACT:
            return self.answer(view)
        if (plan := self._plan) is not None:
            if action := plan.advance(view):
                return action
            if not plan and plan.final and plan.holds(view):
                self.finished.add(plan.model)
            self._plan = None
        indexed = IndexedView(view)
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
        """A game that has been taken back counts as new too."""
        last, fresh = self._moment, frozenset(model.id for model in view.troopers if not model.activated)
        self._moment = view.turn, fresh
        return last is None or last[0] != view.turn or not fresh <= last[1]

    @abstractmethod
    def begin(self, indexed: IndexedView) -> None:
        """Take stock before the first action of a phase."""

    @abstractmethod
    def act(self, indexed: IndexedView) -> Plan | Command:
        """A plan with at least one command, or a command by itself."""

    @abstractmethod
    def answer(self, view: MissionView) -> Command:
        """The answer to any question but `Ask.ACT`."""
