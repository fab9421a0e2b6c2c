"""A game that is hosted on this machine, as the play screen's menus see it."""

from functools import partial
from pathlib import Path

from ..content.folders import SHIPPED_MAPS, TUTORIALS
from ..content.map_watch import MapWatch
from ..session import saves
from ..session.host import Host
from ..session.map_source import MapSource
from ..session.replay import Replay
from .app import App
from .leaving import leave
from .navigator import MenuPage
from .play.hud import Button
from .play.presenter import ResultSummary
from .widgets import theme
from .widgets.dialogs import Dialog, Prompt


class LocalGame:
    """This implements `Hosting`. It also offers a restart when the map is saved again."""

    def __init__(self, app: App, host: Host) -> None:
        self.app, self.host = app, host
        self._session, self._autosaver = host.session, host.autosaver
        self.can_save = host.autosaver is not None
        path = host.session.map_path
        self._watch = MapWatch(path) if path and path.parent not in (SHIPPED_MAPS, TUTORIALS) else None

    def update(self, dt: float) -> None:
        self.host.update(dt)
        self._show_warnings()
        self._note_tutorial()
        if self._watch and (report := self._watch.poll(dt)):
            if report.layout:
                answers = {"Restart": partial(self._restart_on, report), "Play on": None}
                text = "It has been saved again. Restart on the new version?"
                self.app.push(Dialog(self.app, "The map has changed", text, answers))
            else:
                self.app.toast(f"The map as saved cannot be played. {report.problems[0]}", theme.AMBER)

    def save(self, name: str = "") -> None:
        saves.save(self._session, name=name)
        self.app.toast(f"Saved as “{name}”." if name else "Saved.", theme.GREEN)

    def autosave(self) -> None:
        if self._autosaver:
            self._autosaver.save()
            self._show_warnings()

    def leave(self) -> None:
        self.autosave_quietly()
        leave(self.app, self.app.home)

    def autosave_quietly(self) -> None:
        """Make sure that the game is listed among the saves, if the disk allows."""
        if self._autosaver:
            self._autosaver.save_quietly()

    def rescue(self) -> Path | None:
        return saves.emergency_save(self._session) if self.can_save else None

    def menu_buttons(self) -> list[Button]:
        return [
            Button(
                "Save",
                self._ask_for_name,
                "save",
                refusal="" if self.can_save else "A tutorial is not saved.",
            ),
            Button("Load", self._load, "open-folder"),
            Button("Restart", self.ask_to_restart, "anticlockwise-rotation"),
        ]

    def result_buttons(self, summary: ResultSummary) -> list[Button]:
        buttons = [Button("Replay", self.watch_replay, "film-projector")]
        if page := summary.next_page:
            buttons.append(Button(page[0], partial(self.app.navigator.open_page, page[1]), "trophy"))
        buttons.append(Button("Play again", self.restart, "anticlockwise-rotation"))
        return [*buttons, Button("Main menu", self.app.home)]

    def ask_to_restart(self) -> None:
        answers = {"Restart": partial(leave, self.app, self.restart), "Cancel": None}
        self.app.push(Dialog(self.app, "Restart?", "The same forces begin again, with new dice.", answers))

    def restart(self) -> None:
        if self.can_save:
            self.app.navigator.play(self._session.restart())
        else:
            self.app.navigator.play_tutorial(self._session.mode)

    def watch_replay(self) -> None:
        self.app.navigator.watch(Replay(self._session))

    def close(self) -> None:
        self.host.close()
        self._show_warnings()

    def _ask_for_name(self) -> None:
        def save_as(name: str) -> None:
            self.save(name)
            self.app.pop()

        self.app.push(Prompt(self.app, "Name this save", f"Turn {max(self._session.turn, 1)}", save_as))

    def _load(self) -> None:
        self.autosave_quietly()
        self.app.navigator.open_page(MenuPage.SAVES)

    def _note_tutorial(self) -> None:
        """Stop offering a tutorial once it has been played to an end."""
        done, mode = self.app.settings.tutorials_done, self._session.mode.value
        if not self.can_save and self._session.decision is None and mode not in done:
            self.app.change_settings(tutorials_done=(*done, mode))

    def _restart_on(self, source: MapSource) -> None:
        leave(self.app, partial(self.app.navigator.play, self._session.restart(source)))

    def _show_warnings(self) -> None:
        while self._autosaver and self._autosaver.warnings:
            self.app.toast(self._autosaver.warnings.pop(0), theme.RED)
