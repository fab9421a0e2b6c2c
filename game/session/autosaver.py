"""When a game in play is autosaved, and when its result is recorded."""

from contextlib import suppress

from ..core.errors import InputError
from . import saves
from .session import Session


class Autosaver:
    """Trouble with the disk is added to `warnings`, and never stops the game."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.warnings: list[str] = []
        self._turn, self._notes = session.turn, dict(session.notes)
        self._finished = session.decision is None

    def after_command(self) -> None:
        """This is called before anybody is told of a command."""

    def update(self) -> None:
        if self.session.turn != self._turn or (self.session.decision is None and not self._finished):
            self.save_or_warn()

    def save_or_warn(self) -> None:
        self._turn, self._finished = self.session.turn, self.session.decision is None
        try:
            self.save()
        except InputError as error:
            failure = "The result was not recorded." if self._finished else "The game was not autosaved."
            self.warnings.append(f"{failure} {error}")

    def save(self) -> None:
        """Raise an `InputError` if moves would be lost by leaving."""
        session = self.session
        # Time off the squad clock is worth no new branch, but is kept in the game's own autosave.
        ticked = session.decision and session.autosave and session.notes != self._notes
        begun = session.moves or session.autosave
        if not (begun and saves.unsaved(session)) and not ticked:
            return
        try:
            self._write()
            self._notes = dict(session.notes)
        except InputError as error:
            if saves.unsaved(session):
                raise
            self.warnings.append(str(error))

    def save_quietly(self) -> None:
        """Save even a game with no move yet. If this fails, the player is asked on leaving."""
        with suppress(InputError):
            if self.session.decision and saves.unsaved(self.session):
                self._write()

    def _write(self) -> None:
        (saves.autosave if self.session.decision else saves.finish)(self.session)
