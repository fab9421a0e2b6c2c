"""What the `hard` computer would do in a player's place."""

from collections.abc import Callable, Sequence
from typing import Any

from ..core.game import Command, Game
from .ai_worker import AiWorker
from .session import Session

LEVEL = "hard"


class HintSearch:
    """It plays on a determinized game, so that looking ahead shows neither a secret nor the next roll."""

    def __init__(
        self, ai_worker: AiWorker, game: Game[Any, Any], joins: Callable[[Sequence[Command], Command], bool]
    ) -> None:
        """`joins` says whether a command belongs with those before it, as the steps of one walk do."""
        self._ai_worker, self._joins = ai_worker, joins
        self._trial = Session.from_game(game, {})
        self.line: list[Command] = []
        self.ready = False

    def think(self) -> None:
        while not self.ready and (command := self._ai_worker.poll(self._trial, LEVEL)):
            self.ready = bool(self.line) and not self._joins(self.line, command)
            if not self.ready:
                self.line.append(command)
                self._trial.apply(command)
                # What cannot be undone has rolled, revealed or passed play on, and the rest would be a guess.
                self.ready = not self._trial.can_undo
