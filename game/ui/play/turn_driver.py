"""Who moves next, and when: a person's orders, the answers left to the game, and the computer."""

from collections import deque
from collections.abc import Callable, Collection, Iterable

from ...ai.players import DEFAULT_LEVEL
from ...core.game import Command, Refusal, Seat
from ...session.ai_worker import AiWorker
from ...session.session import Session


class TurnDriver:
    def __init__(
        self,
        session: Session,
        ai_worker: AiWorker,
        apply: Callable[[Command], None],
        automatic: Callable[[], Command | None],
    ) -> None:
        """`apply` carries a command out; `automatic` may answer for a person who need not be asked."""
        self.session, self.ai_worker = session, ai_worker
        self._apply, self._automatic = apply, automatic
        # The rest of each person's order, which waits while another seat reacts.
        self.orders: dict[Seat, deque[Command]] = {}
        self._delegator: Seat | None = None
        self._delegated: Collection[str] = ()
        self._answer: tuple[int, Command | None] = -1, None
        # Where in the history each order began, and where each undone one ended.
        self._starts: list[int] = []
        self._ends: list[int] = []
        # Undoing an answer that the game gave would only make it give the answer again.
        self._floor = 0

    @property
    def listening(self) -> bool:
        """Whether the game waits for a person."""
        decision = self.session.decision
        if decision is None or decision.seat in self.orders or self.session.computer_to_move:
            return False
        return not self._delegating and self._obvious() is None

    def order(self, commands: Iterable[Command]) -> str:
        """Carry out as many as can be now. Returns why the rest were refused, if they were."""
        if rest := deque(commands):
            self.orders[self._begin()] = rest
        return self.run_queued()

    def delegate(self, kinds: Collection[str]) -> None:
        """Leave the deciding seat's questions to the computer for as long as they are of those kinds."""
        self._delegator, self._delegated = self._begin(), kinds

    def run_queued(self) -> str:
        while (decision := self.session.decision) and (rest := self.orders.get(decision.seat)):
            verdict = self.session.check(rest[0])
            if isinstance(verdict, Refusal):
                if self._obvious():
                    break
                del self.orders[decision.seat]
                return verdict.reason
            if len(rest) == 1:
                del self.orders[decision.seat]
            self._apply(rest.popleft())
        return ""

    def think(self) -> Command | None:
        """The next command that no person need give, once it is ready."""
        if self.session.computer_to_move:
            return self.ai_worker.poll(self.session)
        if self._delegating:
            return self.ai_worker.poll(self.session, DEFAULT_LEVEL)
        return self._obvious()

    def step(self) -> bool:
        """Give that command. Returns whether there was one."""
        delegated, command = self._delegating, self.think()
        if command is None:
            return False
        self._apply(command)
        if not delegated:
            self._floor = self.session.moves
        if not self._delegating:
            self._delegated = ()
        return True

    @property
    def undo_refusal(self) -> str:
        stuck = self.session.moves <= self._floor or not self.listening
        return self.session.undo_refusal or ("There is nothing to undo." if stuck else "")

    def undo(self) -> None:
        """Take back the last order, or as much of it as the dice allow."""
        session = self.session
        self._starts = [start for start in self._starts if start < session.moves]
        self._ends.append(session.moves)
        start = self._starts[-1] if self._starts else session.moves - 1
        while session.moves > max(start, self._floor) and session.can_undo:
            session.undo()

    @property
    def redo_refusal(self) -> str:
        return "" if self._ends and self.session.can_redo and self.listening else "There is nothing to redo."

    def redo(self) -> None:
        end = self._ends.pop()
        self._starts.append(self.session.moves)
        while self.session.moves < end and self.session.can_redo:
            self.session.redo()

    def _begin(self) -> Seat:
        assert self.session.decision
        self._starts.append(self.session.moves)
        self._ends.clear()
        return self.session.decision.seat

    @property
    def _delegating(self) -> bool:
        decision = self.session.decision
        return decision is not None and decision.seat == self._delegator and decision.kind in self._delegated

    def _obvious(self) -> Command | None:
        if self._answer[0] != self.session.revision:
            self._answer = self.session.revision, self._automatic() if self.session.decision else None
        return self._answer[1]

    def reconsider(self) -> None:
        """The player has changed what is to be asked."""
        self._answer = -1, None
