"""Starts, lists and opens the player's runs of campaigns, and stores each change."""

import os
import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from msgspec import Raw, Struct
from msgspec.structs import replace

from ..ai.players import parse_level
from ..campaign import results, route
from ..campaign.state import Run
from ..content.campaigns.campaign import Campaign
from ..core.dice import derive_seed
from ..core.errors import InputError
from ..mission.game import MissionGame
from ..mission.setup import ENEMY, SQUAD
from . import runfile, savefile, saves
from .runfile import FORMAT, NO_MISSION, About, Envelope
from .seats import PERSON
from .session import Claim, Session, fresh_seed
from .store import locked

SUFFIX = ".run.json"


class RunEntry(Struct, frozen=True):
    """A file that cannot be read has a `problem` in place of `about`."""

    path: Path
    about: About | None
    id: str = ""
    problem: str = ""


class StoredRun:
    """A run and its file. Each change is one write, and `run` changes only if that write succeeds."""

    def __init__(self, path: Path, envelope: Envelope, run: Run) -> None:
        self.path, self._envelope, self.run = path, envelope, run

    @classmethod
    def create(cls, run: Run) -> Self:
        run_id, encoded = secrets.token_hex(6), runfile.encode(run)
        envelope = Envelope(run_id, 1, runfile.about(run), savefile.checksum(encoded), encoded, NO_MISSION)
        path = saves.runs_folder() / f"{saves.slug(run.campaign.title)}-{run_id}{SUFFIX}"
        FORMAT.write(path, envelope)
        return cls(path, envelope, run)

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(path, *runfile.read(path))

    @property
    def id(self) -> str:
        return self._envelope.id

    @property
    def claim(self) -> Claim:
        return Claim(self.path, self._envelope.revision)

    def update(self, run: Run) -> None:
        """Keep a change that `campaign`'s functions have made. An `InputError` means that nothing changed."""
        self._write(run, self._envelope.mission if run == self.run else NO_MISSION)

    def session(self) -> Session:
        """Launch the chosen mission, or else go on with the one under way."""
        self._check_unchanged()
        if not self.run.launched:
            self.update(route.launch(self.run))
        if self._envelope.mission == NO_MISSION:
            session = self._new_session()
        else:
            session = savefile.read(self.path, bytes(self._envelope.mission))
        if not self.holds(session):
            raise FORMAT.damaged(self.path, "its mission is not the run's")
        session.terms = replace(session.terms, map=self.run.chosen.map)
        session.autosave, session.saved_revision = self.claim, session.revision
        return session

    def holds(self, session: Session) -> bool:
        """Tell whether the game is this run's mission: the one under way, or one that it can go back to."""
        playing = self.run.before or self.run
        return playing.launched and session.terms.id == self._game_id(playing)

    def keep(self, session: Session, give_up: bool = False) -> None:
        """Store the position of a game that it `holds`. A result replaces the mission in the same write."""
        if not self.holds(session):
            raise InputError("The run has moved on from this mission.")
        playing = self.run.before or self.run
        if session.outcome or give_up:
            self._write(results.after_mission(playing, session.view(None), session.all_events()), NO_MISSION)
        else:
            self._write(playing, Raw(savefile.encode(session, "auto").strip()))
        session.autosave, session.saved_revision = self.claim, session.revision

    def _game_id(self, run: Run) -> str:
        return f"{derive_seed(route.mission_seed(run), self.id):012x}"

    def _new_session(self) -> Session:
        run = self.run
        game = MissionGame.start(route.setup_of(run), route.mission_seed(run))
        session = Session.from_game(game, {SQUAD: run.level, ENEMY: run.level} | {run.seat: PERSON})
        session.terms = replace(session.terms, id=self._game_id(run), run=self.id, ironman=run.ironman)
        return session

    def _check_unchanged(self) -> None:
        if not os.path.lexists(self.path):
            raise InputError(f"The run's file {self.path} has been deleted or moved.")
        if FORMAT.read(self.path).revision != self._envelope.revision:
            raise InputError("This run has gone on in another window. Open it again from the main menu.")

    def _write(self, run: Run, mission: Raw) -> None:
        old = self._envelope
        envelope = replace(old, revision=old.revision + 1, about=runfile.about(run), mission=mission)
        if run is not self.run:
            envelope.run = runfile.encode(run)
            envelope.checksum = savefile.checksum(envelope.run)
        with locked():
            self._check_unchanged()
            FORMAT.write(self.path, envelope)
        self._envelope, self.run = envelope, run


def is_run(path: Path) -> bool:
    return path.name.casefold().endswith(SUFFIX)


def start(
    campaign: Campaign, species: str, level: str, ironman: bool = False, seed: int | None = None
) -> StoredRun:
    seed = fresh_seed() if seed is None else seed
    return StoredRun.create(route.new_run(campaign, species, parse_level(level), seed, ironman))


def _entry(path: Path) -> RunEntry:
    try:
        envelope = FORMAT.read(path)
    except InputError as error:
        return RunEntry(path, None, problem=str(error))
    return RunEntry(path, envelope.about, envelope.id)


def _saved(entry: RunEntry | saves.SaveEntry) -> datetime:
    return entry.about.saved if entry.about else datetime.min.replace(tzinfo=UTC)


def list_runs() -> list[RunEntry]:
    """List the runs with the newest first, and those that cannot be read last."""
    paths = sorted(path for path in saves.runs_folder().glob("*.json") if not path.name.startswith("."))
    return sorted(map(_entry, paths), key=_saved, reverse=True)


def delete(path: Path) -> None:
    with locked():
        saves.delete(path)


def run_of(session: Session) -> StoredRun | None:
    """Open the run that a game is a mission of, as it stands now, if it is still there."""
    if not session.terms.run:
        return None
    claimed = [session.autosave.path] if session.autosave else []
    for path in claimed + [it.path for it in list_runs() if it.id == session.terms.run]:
        with suppress(InputError):
            if (stored := StoredRun.open(path)).id == session.terms.run:
                return stored
    return None


def latest() -> RunEntry | saves.SaveEntry | None:
    """Return what Continue opens: the unfinished run or save that was written last."""
    run = next((it for it in list_runs() if it.about and not it.about.finished), None)
    save = saves.latest_unfinished()
    return save if save and (run is None or _saved(save) > _saved(run)) else run
