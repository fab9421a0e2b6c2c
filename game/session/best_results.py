"""The player's best result on each mission with each species."""

import datetime
import hashlib
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..ai.players import LEVELS
from ..board.layout import Layout
from ..content.folders import user_folder
from .map_source import map_key
from .places import quoted
from .seats import PERSON
from .session import Session
from .store import Format, locked

# Format 1 did not say which version of a map was played. These are the missions that shipped with it.
_FORMAT_1_LAYOUTS = {
    "mission-1.tmx": "2283bd988f1337e8",
    "mission-2.tmx": "746c89f17017a346",
    "mission-3.tmx": "12824cb6c0ac07f8",
    "mission-4.tmx": "1c470facfda31872",
    "mission-5.tmx": "720ff42c4a1179ed",
    "mission-6.tmx": "96ba20581c0aae30",
}


@lru_cache(maxsize=16)
def fingerprint(layout: Layout) -> str:
    """It tells the versions of a map apart. New words or decorations make no new version."""
    return hashlib.sha256(msgspec.json.encode(replace(layout, title="", briefing=""))).hexdigest()[:16]


class BestResult(Struct, frozen=True):
    """`level` is the opponent's."""

    won: bool
    level: str
    turns: int
    survivors: int
    kills: int
    date: datetime.date

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise ValueError("Unknown level")

    @property
    def rank(self) -> tuple[int, ...]:
        """Any win beats any defeat. Then the harder opponent counts, and then how well it went."""
        manner = (self.survivors, -self.turns, self.kills) if self.won else (self.kills, self.turns)
        return self.won, LEVELS.index(self.level), *manner


class BestResults(Struct):
    # By map, then by species, then by the fingerprint of the layout.
    missions: dict[str, dict[str, dict[str, BestResult]]] = {}

    def get(self, map_path: Path, species: str, layout: Layout) -> BestResult | None:
        """On the map as it is now."""
        return self._versions(map_path, species).get(fingerprint(layout))

    def ever(self, map_path: Path, species: str) -> BestResult | None:
        """On any version of the map."""
        return max(self._versions(map_path, species).values(), key=lambda best: best.rank, default=None)

    def _versions(self, map_path: Path, species: str) -> dict[str, BestResult]:
        return self.missions.get(quoted(map_key(map_path)), {}).get(species, {})


class _Format1(Struct):
    missions: dict[str, dict[str, BestResult]] = {}


def _from_format_1(text: str) -> BestResults:
    bests = BestResults()
    for key, results in msgspec.json.decode(text, type=_Format1).missions.items():
        layout = _FORMAT_1_LAYOUTS.get(key, "unknown")
        bests.missions[quoted(key)] = {species: {layout: best} for species, best in results.items()}
    return bests


FORMAT = Format("results", 2, BestResults, migrations={1: _from_format_1})


def bests_path() -> Path:
    return user_folder() / "results.json"


def load_bests() -> BestResults:
    return FORMAT.read_or_default(bests_path())


def record(session: Session) -> None:
    """Only a mission that a person has played to its end as the squad, against the computer, counts."""
    if session.outcome is None or session.people != ("squad",) or not session.terms.map:
        return
    view, layout = session.view(None), fingerprint(session.layout)
    level = next(who for who in session.seats.values() if who != PERSON)
    result = BestResult(
        won=session.outcome.winner == "squad",
        level=level,
        turns=session.turn,
        survivors=len(view.troopers) + view.progress.escaped,
        kills=view.progress.kills,
        date=datetime.date.today(),
    )
    with locked():
        bests = load_bests()
        results = bests.missions.setdefault(quoted(session.terms.map), {})
        for species in {force.species for force in session.setup.forces}:
            versions = results.setdefault(species, {})
            if layout not in versions or result.rank > versions[layout].rank:
                versions[layout] = result
        FORMAT.write(bests_path(), bests)
