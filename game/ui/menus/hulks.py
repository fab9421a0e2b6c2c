"""Rolls a random hulk, shows its plan, and plays it or keeps it as a map."""

import random

from pygame import Rect

from ...board.layout import Mode
from ...content.starter_map import keep_random, load_random
from ..app import App
from ..text.objectives import goal, orders
from ..text.phrases import forces
from ..widgets import theme
from ..widgets.tables import caption, draw_prose
from ..widgets.ui import Ui
from .browser import prepare
from .page import Page, split, stack
from .preview import draw_plan_panel

MOST_DIGITS = 20


def _any_seed() -> int:
    return random.randrange(1, 1_000_000)


class RandomHulkScene(Page):
    title = "Random hulk"
    subtitle = "The same seed always gives the same ship"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._show(Mode.MISSION, _any_seed())

    def _show(self, mode: Mode, seed: int) -> None:
        self.loaded = load_random(mode, seed)
        self.mode, self.seed, self.typed = mode, seed, str(seed)
        self.refusal = ""

    def _type_seed(self, text: str) -> None:
        try:
            # A hulk's title shows its seed after a number sign.
            self._show(self.mode, int(text.strip().removeprefix("#")))
        except ValueError:
            self.refusal = "A seed is a whole number."
        self.typed = text

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        side, main = split(rect, max(340, rect.width * 0.32))
        choices, notes = stack(side, 140)
        ui.panel(choices)
        left, width = choices.x + 16, choices.width - 32
        modes = {mode: mode.title() for mode in Mode}
        place = Rect(left, choices.y + 14, width, 36)
        ui.choice(place, "Kind", modes, self.mode, lambda mode: self._show(mode, self.seed))
        caption(ui, self.refusal or "Seed", Rect(left, choices.y + 62, width, 20))
        field, button = split(Rect(left, choices.y + 86, width, 38), width - 156)
        ui.entry(field, "Seed", self.typed, self._type_seed, MOST_DIGITS, faulty=bool(self.refusal))
        ui.button(button, "Roll again", lambda: self._show(self.mode, _any_seed()), icon="rolling-dices")
        layout = self.loaded.layout
        ui.panel(notes)
        with ui.scroll(f"notes on {layout.title}", notes.inflate(-32, -24)) as pane:
            row = pane.row(26)
            ui.text(layout.title, row.midleft, 19, face="bold", width=row.width)
            listed = orders(layout, None) if self.mode is Mode.MISSION else []
            draw_prose(ui, pane, "\n".join(listed) or goal(layout), 15, theme.AMBER)
            draw_prose(ui, pane, layout.briefing, 15)
            draw_prose(ui, pane, forces(layout), 14, theme.MUTED)
        draw_plan_panel(ui, main, layout)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        place = (rect.x, rect.y, 190, rect.height)
        ui.button(place, "Keep as a map", self._keep, icon="save", refusal=self.refusal)
        place_main = self.main_button_rect(rect)
        ui.button(
            place_main, "Play", self._play, note="Enter", refusal=self.refusal, primary=True, default=True
        )

    def _play(self) -> None:
        prepare(self.app, self.loaded)

    def _keep(self) -> None:
        path = keep_random(self.mode, self.seed)
        self.app.toast(f"Kept under Custom maps, as {path.name}.", theme.GREEN)
