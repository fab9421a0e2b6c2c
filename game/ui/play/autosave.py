"""What a game in play does with the disk: autosaves, its record when it ends, and news of its map."""

from functools import partial

from ...content.folders import SHIPPED_MAPS
from ...content.map_watch import MapWatch
from ...core.errors import InputError
from ...session import saves
from ...session.map_source import MapSource
from ...session.session import Session
from ..app import App
from ..leaving import leave
from ..widgets import theme
from ..widgets.dialogs import Dialog


class Autosaver:
    """Trouble with the disk is told in passing, and never stops the game."""

    def __init__(self, app: App, session: Session) -> None:
        self.app, self.session = app, session
        self._turn, self._notes = session.turn, dict(session.notes)
        self._finished = session.decision is None
        path = session.map_path
        self._watch = MapWatch(path) if path and path.parent != SHIPPED_MAPS else None

    def update(self, dt: float) -> None:
        if self.session.turn != self._turn or (self.session.decision is None and not self._finished):
            self.keep()
        if self._watch and (report := self._watch.poll(dt)):
            if report.layout:
                answers = {"Restart": partial(self._restart, report), "Play on": None}
                text = "It has been saved again. Restart on the new version?"
                self.app.push(Dialog(self.app, "The map has changed", text, answers))
            else:
                self.app.toast(f"The map as saved cannot be played. {report.problems[0]}", theme.AMBER)

    def keep(self) -> None:
        self._turn, self._finished = self.session.turn, self.session.decision is None
        try:
            self.save()
        except InputError as error:
            failure = "The result was not recorded." if self._finished else "The game was not autosaved."
            self.app.toast(f"{failure} {error}", theme.RED)

    def save(self) -> None:
        """An `InputError` means that moves would be lost by leaving."""
        session = self.session
        # Time off the squad clock is worth no new branch, but is kept in the game's own autosave.
        ticked = session.decision and session.autosave and session.notes != self._notes
        begun = session.moves or session.autosave
        if not (begun and saves.unsaved(session)) and not ticked:
            return
        try:
            (saves.autosave if session.decision else saves.finish)(session)
            self._notes = dict(session.notes)
        except InputError as error:
            if saves.unsaved(session):
                raise
            self.app.toast(str(error), theme.RED)

    def _restart(self, source: MapSource) -> None:
        leave(self.app, partial(self.app.navigator.play, self.session.restart(source)))
