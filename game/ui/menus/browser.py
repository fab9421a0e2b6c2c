"""Lists maps beside the chosen one's plan. The mission, raid and custom map screens extend this."""

from functools import partial
from pathlib import Path

from pygame import Rect

from ...board.layout import Mode
from ...content.checks.report import Report
from ...content.maps import LoadedMap, MapEntry, load_map
from ...content.packs.active import use_campaign
from ...content.packs.files import campaign_holding
from ..app import App
from ..text.objectives import goal
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.ui import Ui
from .map_reports import MapReports
from .page import Page, nothing_here, split
from .preview import draw_plan


class MapBrowser(Page):
    empty = "No maps."
    main_button_label = "Play"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.map_reports = MapReports()
        self.entries: list[MapEntry] = []
        self.chosen: Path | None = None
        # A second click opens a map, but the one that the page opens on has had no first.
        self._clicked: Path | None = None

    def listed(self) -> list[MapEntry]:
        raise NotImplementedError

    def draw_details(self, ui: Ui, rect: Rect, report: Report) -> None:
        raise NotImplementedError

    def draw_badge(self, ui: Ui, line: Rect, entry: MapEntry) -> None:
        """Draw the last line of an entry's card."""

    def draw_below_list(self, ui: Ui, rect: Rect) -> None:
        """Draw in whatever room a short list leaves."""

    def open_map(self, loaded: LoadedMap) -> None:
        prepare(self.app, loaded)

    def report_on(self, path: Path) -> Report | None:
        return self.map_reports.report(path)

    @property
    def report(self) -> Report | None:
        return self.report_on(self.chosen) if self.chosen else None

    @property
    def refusal(self) -> str:
        if self.report is None:
            return "The map is still being read." if self.chosen else "There is no map to choose."
        return "" if self.report.ok else "Mend the map's problems first."

    def enter(self) -> None:
        self.map_reports.forget_changed()
        self.refresh()
        self.update(0)

    def refresh(self) -> None:
        self.entries = self.listed()
        paths = [entry.path for entry in self.entries]
        if self.chosen not in paths:
            self.chosen = next(iter(paths), None)

    def update(self, dt: float) -> None:
        if self.chosen and self.map_reports.poll([self.chosen, *(entry.path for entry in self.entries)]):
            self.app.redraw()

    def frame_rate(self) -> float:
        return 30 if self.map_reports.busy else 0

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        if not self.entries:
            nothing_here(ui, rect, "treasure-map", self.empty)
            return
        side, main = split(rect, max(340, rect.width * 0.32))
        height = min(max((side.height + 6) // len(self.entries) - 6, 66), 96)
        with ui.scroll("maps", side) as pane:
            for entry in self.entries:
                card = pane.row(height)
                ui.card(card, entry.title, partial(self._choose, entry.path), entry.path == self.chosen)
                if pane.shows(card) and not ui.layout_only:
                    self._draw_card(ui, card, entry)
        if (rest := side.height - pane.used) > 0:
            self.draw_below_list(ui, Rect(side.x, side.bottom - rest, side.width, rest))
        if self.report:
            self.draw_details(ui, main, self.report)
        else:
            nothing_here(ui, main, "radar-sweep", "Reading the map…")

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        place, label = self.main_button_rect(rect), self.main_button_label
        ui.button(place, label, self._play, note="Enter", refusal=self.refusal, primary=True, default=True)

    def _draw_card(self, ui: Ui, card: Rect, entry: MapEntry) -> None:
        thumb = Rect(card.x + 8, card.y + 6, card.height * 1.1, card.height - 12)
        report = self.report_on(entry.path)
        note, colour = "", theme.MUTED
        if report and report.layout:
            draw_plan(ui, thumb, report.layout)
            note = goal(report.layout)
        elif report:
            ui.icon("hazard-sign", thumb.center, 36, theme.RED)
            note, colour = counted(len(report.problems), "problem"), theme.RED
        x, width = thumb.right + 10, card.right - thumb.right - 20
        ui.text(entry.title, (x, card.centery - 18), 17, face="bold", width=width)
        ui.text(note, (x, card.centery + 1), 14, colour, width=width)
        self.draw_badge(ui, Rect(x, card.centery + 11, width, 18), entry)

    def _choose(self, path: Path) -> None:
        if path == self.chosen == self._clicked and not self.refusal:
            self._play()
        self.chosen = self._clicked = path

    def _play(self) -> None:
        if self.chosen:
            self.open_map(load_map(self.chosen))


def prepare(app: App, loaded: LoadedMap) -> None:
    """Open the screen that sets up a game on the map."""
    use_campaign(campaign_holding(loaded.path))
    # Each mode's rules take a moment to import, and a player may never need the other's.
    if loaded.layout.mode is Mode.RAID:
        from .lobby import LobbyScene

        app.push(LobbyScene(app, loaded))
    else:
        from .briefing import BriefingScene

        app.push(BriefingScene(app, loaded))
