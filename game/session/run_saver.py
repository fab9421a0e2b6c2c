"""Autosaves a campaign's mission into its run's file, and enters its result there."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from . import saves
from .autosaver import Autosaver
from .session import Session

if TYPE_CHECKING:
    from .runs import StoredRun

LEFT_BEHIND = "This save's run has moved on or is gone, so this game does not count for it."


class RunSaver(Autosaver):
    def __init__(self, session: Session, stored: "StoredRun") -> None:
        super().__init__(session)
        self.stored = stored
        self._warned = False

    def after_command(self) -> None:
        """A result, and in ironman each roll, is on the disk before the player can see it."""
        session = self.session
        if session.decision is None:
            self.save_or_warn()
        elif session.terms.ironman and session.showed_something:
            told = len(self.warnings)
            self.save_or_warn()
            # One warning is enough for as long as the disk refuses. Each new turn brings another.
            if self._warned:
                del self.warnings[told:]
            self._warned = saves.unsaved(session)

    def _write(self) -> None:
        self.stored.keep(self.session)
        if self.session.decision is None:
            saves.keep_replay(self.session)


def autosaver_for(session: Session) -> Autosaver:
    """A save that its run has left behind is played on as an ordinary game."""
    if not session.terms.run or session.decision is None:
        return Autosaver(session)
    from .runs import run_of  # Only a campaign's mission needs the rules of runs.

    stored = run_of(session)
    if stored and session.autosave == stored.claim:
        return RunSaver(session, stored)
    from_run_file = session.autosave and session.autosave.path.parent != saves.saves_folder()
    # An ironman run goes on only from its own file, never from an emergency save.
    if stored and stored.holds(session) and not stored.run.ironman and not from_run_file:
        session.autosave, session.saved_revision = None, None
        return RunSaver(session, stored)
    session.terms = replace(session.terms, ironman=False)
    if from_run_file:
        session.autosave = None
    autosaver = Autosaver(session)
    autosaver.warnings.append(LEFT_BEHIND)
    return autosaver
