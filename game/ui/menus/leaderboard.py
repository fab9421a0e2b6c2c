"""This page ranks single extractions by what was carried out."""

import datetime
from functools import partial

from pygame import Rect

from ...session import leaderboard
from ..app import App
from ..widgets import theme
from ..widgets.tables import cells, draw_headings
from ..widgets.ui import Ui
from .page import Page, nothing_here, split, stack

COLUMNS = {"#": 0.7, "Raider": 3.6, "Character": 3, "Ship": 3, "Archeotech": 1.9, "Kills": 1, "Date": 1.8}
OWN_NOTE = "OWN marks a character that did not ship with the game."
MEDALS = (theme.AMBER, (200, 210, 225), (215, 140, 90))


class LeaderboardScene(Page):
    title = "Best hauls"
    subtitle = f"Single raids of every season. {OWN_NOTE}"

    def __init__(self, app: App, rivals: bool, changed: bool = False) -> None:
        super().__init__(app)
        self.ships, self.rivals, self.changed = leaderboard.maps(changed), rivals, changed
        self._show(None)

    def _show(self, ship: str | None) -> None:
        self.ship, self.entries = (
            ship,
            leaderboard.top(map_title=ship, rivals=self.rivals, changed=self.changed),
        )

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        if not self.entries and self.ship is None:
            nothing_here(
                ui, rect, "trophy", "Nobody has come back yet. Extract from a raid to be listed here."
            )
            return
        if len(self.ships) > 1:
            side, rect = split(rect, 190)
            with ui.scroll("ships", side) as pane:
                for ship in (None, *self.ships):
                    label = "Every ship" if ship is None else ship
                    ui.button(
                        pane.row(38), label, partial(self._show, ship), selected=ship == self.ship, size=15
                    )
        ui.panel(rect)
        headings, rows = stack(rect.inflate(-24, -20), 20)
        with ui.scroll(f"ranks on {self.ship}", rows) as pane:
            for rank, entry in enumerate(self.entries):
                row = pane.row(36, 0)
                if pane.shows(row) and not ui.layout_only:
                    _draw_entry(ui, row, rank, entry)
        draw_headings(ui, Rect(headings.topleft, (pane.width, headings.height)), COLUMNS)


def _draw_entry(ui: Ui, row: Rect, rank: int, entry: leaderboard.Entry) -> None:
    if rank % 2 == 0:
        ui.fill(row, theme.RAISED)
    place, name, character, ship, haul, kills, date = cells(row, list(COLUMNS.values()))
    draw_rank(ui, place, rank)
    draw_name(ui, name, entry.name, entry.level and f"{entry.level} AI")
    draw_name(ui, character, entry.character, own=entry.own)
    draw_haul(ui, haul, entry.archeotech)
    for cell, words in (ship, entry.map), (kills, str(entry.kills)), (date, day(entry.date)):
        ui.text(words, cell.midleft, 15, theme.MUTED, width=cell.width)


def day(date: datetime.date) -> str:
    return f"{date.day} {date:%b %Y}"


def draw_rank(ui: Ui, cell: Rect, rank: int) -> None:
    ui.text(str(rank + 1), cell.midleft, 16, MEDALS[rank] if rank < len(MEDALS) else theme.MUTED, "head")


def draw_name(ui: Ui, cell: Rect, name: str, note: str = "", own: bool = False) -> None:
    tags = " · ".join(filter(None, (note, "OWN" * own)))
    room = cell.width - (ui.measure(tags, 12) + 10 if tags else 0)
    written = ui.text(name, cell.midleft, 16, face="bold", width=room)
    if tags:
        ui.text(tags, (written.right + 8, cell.centery + 1), 12, theme.CYAN if own else theme.FAINT)


def draw_haul(ui: Ui, cell: Rect, archeotech: int) -> None:
    ui.icon("cut-diamond", (cell.x + 8, cell.centery), 16, theme.AMBER)
    ui.text(str(archeotech), (cell.x + 24, cell.centery), 16, theme.AMBER, "head")
