"""Names, writes, lists and loads the player's saved games, and records results when a game ends."""

import os
import re
import time
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec
from msgspec import Struct

from ..board.layout import Mode
from ..content.folders import user_folder
from ..core.errors import InputError
from . import autosaves, best_results, journal, leaderboard, savefile
from .savefile import About, Kind
from .session import Claim, GameOptions, Session
from .store import clear_temporary_files, delete_file, locked, unused_path, write_atomically

SUFFIX = ".save.json"
_AUTO = f"-auto{SUFFIX}"
_TABLE = ".table"
# A finished game can be served for this long to a player who missed its end.
_TABLE_SECONDS = 24 * 3600
_REPLAY_NAME = re.compile(rf"-replay(-\d+)?{re.escape(SUFFIX)}$")
_LABEL = re.compile(rb'"derelict"\s*:\s*"save"')


class SaveEntry(Struct, frozen=True):
    """An entry describes a file in the saves folder. One that cannot be read has no `about`."""

    path: Path
    about: About | None


class _OptionsOnly(Struct):
    terms: GameOptions


def saves_folder() -> Path:
    return user_folder() / "saves"


def runs_folder() -> Path:
    return user_folder() / "runs"


def table_path(game_id: str) -> Path:
    """Return where a hosted game's key and seats are kept."""
    return saves_folder() / f"{slug(game_id)}{_TABLE}"


def slug(text: str) -> str:
    """Reduce text to what is safe in a file's name on every system."""
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters))[:40] or "game"


def free_path(folder: Path, stem: str) -> Path:
    return unused_path(folder, stem, SUFFIX)


def _stem(session: Session) -> str:
    return f"{slug(session.layout.title)}-{slug(session.terms.id)}"


def _files_of(game_id: str, ending: str) -> list[Path]:
    return sorted(saves_folder().glob(f"*-{slug(game_id)}*{ending}"))


def _save_to_new_file(session: Session, kind: Kind, ending: str, name: str = "") -> Path:
    data = savefile.encode(session, kind, name)
    with locked():
        path = free_path(saves_folder(), f"{_stem(session)}-{ending}")
        write_atomically(path, data)
    return path


def save(session: Session, path: Path | None = None, name: str = "") -> Path:
    """Save to `path`, or else to a new file in the saves folder. `name` is the player's label for it."""
    if session.terms.ironman:
        raise InputError("An ironman run saves itself, and has no other saves.")
    if path is None:
        return _save_to_new_file(session, "manual", f"turn-{session.turn}", name)
    write_atomically(path, savefile.encode(session, "manual", name))
    return path


def unsaved(session: Session) -> bool:
    """Tell whether the game is new, has gone on since it was last stored, or has lost its autosave."""
    deleted = session.autosave is not None and not os.path.lexists(session.autosave.path)
    return session.revision != session.saved_revision or (deleted and session.outcome is None)


def autosave(session: Session) -> Path:
    """Write this branch's autosave. A raid's results so far are entered now, in case it never ends."""
    data = savefile.encode(session, "auto")
    with locked():
        path = autosaves.claimed(session) or unused_path(saves_folder(), _stem(session), _AUTO, "-branch-")
        write_atomically(path, data)
        delete_file(journal.path_of(path))
    session.autosave = Claim(path, msgspec.json.decode(data, type=savefile.Envelope).checksum)
    session.saved_revision = session.revision
    if session.mode is Mode.RAID:
        leaderboard.record(session)
    return path


def emergency_save(session: Session) -> Path:
    return _save_to_new_file(session, "emergency", "emergency")


def keep_replay(session: Session) -> Path:
    return _save_to_new_file(session, "replay", "replay")


def finish(session: Session) -> Path:
    """Keep a game that has ended as a replay, in place of its own autosave, and enter its results."""
    try:
        path = keep_replay(session)
        session.saved_revision = session.revision
        with locked():
            if own := autosaves.claimed(session):
                delete(own)
    finally:
        (leaderboard if session.mode is Mode.RAID else best_results).record(session)
    return path


def load(path: Path) -> Session:
    """Open a save. Play goes on in the autosave that leads to this position, or else in a new branch."""
    envelope, session = savefile.FORMAT.read(path), savefile.read(path)
    if not journal.goes_on_from(path, envelope.checksum):
        session.saved_revision = session.revision
    session.autosave = autosaves.claim_for(path, envelope, _files_of(session.terms.id, _AUTO))
    return session


def delete(path: Path) -> None:
    delete_file(path)
    delete_file(journal.path_of(path))


def is_save(path: Path) -> bool:
    """Tell whether a file is meant as a save, sound or not, and so is not to be read as a map."""
    if path.name.casefold().endswith(SUFFIX):
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return _LABEL.search(file.read(4096)) is not None
    except OSError:
        return False


def _read_entry(path: Path) -> SaveEntry:
    try:
        return SaveEntry(path, savefile.FORMAT.read(path).about)
    except InputError:
        return SaveEntry(path, None)


def _files() -> list[Path]:
    return sorted(path for path in saves_folder().glob("*.json") if not path.name.startswith("."))


def _newest_first(paths: list[Path]) -> list[SaveEntry]:
    never = datetime.min.replace(tzinfo=UTC)
    return sorted(map(_read_entry, paths), key=lambda it: it.about.saved if it.about else never, reverse=True)


def list_saves() -> list[SaveEntry]:
    """List the saves with the newest first, and those that cannot be read last."""
    return _newest_first(_files())


def _superseded(path: Path, about: About) -> bool:
    """Tell whether a save's game was finished later, or goes on in its run. An autosave is always live."""
    if about.kind != "auto":
        if about.run:
            return True
        with suppress(InputError, ValueError, RecursionError):
            terms = msgspec.json.decode(savefile.FORMAT.read(path).game, type=_OptionsOnly).terms
            replays = map(_read_entry, _files_of(terms.id, f"-replay*{SUFFIX}"))
            return any(it.about and it.about.saved >= about.saved for it in replays)
    return False


def latest_unfinished() -> SaveEntry | None:
    # The title screen waits for this, and replays only pile up.
    listed = _newest_first([path for path in _files() if not _REPLAY_NAME.search(path.name)])
    unfinished = (
        it for it in listed if it.about and not it.about.finished and not _superseded(it.path, it.about)
    )
    return next(unfinished, None)


def older_than(listed: list[SaveEntry], age: timedelta) -> list[SaveEntry]:
    """Return the saves over that age, but no unreadable file, which may be from a newer release."""
    return [it for it in listed if it.about and datetime.now(UTC) - it.about.saved > age]


def clear_stale_files() -> None:
    for folder in user_folder(), saves_folder(), runs_folder():
        clear_temporary_files(folder)
    for path in saves_folder().glob(f"*{_TABLE}"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _TABLE_SECONDS and not _files_of(path.stem, _AUTO):
                path.unlink()
