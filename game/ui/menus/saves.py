"""Lists saved games to play on from, and games to watch again."""

from datetime import timedelta
from functools import partial

from pygame import Rect

from ...board.layout import Mode
from ...core.errors import InputError
from ...session import saves
from ...session.saves import SaveEntry
from ..app import App
from ..leaving import leave
from ..text.phrases import counted, progress
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.tables import cells
from ..widgets.ui import Ui
from .folders import reveal_folder
from .page import Page, nothing_here, split
from .save_preview import SavePreview

KINDS = {"auto": "Autosave", "emergency": "Emergency save", "manual": "Saved by you"}
AGES = {"A year": timedelta(days=365), "A month": timedelta(days=30), "A week": timedelta(days=7)}
NOTHING = "There is nothing here yet."


class SavesScene(Page):
    title = "Load game"
    subtitle = "You can also drop a save on this window"
    empty = "No saved games yet. Every game saves itself each turn, and you can save at any moment."
    main_button_label = "Load"
    # These say what Clear old deletes on this page.
    noun, finished = "save", False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.listed: list[SaveEntry] = []
        self.chosen: SaveEntry | None = None
        # A second click opens a save, but the one that the page opens on has had no first.
        self._clicked: SaveEntry | None = None
        # This is the chosen save's picture, or the reason that it has none.
        self._preview: SavePreview | str = NOTHING

    def belongs(self, listed: SaveEntry) -> bool:
        return listed.about is None or not listed.about.finished

    def open(self, listed: SaveEntry) -> None:
        leave(self.app, partial(self.app.navigator.resume, listed.path))

    def enter(self) -> None:
        self.listed = list(filter(self.belongs, saves.list_saves()))
        if self.chosen not in self.listed:
            self._show(next(iter(self.listed), None))

    def _show(self, listed: SaveEntry | None) -> None:
        self.chosen = listed
        try:
            self._preview = SavePreview(listed.path) if listed else NOTHING
        except InputError as error:
            self._preview = str(error)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        if not self.listed:
            nothing_here(ui, rect, "save", self.empty)
            return
        side, main = split(rect, rect.width * 0.48)
        if isinstance(self._preview, str):
            nothing_here(ui, main, "hazard-sign", self._preview)
        else:
            self._preview.draw(ui, main)
        with ui.scroll("saves", side) as pane:
            for listed in self.listed:
                row = pane.row(58)
                choose = partial(self._choose, listed)
                ui.card(row, listed.path.name, choose, listed == self.chosen)
                if pane.shows(row) and not ui.layout_only:
                    _draw_row(ui, row, listed)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        first = Rect(rect.topleft, (154, rect.height))
        refusal = "" if self.chosen else NOTHING
        ui.button(first, "Delete", self._ask_to_delete, icon="trash-can", refusal=refusal)
        reveal = partial(reveal_folder, self.app, saves.saves_folder())
        ui.button(first.move(160, 0), "Clear old", self._ask_for_age, icon="hourglass", refusal=refusal)
        ui.button(first.move(320, 0), "Open folder", reveal, icon="open-folder")
        place, label = self.main_button_rect(rect), self.main_button_label
        refusal = self._preview if isinstance(self._preview, str) else ""
        ui.button(place, label, self._open_chosen, note="Enter", refusal=refusal, primary=True, default=True)

    def _choose(self, listed: SaveEntry) -> None:
        if listed == self._clicked:
            self.open(listed)
        elif listed != self.chosen:
            self._show(listed)
        self._clicked = listed

    def _open_chosen(self) -> None:
        if self.chosen:
            self.open(self.chosen)

    def _ask_to_delete(self) -> None:
        if self.chosen:
            self._confirm([self.chosen], self.chosen.path.name)

    def _ask_for_age(self) -> None:
        answers = {label: partial(self._ask_to_clear, label) for label in AGES}
        text = f"Delete the {self.noun}s that are older than:"
        self.app.push(Dialog(self.app, f"Clear old {self.noun}s", text, {**answers, "Cancel": None}))

    def _ask_to_clear(self, age: str) -> None:
        old = [
            it
            for it in saves.older_than(self.listed, AGES[age])
            if it.about and it.about.finished == self.finished
        ]
        if not old:
            self.app.toast(f"No {self.noun} is older than {age.lower()}.")
            return
        self._confirm(old, f"{counted(len(old), self.noun)} older than {age.lower()}")

    def _confirm(self, doomed: list[SaveEntry], what: str) -> None:
        # Cancel comes first, so that a spare Enter deletes nothing.
        answers = {"Cancel": None, "Delete": partial(self._delete, doomed)}
        self.app.push(Dialog(self.app, "Delete?", f"{what} will be gone for good.", answers))

    def _delete(self, doomed: list[SaveEntry]) -> None:
        try:
            for listed in doomed:
                saves.delete(listed.path)
        finally:
            self.enter()


class ReplaysScene(SavesScene):
    title = "Replays"
    subtitle = "Every game is recorded"
    empty = "No replays yet. Every game that you finish is kept here."
    main_button_label = "Watch"
    noun, finished = "replay", True

    def belongs(self, listed: SaveEntry) -> bool:
        return listed.about is not None

    def open(self, listed: SaveEntry) -> None:
        from ...session.replay import Replay

        self.app.navigator.watch(Replay(saves.load(listed.path)))


def _draw_row(ui: Ui, row: Rect, listed: SaveEntry) -> None:
    about, centre = listed.about, (row.x + 32, row.centery)
    rest = Rect(row.x + 54, row.y, row.width - 58, row.height)
    if about is None:
        ui.icon("hazard-sign", centre, 30, theme.RED)
        ui.text(listed.path.name, (rest.x + 8, row.centery - 10), 17, face="bold", width=rest.width - 16)
        ui.text("Cannot be read", (rest.x + 8, row.centery + 11), 14, theme.RED, width=rest.width - 16)
        return
    raid = about.mode is Mode.RAID
    ui.icon("cut-diamond" if raid else "crosshair", centre, 30, theme.GREEN if raid else theme.CYAN)
    saved, progress_text = about.saved.astimezone(), progress(about.mode, about.turn).capitalize()
    columns = (
        (about.name or about.title, " · ".join(filter(None, (about.name and about.title, about.players)))),
        (about.result or progress_text, progress_text if about.finished else KINDS.get(about.kind, "")),
        (f"{saved.day} {saved:%b %Y}", f"{saved:%H:%M}"),
    )
    for number, (cell, (first, second)) in enumerate(zip(cells(rest, (5, 3.1, 2.5)), columns, strict=True)):
        ui.text(first, (cell.x, row.centery - 10), 15 if number else 17, face="bold", width=cell.width)
        ui.text(second, (cell.x, row.centery + 11), 14, theme.MUTED, width=cell.width)
