"""The optional time limit on the squad phase. It is kept in the session's notes, so that it is saved."""

from math import ceil

from ...mission.view import MissionView
from ...session.session import Session
from ..play.hud import TOP
from ..widgets import theme
from ..widgets.ui import Ui

LAST_SECONDS = 10


class SquadClock:
    def __init__(self, session: Session) -> None:
        self._notes = session.notes

    def left(self, view: MissionView) -> float:
        left = self._notes.get("clock_left")
        running = self._notes.get("clock_turn") == view.turn and isinstance(left, int | float)
        return float(left) if running and left is not None else view.clock_seconds

    def run(self, view: MissionView, dt: float) -> bool:
        """Advance the clock, and return whether the displayed seconds have changed."""
        before = self.left(view)
        self._notes.update(clock_turn=view.turn, clock_left=max(0.0, before - dt))
        return ceil(before) != ceil(self.left(view))

    def draw(self, ui: Ui, view: MissionView, right: float) -> float:
        """Draw the clock, and return its left edge."""
        minutes, seconds = divmod(left := ceil(self.left(view)), 60)
        colour = theme.RED if left <= LAST_SECONDS else theme.TEXT
        ui.text(f"{minutes}:{seconds:02}", (right - 40, TOP / 2), 17, colour, "head")
        ui.icon("hourglass", (right - 54, TOP / 2), 17, theme.MUTED)
        return right - 84
