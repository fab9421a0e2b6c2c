"""Lists the player's own maps and the packs' with their plans and problems, and offers ways to make more."""

from functools import partial
from itertools import count, product
from pathlib import Path

import pygame
from pygame import Rect

from ...board.layout import Mode
from ...content.archive import ZIP_SUFFIX
from ...content.checks.report import Report
from ...content.maps import MapEntry, list_maps, maps_folder
from ...content.squads import mission_data
from ...content.starter_map import write_starter
from ..app import App
from ..map_picture import picture
from ..text.phrases import forces
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.tables import draw_prose
from ..widgets.ui import Ui
from .balance import BalanceDialog
from .browser import MapBrowser
from .folders import RESCAN_SECONDS, reveal_folder
from .missions import read_results, verdict
from .page import stack
from .preview import draw_plan_panel


class CustomMapsScene(MapBrowser):
    title = "Custom maps"
    subtitle = "Drop a Tiled map or its zip on this window to open it"

    def __init__(self, app: App, dropped: Path | None = None) -> None:
        super().__init__(app)
        self.empty = (
            "New map makes a small playable map to open in the Tiled editor."
            f"\n\nEvery map in this folder is listed here:\n{maps_folder()}"
        )
        self.chosen = self._dropped = dropped
        self._since_scan = 0.0
        self._bests = read_results(app)
        self._picture: tuple[Report, tuple[int, int], pygame.Surface] | None = None

    def listed(self) -> list[MapEntry]:
        entries = [entry for entry in list_maps() if not entry.shipped]
        if self._dropped and self._dropped not in [entry.path for entry in entries]:
            name = self._dropped.name
            entries.insert(0, MapEntry(name, name, Mode.MISSION, None, self._dropped, False))
        return entries

    def update(self, dt: float) -> None:
        self._since_scan += dt
        if self._since_scan > RESCAN_SECONDS:
            self._since_scan, before = 0, self.entries
            self.refresh()
            if self.entries != before:
                self.app.redraw()
        super().update(dt)

    def draw_badge(self, ui: Ui, line: Rect, entry: MapEntry) -> None:
        ui.text(entry.path.name, line.midleft, 13, theme.FAINT, width=line.width)

    def draw_details(self, ui: Ui, rect: Rect, report: Report) -> None:
        plan_rect, notes = stack(rect, rect.height * (0.55 if report.problems else 0.72))
        if report.layout:
            draw_plan_panel(ui, plan_rect, report.layout)
        else:
            ui.panel(plan_rect, theme.RED, theme.BACK)
            self._draw_picture(ui, ui.px(plan_rect.inflate(-16, -16)), report)
        ui.panel(notes)
        with ui.scroll(f"notes on {report.path}", notes.inflate(-32, -20)) as pane:
            if report.layout:
                draw_prose(ui, pane, f"Ready to play. {forces(report.layout)}", 15, theme.GREEN)
                layouts = dict.fromkeys(map(report.layout.played_as, (False, True)))
                for layout, species in product(layouts, mission_data().species.values()):
                    now = self._bests.get(report.path, species.id, layout)
                    if best := now or self._bests.ever(report.path, species.id, layout.classic):
                        name = f"{species.name}, classic" if layout.classic else species.name
                        version = "" if now else " (on an earlier version)"
                        draw_prose(ui, pane, f"{name}: {verdict(best)}{version}", 15)
            for number, problem in enumerate(report.problems, 1):
                draw_prose(ui, pane, f"{number}. {problem.message}", 15, theme.RED)
                pane.used -= 6
                draw_prose(ui, pane, problem.remedy, 15)
            for number, warning in enumerate(report.warnings, len(report.problems) + 1):
                draw_prose(ui, pane, f"{number}. Warning: {warning}", 15, theme.AMBER)
            zipped = report.path.suffix.lower() == ZIP_SUFFIX
            advice = "Unpack it to edit it in Tiled." if zipped else "Save it in Tiled and this page follows."
            draw_prose(ui, pane, f"{report.path}\n{advice}", 13, theme.MUTED)

    def _draw_picture(self, ui: Ui, box: Rect, report: Report) -> None:
        if ui.layout_only:
            return
        if self._picture is None or self._picture[0] is not report or self._picture[1] != box.size:
            self._picture = report, box.size, picture(report, box.size, ui.scale)
        ui.surface.blit(self._picture[2], self._picture[2].get_rect(center=box.center))

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        places = [Rect(rect.x + 160 * number, rect.y, 154, rect.height) for number in range(3)]
        ui.button(places[0], "New map", self._ask_for_starter, icon="pencil")
        folder = self.chosen.parent if self.chosen else maps_folder()
        ui.button(places[1], "Open folder", partial(reveal_folder, self.app, folder), icon="open-folder")
        ui.button(places[2], "Test balance", self._test_balance, icon="scales", refusal=self.refusal)
        super().draw_foot(ui, rect)

    def _test_balance(self) -> None:
        if self.app.balance and self.report and self.report.layout:
            self.app.push(BalanceDialog(self.app, self.app.balance, self.report.layout))

    def _ask_for_starter(self) -> None:
        text = "You get a folder with a small playable map, its tileset and a Tiled project."
        answers = {mode.title(): partial(self._write_starter, mode) for mode in Mode}
        self.app.push(Dialog(self.app, "New map", text, {**answers, "Cancel": None}))

    def _write_starter(self, mode: Mode) -> None:
        folders = (maps_folder() / f"my-{mode}-{number}" for number in count(1))
        self.chosen = write_starter(next(folder for folder in folders if not folder.exists()), mode)
        self.refresh()
        self.app.toast(f"Open the Tiled project in {self.chosen.parent}")


def show_map(app: App, path: Path) -> None:
    show = app.replace if isinstance(app.scene, CustomMapsScene) else app.push
    show(CustomMapsScene(app, path))
