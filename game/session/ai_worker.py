"""Works out the computer's moves and the Hint in another process, so that the window keeps drawing."""

import pickle
import time
from collections import deque
from concurrent.futures import BrokenExecutor, Future
from functools import lru_cache
from typing import Any

from ..core.dice import Dice, Seed
from ..core.game import Command, Game, Snapshot
from .modes import ruleset
from .seats import PERSON, AiPlayers, Seats
from .session import Session
from .workers import Workers

# The worker thinks ahead for this long before it hands over what it has. The moves do not depend on it.
BATCH_SECONDS = 0.05


# One entry is for the game, and one for its hints.
@lru_cache(2)
def _game_and_players(game_id: str, packed_setup: bytes, seed: Seed) -> tuple[Game[Any, Any], AiPlayers]:
    """Keep both between calls, for the players' plans and what they have learnt of the map."""
    setup = pickle.loads(packed_setup)
    return ruleset(setup.layout.mode).game(setup, Dice(seed)), AiPlayers(setup.layout.mode, seed)


def _think(game_id: str, setup: bytes, snapshot: Snapshot, seats: Seats, seconds: float) -> list[Command]:
    """Return the next commands, up to a person's decision. Each player is shown only its seat's view."""
    game, players = _game_and_players(game_id, setup, snapshot.seed)
    game.restore(snapshot)
    line: list[Command] = []
    until = time.perf_counter() + seconds
    while (decision := game.decision) and seats[decision.seat] != PERSON:
        line.append(players.command(game, decision.seat, seats[decision.seat]))
        if time.perf_counter() >= until:
            break
        game.apply(line[-1])
    return line


class AiWorker:
    def __init__(self, background: bool = True) -> None:
        """Without `background`, it thinks in this process and always has its answer at once."""
        self._workers = Workers(1) if background else None
        self._session: Session | None = None
        self._setup = b""
        # The line, or the work under way, is for this revision and level.
        self._asked: tuple[int, str | None] | None = None
        self._line: deque[Command] = deque()
        self._work: Future[list[Command]] | None = None
        self._restarted = False

    def poll(self, session: Session, level: str | None = None) -> Command | None:
        """Return the answer to the session's present decision, or None while there is none yet.

        With no `level`, the seat's own level answers, and nothing does for a person.
        """
        if session.decision is None or not (level or session.computer_to_move):
            return None
        if session is not self._session:
            self._session, self._setup, self._asked = session, pickle.dumps(session.setup), None
        try:
            if self._asked != (session.revision, level) and not self._follow(session, level):
                self._ask(session, level)
            if self._work and self._work.done():
                work, self._work = self._work, None
                self._line.extend(work.result())
                self._restarted = False
        except BrokenExecutor:
            # Something killed the worker. If that happens twice in a row, it is a fault.
            if self._restarted:
                raise
            self.close()
            self._workers, self._asked, self._restarted = Workers(1), None, True
            return None
        return self._line[0] if self._line else None

    def close(self) -> None:
        if self._workers:
            self._workers.close()

    def _follow(self, session: Session, level: str | None) -> bool:
        """Move along the line, if all that has happened is its first command."""
        if level or len(self._line) < 2 or self._asked != (session.revision - 1, None):
            return False
        self._asked = session.revision, None
        return session.timeline.steps[-1].command == self._line.popleft()

    def _ask(self, session: Session, level: str | None) -> None:
        self._asked = session.revision, level
        self._line.clear()
        seats = dict.fromkeys(session.seats, level) if level else session.seats
        question = session.terms.id, self._setup, session.snapshot(), seats
        if self._workers is None:
            self._line.extend(_think(*question, 0))
        else:
            self._work = self._workers.submit(_think, *question, 0 if level else BATCH_SECONDS)
