"""The league totals each person's raids by season, and lets names and mistaken raids be mended."""

import datetime
import sqlite3
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from ..core.errors import InputError
from .leaderboard import CHANGED, ENTRY_COLUMNS, Entry, EntryRow, entry_of
from .leaderboard_file import select, transaction


class Played(NamedTuple):
    """This is one seat's part in one raid."""

    game: str
    season: int
    entry: Entry


class Standing(msgspec.Struct, frozen=True):
    name: str
    raids: int
    extractions: int
    archeotech: int
    kills: int
    best_haul: int
    own_characters: bool
    computer: bool


def name_key(name: str) -> str:
    """Names that differ only in case or spacing have the same key."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _tidy(name: str) -> str:
    return " ".join(name.split())


def _required(name: str) -> str:
    if not name_key(name):
        raise InputError("A name cannot be empty.")
    return _tidy(name)


def seasons() -> dict[int, str]:
    """Return each season's name by its number, with the current one last."""
    return dict(select("SELECT id, name FROM seasons ORDER BY id", {}, tuple[int, str])) or {1: "Season 1"}


def results(season: int | None = None, changed: bool = False) -> list[Played]:
    """List a season's results, or every season's, oldest first. Raids with changed numbers are apart."""
    query = f"""
        SELECT game, season, {ENTRY_COLUMNS} FROM results
        WHERE (:season IS NULL OR season = :season) AND ({CHANGED}) = :changed ORDER BY number, seat
    """
    rows = select(
        query,
        {"season": season, "changed": changed},
        tuple[str, int, str, str, str, int, int, datetime.date, str, int, int | None],
    )
    return [Played(row[0], row[1], entry_of(EntryRow(*row[2:]))) for row in rows]


def _raider(entry: Entry) -> tuple[str, bool]:
    return name_key(entry.name), bool(entry.level)


def history(played: Iterable[Played], name: str, computer: bool = False) -> list[Played]:
    """List one raider's results, with the newest first."""
    return [each for each in played if _raider(each.entry) == (name_key(name), computer)][::-1]


def table(played: Iterable[Played], rivals: bool = False) -> list[Standing]:
    """Rank by archeotech, then kills, extractions and the fewest raids. A name keeps its first spelling."""
    raiders = defaultdict(list)
    for each in played:
        if rivals or not each.entry.level:
            raiders[_raider(each.entry)].append(each)
    return sorted(
        map(_standing, raiders.values()),
        key=lambda it: (-it.archeotech, -it.kills, -it.extractions, it.raids, name_key(it.name)),
    )


def _standing(played: list[Played]) -> Standing:
    entries = [each.entry for each in played]
    return Standing(
        name=_tidy(entries[0].name),
        raids=len({each.game for each in played}),
        extractions=len({each.game for each in played if each.entry.extracted}),
        archeotech=sum(entry.archeotech for entry in entries),
        kills=sum(entry.kills for entry in entries),
        best_haul=max(entry.archeotech for entry in entries),
        own_characters=any(entry.own for entry in entries),
        computer=bool(entries[0].level),
    )


def rename(old: str, new: str) -> None:
    """Rename a person in every season. If another has the new name, the two become one."""
    new, keys = _required(new), (name_key(old), name_key(new))
    with transaction() as database:
        database.create_function("name_key", 1, name_key)
        for rows in "extractions", "losses":
            database.execute(
                f"UPDATE {rows} SET name = ? WHERE level = '' AND name_key(name) IN (?, ?)", [new, *keys]
            )


def delete_raid(game: str) -> None:
    """Delete everybody's results in a raid. Its id is kept, so that its saves cannot enter it again."""
    with transaction() as database:
        for rows in "extractions", "losses", "characters":
            database.execute(f"DELETE FROM {rows} WHERE game = ?", [game])
        database.execute("UPDATE games SET deleted = 1 WHERE game = ?", [game])


def _season_name(database: sqlite3.Connection, name: str, season: int = 0) -> str:
    for (other,) in database.execute("SELECT name FROM seasons WHERE id != ?", [season]).fetchall():
        if name_key(other) == name_key(name):
            raise InputError(f"There is already a season called {other}.")
    return _required(name)


def start_season(name: str) -> None:
    with transaction() as database:
        database.execute("INSERT INTO seasons (name) VALUES (?)", [_season_name(database, name)])


def rename_season(season: int, name: str) -> None:
    with transaction() as database:
        database.execute(
            "UPDATE seasons SET name = ? WHERE id = ?", [_season_name(database, name, season), season]
        )


def remove_season(season: int) -> None:
    """Undo the start of a season. Its raids join the season before it."""
    with transaction() as database:
        (before,) = database.execute("SELECT max(id) FROM seasons WHERE id < ?", [season]).fetchone()
        if before is None:
            raise InputError("The first season cannot be removed.")
        database.execute("UPDATE games SET season = ? WHERE season = ?", [before, season])
        database.execute("DELETE FROM seasons WHERE id = ?", [season])
