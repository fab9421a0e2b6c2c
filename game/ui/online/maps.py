"""Lists every map that can be hosted: the missions, the raids and the player's own."""

from collections.abc import Callable

from pygame import Rect

from ...content.checks.report import Report
from ...content.maps import LoadedMap, MapEntry, list_maps
from ..app import App
from ..menus.browser import MapBrowser
from ..menus.page import nothing_here, stack
from ..menus.preview import draw_plan_panel
from ..text.objectives import briefing
from ..text.phrases import forces
from ..widgets import theme
from ..widgets.tables import draw_prose
from ..widgets.ui import Ui

KINDS = {"mission": "Missions", "raid": "Raids", "own": "Your maps"}


class HostMapsScene(MapBrowser):
    title = "Host game"
    subtitle = "Choose a map"
    empty = "You have no maps of your own yet. Custom maps, on the title screen, starts one."

    def __init__(self, app: App, on_pick: Callable[[LoadedMap], object], label: str = "Open lobby") -> None:
        super().__init__(app)
        self.on_pick, self.main_button_label, self.kind = on_pick, label, "mission"

    def listed(self) -> list[MapEntry]:
        return [entry for entry in list_maps() if (entry.mode if entry.shipped else "own") == self.kind]

    def draw_badge(self, ui: Ui, line: Rect, entry: MapEntry) -> None:
        if (report := self.report_on(entry.path)) and report.layout:
            ui.text(forces(report.layout), line.midleft, 13, theme.FAINT, width=line.width)

    def draw_details(self, ui: Ui, rect: Rect, report: Report) -> None:
        if report.layout is None:
            nothing_here(ui, rect, "hazard-sign", "This map has problems. Custom maps lists them.")
            return
        plan, notes = stack(rect, rect.height - 122)
        draw_plan_panel(ui, plan, report.layout)
        ui.panel(notes)
        with ui.scroll(f"briefing of {report.path}", notes.inflate(-32, -20)) as pane:
            draw_prose(ui, pane, self.app.keys.fill_in(briefing(report.layout, None)), 15)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        ui.choice((rect.x, rect.y + 4, 390, rect.height - 8), "Show", KINDS, self.kind, self._show)
        super().draw_foot(ui, rect)

    def open_map(self, loaded: LoadedMap) -> None:
        self.app.pop()
        self.on_pick(loaded)

    def _show(self, kind: str) -> None:
        self.kind = kind
        self.refresh()
