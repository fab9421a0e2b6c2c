"""The hotseat screen that hides the game while the players change places."""

from collections.abc import Callable

from pygame import Rect

from ..app import App, Scene
from ..widgets import theme
from ..widgets.ui import Ui

WIDTH = 560


class PrivacyScreen(Scene):
    def __init__(
        self, app: App, title: str, text: str, on_ready: Callable[[], object], on_menu: Callable[[], object]
    ) -> None:
        super().__init__(app)
        self.title, self.text, self._on_ready, self._on_menu = title, text, on_ready, on_menu

    def draw(self, ui: Ui) -> None:
        ui.fill(ui.rect, theme.BACK)
        x, y = ui.rect.center
        for edge in (y - 190, y + 190):
            ui.fill((0, edge - 9, ui.rect.width, 18), theme.PANEL)
            for left in range(0, ui.rect.width, 44):
                stripe = (
                    (left + 14, edge - 7),
                    (left + 36, edge - 7),
                    (left + 22, edge + 7),
                    (left, edge + 7),
                )
                ui.polygon(stripe, theme.mix(theme.AMBER, theme.BACK, 0.45))
        ui.icon("sight-disabled", (x, y - 112), 64, theme.AMBER)
        ui.text(self.title.upper(), (x, y - 42), 32, face="head", anchor="center", width=ui.rect.width - 60)
        ui.paragraph(self.text, (x - WIDTH / 2, y - 6), WIDTH, 17, theme.MUTED, centred=True)
        ui.button(
            Rect(x - 110, y + 84, 220, 52), "Ready", self._ready, key="confirm", primary=True, default=True
        )
        ui.button((ui.rect.right - 44, 10, 34, 34), "Menu", self._on_menu, icon="hamburger-menu")

    def back(self) -> None:
        self._on_menu()

    def _ready(self) -> None:
        self._on_ready()
        self.app.pop()
