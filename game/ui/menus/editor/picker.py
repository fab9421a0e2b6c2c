"""A dialog that offers many things to pick one from."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from ...app import App
from ...widgets import theme
from ...widgets.controls import Pane
from ...widgets.dialogs import Dialog
from ...widgets.tables import draw_prose
from ...widgets.ui import Ui


class Picker(Dialog):
    """`options` gives a label and an explanation for each value, and `portraits` may give a portrait."""

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        options: Mapping[str, tuple[str, str]],
        on_pick: Callable[[str], object],
        portraits: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(app, title, text, {"Cancel": None})
        self.options, self.on_pick, self.search = options, on_pick, ""
        self.portraits = portraits or {}
        self.ui.controls.focus = ("Search", 0)

    def body_height(self, ui: Ui, width: int) -> int:
        return min(480, 120 + 60 * len(self.options))

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        ui.text("Search", (rect.x, rect.y + 16), 15, theme.MUTED)
        box = (rect.x + 56, rect.y, rect.width - 56, 32)
        ui.entry(box, "Search", self.search, partial(setattr, self, "search"), alone=True)
        with ui.scroll("options", (rect.x, rect.y + 42, rect.width, rect.height - 36)) as pane:
            draw_prose(ui, pane, self.text, 14, theme.AMBER)
            for value, (label, about) in self.options.items():
                if self.search.casefold() in f"{label} {about}".casefold():
                    self._draw_option(ui, pane, value, label, about)

    def _draw_option(self, ui: Ui, pane: Pane, value: str, label: str, about: str) -> None:
        portrait = self.portraits.get(value)
        head, indent = (56, 64) if portrait else (30, 12)
        row = pane.row(head + ui.paragraph_height(about, pane.width - 24, 13) * bool(about), 4)
        ui.card(row, label, partial(self._answer, partial(self.on_pick, value)))
        if portrait and pane.shows(row):
            ui.portrait(portrait, (row.x + 32, row.y + head / 2), 24)
        ui.text(label, (row.x + indent, row.y + head / 2), 15, face="bold", width=row.width - indent - 12)
        ui.paragraph(about, (row.x + 12, row.y + head - 5), row.width - 24, 13, theme.MUTED)
