"""Watching a game again: play, step, scrub, change speed, and see it as any side did."""

from functools import partial
from typing import Any

import pygame
from pygame import Rect

from ...core.game import Seat
from ...session.replay import Replay
from ..app import App
from ..board.marks import Mark
from ..widgets import theme
from ..widgets.pacing import TOP_FRAME_RATE
from ..widgets.ui import Ui
from . import hud
from .hud import Button, Headline, HudLayout
from .popup import Popup
from .presenter import Presenter
from .screen import GameScreen

SPEEDS = (0.5, 1, 2, 4, 8, 16)
MOVES_A_FRAME = 20


class ReplayScene(GameScreen):
    def __init__(self, app: App, replay: Replay, presenter: Presenter[Any]) -> None:
        session = replay.session
        # A game that may yet go on keeps its secrets from whoever is still to play it.
        own = session.people[0] if len(session.people) == 1 else None
        others = [None, *session.seats] if session.outcome or not session.people else []
        self.sides: list[Seat | None] = list(dict.fromkeys([own, *others]))
        super().__init__(app, session, presenter, own)
        self.replay, self.playing, self.speed = replay, True, SPEEDS.index(2)
        self._marks: tuple[object, list[Mark]] = None, []
        self.seek(replay.position)
        self.look_at_focus()

    def seek(self, position: float) -> None:
        replay = self.replay
        replay.seek(round(position))
        self.popup = None
        past = [event for index in range(replay.position) for event in replay.events(index, self.viewer)]
        self.cut_to(replay.view(replay.position, self.viewer), past)

    def update(self, dt: float) -> None:
        super().update(dt)
        for _ in range(MOVES_A_FRAME):
            self.playing &= not self.replay.at_end
            if not self.playing or self.board.busy:
                break
            self._step()

    @property
    def pace(self) -> float:
        return max(1, SPEEDS[self.speed])

    def popup_is_stale(self, popup: Popup) -> bool:
        """A viewer who has paused may read the dice at leisure."""
        return popup.over and (self.playing or self.replay.at_end)

    def frame_rate(self) -> float:
        return TOP_FRAME_RATE if self.playing else super().frame_rate()

    def handle(self, event: pygame.Event) -> bool:
        if self.app.keys.matches(event, "confirm"):
            self._toggle()
            return True
        return super().handle(event)

    def headline(self) -> Headline:
        headline = super().headline()
        if self.replay.at_end and self.session.outcome and not self.board.busy:
            summary = self.presenter.result_summary(self.shown, None)
            return headline._replace(status=summary.title, status_colour=summary.colour)
        return headline

    def all_marks(self) -> list[Mark]:
        if self._marks[0] is not self.shown:
            self._marks = self.shown, self.presenter.marks(self.shown)
        return self._marks[1]

    def draw_controls(self, ui: Ui, frame: HudLayout) -> None:
        if self.popup:
            self.popup.draw(ui, frame.clear)
        leave = Button("Main menu", self.app.home, "exit-door")
        hud.tool_strip(ui, frame.tools, [leave, *self.camera_tools()])
        bar = frame.actions.union(frame.finish)
        bar = Rect(bar.x, bar.y - 34, bar.width, bar.height + 34)
        ui.panel(bar)
        self._draw_track(ui, Rect(bar.x + 8, bar.y + 6, bar.width - 16, 24))
        x, y = bar.x + 12, bar.bottom - 46
        for button in self._transport():
            button.draw(ui, Rect(x, y, 44, 38))
            x += 48
        self._draw_speed(ui, Rect(x + 16, y, 150, 38))
        count = f"Move {self.replay.position} of {len(self.replay)}"
        ui.text(count, (x + 184, y + 19), 15, theme.MUTED, width=bar.right - x - 380)
        if len(self.sides) > 1:
            side = self.presenter.seat_name(self.viewer) if self.viewer else "Onlooker"
            place = (bar.right - 188, y, 176, 38)
            tip = "Show what another side knew."
            ui.button(place, side, self._change_side, icon="eye-target", key="replay_side", tip=tip)

    def _transport(self) -> list[Button]:
        label, icon = ("Pause", "pause-button") if self.playing else ("Play", "play-button")
        return [
            Button("Previous turn", partial(self._seek_turn, -1), "fast-backward-button", "replay_turn_back"),
            Button("Step back", self._step_back, "previous-button", "replay_back"),
            Button(label, self._toggle, icon, "skip"),
            Button("Step on", self._step_on, "next-button", "replay_on"),
            Button("Next turn", partial(self._seek_turn, 1), "fast-forward-button", "replay_turn_on"),
        ]

    def _draw_track(self, ui: Ui, rect: Rect) -> None:
        length = max(len(self.replay), 1)
        for start in self.replay.turn_starts:
            ui.fill((rect.x + 8 + (rect.width - 16) * start / length, rect.y + 3, 1, 18), theme.FAINT)
        ui.slider(rect, "Position", self.replay.position, 0, length, 1, self._scrub)

    def _draw_speed(self, ui: Ui, rect: Rect) -> None:
        slower = Button("Slower", partial(self._change_speed, -1), "stopwatch", "replay_slower")
        faster = Button("Faster", partial(self._change_speed, 1), "sprint", "replay_faster")
        slower.draw(ui, rect.move_to(width=44))
        faster.draw(ui, Rect(rect.right - 44, rect.y, 44, rect.height))
        ui.text(f"{SPEEDS[self.speed]:g}×", rect.center, 16, theme.AMBER, "head", "center")

    def _step(self) -> None:
        replay, seat = self.replay, self.viewer
        before = replay.view(replay.position, seat)
        events = replay.step(seat)
        after = replay.view(replay.position, seat)
        self.animate(events, before, after, SPEEDS[self.speed] * self.presenter.speed_up(events, after))

    def _step_on(self) -> None:
        """Moves that show nothing, such as a pass, are no steps to a viewer."""
        self.playing = False
        self.board.skip()
        self.popup = None
        while not self.replay.at_end:
            self._step()
            if self.replay.events(self.replay.position - 1, self.viewer):
                break

    def _step_back(self) -> None:
        position = self.replay.position - 1
        while position > 0 and not self.replay.events(position, self.viewer):
            position -= 1
        self._scrub(position)

    def _scrub(self, position: float) -> None:
        self.playing = False
        self.seek(position)

    def _seek_turn(self, direction: int) -> None:
        self.replay.seek_turn(direction)
        self.seek(self.replay.position)
        self.look_at_focus()

    def _toggle(self) -> None:
        self.playing = not self.playing
        if self.playing and self.replay.at_end:
            self.seek(0)

    def _change_speed(self, step: int) -> None:
        self.speed = max(0, min(len(SPEEDS) - 1, self.speed + step))

    def _change_side(self) -> None:
        self.viewer = self.sides[(self.sides.index(self.viewer) + 1) % len(self.sides)]
        self.seek(self.replay.position)
