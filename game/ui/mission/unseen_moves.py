"""Gathers the enemy's moves that the squad does not see, so that they are shown together."""

from collections.abc import Collection, Sequence

from ...board.geometry import Square
from ...core.game import Event
from ...mission import events as ev
from ...mission.components import Phase
from ...mission.setup import ENEMY
from ...mission.view import MissionView
from ..play.flow import GameFlow
from .animation import is_enemy_walk
from .planner import scratch_game

SPEED_UP, ARRIVAL_SPEED_UP = 2, 3
# An opponent who stops to think for this many frames has the moves so far shown.
MOST_IDLE_FRAMES = 20


def unseen(events: Sequence[Event], before: MissionView, after: MissionView) -> bool:
    """Return whether a command only moved an enemy, out of sight and with no chance to interrupt."""
    if after.question or not is_enemy_walk(events, after):
        return False
    return not _in_sight(after, before.at.keys() - after.at.keys())


def _arrives_unseen(events: Sequence[Event], after: MissionView) -> bool:
    """Return whether a command only brought on blips or stealers, out of the squad's sight."""
    quiet = ev.BlipPlaced | ev.BlipRevealed | ev.StealerPlaced | ev.Turned | ev.PhaseStarted
    if not events or after.phase is Phase.SQUAD or not all(isinstance(event, quiet) for event in events):
        return False
    placed = [event.square for event in events if isinstance(event, ev.BlipRevealed | ev.StealerPlaced)]
    arrived = any(isinstance(event, ev.BlipPlaced) for event in events) or bool(placed)
    return arrived and not _in_sight(after, list(filter(None, placed)))


def _in_sight(view: MissionView, squares: Collection[Square]) -> bool:
    state = scratch_game(view).state
    return any(state.sees(model.id, at) for model in view.troopers if model.square for at in squares)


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
        watching = ENEMY not in self._flow.client.local
        if watching and unseen(events, before, after):
            self._span, self._idle_frames = (self.shown_for(before), after), 0
            self._events += events
        else:
            self._show()
            speed *= ARRIVAL_SPEED_UP if watching and _arrives_unseen(events, after) else 1
            self._flow.display.animate(events, before, after, speed)

    def update(self) -> None:
        self._idle_frames += 1
        if self._idle_frames > MOST_IDLE_FRAMES:
            self._show()

    def _show(self) -> None:
        if span := self._span:
            events, self._events, self._span = self._events, [], None
            self._flow.display.animate(events, *span, self._flow.app.settings.enemy_speed * SPEED_UP)
