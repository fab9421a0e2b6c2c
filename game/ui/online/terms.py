"""Lets the host set the terms: the computer's level, a mission's clock and counts, and a raid's numbers."""

from typing import Any

from msgspec.structs import replace
from pygame import Rect

from ...board.layout import Mode
from ...net.forces import Forces
from ...net.lobby import Lobby
from ...raid.setup import MOST_GMS, MOST_RAIDERS
from ..app import App
from ..text.phrases import CLASSIC_TIP, LEVEL_TIPS, LEVELS, level_name
from ..widgets.dialogs import Dialog
from ..widgets.tables import caption
from ..widgets.ui import Ui

PITCH = 66


def terms_in_words(lobby: Lobby) -> str:
    terms, mission = lobby.terms, lobby.mode is Mode.MISSION
    parts = ["squad clock"] * (mission and terms.clock) + ["classic counts"] * (mission and terms.classic)
    filling = f"Open seats go to {level_name(terms.level)} AI"
    return " · ".join(["It begins when every seat is taken" if lobby.begins_itself else filling, *parts])


class TermsDialog(Dialog):
    def __init__(self, app: App, forces: Forces) -> None:
        super().__init__(app, "Terms", "", {"Done": None})
        self.forces = forces

    def body_height(self, ui: Ui, width: int) -> int:
        return PITCH * (3 if self.forces.raider_seats else 2)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        terms, row = self.forces.terms, Rect(rect.x, rect.y + 22, rect.width, 36)
        self._draw_choice(ui, row, "Computer", "level", LEVELS, terms.level)
        row.y += PITCH
        if raiders := len(self.forces.raider_seats):
            self._draw_choice(ui, row, "Raiders", "raiders", _numbers(MOST_RAIDERS), raiders)
            self._draw_choice(ui, row.move(0, PITCH), "GMs", "gms", _numbers(MOST_GMS), terms.gms)
            return
        half = row.move_to(width=row.width // 2, y=row.y - 8)
        ui.toggle(half, "Squad clock", terms.clock, lambda on: self._set("clock", on))
        if self.forces.layout.classic_counts:
            place = half.move(half.width, 0)
            ui.toggle(
                place, "Classic counts", terms.classic, lambda on: self._set("classic", on), CLASSIC_TIP
            )

    def _draw_choice(
        self, ui: Ui, row: Rect, name: str, term: str, options: dict[Any, str], now: Any
    ) -> None:
        caption(ui, name, row.move_to(height=20, bottom=row.y - 2))
        ui.choice(row, name, options, now, lambda value: self._set(term, value), LEVEL_TIPS)

    def _set(self, term: str, value: object) -> None:
        self.forces.terms = replace(self.forces.terms, **{term: value})


def _numbers(most: int) -> dict[int, str]:
    return {number: str(number) for number in range(1, most + 1)}
