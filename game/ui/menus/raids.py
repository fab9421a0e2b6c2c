"""Lists the ships that can be raided, shipped and the player's own."""

from functools import partial

from pygame import Rect

from ...board.layout import Mode
from ...content.checks.report import Report
from ...content.maps import MapEntry, list_maps
from ...core.errors import InputError
from ...session import leaderboard
from ..app import App
from ..text.phrases import forces
from ..widgets import theme
from ..widgets.tables import caption, draw_prose
from ..widgets.ui import Ui
from .browser import MapBrowser
from .page import nothing_here, stack
from .preview import draw_plan_panel

MOST_HAULS = 12


class RaidsScene(MapBrowser):
    title = "Raid"
    subtitle = "Choose a ship"
    main_button_label = "Raiders"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.hauls: dict[str, list[leaderboard.Entry]] = {}
        try:
            self.hauls = {
                ship: leaderboard.top(MOST_HAULS, ship, rivals=False) for ship in leaderboard.maps()
            }
        except InputError as error:
            app.toast(str(error), theme.RED)

    def listed(self) -> list[MapEntry]:
        return [entry for entry in list_maps() if entry.mode is Mode.RAID]

    def draw_badge(self, ui: Ui, line: Rect, entry: MapEntry) -> None:
        report = self.map_reports.report(entry.path)
        if report and report.layout:
            ui.text(forces(report.layout), line.midleft, 13, theme.FAINT, width=line.width)

    def draw_below_list(self, ui: Ui, rect: Rect) -> None:
        if rect.height < 100 or not self.report or not self.report.layout:
            return
        ui.panel(rect)
        row = Rect(rect.x + 16, rect.y + 6, rect.width - 32, 32)
        caption(ui, "Best hauls from this ship", row)
        hauls = self.hauls.get(self.report.layout.title, [])
        if not hauls:
            ui.text("Nobody has come back yet.", row.move(0, 28).midleft, 15, theme.FAINT)
        for entry in hauls[: (rect.height - 48) // row.height]:
            row = row.move(0, row.height)
            ui.text(str(entry.archeotech), row.midright, 16, theme.AMBER, "head", "midright")
            ui.icon("cut-diamond", (row.right - 36, row.centery), 16, theme.AMBER)
            name = ui.text(entry.name, row.midleft, 16, face="bold", width=row.width / 2)
            x = name.right + 10
            ui.text(entry.character, (x, row.centery + 1), 14, theme.MUTED, width=row.right - 52 - x)

    def draw_details(self, ui: Ui, rect: Rect, report: Report) -> None:
        if report.layout is None:
            nothing_here(ui, rect, "hazard-sign", "This map has problems. Custom maps lists them.")
            return
        words = report.layout.briefing or forces(report.layout)
        height = min(ui.paragraph_height(words, rect.width - 32, 15) + 8 * words.count("\n") + 24, 130)
        plan_rect, notes = stack(rect, rect.height - height - 12)
        draw_plan_panel(ui, plan_rect, report.layout)
        ui.panel(notes)
        with ui.scroll(f"briefing of {report.path}", notes.inflate(-32, -20)) as pane:
            draw_prose(ui, pane, words, 15)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        note = "" if Mode.RAID in self.app.settings.tutorials_done else "Your first raid? Start here"
        learn = partial(self.app.navigator.play_tutorial, Mode.RAID)
        ui.button((rect.topleft, (210, rect.height)), "Tutorial", learn, icon="graduate-cap", note=note)
        super().draw_foot(ui, rect)
