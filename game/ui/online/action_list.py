"""This dialog lists things to do, one under another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from ..app import App
from ..play.hud import Button
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui

PITCH = 54


class ActionList(Dialog):
    def __init__(self, app: App, title: str, actions: Sequence[Button]) -> None:
        super().__init__(app, title, "", {"Cancel": None})
        self.actions = actions

    def body_height(self, ui: Ui, width: int) -> int:
        return PITCH * len(self.actions)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        with ui.scroll("actions", rect) as pane:
            for action in self.actions:
                closing = replace(action, on_click=partial(self._answer, action.on_click))
                closing.draw(ui, pane.row(PITCH - 6))
