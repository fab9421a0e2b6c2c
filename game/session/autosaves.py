"""Decides which autosave a session may write over. Each branch of a game has its own."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from ..core.errors import InputError
from . import journal
from .savefile import FORMAT, Envelope
from .session import Claim, Session


class _RawHistory(Struct):
    first: Raw
    steps: list[Raw]


def claim_for(opened: Path, envelope: Envelope, autosaves: list[Path]) -> Claim | None:
    """Return the latest autosave whose position is the opened save's present, or lies in its past."""
    history, found = msgspec.json.decode(envelope.game, type=_RawHistory), []
    for path in autosaves:
        with suppress(InputError, OSError, ValueError, RecursionError):
            other = FORMAT.read(path)
            theirs = msgspec.json.decode(other.game, type=_RawHistory)
            leads_here = theirs.first == history.first and theirs.steps == history.steps[: len(theirs.steps)]
            # Writing over an autosave would lose the moves in its journal, unless they were opened with it.
            ahead = journal.goes_on_from(path, other.checksum) and not path.samefile(opened)
            if leads_here and other.about.kind == "auto" and not ahead:
                found.append((len(theirs.steps), path.name == opened.name, path, other.checksum))
    return Claim(*max(found)[2:]) if found else None


def claimed(session: Session) -> Path | None:
    """Return the session's autosave, unless another running copy has played on in it since."""
    with suppress(InputError):
        if session.autosave and FORMAT.read(session.autosave.path).checksum == session.autosave.checksum:
            return session.autosave.path
    return None
