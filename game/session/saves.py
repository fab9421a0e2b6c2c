"""The player's saved games: their names, the list of them, and what is kept when a game ends."""

import os
import re
import unicodedata
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from ..board.layout import Mode
from ..content.folders import user_folder
from ..core.errors import InputError
from . import bests, leaderboard, savefile
from .savefile import About, Kind
from .session import Session
from .store import write_atomically

__all__ = [
    "SUFFIX",
    "About",
    "Listed",
    "autosave",
    "delete",
    "emergency_save",
    "finish",
    "free_path",
    "is_save",
    "latest_unfinished",
    "list_saves",
    "load",
    "save",
    "saves_folder",
]

SUFFIX = ".save.json"
_REPLAY_NAME = re.compile(rf"-replay(-\d+)?{re.escape(SUFFIX)}$")
_LABEL = re.compile(rb'"derelict"\s*:\s*"save"')


class Listed(Struct, frozen=True):
    """A file in the saves folder, with either what it is or why it cannot be read."""

    path: Path
    about: About | None
    fault: str = ""


def saves_folder() -> Path:
    return user_folder() / "saves"


def _slug(text: str) -> str:
    """Harmless as part of a file's name on every system."""
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters))[:40] or "game"


def free_path(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _stem(session: Session) -> str:
    return f"{_slug(session.layout.title)}-{_slug(session.terms.id)}"


def _autosave_path(session: Session) -> Path:
    return saves_folder() / f"{_stem(session)}-auto{SUFFIX}"


def _save_anew(session: Session, kind: Kind, ending: str, name: str = "") -> Path:
    path = free_path(saves_folder(), f"{_stem(session)}-{ending}")
    write_atomically(path, savefile.encode(session, kind, name))
    return path


def save(session: Session, path: Path | None = None, name: str = "") -> Path:
    """With no path, to a new file in the saves folder. `name` is the player's own label for it."""
    if path is None:
        return _save_anew(session, "manual", f"turn-{session.turn}", name)
    write_atomically(path, savefile.encode(session, "manual", name))
    return path


def autosave(session: Session) -> Path:
    """Each game has one. Raiders who are out go on the leaderboard now, in case it is never finished."""
    write_atomically(_autosave_path(session), savefile.encode(session, "auto"))
    if session.mode is Mode.RAID:
        leaderboard.record(session)
    return _autosave_path(session)


def emergency_save(session: Session) -> Path:
    return _save_anew(session, "emergency", "emergency")


def finish(session: Session) -> Path:
    """Keep a game that has ended as a replay, in place of its autosave, and enter its results."""
    try:
        path = _save_anew(session, "replay", "replay")
        delete(_autosave_path(session))
    finally:
        (leaderboard if session.mode is Mode.RAID else bests).record(session)
    return path


def load(path: Path) -> Session:
    return savefile.read(path)


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path} could not be deleted: {error.strerror}.") from error


def is_save(path: Path) -> bool:
    """Whether a file is meant as a save, sound or not, and so is not to be read as a map."""
    if path.name.casefold().endswith(SUFFIX):
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return _LABEL.search(file.read(4096)) is not None
    except OSError:
        return False


def _listed(path: Path) -> Listed:
    try:
        return Listed(path, savefile.FORMAT.read(path).about)
    except InputError as error:
        return Listed(path, None, str(error))


def _files() -> list[Path]:
    return sorted(path for path in saves_folder().glob("*.json") if not path.name.startswith("."))


def _newest_first(paths: list[Path]) -> list[Listed]:
    never = datetime.min.replace(tzinfo=UTC)
    return sorted(map(_listed, paths), key=lambda it: it.about.saved if it.about else never, reverse=True)


def list_saves() -> list[Listed]:
    """The newest first, and last those that cannot be read."""
    return _newest_first(_files())


def latest_unfinished() -> Listed | None:
    # The title screen waits for this, and replays only pile up.
    listed = _newest_first([path for path in _files() if not _REPLAY_NAME.search(path.name)])
    return next((it for it in listed if it.about and not it.about.finished), None)
