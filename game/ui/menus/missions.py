"""Lists the shipped missions, with the player's best result for each species and as the stealers."""

from math import ceil
from pathlib import Path

from pygame import Rect

from ...board.layout import Mode
from ...content.checks.report import Report
from ...content.maps import MapEntry, list_maps, load_map
from ...content.squads import mission_data, parse_squad
from ...core.errors import InputError
from ...mission.setup import ENEMY
from ...session.best_results import BestResult, BestResults, load_results
from ..app import App
from ..text.phrases import CLASSIC_TIP, counted, forces
from ..text.texts import texts
from ..widgets import theme
from ..widgets.ui import Ui
from .browser import MapBrowser, prepare
from .page import stack
from .preview import draw_plan_panel

RECORD_HEIGHT = 66
# More sides than this are counted, not named, on a mission's card.
MOST_NAMED = 4


def shipped_missions() -> list[MapEntry]:
    return [entry for entry in list_maps() if entry.shipped and entry.mode is Mode.MISSION]


def read_results(app: App) -> BestResults:
    try:
        return load_results()
    except InputError as error:
        app.toast(str(error), theme.RED)
        return BestResults()


def _sides() -> dict[str, str]:
    """Return the name of each side that has its own best results."""
    names = {species.id: species.name for species in mission_data().species.values()}
    return names | {ENEMY: texts().enemies["mission"]}


def _winners(bests: BestResults, entry: MapEntry, classic: bool) -> list[str]:
    return [side for side in _sides() if (best := bests.ever(entry.path, side, classic)) and best.won]


def _first_unwon(bests: BestResults, classic: bool) -> MapEntry:
    missions = shipped_missions()
    return min(missions, key=lambda entry: len(_winners(bests, entry, classic)))


def brief_next_mission(app: App) -> None:
    prepare(app, load_map(_first_unwon(read_results(app), app.settings.classic).path))


class MissionsScene(MapBrowser):
    title = "Missions"
    main_button_label = "Briefing"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.bests = read_results(app)
        self.chosen = _first_unwon(self.bests, app.settings.classic).path

    def listed(self) -> list[MapEntry]:
        return shipped_missions()

    def update(self, dt: float) -> None:
        super().update(dt)
        self.title = "Classic missions" if self.app.settings.classic else "Missions"
        self.subtitle = forces(self.report.layout) if self.report and self.report.layout else ""

    def report_on(self, path: Path) -> Report | None:
        report = super().report_on(path)
        return report and report.played_as(self.app.settings.classic)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        place = (self.main_button_rect(rect).x - 190, rect.y + 8, 170, 30)
        ui.toggle(place, "Classic counts", self.app.settings.classic, self._switch_counts, CLASSIC_TIP)
        super().draw_foot(ui, rect)

    def _switch_counts(self, classic: bool) -> None:
        self.app.change_settings(classic=classic)

    def draw_badge(self, ui: Ui, line: Rect, entry: MapEntry) -> None:
        report, x = self.report_on(entry.path), line.x
        layout = report.layout if report else None
        winners = _winners(self.bests, entry, layout.classic if layout else self.app.settings.classic)
        if len(_sides()) > MOST_NAMED:
            colour = theme.AMBER if winners else theme.FAINT
            ui.text(f"Won with {len(winners)} of {len(_sides())} sides", line.midleft, 13, colour)
            return
        for side, name in _sides().items():
            best = self.bests.get(entry.path, side, layout) if layout else None
            colour = theme.AMBER if best and best.won else theme.FAINT
            if side in winners:
                ui.icon("laurels", (x + 7, line.centery), 14, colour)
            else:
                ui.disc((x + 7, line.centery), 4, colour, 1)
            x = ui.text(name, (x + 17, line.centery), 13, colour).right + 8

    def draw_details(self, ui: Ui, rect: Rect, report: Report) -> None:
        if report.layout is None:
            return
        sides, columns = _sides(), 4 if rect.width >= 800 else 2
        plan_rect, records = stack(
            rect, rect.height - 8 - (RECORD_HEIGHT + 8) * min(2, ceil(len(sides) / columns))
        )
        draw_plan_panel(ui, plan_rect, report.layout)
        with ui.scroll("records", records) as pane:
            for first in range(0, len(sides), columns):
                row = pane.row(RECORD_HEIGHT, 8)
                pitch = (row.width + 8) / columns
                for column, side in enumerate(list(sides)[first : first + columns]):
                    box = Rect(row.x + column * pitch, row.y, pitch - 8, RECORD_HEIGHT)
                    best = self.bests.get(report.path, side, report.layout)
                    ever = self.bests.ever(report.path, side, report.layout.classic)
                    _draw_best(ui, box, side, best or ever, earlier=not best)


def _draw_best(ui: Ui, box: Rect, side: str, best: BestResult | None, earlier: bool) -> None:
    ui.panel(box, theme.AMBER if best and best.won and not earlier else theme.EDGE)
    figure = mission_data().rules.stealer.look if side == ENEMY else parse_squad(side).figures()[-1]
    ui.portrait(figure, (box.x + 33, box.centery), 25)
    x, width = box.x + 66, box.width - 72
    ui.text(_sides()[side], (x, box.centery - 18), 16, face="bold", width=width)
    if best is None:
        ui.text("Not yet played", (x, box.centery + 1), 14, theme.FAINT, width=width)
        return
    colour = theme.AMBER if best.won and not earlier else theme.MUTED
    ui.text(verdict(best), (x, box.centery + 1), 14, colour, width=width)
    tally = f"{best.survivors} alive, {counted(best.kills, 'kill')}"
    if side == ENEMY:
        tally = f"{best.kills} lost, {best.survivors} prey left"
    ui.text(
        "On an earlier version" if earlier else tally, (x, box.centery + 18), 13, theme.MUTED, width=width
    )


def verdict(best: BestResult) -> str:
    return f"{'Won' if best.won else 'Drew' if best.drawn else 'Lost'} on {best.level}, turn {best.turns}"
