"""Opens the leaderboard's SQLite file, and upgrades one from an earlier release."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from ..content.folders import user_folder
from ..core.errors import InputError
from .store import BUSY_SECONDS, newer_version_error, write_atomically

T = TypeVar("T")
_COLUMNS = """(
        game TEXT NOT NULL, seat TEXT NOT NULL,
        name TEXT NOT NULL, character TEXT NOT NULL, map TEXT NOT NULL,
        archeotech INTEGER NOT NULL, kills INTEGER NOT NULL, date TEXT NOT NULL, level TEXT NOT NULL,
        PRIMARY KEY (game, seat)
    )"""
# Other programs read `extractions`, so it keeps its columns, and all that the league adds is beside it.
_ADD_LEAGUE = (
    f"CREATE TABLE losses {_COLUMNS}",
    "CREATE TABLE seasons (id INTEGER PRIMARY KEY, name TEXT NOT NULL)",
    "CREATE TABLE games (game TEXT PRIMARY KEY, season INTEGER NOT NULL, deleted INTEGER NOT NULL DEFAULT 0)",
    "CREATE TABLE characters (game TEXT, seat TEXT, own INTEGER NOT NULL, PRIMARY KEY (game, seat))",
    """CREATE VIEW results AS
        SELECT played.*, own, season, games.rowid AS number
        FROM (SELECT *, 1 AS extracted FROM extractions UNION ALL SELECT *, 0 FROM losses) AS played
        JOIN games USING (game) LEFT JOIN characters USING (game, seat)""",
    "INSERT INTO seasons VALUES (1, 'Season 1')",
    "INSERT INTO games (game, season) SELECT game, 1 FROM extractions GROUP BY game ORDER BY min(rowid)",
)
_ADD_CHANGED = ("CREATE TABLE changed_numbers (game TEXT PRIMARY KEY, digest TEXT NOT NULL)",)
# Each step leads to the next version of the format, the first from an empty file to version 1.
UPGRADES = ((f"CREATE TABLE extractions {_COLUMNS}",), _ADD_LEAGUE, _ADD_CHANGED)
VERSION = len(UPGRADES)


def leaderboard_path() -> Path:
    return user_folder() / "leaderboard.sqlite"


@contextmanager
def transaction(writing: bool = True) -> Iterator[sqlite3.Connection]:
    """All that is done inside, an upgrade included, is stored whole or not at all."""
    path = leaderboard_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as database, database:
            # A writer locks before it looks, or two games could both find the tables missing.
            database.execute("BEGIN IMMEDIATE" if writing or 0 < _version(database) < VERSION else "BEGIN")
            if (version := _version(database)) > VERSION:
                raise newer_version_error(path, version, VERSION)
            if not version and database.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise InputError(f"{path} is not a Derelict leaderboard. It has been left as it is.")
            if version < VERSION and (version or writing):
                _upgrade(database, version)
            yield database
    except (sqlite3.Error, OSError, ValueError) as error:
        verb = "written" if writing else "read"
        raise InputError(
            f"The leaderboard {path} could not be {verb}: {error}. Nothing was changed."
        ) from error


def select(query: str, values: dict[str, object], row: type[T]) -> list[T]:
    if not os.path.lexists(leaderboard_path()):
        return []
    with transaction(writing=False) as database:
        found = database.execute(query, values) if _version(database) else ()
        return [msgspec.convert(each, row) for each in found]


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _upgrade(database: sqlite3.Connection, version: int) -> None:
    if version:
        # Reading the file by its name would drop SQLite's lock on it.
        _keep_copy(database.serialize(), version)
    for step in UPGRADES[version:]:
        for statement in step:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {VERSION}")


def _keep_copy(data: bytes, version: int) -> None:
    """Keep the file as it was, and never in place of a different copy."""
    for number in count(1):
        copy = user_folder() / f"leaderboard-format-{version}{f'-{number}' * (number > 1)}.sqlite"
        if not os.path.lexists(copy):
            write_atomically(copy, data)
        if copy.read_bytes() == data:
            return
