"""The player's best result on each mission with each species."""

import datetime
import os
from pathlib import Path

from msgspec import Struct

from ..ai.players import LEVELS
from ..content.folders import user_folder
from .origin import map_key
from .seats import PERSON
from .session import Session
from .store import Format


class Best(Struct, frozen=True):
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


class Bests(Struct):
    # By map, then by species.
    missions: dict[str, dict[str, Best]] = {}

    def get(self, map_path: Path, species: str) -> Best | None:
        return self.missions.get(map_key(map_path), {}).get(species)


FORMAT = Format("results", 1, Bests)


def bests_path() -> Path:
    return user_folder() / "results.json"


def load_bests() -> Bests:
    return FORMAT.read(bests_path()) if os.path.lexists(bests_path()) else Bests()


def record(session: Session) -> None:
    """Only a mission that a person has played to its end as the squad, against the computer, counts."""
    if session.outcome is None or session.people != ("squad",) or not session.terms.map:
        return
    view, bests = session.view(None), load_bests()
    level = next(who for who in session.seats.values() if who != PERSON)
    result = Best(
        won=session.outcome.winner == "squad",
        level=level,
        turns=session.turn,
        survivors=len(view.troopers) + view.progress.escaped,
        kills=view.progress.kills,
        date=datetime.date.today(),
    )
    results = bests.missions.setdefault(session.terms.map, {})
    for species in {force.species for force in session.setup.forces}:
        if species not in results or result.rank > results[species].rank:
            results[species] = result
    FORMAT.write(bests_path(), bests)
