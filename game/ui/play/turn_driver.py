"""Feeding a person's orders, and the answers that need no asking, to the host."""

from collections import deque
from collections.abc import Callable, Collection, Iterable
from typing import Generic

from ...core.game import Command, Refusal, Seat, ViewT
from ...session.client import GameClient
from ...session.messages import Cause, Message, Refused, Update
from ...session.standing_order import StandingOrder


class TurnDriver(Generic[ViewT]):
    """The host's answer to a request may come at once, or many frames later."""

    def __init__(
        self,
        client: GameClient[ViewT],
        show: Callable[[Message], None],
        automatic: Callable[[], Command | None],
        standing_order: Callable[[], StandingOrder],
    ) -> None:
        """`show` is given each message; `automatic` gives answers that depend on what is shown."""
        self.client, self._show, self._automatic = client, show, automatic
        self._standing_order = standing_order
        # The rest of each person's order waits here while another seat reacts.
        self.orders: dict[Seat, deque[Command]] = {}
        self._cached_answer: tuple[int, Command | None] = -1, None
        # These are where in the history each order began, and where each undone one ended.
        self._starts: list[int] = []
        self._ends: list[int] = []
        # Undoing an answer that the game gave would only make it give the answer again.
        self._undo_floor = 0

    @property
    def listening(self) -> bool:
        """This is true while the game waits for a person at this screen."""
        decision = self.client.decision
        if decision is None or decision.seat in self.orders:
            return False
        return self._may_send and self._automatic_answer() is None

    def order(self, commands: Iterable[Command]) -> None:
        if rest := deque(commands):
            self.orders[self._begin()] = rest
        self.run_queued()

    def delegate(self, kinds: Collection[str], interrupts: Collection[str] = ()) -> None:
        """Leave the deciding seat's questions to the computer for as long as they are of those kinds."""
        self._begin()
        self.client.delegate(kinds, interrupts)
        self._take_answer()

    def run_queued(self) -> None:
        """Submit as much of the waiting orders as the rules and the connection allow now."""
        client = self.client
        self._take_answer()
        while self._may_send and (decision := client.decision) and (rest := self.orders.get(decision.seat)):
            verdict = client.view(decision.seat).check(rest[0])
            if isinstance(verdict, Refusal):
                if not self._automatic_answer():
                    del self.orders[decision.seat]
                    self._show(Refused(verdict.reason))
                return
            if len(rest) == 1:
                del self.orders[decision.seat]
            client.submit(rest.popleft(), rest, self._standing_order())
            self._take_answer()

    def step(self) -> bool:
        """Give an automatic answer or take in a message, and return whether there was either."""
        self.client.set_order(self._standing_order())
        if self._may_send and (command := self._automatic_answer()):
            self._undo_floor = self.client.moves + 1
            self.client.submit(command)
            self._take_answer()
            return True
        return self._receive()

    def reconsider(self) -> None:
        """The player has changed what is to be asked."""
        self._cached_answer = -1, None
        self.client.set_order(self._standing_order())

    @property
    def undo_refusal(self) -> str:
        stuck = self.client.moves <= self._undo_floor or not self.listening
        return self.client.latest.undo_refusal or ("There is nothing to undo." if stuck else "")

    def undo(self) -> None:
        """Take back the last order, or as much of it as the dice allow."""
        moves = self.client.moves
        self._starts = [start for start in self._starts if start < moves]
        self._ends.append(moves)
        self.client.undo(max(self._starts[-1] if self._starts else moves - 1, self._undo_floor))
        self._take_answer()

    @property
    def redo_refusal(self) -> str:
        possible = self._ends and self.client.latest.can_redo and self.listening
        return "" if possible else "There is nothing to redo."

    def redo(self) -> None:
        self._starts.append(self.client.moves)
        self.client.redo(self._ends.pop())
        self._take_answer()

    @property
    def _may_send(self) -> bool:
        return self.client.local_to_move and not (self.client.pending or self.client.latest.delegated)

    def _begin(self) -> Seat:
        assert self.client.decision
        self._starts.append(self.client.moves)
        self._ends.clear()
        return self.client.decision.seat

    def _take_answer(self) -> None:
        while self.client.pending and self._receive():
            pass

    def _receive(self) -> bool:
        message = self.client.receive()
        if message is None:
            return False
        if isinstance(message, Refused):
            self.orders.clear()
        elif isinstance(message, Update) and message.cause is Cause.JOIN:
            # The rest of an order was planned for a position that may be long gone.
            self.orders.clear()
        elif isinstance(message, Update) and message.cause is Cause.MOVE and not message.answer:
            self._undo_floor = self.client.moves
        elif isinstance(message, Update) and message.continued:
            self._drop_next(message.moves[-1].seat)
        self._show(message)
        return True

    def _drop_next(self, seat: Seat) -> None:
        """The host has gone on with the order's next command."""
        if rest := self.orders.get(seat):
            rest.popleft()
            if not rest:
                del self.orders[seat]

    def _automatic_answer(self) -> Command | None:
        if self._cached_answer[0] != self.client.revision:
            self._cached_answer = self.client.revision, self._automatic()
        return self._cached_answer[1]
