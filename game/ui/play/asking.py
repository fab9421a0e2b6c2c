"""Which question the people at the screen have been shown, and which of them has the controls."""

from collections.abc import Collection
from typing import Any, NamedTuple

from ...core.game import Seat
from ...session.client import GameClient


class Question(NamedTuple):
    """A question is put to one person. A whole turn is one, however many commands answer it."""

    seat: Seat
    turn: int
    # The kind of decision is empty for a turn.
    kind: str = ""
    # A question with a single answer has the number of commands before it.
    position: int | None = None


class Asking:
    def __init__(self, client: GameClient[Any], turns: Collection[str], placings: Collection[str]) -> None:
        """`turns` and `placings` are the kinds of decision that take several commands to answer."""
        self._client, self._turns, self._placings = client, turns, placings
        self.shown: Question | None = None
        # `holder` last took the controls, and `alone` was last sure that nobody else was looking.
        self.holder: Seat | None = None
        self.alone: Seat | None = None
        # Another person's question has broken into this turn.
        self._resumable: Question | None = None

    @property
    def current(self) -> Question | None:
        client, decision = self._client, self._client.decision
        if decision is None:
            return None
        if decision.kind in self._turns:
            return Question(decision.seat, client.turn)
        position = None if decision.kind in self._placings else client.moves
        return Question(decision.seat, client.turn, decision.kind, position)

    @property
    def needs_handover(self) -> bool:
        """This is true if somebody else must take the controls, unless they go back to their own turn."""
        question = self.current
        if question is None or not self._client.hotseat:
            return False
        return question.seat != self.holder and question != self._resumable

    def hand_to(self, seat: Seat, alone: bool = False) -> None:
        if alone or seat != self.holder:
            self.alone = seat if alone else None
        self.holder = seat

    def show(self) -> bool:
        """Note that the current question is on screen, and return whether it is a new one."""
        question = self.current
        if question is None or question == self.shown:
            return False
        if not self.needs_handover:
            self.hand_to(question.seat)
        self.shown = question
        return True

    def answered(self) -> None:
        """Note that a person has given an order, and so may come back to it without a handover."""
        if self.shown and not self.shown.kind:
            self._resumable = self.shown
