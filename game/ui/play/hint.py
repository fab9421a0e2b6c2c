"""What the `hard` computer would do in the player's place."""

from collections.abc import Callable, Sequence
from typing import Any

from ...core.game import Command, Game
from ...session.ai_worker import AiWorker
from ...session.session import Session
from ..board.marks import Mark

LEVEL = "hard"


class Hint:
    def __init__(self, imagined: Game[Any, Any], joins: Callable[[Sequence[Command], Command], bool]) -> None:
        """`joins` says whether a command belongs with those before it, as the steps of one walk do."""
        self._joins = joins
        # Played out on an imagined game, so that looking ahead shows neither a secret nor the next roll.
        self._trial = Session.from_game(imagined, {})
        self.line: list[Command] = []
        self.ready = False
        self.words = "Thinking…"
        self.marks: Sequence[Mark] = ()

    def think(self, ai_worker: AiWorker) -> None:
        trial = self._trial
        while not self.ready and (command := ai_worker.poll(trial, LEVEL)):
            self.ready = bool(self.line) and not self._joins(self.line, command)
            if not self.ready:
                self.line.append(command)
                trial.apply(command)
                # What cannot be undone has rolled, revealed or passed play on, and the rest would be a guess.
                self.ready = not trial.can_undo
