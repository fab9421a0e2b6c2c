"""Hotseat: passing the machine from one person to the next, and peeking at one's own secrets."""

from collections.abc import Callable
from functools import partial
from typing import Generic

import pygame
from pygame import Rect

from ...core.game import Seat, ViewT
from ..widgets import theme
from ..widgets.ui import Ui
from . import hud
from .flow import GameFlow
from .hud import Button
from .mode import HandoverPrompt
from .privacy_screen import PrivacyScreen

# This stands for the mouse button among the scancodes of keys.
MOUSE = 0


class Handover(Generic[ViewT]):
    def __init__(self, flow: GameFlow[ViewT], open_menu: Callable[[], None]) -> None:
        self.flow, self._open_menu = flow, open_menu
        # This key, or the mouse button, is being held for a peek.
        self.held: int | None = None

    def update(self) -> None:
        # A release off the button reaches no scene.
        if self.held == MOUSE and not pygame.mouse.get_pressed()[0]:
            self.hold_peek(None)

    def pass_machine(self) -> None:
        """Hide the board until the next player is alone at the screen."""
        flow = self.flow
        if owner := flow.controls.owner():
            flow.seated = owner
            flow.controls.look_at_focus()
            self._hide_board(owner, f"{flow.presenter.seat_name(owner)} to play", "Take the controls.")

    def hold_peek(self, held: int | None) -> None:
        flow, self.held = self.flow, held
        seat = flow.decision.seat if held is not None and flow.secretive and flow.waiting else None
        if seat and seat != flow.asking.alone:
            name = flow.presenter.seat_name(seat)
            self._hide_board(seat, f"For the {name} only", "The other player must look away.")
        else:
            flow.peek_as(seat)
        flow.app.redraw()

    def draw_prompt(self, ui: Ui, area: Rect, prompt: HandoverPrompt) -> None:
        name = self.flow.presenter.seat_name(self.flow.decision.seat)
        buttons = [Button(prompt.label, self._take_controls, key="confirm", primary=True), *prompt.others]
        hud.prompt(ui, area, f"{name}: {prompt.title}", prompt.text, buttons, theme.AMBER)

    def draw_peek(self, ui: Ui, right: float) -> float:
        """Draw the button in the top bar, where it hides no square. Return where the bar is still free."""
        flow = self.flow
        if not (flow.secretive and flow.client.decision):
            return right
        box, key = Rect(right - 128, 3, 128, hud.TOP - 7), flow.app.keys.label("peek")
        hud.held_button(ui, box, "Peek", key, bool(flow.peeking), partial(self.hold_peek, MOUSE))
        return box.x - 14

    def _take_controls(self) -> None:
        self.flow.asking.hand_to(self.flow.decision.seat)
        self.flow.reconsider()

    def _hide_board(self, seat: Seat, title: str, text: str) -> None:
        app = self.flow.app
        key = app.keys.label("peek")
        text += f" Your secrets show only while you hold {key + ' or ' if key else ''}the Peek button."
        self.flow.drop_early_input()
        ready = partial(self.flow.asking.hand_to, seat, True)
        app.push(PrivacyScreen(app, title, text, ready, self._open_menu))
