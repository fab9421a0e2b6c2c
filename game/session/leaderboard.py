"""Records how each raider's raid ended, and lists the best single hauls."""

import datetime
import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from ..content.packs.merge import shipped_content
from ..raid.components import Fate, Result
from .leaderboard_file import select, transaction
from .seats import PERSON
from .session import Session

PRISONER = " (prisoner)"
ENTRY_COLUMNS = "name, character, map, archeotech, kills, date, level, extracted, own"
CHANGED = "game IN (SELECT game FROM changed_numbers)"
_TOP = f"""
    SELECT {ENTRY_COLUMNS} FROM results
    WHERE extracted AND ({CHANGED}) = :changed AND (:map IS NULL OR map = :map) AND (:rivals OR level = '')
    ORDER BY archeotech DESC, kills DESC, date, number, seat LIMIT :limit
"""
_STORED = """
    SELECT name, 1, archeotech, kills FROM extractions WHERE (game, seat) = (?, ?)
    UNION ALL SELECT name, 0, archeotech, kills FROM losses WHERE (game, seat) = (?, ?)
"""


class Entry(msgspec.Struct, frozen=True, array_like=True):
    """`level` is that of a computer rival, and empty for a person. An `own` character did not ship."""

    name: str
    character: str
    map: str
    archeotech: int
    kills: int
    date: datetime.date
    level: str = ""
    extracted: bool = True
    own: bool = False


class EntryRow(NamedTuple):
    name: str
    character: str
    map: str
    archeotech: int
    kills: int
    date: datetime.date
    level: str
    extracted: int
    own: int | None


def entry_of(row: EntryRow) -> Entry:
    own = row.own
    # Format 1 stored only the character's name.
    if own is None:
        own = all(
            each.name != row.character.removesuffix(PRISONER)
            for each in shipped_content().raid.raiders.values()
        )
    return Entry(*row[:7], bool(row.extracted), bool(own))


def enter(game_id: str, entries: Iterable[tuple[str, Entry]], changed_numbers: str = "") -> None:
    """Add each seat's entry: all of them, or none. A raid that was deleted stays so."""
    seats = list(entries)
    if not seats:
        return
    with transaction() as database:
        database.execute("INSERT OR IGNORE INTO games SELECT ?, max(id), 0 FROM seasons", [game_id])
        if changed_numbers:
            database.execute(
                "INSERT OR IGNORE INTO changed_numbers VALUES (?, ?)", [game_id, changed_numbers]
            )
        if not database.execute("SELECT deleted FROM games WHERE game = ?", [game_id]).fetchone()[0]:
            for seat, entry in seats:
                _keep_best(database, (game_id, seat), entry)


def _keep_best(database: sqlite3.Connection, key: tuple[str, str], entry: Entry) -> None:
    """A game that is played out again has one row for each seat, the best, under the name it has now."""
    name, *facts, extracted, own = msgspec.to_builtins(entry)
    if stored := database.execute(_STORED, key * 2).fetchone():
        if (extracted, entry.archeotech, entry.kills) <= stored[1:]:
            return
        name = stored[0]
    database.execute("DELETE FROM losses WHERE (game, seat) = (?, ?)", key)
    table = "extractions" if extracted else "losses"
    database.execute(f"REPLACE INTO {table} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", [*key, name, *facts])
    database.execute("REPLACE INTO characters VALUES (?, ?, ?)", [*key, own])


def seat_results(results: Sequence[Result]) -> list[Result]:
    """Give each seat one result, with the kills of all its characters: the one that got out, or its first."""
    found = []
    for seat in dict.fromkeys(result.seat for result in results):
        lives = [result for result in results if result.seat == seat]
        best = max(lives, key=lambda result: (result.fate is Fate.EXTRACTED, not result.prisoner))
        found.append(msgspec.structs.replace(best, kills=sum(result.kills for result in lives)))
    return found


def record(session: Session) -> None:
    """Enter those who have got out or fallen so far, if a person is playing. Doing so again adds nothing."""
    from ..raid.view import RaidView

    if not session.people:
        return
    view, entries = session.view(None), []
    assert isinstance(view, RaidView)
    for result in seat_results(view.results):
        profile = view.setup.profiles[result.profile]
        who, character = session.seats[result.seat], profile.name + PRISONER * result.prisoner
        entry = Entry(
            result.name,
            character,
            session.layout.title,
            result.archeotech,
            result.kills,
            datetime.date.today(),
            level="" if who == PERSON else who,
            extracted=result.fate is Fate.EXTRACTED,
            own=profile.id.rstrip("+") not in shipped_content().raid.raiders,
        )
        entries.append((result.seat, entry))
    enter(session.terms.id, entries, session.terms.changed_numbers)


def top(
    limit: int = 100, map_title: str | None = None, rivals: bool = True, changed: bool = False
) -> list[Entry]:
    """Return the best extractions, ranked by archeotech, then kills, then who did it first."""
    values: dict[str, object] = {"map": map_title, "limit": limit, "rivals": rivals, "changed": changed}
    return list(map(entry_of, select(_TOP, values, EntryRow)))


def maps(changed: bool = False) -> list[str]:
    query = f"SELECT DISTINCT map FROM extractions WHERE ({CHANGED}) = :changed ORDER BY map"
    return [title for (title,) in select(query, {"changed": changed}, tuple[str])]
