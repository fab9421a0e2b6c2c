"""The leaderboard ranks the raiders who got out by what they carried."""

from functools import partial

from pygame import Rect

from ...session import leaderboard
from ..app import App
from ..widgets import theme
from ..widgets.tables import cells, draw_headings
from ..widgets.ui import Ui
from .page import Page, nothing_here, split, stack

COLUMNS = {"#": 0.7, "Raider": 3.6, "Character": 3, "Ship": 3, "Archeotech": 1.9, "Kills": 1, "Date": 1.8}
MEDALS = (theme.AMBER, (200, 210, 225), (215, 140, 90))


class LeaderboardScene(Page):
    title = "Leaderboard"
    subtitle = "Only what is carried out counts"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.ships = leaderboard.maps()
        self._show(None)

    def _show(self, ship: str | None) -> None:
        self.ship, self.entries = ship, leaderboard.top(map_title=ship)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        if not self.entries:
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
    ui.text(str(rank + 1), place.midleft, 16, MEDALS[rank] if rank < len(MEDALS) else theme.MUTED, "head")
    written = ui.text(
        entry.name, name.midleft, 16, face="bold", width=name.width - (64 if entry.level else 0)
    )
    if entry.level:
        ui.text(f"{entry.level} AI", (written.right + 8, row.centery + 1), 12, theme.FAINT, width=60)
    ui.icon("cut-diamond", (haul.x + 8, row.centery), 16, theme.AMBER)
    ui.text(str(entry.archeotech), (haul.x + 24, row.centery), 16, theme.AMBER, "head")
    day = f"{entry.date.day} {entry.date:%b %Y}"
    for cell, words in (
        (character, entry.character),
        (ship, entry.map),
        (kills, str(entry.kills)),
        (date, day),
    ):
        ui.text(words, cell.midleft, 15, theme.MUTED, width=cell.width)
