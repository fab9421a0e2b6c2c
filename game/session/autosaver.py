"""Decides when a game in play is autosaved, and when its result is recorded."""

from contextlib import suppress

from ..core.errors import InputError
from . import journal, saves
from .session import Notes, Session


class Autosaver:
    """Trouble with the disk is added to `warnings`, and never stops the game."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.warnings: list[str] = []
        self._turn, self._notes = session.turn, dict(session.notes)
        self._finished = session.decision is None

    def after_command(self) -> None:
        """This is called before anybody is told of a command."""

    def before_telling(self) -> None:
        """This is called before anybody is told of any change, an undo included."""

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


class JournalSaver(Autosaver):
    """A hosted game has each change on the disk before anybody hears of it, so no roll can be taken again."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # This is the revision on the disk, with its number of moves and its notes.
        self._written: tuple[int | None, int, Notes] = None, 0, {}
        # This is 0 while there is no journal that can be added to.
        self._journal_size = 0
        self._warned = False
        if session.decision or saves.unsaved(session):
            self.before_telling()

    def before_telling(self) -> None:
        if self._written[0] == self.session.revision:
            return
        try:
            if not self._append():
                self._write()
            self._warned = False
        except InputError as error:
            if not self._warned:
                self.warnings.append(f"The game was not autosaved. {error}")
            self._warned = True

    def _append(self) -> bool:
        """Return whether the journal took the change."""
        session, (_, moves, notes) = self.session, self._written
        if not (self._journal_size and session.autosave):
            return False
        kept = min(moves, session.moves)
        changed = {key: value for key, value in session.notes.items() if notes.get(key) != value}
        entry = journal.Entry(kept, session.timeline.steps[kept:], changed)
        try:
            self._journal_size = journal.append(session.autosave.path, self._journal_size, entry)
        except InputError:
            return False
        self._note_written()
        return True

    def _write(self) -> None:
        self._journal_size = 0
        super()._write()
        if self.session.decision and (claim := self.session.autosave):
            self._journal_size = journal.begin(claim.path, claim.checksum)
        self._note_written()

    def _note_written(self) -> None:
        self._written = self.session.revision, self.session.moves, dict(self.session.notes)
