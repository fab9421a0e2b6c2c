"""Encodes and reads the save file, which is a replay too. docs/files.md describes it."""

import json
import zlib
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from ..ai.players import LEVELS
from ..board.layout import Mode
from ..core.dice import Seed, derive_seed
from ..core.game import Snapshot
from . import journal
from .history import C, E, History, HistoryStep, K
from .modes import ruleset
from .places import local_key, public_key
from .seats import PERSON
from .session import GameOptions, Notes, Session
from .store import MEGABYTE, Format, only_additions

S = TypeVar("S")
Kind = Literal["manual", "auto", "emergency", "replay"]
# Dates outside these cannot be shown in every time zone and on every system.
_EARLIEST, _LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


def check_date(date: datetime) -> None:
    if not _EARLIEST < date < _LATEST:
        raise ValueError("The date is impossible")


class About(Struct, frozen=True):
    """The list of saves shows these facts. `result` is empty while the game goes on."""

    title: str
    mode: Mode
    turn: int
    saved: Annotated[datetime, Meta(tz=True)]
    kind: Kind
    name: str
    players: str
    result: str
    # This is the id of the campaign's run that the mission belongs to.
    run: str = ""

    def __post_init__(self) -> None:
        check_date(self.saved)

    @property
    def finished(self) -> bool:
        return bool(self.result)


class _Position(Struct, Generic[K]):
    entities: dict[int, tuple[K, ...]]
    seed: Seed
    rolled: int

    def snapshot(self) -> Snapshot:
        return Snapshot(dict(self.entities), self.seed, self.rolled)


class _Game(Struct, Generic[S, C, E, K]):
    terms: GameOptions
    notes: Notes
    setup: S
    first: _Position[K]
    first_turn: int
    current: _Position[K]
    steps: list[HistoryStep[C, E, K]]


class Envelope(Struct):
    """`game` stays unread until it is opened, so that listing saves needs no rules."""

    about: About
    checksum: int
    game: Raw


FORMAT = Format("save", Envelope, limit=32 * MEGABYTE, indent=-1, upgrades=(only_additions,))


def checksum(game: bytes | Raw) -> int:
    """Return a checksum of the values, not of their spelling, so that a save survives reformatting."""
    return zlib.crc32(json.dumps(msgspec.json.decode(game), sort_keys=True).encode())


def verify_checksum(key: str, text: str) -> None:
    """Raise a `ValueError` unless the file's `checksum` is that of what it holds under the key."""
    stored = msgspec.json.decode(text, type=dict[str, Raw])
    if missing := {key, "checksum"} - stored.keys():
        raise ValueError(f"it has no `{min(missing)}`")
    if checksum(stored[key]) != msgspec.json.decode(stored["checksum"], type=int):
        raise ValueError("its contents have changed since it was saved")


def game_type(mode: Mode) -> Any:
    """Return the type that the `game` of a save in that mode is decoded into."""
    rules = ruleset(mode)
    generic: Any = _Game
    return generic[rules.setup, rules.commands, rules.events, rules.components]


def _position(snapshot: Snapshot, kind: Kind) -> _Position[Any]:
    """The saves that players hand round get ordinary dice in place of a hosted game's key."""
    seed = snapshot.seed
    if isinstance(seed, str) and kind in ("manual", "replay"):
        seed = derive_seed(seed, "shared")
    return _Position(snapshot.entities, seed, snapshot.rolled)


def encode(session: Session, kind: Kind, name: str = "") -> bytes:
    rules, view, past = ruleset(session.mode), session.view(None), session.timeline
    first, current = _position(past.first, kind), _position(session.snapshot(), kind)
    terms = replace(session.terms, map=public_key(session.terms.map))
    game = msgspec.json.encode(
        _Game(terms, session.notes, session.setup, first, past.first_turn, current, past.steps)
    )
    about = About(
        title=session.layout.full_title,
        mode=session.mode,
        turn=session.turn,
        saved=datetime.now(UTC),
        kind=kind,
        name=name,
        players=rules.forces(view, session.people),
        result=rules.result(view, session.people) if session.outcome else "",
        run=terms.run,
    )
    return FORMAT.encode(Envelope(about, checksum(game), Raw(game)))


def read(path: Path, part: bytes | None = None) -> Session:
    """Open a save file with its journal, or the save that is a `part` of a run's file."""
    envelope = FORMAT.read(path, partial(verify_checksum, "game"), part)
    try:
        stored = msgspec.json.decode(envelope.game, type=game_type(envelope.about.mode))
    except (ValueError, RecursionError) as error:
        raise FORMAT.damaged(path, str(error)) from error
    entries = [] if part else journal.read(path, envelope.checksum, envelope.about.mode)
    try:
        _take_in(stored, entries)
        return _build_session(stored, envelope.about.mode)
    except Exception as error:
        # The rules trust their own state, so a position that they never made can fail in any way.
        raise FORMAT.damaged(path, "it does not hold a position that can be played") from error


def _take_in(stored: _Game[Any, Any, Any, Any], entries: list[journal.Entry[Any, Any, Any]]) -> None:
    for entry in entries:
        if entry.kept > len(stored.steps):
            raise ValueError("The journal has a gap.")
        stored.steps[entry.kept :] = entry.steps
        stored.notes.update(entry.notes)
    if entries:
        last = History(stored.first.snapshot(), stored.first_turn, stored.steps).snapshot(len(stored.steps))
        stored.current = _position(last, "auto")


def _build_session(stored: _Game[Any, Any, Any, Any], mode: Mode) -> Session:
    game = ruleset(mode).game.resume(stored.setup, stored.current.snapshot())
    terms = replace(stored.terms, map=local_key(stored.terms.map))
    session = Session(game, terms, History(stored.first.snapshot(), stored.first_turn, stored.steps))
    session.notes = stored.notes
    seated = set(session.seats) == set(game.seats) and set(session.seats.values()) <= {PERSON, *LEVELS}
    stuck = game.outcome is None and not game.answerable()
    if session.mode is not mode or not seated or not session.terms.id.isalnum() or stuck:
        raise ValueError("The parts of the save do not fit together.")
    session.view(None)
    return session
