"""The pop-up menu of actions that opens beside a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pygame import Rect

from ...board.geometry import Square
from ...raid.commands import Action
from ..text.phrases import percent
from ..widgets import theme
from ..widgets.keymap import Keymap
from ..widgets.ui import Callback, Ui
from .attacks import Note

WIDTH = 350
LINE = 18


class Choice(NamedTuple):
    title: str
    detail: str
    pick: Callback
    chance: float | None = None
    warning: str = ""
    # This action's noise is previewed while the choice is pointed at.
    action: Action | None = None

    @property
    def height(self) -> int:
        return 44 + LINE * bool(self.warning)


@dataclass
class Menu:
    square: Square
    title: str
    detail: str
    choices: Sequence[Choice]
    notes: Sequence[Note] = ()
    # A second click or the confirm key takes this choice.
    chosen: int = 0

    def step(self, by: int) -> None:
        self.chosen = (self.chosen + by) % len(self.choices)

    def pick(self) -> None:
        self.choices[self.chosen].pick()

    def highlighted(self, ui: Ui) -> Choice:
        """Return the choice under the mouse, or else the chosen one."""
        name = ui.controls.attended[0] if ui.controls.attended else ""
        return next((choice for choice in self.choices if choice.title == name), self.choices[self.chosen])

    def draw(self, ui: Ui, area: Rect, beside: Rect, avoid: Rect, keys: Keymap) -> None:
        rows = sum(choice.height + 4 for choice in self.choices)
        box = Rect(0, 0, WIDTH, min(rows + LINE * len(self.notes) + 44, area.height))
        places = (
            box.move_to(midleft=(beside.right + 14, beside.centery)),
            box.move_to(midright=(beside.left - 14, beside.centery)),
            box.move_to(midtop=(beside.centerx, beside.bottom + 14)),
            box.move_to(midbottom=(beside.centerx, beside.top - 14)),
        )
        box = min(
            (place.clamp(area) for place in places),
            key=lambda place: 2 * place.colliderect(beside) + place.colliderect(avoid),
        )
        ui.panel(box, theme.RED, theme.BACK)
        detail = ui.text(self.detail, (box.right - 12, box.y + 18), 13, theme.MUTED, anchor="midright")
        ui.text(self.title.upper(), (box.x + 12, box.y + 18), 14, face="head", width=detail.x - box.x - 18)
        with ui.scroll("choices", (box.x + 8, box.y + 34, box.width - 16, box.height - 38)) as pane:
            for number, choice in enumerate(self.choices):
                row = pane.row(choice.height, 4)
                ui.card(row, choice.title, choice.pick, selected=number == self.chosen)
                _draw_choice(ui, row, choice, keys.label(f"model_{number + 1}") if number < 10 else "")
            for words, colour in self.notes:
                row = pane.row(LINE, 0)
                ui.text(words, (row.x + 5, row.centery), 14, colour, width=row.width - 8)


def _draw_choice(ui: Ui, row: Rect, choice: Choice, key: str) -> None:
    ui.text(key, (row.x + 13, row.y + 14), 12, theme.MUTED, "head", "center", 22)
    right = row.right - 8
    if choice.chance is not None:
        right = (
            ui.text(percent(choice.chance), (right, row.y + 15), 18, theme.AMBER, "head", "midright").x - 4
        )
    ui.text(choice.title, (row.x + 26, row.y + 14), 15, face="bold", width=right - row.x - 26)
    ui.text(choice.detail, (row.x + 26, row.y + 32), 13, theme.MUTED, width=row.width - 32)
    ui.text(choice.warning, (row.x + 26, row.y + 49), 13, theme.RED, width=row.width - 32)
