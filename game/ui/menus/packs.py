"""Lists the player's packs with what each adds, switches them, and installs one from a zip."""

from functools import partial
from pathlib import Path

from pygame import Rect

from ...content.packs.active import pack_reports, packs_stamp, trying
from ...content.packs.files import is_zip, packs_folder
from ...content.packs.report import PackReport, printable
from ...core.errors import InputError
from ...session.packs import install_pack, installed_path, switch_pack
from ..app import App
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.tables import draw_heading, draw_prose
from ..widgets.ui import Ui
from .folders import RESCAN_SECONDS, reveal_folder
from .page import Page, nothing_here, split

MOST_PROBLEMS_SHOWN = 50


class PacksScene(Page):
    title = "Packs"
    subtitle = "Drop a pack's zip on this window to install it"

    def __init__(self, app: App, chosen: Path | None = None) -> None:
        super().__init__(app)
        self.chosen = chosen
        self.reports: list[PackReport] = []
        self._stamp: object = None
        self._since_scan = 0.0

    def enter(self) -> None:
        self._rescan()

    def update(self, dt: float) -> None:
        self._since_scan += dt
        if self._since_scan > RESCAN_SECONDS:
            self._rescan()

    def _rescan(self) -> None:
        self._since_scan = 0
        if (stamp := packs_stamp()) != self._stamp:
            self._stamp, self.reports = stamp, pack_reports()
            self.app.redraw()

    @property
    def report(self) -> PackReport | None:
        return next(
            (each for each in self.reports if each.path == self.chosen), next(iter(self.reports), None)
        )

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        if (shown := self.report) is None:
            words = "A pack adds or replaces weapons, models, squads, stealers, figures, sounds and maps."
            words += f"\n\nDrop a pack's zip on this window, or put its folder in:\n{packs_folder()}"
            nothing_here(ui, rect, "cargo-crate", words)
            return
        side, main = split(rect, max(340, rect.width * 0.32))
        with ui.scroll("packs", side) as pane:
            for report in self.reports:
                card = pane.row(66)
                ui.card(card, report.name, partial(setattr, self, "chosen", report.path), report is shown)
                icon, status, colour = _status(report)
                ui.icon(icon, (card.x + 30, card.centery), 28, colour)
                x, width = card.x + 58, card.width - 68
                ui.text(report.name, (x, card.centery - 11), 17, face="bold", width=width)
                ui.text(status, (x, card.centery + 12), 14, colour, width=width)
        _draw_details(ui, main, shown)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        reveal = partial(reveal_folder, self.app, packs_folder())
        ui.button((rect.x, rect.y, 154, rect.height), "Open folder", reveal, icon="open-folder")
        if report := self.report:
            label = "Switch off" if report.on else "Switch on"
            switch = partial(self._switch, report)
            ui.button(self.main_button_rect(rect), label, switch, note="Enter", primary=True, default=True)

    def _switch(self, report: PackReport) -> None:
        switch_pack(report.path, not report.on)
        self._rescan()


def _status(report: PackReport) -> tuple[str, str, theme.Colour]:
    """Return the icon, words and colour that say whether a pack is in use."""
    problems = counted(len(report.problems), "problem")
    if not report.on:
        return "power-button", f"Off · {problems}" if report.problems else "Off", theme.MUTED
    if report.problems:
        return "hazard-sign", f"Left out · {problems}", theme.RED
    return "check-mark", f"On · {', '.join(report.adds | report.replaces)}", theme.GREEN


def _draw_details(ui: Ui, rect: Rect, report: PackReport) -> None:
    ui.panel(rect)
    with ui.scroll(f"notes on {report.path}", rect.inflate(-36, -24)) as pane:
        row = pane.row(30)
        ui.text(report.name, row.midleft, 22, face="bold", width=row.width)
        draw_prose(ui, pane, report.about)
        if report.problems:
            draw_prose(
                ui, pane, "None of it is used until these are mended. Save, and this page follows.", 15
            )
        else:
            for change in report.changes():
                heading, _, things = change.partition(": ")
                draw_heading(ui, pane, heading)
                draw_prose(ui, pane, things, 15, theme.TEXT if report.on else theme.MUTED)
            if "maps" in report.adds and report.on:
                draw_prose(ui, pane, "Its new maps are under Custom maps.", 15)
        for found, colour in ((report.problems, theme.RED), (report.warnings, theme.AMBER)):
            for problem in found[:MOST_PROBLEMS_SHOWN]:
                draw_prose(ui, pane, str(problem), 15, colour)
            if (rest := len(found) - MOST_PROBLEMS_SHOWN) > 0:
                draw_prose(ui, pane, f"And {rest} more.", 15, colour)
        draw_prose(ui, pane, printable(str(report.path), 400), 13, theme.MUTED)


def offer_pack(app: App, path: Path) -> None:
    """Install a dropped pack. The player is asked first if it would replace one."""
    if path.resolve().parent == packs_folder().resolve():
        app.push(PacksScene(app, packs_folder().absolute() / path.name))
        return
    if not is_zip(path):
        raise InputError(
            f"{path.name} is a pack's folder. Drop a zip of it, or move it into {packs_folder()}"
        )
    with trying(path) as report:
        problems = report.problems[:MOST_PROBLEMS_SHOWN]
    if problems:
        app.push(Dialog(app, "The pack was not installed", "\n".join(map(str, problems))))
    elif (old := installed_path(path)).exists():
        text = f"You already have {printable(old.name)}. The old zip is kept in the packs folder, unused."
        answers = {"Replace": partial(_install, app, path), "Cancel": None}
        app.push(Dialog(app, "Replace this pack?", text, answers))
    else:
        _install(app, path)


def _install(app: App, path: Path) -> None:
    report = install_pack(path)
    app.push(PacksScene(app, report.path))
    app.toast(f"Installed {report.name}.", theme.GREEN)
