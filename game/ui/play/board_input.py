"""Turning the mouse and the keys into clicks on squares and named actions."""

from collections.abc import Hashable
from functools import partial
from typing import Generic

import pygame

from ...board.geometry import Facing, Square
from ...core.game import ViewT
from .flow import GameFlow
from .handover import Handover
from .hint import HintPanel
from .hud import HudLayout
from .mode import Hosting

CURSOR_KEYS = {"cursor_up": (0, -1), "cursor_down": (0, 1), "cursor_left": (-1, 0), "cursor_right": (1, 0)}
# Any other key acts once however long it is held, or one press might end two turns.
REPEATING = {*CURSOR_KEYS, "zoom_in", "zoom_out", "undo", "redo", "next_model", "previous_model"}
# These only change what is on show.
LOOKING = {*CURSOR_KEYS, "zoom_in", "zoom_out", "centre", "whole_map", "skip", "peek", "log", "quick_save"}


class BoardInput(Generic[ViewT]):
    def __init__(
        self, flow: GameFlow[ViewT], handover: Handover[ViewT], hint: HintPanel[ViewT], hosting: Hosting
    ) -> None:
        self.flow, self.app, self.pointer, self.controls = flow, flow.app, flow.pointer, flow.controls
        self._handover, self._hint, self._hosting = handover, hint, hosting
        self._down: set[int] = set()
        # This is the question that each mouse button met when it went down on the board.
        self._pressed_at: dict[int, Hashable] = {}

    def reset(self) -> None:
        """Forget what is held down, since another scene may have taken its release."""
        self.pointer.forget()
        self._down.clear()
        self._handover.held = None

    def dismiss(self) -> bool:
        """Give up a press, the hint or a half-made choice, and return whether there was any."""
        hinted = self._hint.close()
        return self.pointer.forget() or hinted or self.controls.cancel()

    def harmless(self, press: pygame.Event) -> bool:
        if press.type == pygame.MOUSEBUTTONDOWN:
            return bool(press.button == pygame.BUTTON_MIDDLE)
        return self.app.keys.action(press, "Board") in LOOKING

    def question_for(self, press: pygame.Event) -> Hashable:
        repeats = press.type == pygame.KEYDOWN and self._action(press) in REPEATING
        return self.flow.question if repeats else (self.flow.question, self.controls.toggles())

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN:
            return self._on_key(event)
        if event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            released = {event.scancode} if event.type == pygame.KEYUP else set(self._down)
            self._down -= released
            if self._handover.held in released:
                self._handover.hold_peek(None)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed_at[event.button] = self.flow.question
        return self.flow.board.handle(event, self.app.keys) or self._on_mouse(event)

    def _action(self, press: pygame.Event) -> str | None:
        return self.app.keys.action(press, "Board", self.controls.keys)

    def _on_mouse(self, event: pygame.Event) -> bool:
        released = event.type == pygame.MOUSEBUTTONUP
        if event.type == pygame.MOUSEMOTION:
            self.pointer.move()
        elif released and self._pressed_at.pop(event.button, None) != self.flow.question:
            self.pointer.forget()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.pointer.press(self.controls.drags)
        elif released and event.button == pygame.BUTTON_LEFT:
            if click := self.pointer.release():
                self._click(*click)
        elif released and event.button == pygame.BUTTON_RIGHT:
            if not self.dismiss() and (square := self.pointer.square):
                self.controls.right_click(square)
        else:
            return False
        return True

    def _on_key(self, event: pygame.Event) -> bool:
        flow, action = self.flow, self._action(event)
        repeated = event.scancode in self._down
        self._down.add(event.scancode)
        if (repeated and action not in REPEATING) or (action and self.controls.act(action)):
            return True
        if action in CURSOR_KEYS:
            self.pointer.nudge(self._cursor_start(), *CURSOR_KEYS[action])
        elif action == "confirm" and not any(control.key == action for control in flow.ui.controls.drawn):
            self._click(self.pointer.cursor or self._cursor_start(), None)
        elif action == "peek":
            self._handover.hold_peek(event.scancode)
        elif action == "skip":
            flow.skip()
        elif action == "centre":
            flow.board.look_at(self._cursor_start())
        elif action == "quick_save" and self._hosting.can_save:
            self._hosting.save()
        else:
            # Tab and the arrows belong to the board here, and never move the focus between buttons.
            return flow.board.handle(event, self.app.keys) or event.key == pygame.K_TAB
        return True

    def _click(self, square: Square, facing: Facing | None) -> None:
        self.flow.when_ready(partial(self.controls.click, square, facing))

    def _cursor_start(self) -> Square:
        return self.controls.home() or self.flow.board.square_at(HudLayout(self.flow.ui.rect).clear.center)
