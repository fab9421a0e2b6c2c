"""The menu over a game in progress."""

from collections.abc import Sequence

from pygame import Rect

from ...board.layout import Layout
from ...core.game import Seat
from ..app import App, Scene
from ..leaving import leave
from ..navigator import MenuPage
from ..text.objectives import briefing
from ..widgets import theme
from ..widgets.dialogs import Dialog, Prompt
from ..widgets.ui import Ui
from .mode import Hosting

ROW = 52
BRIEFING = 380


class PauseMenu(Scene):
    overlay = True

    def __init__(
        self, app: App, hosting: Hosting, layout: Layout, turn: int, seat: Seat | None, story: Sequence[str]
    ) -> None:
        super().__init__(app)
        self.hosting, self.layout, self.turn = hosting, layout, turn
        self.briefing = "\n\n".join(filter(None, map(app.keys.fill_in, (briefing(layout, seat), *story))))

    def draw(self, ui: Ui) -> None:
        app, layout = self.app, self.layout
        unsaved = "" if self.hosting.can_save else "A tutorial is not saved."
        entries = (
            ("Resume", "play-button", app.pop, ""),
            ("Save", "save", self._ask_for_name, unsaved),
            ("Load", "open-folder", self._load, ""),
            ("Rules", "open-book", lambda: app.navigator.open_rules(layout.mode), ""),
            ("Settings", "cog", lambda: app.navigator.open_page(MenuPage.SETTINGS), ""),
            ("Restart", "anticlockwise-rotation", self._ask_to_restart, ""),
            ("Main menu", "exit-door", self._leave, ""),
        )
        box = Rect(0, 0, 288 + (BRIEFING + 24 if self.briefing else 0), 84 + ROW * len(entries))
        box.center = ui.rect.center
        ui.dim(ui.rect)
        ui.panel(box, theme.CYAN, cut=14)
        ui.text(layout.full_title.upper(), (box.x + 24, box.y + 34), 20, face="head", width=box.width - 48)
        for number, (label, icon, callback, refusal) in enumerate(entries):
            place = (box.x + 24, box.y + 66 + ROW * number, 240, ROW - 8)
            ui.button(place, label, callback, icon=icon, refusal=refusal, default=number == 0)
        if self.briefing:
            with ui.scroll("briefing", (box.x + 288, box.y + 66, BRIEFING, ROW * len(entries) - 8)) as pane:
                row = pane.row(ui.paragraph_height(self.briefing, BRIEFING - 12, 16))
                ui.paragraph(self.briefing, row.topleft, BRIEFING - 12, 16, theme.MUTED)

    def _ask_for_name(self) -> None:
        self.app.push(Prompt(self.app, "Name this save", f"Turn {max(self.turn, 1)}", self._save))

    def _save(self, name: str) -> None:
        self.hosting.save(name)
        self.app.pop()

    def _ask_to_restart(self) -> None:
        text = "The same forces begin again, with new dice."
        self.app.push(
            Dialog(
                self.app,
                "Restart?",
                text,
                {"Restart": lambda: leave(self.app, self.hosting.restart), "Cancel": None},
            )
        )

    def _load(self) -> None:
        self.hosting.autosave_quietly()
        self.app.navigator.open_page(MenuPage.SAVES)

    def _leave(self) -> None:
        self.hosting.autosave_quietly()
        leave(self.app, self.app.home)
