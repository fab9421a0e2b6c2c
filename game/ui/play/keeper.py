"""What a game in play does with the disk: autosaves, its record when it ends, and news of its map."""

from collections.abc import Callable
from functools import partial

from ...content.folders import SHIPPED_MAPS
from ...content.map_watch import MapWatch
from ...core.errors import InputError
from ...session import saves
from ...session.origin import Source
from ...session.session import Session
from .. import games
from ..app import App
from ..kit import theme
from ..kit.dialogs import Dialog


class Keeper:
    """Trouble with the disk is told in passing, and never stops the game."""

    def __init__(self, app: App, session: Session) -> None:
        self.app, self.session = app, session
        self._turn = session.turn
        self._finished = session.decision is None
        path = session.map_path
        self._watch = MapWatch(path) if path and path.parent != SHIPPED_MAPS else None

    def update(self, dt: float) -> None:
        if self.session.turn != self._turn or self.session.decision is None:
            self.keep()
        if self._watch and (report := self._watch.poll(dt)):
            if report.layout:
                answers = {"Restart": partial(self._restart, report), "Play on": None}
                text = "It has been saved again. Restart on the new version?"
                self.app.push(Dialog(self.app, "The map has changed", text, answers))
            else:
                self.app.toast(f"The map as saved cannot be played. {report.problems[0]}", theme.AMBER)

    def keep(self) -> None:
        self._turn = self.session.turn
        if self.session.decision and self.session.moves:
            self._attempt(saves.autosave, "The game was not autosaved.")
        elif not self.session.decision and not self._finished:
            self._finished = True
            self._attempt(saves.finish, "The result was not recorded.")

    def _attempt(self, write: Callable[[Session], object], failure: str) -> None:
        try:
            write(self.session)
        except InputError as error:
            self.app.toast(f"{failure} {error}", theme.RED)

    def _restart(self, source: Source) -> None:
        games.play(self.app, self.session.restart(source))
