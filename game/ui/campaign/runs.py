"""Lists the player's runs."""

from functools import partial
from pathlib import Path

from pygame import Rect

from ...campaign.state import Run, Stage
from ...core.errors import InputError
from ...session import runs
from ...session.runs import RunEntry, StoredRun
from ..app import App, Scene
from ..menus.page import nothing_here, split, stack
from ..text.phrases import level_name
from ..text.runs import standing
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui
from .backdrop import painting_of
from .hulk_chart import draw_chart_panel
from .new_run import NewRunScene
from .page import PaintedPage
from .soldiers import draw_face
from .words import record

FACES = 132


def campaign_scene(app: App) -> Scene:
    """A player with no run goes straight to starting one."""
    return RunsScene(app) if runs.list_runs() else NewRunScene(app)


class RunsScene(PaintedPage):
    title = "Campaign"
    subtitle = "Your runs"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.entries: list[RunEntry] = []
        self.chosen: RunEntry | None = None
        # This is the chosen run, or else why it cannot be opened.
        self.shown: Run | str = ""
        self.painting = painting_of(None)
        self._clicked: RunEntry | None = None

    def enter(self) -> None:
        self.entries = runs.list_runs()
        if self.chosen not in self.entries:
            self._show(next(iter(self.entries), None))

    def _show(self, entry: RunEntry | None) -> None:
        self.chosen = entry
        try:
            self.shown = StoredRun.open(entry.path).run if entry else "You have no run. Start a new one."
        except InputError as error:
            self.shown = str(error)
        self.painting = painting_of(self.shown.campaign if isinstance(self.shown, Run) else None)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        side, main = split(rect, max(340, rect.width * 0.3)) if self.entries else (rect, rect)
        with ui.scroll("runs", side) as pane:
            for entry in self.entries:
                self._draw_entry(ui, pane.row(84), entry)
        if isinstance(run := self.shown, str):
            nothing_here(ui, main, "hazard-sign" if self.chosen else "flying-flag", run)
            return
        chart, faces = stack(main, main.height - FACES - 12) if run.has_roster else (main, None)
        draw_chart_panel(ui, chart, self.painting, run)
        if faces:
            ui.panel(faces)
            pitch = min((faces.width - 16) / max(len(run.going), 1), 170)
            for number, soldier in enumerate(run.going):
                x = faces.centerx + pitch * (number + 0.5 - len(run.going) / 2)
                draw_face(ui, run, soldier, (x, faces.y + 46), min(36, pitch / 2 - 4))
                ui.text(soldier.name, (x, faces.y + 97), 15, face="bold", anchor="center", width=pitch - 6)
                ui.text(
                    record(soldier), (x, faces.y + 115), 12, theme.MUTED, anchor="center", width=pitch - 6
                )

    def _draw_entry(self, ui: Ui, card: Rect, entry: RunEntry) -> None:
        about, x, width = entry.about, card.x + 58, card.width - 70
        name = about.title if about else entry.path.name
        ui.card(card, name, partial(self._choose, entry), entry == self.chosen)
        ui.text(name, (x, card.y + 20), 17, face="bold", width=width)
        if about is None:
            ui.icon("hazard-sign", (card.x + 30, card.centery), 30, theme.RED)
            ui.text("This file cannot be opened.", (x, card.y + 43), 14, theme.RED, width=width)
            return
        icon = "laurels" if about.finished else "flying-flag" if about.species else "alien-skull"
        ui.icon(icon, (card.x + 30, card.centery), 30, theme.MUTED if about.finished else theme.AMBER)
        ui.text(standing(about), (x, card.y + 43), 14, theme.CYAN, width=width)
        level, date = level_name(about.level), f"{about.saved.astimezone():%d %b %Y, %H:%M}"
        facts = about.species, level, "Ironman" * about.ironman, date
        ui.text(" · ".join(filter(None, facts)), (x, card.y + 64), 13, theme.MUTED, width=width)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        new = rect.move_to(width=152)
        ui.button(new, "New run", lambda: self.app.push(NewRunScene(self.app)), icon="flying-flag")
        refusal = "" if self.chosen else "There is no run."
        ui.button(new.move(160, 0), "Delete", self._ask_to_delete, icon="trash-can", refusal=refusal)
        ended = isinstance(self.shown, Run) and self.shown.stage is Stage.ENDED
        refusal = refusal or ("" if isinstance(self.shown, Run) else "This run cannot be opened.")
        place, label = self.main_button_rect(rect), "See the end" if ended else "Continue"
        ui.button(place, label, self._open, note="Enter", refusal=refusal, primary=True, default=True)

    def _choose(self, entry: RunEntry) -> None:
        if entry == self.chosen == self._clicked and isinstance(self.shown, Run):
            self._open()
        else:
            self._clicked = entry
            self._show(entry)

    def _open(self) -> None:
        if self.chosen:
            self.app.navigator.show_run(StoredRun.open(self.chosen.path))

    def _ask_to_delete(self) -> None:
        if entry := self.chosen:
            what = f"{entry.about.title} ({standing(entry.about)})" if entry.about else entry.path.name
            answers = {"Keep": None, "Delete": partial(self._delete, entry.path)}
            self.app.push(Dialog(self.app, "Delete this run?", f"{what} will be gone for good.", answers))

    def _delete(self, path: Path) -> None:
        runs.delete(path)
        self.enter()
