"""Finds what the strongest computer player would do in a player's place."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from ..ai.players import LEVELS
from ..core.game import Command, Game
from ..core.world import Entities
from .ai_worker import AiWorker
from .session import PERSON, Session

LEVEL = LEVELS[-1]


class Adviser:
    """One set of computer players gives all the hints of a game, so that a turn's hints follow one plan.

    A player moves along its plan with each answer, so it is never asked twice about one position.
    """

    def __init__(self, ai_worker: AiWorker) -> None:
        self._ai_worker = ai_worker
        # The worker keeps its players for as long as the id of the game stays the same.
        self._game_id = secrets.token_hex(4)
        self._turn = 0
        self._answers: list[tuple[Entities, Command]] = []

    def trial(self, game: Game[Any, Any]) -> Session:
        """Return a session on which to play a hint through."""
        # Only a person's move can be undone, which is how a hint knows that it may go on.
        session = Session.from_game(game, dict.fromkeys(game.seats, PERSON))
        session.terms = replace(session.terms, id=self._game_id)
        if game.turn != self._turn:
            self._turn, self._answers = game.turn, []
        return session

    def poll(self, trial: Session) -> Command | None:
        """Return the answer to the present decision, or None while there is none yet."""
        assert trial.decision
        position = trial.view(trial.decision.seat).entities
        command = next((answer for asked, answer in self._answers if asked == position), None)
        if command is None and (command := self._ai_worker.poll(trial, LEVEL)):
            self._answers.append((position, command))
        return command


class HintSearch:
    """It plays on a determinized game, so that looking ahead shows neither a secret nor the next roll."""

    def __init__(
        self, adviser: Adviser, game: Game[Any, Any], joins: Callable[[Sequence[Command], Command], bool]
    ) -> None:
        """`joins` says whether a command belongs with those before it, as the steps of one walk do."""
        self._adviser, self._joins = adviser, joins
        self._trial = adviser.trial(game)
        self.line: list[Command] = []
        self.ready = False

    def think(self) -> None:
        while not self.ready and (command := self._adviser.poll(self._trial)):
            self.ready = bool(self.line) and not self._joins(self.line, command)
            if not self.ready:
                self.line.append(command)
                self._trial.apply(command)
                # What cannot be undone has rolled, revealed or passed play on, and the rest would be a guess.
                self.ready = not self._trial.can_undo
