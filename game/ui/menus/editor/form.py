"""Draws rows of a draft's fields, each with its mistake."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from ....content.character_draft import CharacterDraft, Section
from ...app import App
from ...widgets import theme
from ...widgets.controls import Pane
from ...widgets.tables import caption, draw_prose
from ...widgets.ui import Ui

_LIMITS = {"name": 48, "faction": 48, "about": 120, "mode": 24, "keywords": 400}
_FIGURE_LIMIT = 8
_OPENING = re.compile(r"^The field \w+(?: of the weapon .*?| of weapon \d+| under traits)? (?=is |has )")


@dataclass
class Form:
    app: App
    ui: Ui
    pane: Pane
    draft: CharacterDraft

    def columns(self, count: int, height: float, gap: float = 6) -> list[Rect]:
        row = self.pane.row(height, gap)
        pitch = (row.width + 6) / count
        return [Rect(row.x + number * pitch, row.y, pitch - 6, height) for number in range(count)]

    def entry(self, box: Rect, section: Section, field: str) -> None:
        value, typed = self.draft.text(section, field), partial(self.draft.type_in, section, field)
        limit, faulty = _LIMITS.get(field, _FIGURE_LIMIT), (section, field) in self.draft.mistakes
        self.ui.entry(box, f"{section} {field}", value, typed, limit, faulty=faulty)

    def mistake(self, section: Section, field: str, label: str) -> None:
        if said := self.draft.mistakes.get((section, field)):
            # The form shows the label, where the reader names the file's key.
            said = _OPENING.sub(f"{label} ", said)
            draw_prose(self.ui, self.pane, said, 14, theme.RED)

    def fields(self, section: Section, labels: Mapping[str, str]) -> None:
        """Draw the fields side by side, with their mistakes below."""
        for (field, label), cell in zip(labels.items(), self.columns(len(labels), 52), strict=True):
            caption(self.ui, label, Rect(cell.x + 2, cell.y, cell.width, 18))
            self.entry(Rect(cell.x, cell.y + 18, cell.width, 34), section, field)
        for field, label in labels.items():
            self.mistake(section, field, label)
