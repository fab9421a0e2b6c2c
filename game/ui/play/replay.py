"""Watching a game again: play, step, scrub, change speed, and see it as any side did."""

from functools import partial
from typing import Generic

import pygame
from pygame import Rect

from ...core.game import ViewT
from ...session.replay import Replay
from ..app import App, Scene
from ..board.marks import Mark
from ..widgets import theme
from ..widgets.pacing import TOP_FRAME_RATE
from ..widgets.ui import Ui
from . import hud
from .display import GameDisplay
from .hud import Button
from .presenter import Presenter

SPEEDS = (0.5, 1, 2, 4, 8, 16)
MOVES_A_FRAME = 20


class ReplayScene(Scene, Generic[ViewT]):
    def __init__(self, app: App, replay: Replay, presenter: Presenter[ViewT]) -> None:
        super().__init__(app)
        opening = replay.view(replay.position, replay.viewers[0])
        self.display = GameDisplay(app, replay.layout, replay.decor, presenter, opening)
        self.presenter, self.ui, self.board = presenter, self.display.ui, self.display.board
        self.replay, self.playing, self.speed = replay, True, SPEEDS.index(2)
        self._marks: tuple[object, list[Mark]] = None, []
        self.seek(replay.position)
        self.display.look_at_focus()

    def enter(self) -> None:
        self.display.start_sound()

    def close(self) -> None:
        self.display.stop_tracker()

    def seek(self, position: float) -> None:
        replay = self.replay
        replay.seek(round(position))
        self.display.popup = None
        past = [
            event for index in range(replay.position) for event in replay.events(index, self.display.viewer)
        ]
        self.display.cut_to(replay.view(replay.position, self.display.viewer), past)

    def update(self, dt: float) -> None:
        self.display.update(dt, max(1, SPEEDS[self.speed]))
        # A viewer who has paused may read the dice at leisure.
        if self.display.popup and self.display.popup.over and (self.playing or self.replay.at_end):
            self.display.close_popup()
        for _ in range(MOVES_A_FRAME):
            self.playing &= not self.replay.at_end
            if not self.playing or self.board.busy:
                break
            self._step()

    def frame_rate(self) -> float:
        return TOP_FRAME_RATE if self.playing else self.display.frame_rate()

    def handle(self, event: pygame.Event) -> bool:
        if self.app.keys.matches(event, "confirm"):
            self._toggle()
            return True
        return self.board.handle(event, self.app.keys)

    def _shown_marks(self) -> list[Mark]:
        if self._marks[0] is not self.display.shown:
            self._marks = self.display.shown, self.presenter.marks(self.display.shown)
        return self._marks[1]

    def _draw_gauges(self, ui: Ui, right: float) -> float:
        return self.presenter.gauges(ui, self.display.shown, right)

    def draw(self, ui: Ui) -> None:
        headline, cards = self.display.headline(None), self.presenter.cards(self.display.shown)
        frame = self.display.draw(ui, headline, cards, self._shown_marks, self._draw_gauges)
        if self.display.popup:
            self.display.popup.draw(ui, frame.clear)
        leave = Button("Main menu", self.app.home, "exit-door")
        hud.tool_strip(ui, frame.tools, [leave, *self.display.camera_tools()])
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
        if len(self.replay.viewers) > 1:
            side = self.presenter.seat_name(self.display.viewer) if self.display.viewer else "Onlooker"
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
        replay, seat = self.replay, self.display.viewer
        before = replay.view(replay.position, seat)
        events = replay.step(seat)
        after = replay.view(replay.position, seat)
        self.display.animate(
            events, before, after, SPEEDS[self.speed] * self.presenter.speed_up(events, after)
        )

    def _step_on(self) -> None:
        """Moves that show nothing, such as a pass, are no steps to a viewer."""
        self.playing = False
        self.board.skip()
        self.display.popup = None
        while not self.replay.at_end:
            self._step()
            if self.replay.events(self.replay.position - 1, self.display.viewer):
                break

    def _step_back(self) -> None:
        position = self.replay.position - 1
        while position > 0 and not self.replay.events(position, self.display.viewer):
            position -= 1
        self._scrub(position)

    def _scrub(self, position: float) -> None:
        self.playing = False
        self.seek(position)

    def _seek_turn(self, direction: int) -> None:
        self.replay.seek_turn(direction)
        self.seek(self.replay.position)
        self.display.look_at_focus()

    def _toggle(self) -> None:
        self.playing = not self.playing
        if self.playing and self.replay.at_end:
            self.seek(0)

    def _change_speed(self, step: int) -> None:
        self.speed = max(0, min(len(SPEEDS) - 1, self.speed + step))

    def _change_side(self) -> None:
        self.display.viewer = self.replay.viewers[
            (self.replay.viewers.index(self.display.viewer) + 1) % len(self.replay.viewers)
        ]
        self.seek(self.replay.position)
