"""Stores every raider who has ever extracted, in an SQLite file."""

import datetime
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from ..content.folders import user_folder
from ..core.errors import InputError
from .seats import PERSON
from .session import Session
from .store import BUSY_SECONDS, newer_version_error

T = TypeVar("T")
_CREATE = """
    CREATE TABLE extractions (
        game TEXT NOT NULL, seat TEXT NOT NULL,
        name TEXT NOT NULL, character TEXT NOT NULL, map TEXT NOT NULL,
        archeotech INTEGER NOT NULL, kills INTEGER NOT NULL, date TEXT NOT NULL, level TEXT NOT NULL,
        PRIMARY KEY (game, seat)
    )
"""
# Each statement leads to the next version of the format, the first from an empty file to version 1.
UPGRADES = (_CREATE,)
VERSION = len(UPGRADES)
# A game that is loaded and played out again has one row for each seat, the best.
_UPSERT = """
    INSERT INTO extractions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (game, seat) DO UPDATE
    SET character = excluded.character, archeotech = excluded.archeotech, kills = excluded.kills,
        date = excluded.date
    WHERE (excluded.archeotech, excluded.kills) > (archeotech, kills)
"""
_TOP = """
    SELECT name, character, map, archeotech, kills, date, level FROM extractions
    WHERE :map IS NULL OR map = :map
    ORDER BY archeotech DESC, kills DESC, date, rowid LIMIT :limit
"""


class Entry(msgspec.Struct, frozen=True, array_like=True):
    """`level` is that of a computer rival, and empty for a person."""

    name: str
    character: str
    map: str
    archeotech: int
    kills: int
    date: datetime.date
    level: str = ""


def leaderboard_path() -> Path:
    return user_folder() / "leaderboard.sqlite"


@contextmanager
def _transaction(writing: bool) -> Iterator[sqlite3.Connection]:
    path = leaderboard_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as database, database:
            # A writer locks before it looks, or two games could both find the table missing.
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            if (version := _version(database)) > VERSION:
                raise newer_version_error(path, version, VERSION)
            if not version and database.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise InputError(f"{path} is not a Derelict leaderboard. It has been left as it is.")
            if version < VERSION and (version or writing):
                for statement in UPGRADES[version:]:
                    database.execute(statement)
                database.execute(f"PRAGMA user_version = {VERSION}")
            yield database
    except (sqlite3.Error, OSError, ValueError) as error:
        verb = "written" if writing else "read"
        raise InputError(
            f"The leaderboard {path} could not be {verb}: {error}. Nothing was changed."
        ) from error


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def enter(game_id: str, entries: Iterable[tuple[str, Entry]]) -> None:
    """Add each seat's entry: all of them, or none."""
    rows = [(game_id, seat, *msgspec.to_builtins(entry)) for seat, entry in entries]
    if not rows:
        return
    with _transaction(writing=True) as database:
        database.executemany(_UPSERT, rows)


def record(session: Session) -> None:
    """Enter the raiders who have extracted so far, if a person is playing. Doing so again adds nothing."""
    from .modes.raid import extractions

    if not session.people:
        return
    entries = []
    for result, character in extractions(session.view(None)):
        who, today = session.seats[result.seat], datetime.date.today()
        facts = result.name, character, session.layout.title, result.archeotech, result.kills, today
        entries.append((result.seat, Entry(*facts, "" if who == PERSON else who)))
    enter(session.terms.id, entries)


def _select(query: str, values: dict[str, object], row: type[T]) -> list[T]:
    if not os.path.lexists(leaderboard_path()):
        return []
    with _transaction(writing=False) as database:
        found = database.execute(query, values) if _version(database) else ()
        return [msgspec.convert(each, row) for each in found]


def top(limit: int = 100, map_title: str | None = None) -> list[Entry]:
    """Return the best entries, ranked by archeotech, then kills, then who did it first."""
    return _select(_TOP, {"map": map_title, "limit": limit}, Entry)


def maps() -> list[str]:
    return [
        title for (title,) in _select("SELECT DISTINCT map FROM extractions ORDER BY map", {}, tuple[str])
    ]
