"""Gathers the enemy's moves that the squad does not see, so that they are shown together."""

from collections.abc import Sequence

from ...core.game import Event
from ...mission.setup import ENEMY
from ...mission.view import MissionView
from ..play.flow import GameFlow
from .animation import is_enemy_walk
from .planner import scratch_game

SPEED_UP = 1.5
# An opponent who stops to think for this many frames has the moves so far shown.
MOST_IDLE_FRAMES = 20


def unseen(events: Sequence[Event], before: MissionView, after: MissionView) -> bool:
    """Return whether a command only moved an enemy, out of sight and with no chance to interrupt."""
    if after.question or not is_enemy_walk(events, after):
        return False
    left = [square for square in before.at if square not in after.at]
    state = scratch_game(after).state
    watchers = [model.id for model in after.troopers if model.square]
    return not any(state.sees(watcher, square) for watcher in watchers for square in left)


class UnseenMoves:
    def __init__(self, flow: GameFlow[MissionView]) -> None:
        self._flow = flow
        self._events: list[Event] = []
        # The gathered events led from the first of these views to the second.
        self._span: tuple[MissionView, MissionView] | None = None
        self._idle_frames = 0

    def shown_for(self, view: MissionView) -> MissionView:
        """Return the view to draw, which lags behind while moves are being gathered."""
        return self._span[0] if self._span else view

    def animate(self, events: Sequence[Event], before: MissionView, after: MissionView, speed: float) -> None:
        if ENEMY not in self._flow.client.local and unseen(events, before, after):
            self._span, self._idle_frames = (self.shown_for(before), after), 0
            self._events += events
        else:
            self._show()
            self._flow.display.animate(events, before, after, speed)

    def update(self) -> None:
        self._idle_frames += 1
        if self._idle_frames > MOST_IDLE_FRAMES:
            self._show()

    def _show(self) -> None:
        if span := self._span:
            events, self._events, self._span = self._events, [], None
            self._flow.display.animate(events, *span, self._flow.app.settings.enemy_speed * SPEED_UP)
