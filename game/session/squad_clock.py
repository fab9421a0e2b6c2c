"""Times a mission's squad phase, if it has a limit. The state is in the session's notes, so it is saved."""

from math import ceil
from typing import Self

from ..core.game import Command
from ..mission.commands import EndPhase
from ..mission.components import Phase
from ..mission.setup import SQUAD
from ..mission.tasks import Ask
from ..mission.view import MissionView
from .session import Session

# Online, animations, menus and questions stop the clock for at most this long in each turn.
LONGEST_PAUSE = 60.0


class SquadClock:
    seat = SQUAD

    def __init__(self, session: Session, online: bool) -> None:
        self._session, self._online = session, online
        self.running = False
        self._paused_turn, self._paused = session.turn, 0.0

    @classmethod
    def of(cls, session: Session, online: bool) -> Self | None:
        return cls(session, online) if session.clock and SQUAD in session.people else None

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
        if not (decision and decision.seat == SQUAD and self._view.phase is Phase.SQUAD):
            return False
        if not (self.running and decision.kind == Ask.ACT) and self._may_pause(dt):
            return False
        before = self.left
        self._session.notes.update(clock_turn=self._session.turn, clock_left=max(0.0, before - dt))
        return ceil(before) != ceil(self.left) or not self.left

    def on_expiry(self) -> Command:
        """Return the end of the phase, or an answer to the question that stands in its way."""
        return EndPhase() if self._view.question is None else self._session.legal()[-1]

    def _may_pause(self, dt: float) -> bool:
        if self._paused_turn != self._session.turn:
            self._paused_turn, self._paused = self._session.turn, 0.0
        self._paused += dt
        return not self._online or self._paused <= LONGEST_PAUSE

    @property
    def _view(self) -> MissionView:
        view: MissionView = self._session.view(SQUAD)
        return view
