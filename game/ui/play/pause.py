"""The menu over a game in progress."""

from contextlib import suppress

from pygame import Rect

from ...core.errors import InputError
from ...session import saves
from ...session.session import Session
from ..app import App, Scene
from ..leaving import leave
from ..navigator import MenuPage
from ..widgets import theme
from ..widgets.dialogs import Dialog, Prompt
from ..widgets.ui import Ui

ROW = 52
BRIEFING = 380


def save_game(app: App, session: Session, name: str = "") -> None:
    saves.save(session, name=name)
    app.toast(f"Saved as “{name}”." if name else "Saved.", theme.GREEN)


class PauseMenu(Scene):
    overlay = True

    def __init__(self, app: App, session: Session, kept: bool) -> None:
        """A game that is not `kept`, such as a tutorial, is never saved."""
        super().__init__(app)
        self.session, self.kept = session, kept

    def draw(self, ui: Ui) -> None:
        app, layout = self.app, self.session.layout
        unsaved = "" if self.kept else "A tutorial is not saved."
        entries = (
            ("Resume", "play-button", app.pop, ""),
            ("Save", "save", self._ask_for_name, unsaved),
            ("Load", "open-folder", self._load, ""),
            ("Rules", "open-book", lambda: app.navigator.open_rules(self.session.mode), ""),
            ("Settings", "cog", lambda: app.navigator.open_page(MenuPage.SETTINGS), ""),
            ("Restart", "anticlockwise-rotation", self._ask_to_restart, ""),
            ("Main menu", "exit-door", self._leave, ""),
        )
        box = Rect(0, 0, 288 + (BRIEFING + 24 if layout.briefing else 0), 84 + ROW * len(entries))
        box.center = ui.rect.center
        ui.dim(ui.rect)
        ui.panel(box, theme.CYAN, cut=14)
        ui.text(layout.title.upper(), (box.x + 24, box.y + 34), 20, face="head", width=box.width - 48)
        for number, (label, icon, callback, refusal) in enumerate(entries):
            place = (box.x + 24, box.y + 66 + ROW * number, 240, ROW - 8)
            ui.button(place, label, callback, icon=icon, refusal=refusal, default=number == 0)
        if layout.briefing:
            with ui.scroll("briefing", (box.x + 288, box.y + 66, BRIEFING, ROW * len(entries) - 8)) as pane:
                row = pane.row(ui.paragraph_height(layout.briefing, BRIEFING - 12, 16))
                ui.paragraph(layout.briefing, row.topleft, BRIEFING - 12, 16, theme.MUTED)

    def _ask_for_name(self) -> None:
        self.app.push(Prompt(self.app, "Name this save", f"Turn {max(self.session.turn, 1)}", self._save))

    def _save(self, name: str) -> None:
        save_game(self.app, self.session, name)
        self.app.pop()

    def _ask_to_restart(self) -> None:
        text = "The same forces begin again, with new dice."
        self.app.push(
            Dialog(
                self.app,
                "Restart?",
                text,
                {"Restart": lambda: leave(self.app, self._restart), "Cancel": None},
            )
        )

    def _restart(self) -> None:
        if self.kept:
            self.app.navigator.play(self.session.restart())
        else:
            self.app.navigator.play_tutorial(self.session.mode)

    def _load(self) -> None:
        self._autosave()
        self.app.navigator.open_page(MenuPage.SAVES)

    def _leave(self) -> None:
        self._autosave()
        leave(self.app, self.app.home)

    def _autosave(self) -> None:
        """Even a game with no move yet is listed. If this fails, the player is asked on leaving."""
        with suppress(InputError):
            if self.kept and self.session.decision and saves.unsaved(self.session):
                saves.autosave(self.session)
