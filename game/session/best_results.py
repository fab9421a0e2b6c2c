"""Stores the player's best result on each mission with each species, and as the stealers."""

import datetime
import hashlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from ..ai.players import LEVELS
from ..board.layout import Layout
from ..content.folders import user_folder
from ..content.packs.changes import mission_changes
from ..content.squads import mission_data
from ..mission.profiles import kinds_used
from ..mission.setup import ENEMY
from .map_source import map_key
from .places import quoted
from .seats import PERSON
from .session import Session
from .store import Format, locked

# Format 1 did not say which version of a map was played. These are the missions that shipped with it.
_FORMAT_1_LAYOUTS = {
    "mission-1.tmx": "97bc14ce437a8735",
    "mission-2.tmx": "09cc1c706b74d137",
    "mission-3.tmx": "8391f5845c172aa8",
    "mission-4.tmx": "189201deaa3fa560",
    "mission-5.tmx": "8d315628982124b0",
    "mission-6.tmx": "20a0f15d1c4daad8",
}


def _without_defaults(value: object) -> object:
    if isinstance(value, Struct):
        return {
            field.name: _without_defaults(getattr(value, field.name))
            for field in fields(value)
            if getattr(value, field.name) != field.default
        }
    return [_without_defaults(item) for item in value] if isinstance(value, tuple) else value


@lru_cache(maxsize=16)
def layout_digest(layout: Layout) -> str:
    """Return a hash that tells the versions of a map apart, ignoring its words and counts not in force.

    Fields at their defaults are left out, so that a new field changes no existing map's digest.
    """
    values = _without_defaults(
        replace(layout, title="", briefing="", stealer_briefing="", classic_counts=None)
    )
    return hashlib.sha256(msgspec.json.encode(values, order="sorted")).hexdigest()[:16]


def _json_key(key: str) -> str:
    """Return a map's key, percent-encoded only if JSON cannot hold it."""
    try:
        key.encode()
    except UnicodeError:
        return quoted(key)
    return key


class BestResult(Struct, frozen=True, omit_defaults=True):
    """`level` is the opponent's. `layout` is the digest of the map as played, or empty if unknown.

    `survivors` and `kills` are the squad's, whichever side was played.
    """

    won: bool
    level: str
    turns: int
    survivors: int
    kills: int
    date: datetime.date
    layout: str = ""
    # The best result of all carries the best ones on the map's other versions.
    other_layouts: "tuple[BestResult, ...]" = ()
    drawn: bool = False

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise ValueError("Unknown level")

    @property
    def rank(self) -> tuple[int, ...]:
        """Wins beat draws, and draws defeats. Then the harder opponent counts, and then how it went."""
        manner = (self.survivors, -self.turns, self.kills) if self.won else (self.kills, self.turns)
        return self.won, self.drawn, LEVELS.index(self.level), *manner

    @property
    def stealer_rank(self) -> tuple[int, ...]:
        """The stealers' best win is the quickest, and their best defeat leaves the fewest alive."""
        manner = (-self.turns, -self.kills) if self.won else (-self.survivors, -self.kills)
        return self.won, self.drawn, LEVELS.index(self.level), *manner

    def by_layout(self) -> "dict[str, BestResult]":
        return {best.layout: best for best in (*self.other_layouts, replace(self, other_layouts=()))}


def _merged(
    old: BestResult | None, new: BestResult, rank: Callable[[BestResult], tuple[int, ...]]
) -> BestResult:
    layouts = old.by_layout() if old else {}
    layouts[new.layout] = max(layouts.get(new.layout, new), new, key=rank)
    best, *others = sorted(layouts.values(), key=rank, reverse=True)
    return replace(best, other_layouts=tuple(others))


class BestResults(Struct):
    """In these methods, `side` is a species of squad, or `ENEMY` for the stealers."""

    # The keys are the map and then the species.
    missions: dict[str, dict[str, BestResult]] = {}
    # The key is the map.
    stealers: dict[str, BestResult] = {}
    # Results made with numbers that packs had changed are kept apart, under a digest of those numbers.
    changed: "dict[str, BestResults]" = {}
    # Results at a map's classic counts are kept apart too.
    classic: "BestResults | None" = None

    def get(self, map_path: Path, side: str, layout: Layout) -> BestResult | None:
        """Return the best result on the map as it is now."""
        best = self.ever(map_path, side, layout.classic, kinds_used(layout))
        return best.by_layout().get(layout_digest(layout)) if best else None

    def ever(
        self, map_path: Path, side: str, classic: bool = False, kinds: frozenset[str] = frozenset()
    ) -> BestResult | None:
        """Return the best result on any version of the map, with the numbers now in force."""
        key = _json_key(map_key(map_path))
        digest = mission_changes([next(iter(mission_data().species)) if side == ENEMY else side], kinds)
        bests = self.changed.get(digest, BestResults()) if digest else self
        if classic:
            bests = bests.classic or BestResults()
        return bests.stealers.get(key) if side == ENEMY else bests.missions.get(key, {}).get(side)

    def add(self, key: str, side: str, result: BestResult) -> None:
        key = _json_key(key)
        if side == ENEMY:
            self.stealers[key] = _merged(self.stealers.get(key), result, lambda each: each.stealer_rank)
        else:
            results = self.missions.setdefault(key, {})
            results[side] = _merged(results.get(side), result, lambda each: each.rank)


def _add_layouts(document: dict[str, Any]) -> None:
    for key, results in document.get("missions", {}).items():
        for result in results.values():
            result["layout"] = _FORMAT_1_LAYOUTS.get(key, "")


FORMAT = Format("results", BestResults, upgrades=(_add_layouts,))


def results_path() -> Path:
    return user_folder() / "results.json"


def load_results() -> BestResults:
    return FORMAT.read_or_default(results_path())


def record(session: Session) -> None:
    """Only a mission that a person has played to its end against the computer, outside a run, counts."""
    if session.outcome is None or len(session.people) != 1 or not session.terms.map or session.terms.run:
        return
    view, (seat,) = session.view(None), session.people
    level = next(who for who in session.seats.values() if who != PERSON)
    result = BestResult(
        won=session.outcome.winner == seat,
        drawn=session.outcome.winner is None,
        level=level,
        turns=session.turn,
        survivors=len(view.troopers) + view.progress.escaped,
        kills=view.progress.kills,
        date=datetime.date.today(),
        layout=layout_digest(session.layout),
    )
    with locked():
        bests, digest = load_results(), session.terms.changed_numbers
        kept = bests.changed.setdefault(digest, BestResults()) if digest else bests
        if session.layout.classic:
            kept.classic = kept.classic or BestResults()
            kept = kept.classic
        for side in {ENEMY} if seat == ENEMY else {force.species for force in session.setup.forces}:
            kept.add(session.terms.map, side, result)
        FORMAT.write(results_path(), bests)
