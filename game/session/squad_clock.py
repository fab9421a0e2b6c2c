"""The optional limit on a mission's squad phase. Its state is in the session's notes, so that it is saved."""

from math import ceil
from typing import Self

from ..mission.commands import EndPhase
from ..mission.components import Phase
from ..mission.setup import SQUAD
from ..mission.tasks import Ask
from ..mission.view import MissionView
from .session import Session


class SquadClock:
    seat = SQUAD
    on_expiry = EndPhase()

    def __init__(self, session: Session) -> None:
        self._session = session
        self.running = False

    @classmethod
    def of(cls, session: Session) -> Self | None:
        return cls(session) if session.clock and SQUAD in session.people else None

    @property
    def left(self) -> float:
        notes = self._session.notes
        left = notes.get("clock_left")
        if notes.get("clock_turn") == self._session.turn and isinstance(left, int | float):
            return float(left)
        return self._view.clock_seconds

    def run(self, dt: float) -> bool:
        """Count down while the squad may act. Return whether a second has passed or the time is up."""
        decision = self._session.decision
        if not (self.running and decision and decision.kind == Ask.ACT and self._view.phase is Phase.SQUAD):
            return False
        before = self.left
        self._session.notes.update(clock_turn=self._session.turn, clock_left=max(0.0, before - dt))
        return ceil(before) != ceil(self.left) or not self.left

    @property
    def _view(self) -> MissionView:
        view: MissionView = self._session.view(SQUAD)
        return view
