"""The play screen. It owns the parts that do the work, and draws the controls that every mode has."""

from collections.abc import Hashable
from pathlib import Path
from typing import Generic

import pygame

from ...core.game import ViewT
from ...session.ai_worker import AiWorker
from ..app import Scene
from ..board.marks import Brackets, Mark
from ..widgets import theme
from ..widgets.ui import Ui
from . import hud, log_panel
from .board_input import BoardInput
from .flow import GameFlow
from .handover import Handover
from .hint import HintPanel
from .hud import Button, Headline, HudLayout
from .mode import Hosting, ModeControls, ModeHud
from .pause import PauseMenu
from .result import ResultScene

THINKING_FRAME_RATE = 30
# A shorter wait for the computer is not announced, or the words would flicker between its moves.
THINKING_SECONDS = 0.25


class PlayScene(Scene, Generic[ViewT]):
    def __init__(
        self,
        flow: GameFlow[ViewT],
        controls: ModeControls[ViewT],
        mode_hud: ModeHud,
        hosting: Hosting,
        hint_worker: AiWorker,
    ) -> None:
        super().__init__(flow.app)
        flow.attach(controls)
        self.flow, self.controls, self.hud, self.hosting = flow, controls, mode_hud, hosting
        self.client, self.display, self.board, self.ui = flow.client, flow.display, flow.board, flow.ui
        self.handover = Handover(flow, self.pause)
        self.hint = HintPanel(flow, hint_worker)
        self._waited = 0.0
        self.input = BoardInput(flow, self.handover, self.hint, hosting)
        self._concluded = False

    @property
    def at_rest(self) -> bool:
        """This is true when nothing more will happen until a person acts."""
        return self.flow.at_rest or self._concluded

    @property
    def question(self) -> Hashable:
        return self.flow.question

    def question_for(self, press: pygame.Event) -> Hashable:
        return self.input.question_for(press)

    def harmless(self, press: pygame.Event) -> bool:
        return super().harmless(press) or self.input.harmless(press)

    def handle(self, event: pygame.Event) -> bool:
        return self.input.handle(event)

    def back(self) -> None:
        if not self.input.dismiss():
            self.pause()

    def pause(self) -> None:
        client, story = self.client, self.display.event_log.story
        self.app.push(PauseMenu(self.app, self.hosting, client.layout, client.viewer, story))

    def enter(self) -> None:
        self.input.reset()
        self.flow.enter()
        self.display.start_sound()

    def close(self) -> None:
        self.display.stop_tracker()
        self.hosting.close()

    def save(self) -> None:
        self.hosting.autosave()

    def rescue(self) -> Path | None:
        return self.hosting.rescue()

    def update(self, dt: float) -> None:
        flow, display = self.flow, self.display
        display.update(dt)
        if display.popup and (display.popup.over or (display.shown.decision is None and not self.board.busy)):
            display.close_popup()
        flow.advance()
        self.hosting.update(dt)
        if flow.waiting and flow.on_top:
            # The host has just run the clock, and may have ended the phase.
            flow.advance()
        if not self.board.busy and flow.on_top:
            self._prompt()
        moving = self.board.busy or self.client.decision is None or self.client.local_to_move
        self._waited = 0 if moving else self._waited + dt
        self.handover.update()
        self.hint.update()
        self.controls.update()

    def frame_rate(self) -> float:
        thinking = self.hint.thinking or not (self.flow.waiting or self._concluded)
        return max(self.display.frame_rate(), THINKING_FRAME_RATE if thinking else 0)

    def draw(self, ui: Ui) -> None:
        flow = self.flow
        frame = self.display.draw(ui, self.headline(), self.hud.cards(), self.marks, self._draw_gauges)
        self._draw_bars(ui, frame)
        self.draw_notices(ui, frame)
        if flow.handing_over:
            self.handover.draw_prompt(ui, frame.clear, self.hud.handover())
        else:
            self.hud.draw_over(ui, frame)

    def headline(self) -> Headline:
        return self.hud.headline(self.display.headline(self.client.viewer))

    def finish_button(self) -> Button | None:
        return self.hud.finish()

    def draw_notices(self, ui: Ui, frame: HudLayout) -> None:
        if self.hint.search:
            self.hint.draw(ui, frame.clear, self.hud.in_play())
        elif lines := self.flow.unread_recap():
            log_panel.recap(ui, frame.clear, "While you waited", lines, self.display.open_history)

    def idle_words(self) -> str:
        """Return what stands in the place of End turn while that cannot be pressed."""
        if self._waited > THINKING_SECONDS:
            return "Computer is thinking…"
        key = "" if self.flow.settled or self.flow.handing_over else self.app.keys.label("skip")
        return f"{key} skips ahead" if key else "End turn"

    def tools(self) -> list[Button]:
        driver = self.flow.turn_driver
        return [
            Button("Menu", self.pause, "hamburger-menu", tip="Menu · Esc"),
            self.hint.button(),
            Button("Redo", driver.redo, "clockwise-rotation", "redo", refusal=driver.redo_refusal),
            Button("Skip", self.flow.skip, "fast-forward-button", "skip"),
            *self.display.camera_tools(),
            *self.hud.tools(),
        ]

    def _prompt(self) -> None:
        """Put up whatever is due now that the board is still, and hold off input meant for what was there."""
        if self.flow.waiting and self.flow.asking.show():
            self.app.redraw()
        elif self.client.decision is None and not self._concluded:
            self._show_result()
        elif self.flow.changing_hands:
            self.handover.pass_machine()
        else:
            return
        self.app.guard.hold()

    def _show_result(self) -> None:
        event_log = self.flow.presenter.event_log(None)
        event_log.read(self.client.latest.all_events)
        summary = self.flow.presenter.result_summary(self.flow.view, self.client.viewer)
        if not self._concluded:
            self.app.audio.play(summary.sound)
            self.display.stop_tracker()
        self._concluded = True
        self.app.push(ResultScene(self.app, self.hosting, summary, event_log, self.client.viewer))

    def marks(self) -> list[Mark]:
        cursor = self.flow.pointer.cursor
        return [
            *([Brackets(cursor, theme.TEXT)] if cursor else ()),
            *self.hud.marks(),
            *self.hint.marks,
        ]

    def _draw_gauges(self, ui: Ui, right: float) -> float:
        return self.hud.gauges(ui, self.handover.draw_peek(ui, right))

    def _draw_bars(self, ui: Ui, frame: HudLayout) -> None:
        flow, over = self.flow, self.client.decision is None
        if self.client.local and not over:
            refusal = "It is not your move." if flow.handing_over else flow.turn_driver.undo_refusal
            undo = Button("Undo", flow.undo, "return-arrow", "undo", refusal=refusal)
            buttons = [] if flow.handing_over else self.hud.buttons()
            hud.action_bar(ui, frame.actions, [*buttons, undo], self.app.keys)
            if buttons and (upper := self.hud.upper_buttons()):
                hud.action_bar(ui, frame.take_upper_bar(), upper, self.app.keys)
        finish = (
            Button("Result", self._show_result, key="confirm", primary=True) if over else self.finish_button()
        )
        # Nothing else ever takes this spot, so a spare click on End turn meets no other button.
        if finish and not (over and self.board.busy):
            finish.draw(ui, frame.finish)
        else:
            hud.idle_button(ui, frame.finish, self.idle_words())
        hud.tool_strip(ui, frame.tools, self.tools())
