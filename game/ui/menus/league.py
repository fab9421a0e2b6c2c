"""The league page ranks people by all the archeotech that they have carried out."""

from functools import partial

from pygame import Rect

from ...session import league, league_csv
from ..app import App
from ..widgets import theme
from ..widgets.dialogs import Dialog, Prompt
from ..widgets.tables import cells, draw_headings
from ..widgets.ui import Ui
from .folders import reveal_folder
from .leaderboard import OWN_NOTE, LeaderboardScene, draw_haul, draw_name, draw_rank
from .league_history import HistoryScene
from .page import Page, nothing_here, split, stack

COLUMNS = {
    "#": 0.6,
    "Raider": 4,
    "Archeotech": 2,
    "Raids": 1.2,
    "Extractions": 2.1,
    "Kills": 1.1,
    "Best haul": 1.8,
}


class LeagueScene(Page):
    title = "League"
    subtitle = "Every raid counts, but only what is carried out scores"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.rivals = self.changed = False
        self.any_changed = bool(league.results(changed=True))
        self._show_current()

    def _show_current(self) -> None:
        self._show(max(league.seasons()))

    def _show(self, season: int | None) -> None:
        self.seasons, self.season = league.seasons(), season
        self.table = league.table(league.results(season, self.changed), self.rivals)

    def _reload(self) -> None:
        self._show(self.season)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        side, rect = split(rect, 190)
        self._draw_seasons(ui, side)
        if not self.table:
            nothing_here(ui, rect, "trophy", "Nobody has raided yet. Play a raid to be listed here.")
            return
        ui.panel(rect)
        headings, rows = stack(rect.inflate(-24, -20), 20)
        rows, note = stack(rows, rows.height - 30)
        with ui.scroll(f"league {self.season}", rows) as pane:
            for rank, standing in enumerate(self.table):
                row = pane.row(38, 3)
                ui.card(row, f"Rank {rank + 1}", partial(self._open_history, standing))
                if pane.shows(row) and not ui.layout_only:
                    _draw_standing(ui, row, rank, standing)
        draw_headings(ui, Rect(headings.topleft, (pane.width, headings.height)), COLUMNS)
        words = f"Choose a raider to see their raids, rename or merge them, or delete a raid. {OWN_NOTE}"
        ui.text(words, note.midleft, 13, theme.MUTED, width=note.width)

    def _draw_seasons(self, ui: Ui, rect: Rect) -> None:
        listing, buttons = stack(rect, rect.height - 3 * 42 - 8)
        with ui.scroll("seasons", listing) as pane:
            for season, name in (*reversed(self.seasons.items()), (None, "All seasons")):
                ui.button(
                    pane.row(38), name, partial(self._show, season), selected=season == self.season, size=15
                )
        unchosen = "" if self.season in self.seasons else "Choose a season first."
        first = "The first season stays." if self.season == min(self.seasons) else ""
        actions = (
            ("New season", self._ask_new_season, ""),
            ("Rename season", self._ask_season_name, unchosen),
            ("Remove season", self._ask_to_remove_season, unchosen or first),
        )
        for number, (label, action, refusal) in enumerate(actions):
            ui.button(
                (buttons.x, buttons.y + 42 * number, buttons.width, 38),
                label,
                action,
                refusal=refusal,
                size=15,
            )

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        hauls, rest = split(rect, 160)
        ui.button(
            hauls, "Best hauls", lambda: self.app.push(LeaderboardScene(self.app, self.rivals, self.changed))
        )
        rivals, rest = split(rest, 240)
        if self.any_changed:
            ui.toggle(split(rest, 220)[0], "Changed by packs", self.changed, self._show_changed)
        ui.toggle(rivals, "Show computer rivals", self.rivals, self._show_rivals)
        empty = "" if self.table else "The table is empty."
        ui.button(self.main_button_rect(rect), "Export CSV", self._export, refusal=empty, primary=True)

    def _show_rivals(self, rivals: bool) -> None:
        self.rivals = rivals
        self._reload()

    def _show_changed(self, changed: bool) -> None:
        self.changed = changed
        self._reload()

    def _open_history(self, standing: league.Standing) -> None:
        self.app.push(HistoryScene(self.app, standing.name, standing.computer, self._reload, self.changed))

    def _ask_new_season(self) -> None:
        def start(name: str) -> None:
            league.start_season(name)
            self._show_current()

        self.app.push(Prompt(self.app, "Name the new season", f"Season {max(self.seasons) + 1}", start))

    def _ask_season_name(self) -> None:
        season = self.season
        assert season is not None

        def rename(name: str) -> None:
            league.rename_season(season, name)
            self._reload()

        self.app.push(Prompt(self.app, "Rename the season", self.seasons[season], rename))

    def _ask_to_remove_season(self) -> None:
        season = self.season
        assert season is not None

        def remove() -> None:
            league.remove_season(season)
            self._show_current()

        words = f"The raids of {self.seasons[season]} will join the season before it. This cannot be undone."
        self.app.push(Dialog(self.app, "Remove this season?", words, {"Keep": None, "Remove": remove}))

    def _export(self) -> None:
        path = league_csv.export(self.table)
        answers = {"OK": None, "Open folder": partial(reveal_folder, self.app, path.parent)}
        self.app.push(Dialog(self.app, "Exported", f"The table is in {path}", answers))


def _draw_standing(ui: Ui, row: Rect, rank: int, standing: league.Standing) -> None:
    place, name, haul, *rest = cells(row, list(COLUMNS.values()))
    draw_rank(ui, place, rank)
    draw_name(ui, name, standing.name, "AI" * standing.computer, standing.own_characters)
    draw_haul(ui, haul, standing.archeotech)
    figures = standing.raids, standing.extractions, standing.kills, standing.best_haul
    for cell, figure in zip(rest, figures, strict=True):
        ui.text(str(figure), cell.midleft, 16, width=cell.width)
