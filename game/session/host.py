"""The host owns the true game, the computer's players, the clock and the saves."""

from collections import deque
from dataclasses import dataclass, field

from ..ai.players import DEFAULT_LEVEL
from ..core.game import Command, RefusedError, Seat
from ..core.world import Entities
from .ai_worker import AiWorker
from .history import differences
from .messages import (
    AnyUpdate,
    AnyWelcome,
    Cause,
    ClockTick,
    Delegate,
    Message,
    PlayRequest,
    Redo,
    Refused,
    Remember,
    Request,
    RunClock,
    Submit,
    Undo,
    Update,
    ViewChange,
    Welcome,
    viewer_of,
)
from .run_saver import autosaver_for
from .session import Session
from .squad_clock import SquadClock

NOT_YOUR_MOVE = "It is not your move."


@dataclass(eq=False)
class Peer:
    """The host's record of one client: its seats, what it has been told, and what is still to be sent."""

    seats: tuple[Seat, ...]
    outbox: deque[Message] = field(default_factory=deque)
    known_moves: int = 0
    known_views: dict[Seat | None, Entities] = field(default_factory=dict)


class Host:
    def __init__(self, session: Session, ai_worker: AiWorker, saved: bool = True) -> None:
        """A game that is not `saved` writes nothing."""
        self.session, self.ai_worker = session, ai_worker
        self.autosaver = autosaver_for(session) if saved else None
        self._clock = SquadClock.of(session)
        self._peers: list[Peer] = []
        self._delegation: Delegate | None = None

    def join(self, seats: tuple[Seat, ...]) -> tuple[Peer, AnyWelcome]:
        """Admit a client that plays those seats. With none, it watches."""
        free = set(self.session.people).difference(*(peer.seats for peer in self._peers))
        if not free.issuperset(seats):
            raise RefusedError("That seat is taken.")
        peer = Peer(seats)
        self._peers.append(peer)
        session = self.session
        memos = {seat: str(session.notes.get(f"memo_{seat}", "")) for seat in seats}
        return peer, Welcome(session.setup, session.seats, seats, self._update(peer, Cause.JOIN), memos)

    def handle(self, peer: Peer, request: Request) -> None:
        if isinstance(request, PlayRequest):
            try:
                self._broadcast(self._carry_out(peer, request), peer)
            except RefusedError as error:
                peer.outbox.append(Refused(str(error)))
        elif isinstance(request, RunClock) and self._clock and self._clock.seat in peer.seats:
            self._clock.running = request.running
        elif isinstance(request, Remember) and request.seat in peer.seats:
            self.session.notes[f"memo_{request.seat}"] = request.memo

    def play_computer(self) -> None:
        """Make the computer's next move, if one is due and has been worked out."""
        cause = Cause.DELEGATED_MOVE if self._delegating else Cause.MOVE
        if command := self._think():
            self._apply(command)
            self._broadcast(cause)

    def update(self, dt: float) -> None:
        """Let the computer think ahead, run the clock, and autosave when a turn or the game has ended."""
        self._think()
        if self._clock and self._clock.run(dt):
            for peer in self._peers:
                peer.outbox.append(ClockTick(self._clock.left))
            if not self._clock.left:
                self._apply(self._clock.on_expiry)
                self._broadcast(Cause.MOVE)
        if self.autosaver:
            self.autosaver.update()

    def close(self) -> None:
        self.ai_worker.close()
        if self.autosaver:
            self.autosaver.save_or_warn()

    def _carry_out(self, peer: Peer, request: PlayRequest) -> Cause:
        session = self.session
        if request.revision != session.revision:
            raise RefusedError("The game has moved on since.")
        if session.decision is None:
            raise RefusedError("The game is over.")
        if request.seat not in peer.seats or request.seat != session.decision.seat:
            raise RefusedError(NOT_YOUR_MOVE)
        match request:
            case Submit():
                self._apply(request.command)
                return Cause.MOVE
            case Undo():
                session.undo()
                while session.moves > request.position and session.can_undo:
                    session.undo()
                return Cause.UNDO
            case Redo():
                session.redo()
                while session.moves < request.position and session.can_redo:
                    session.redo()
                return Cause.REDO
            case Delegate():
                self._delegation = request
                self._end_spent_delegation()
                return Cause.DELEGATION
        raise RefusedError("The host does not know that request.")

    def _apply(self, command: Command) -> None:
        self.session.apply(command)
        if self.autosaver:
            self.autosaver.after_command()
        self._end_spent_delegation()

    def _end_spent_delegation(self) -> None:
        request, decision = self._delegation, self.session.decision
        if not (self._delegating or (request and decision and decision.kind in request.interrupts)):
            self._delegation = None

    @property
    def _delegating(self) -> bool:
        if not (self._delegation and (decision := self.session.decision)):
            return False
        return decision.seat == self._delegation.seat and decision.kind in self._delegation.kinds

    def _think(self) -> Command | None:
        return self.ai_worker.poll(self.session, DEFAULT_LEVEL if self._delegating else None)

    def _broadcast(self, cause: Cause, asker: Peer | None = None) -> None:
        for peer in self._peers:
            peer.outbox.append(self._update(peer, cause, peer is asker))

    def _update(self, peer: Peer, cause: Cause, answer: bool = False) -> AnyUpdate:
        """Build what the peer may know of the change. The game reaches a client in no other way."""
        session, viewer = self.session, viewer_of(peer.seats)
        kept, peer.known_moves = min(peer.known_moves, session.moves), session.moves
        views = []
        for seat in dict.fromkeys((viewer, *peer.seats)):
            entities = session.view(seat).entities
            views.append(ViewChange(seat, differences(peer.known_views.get(seat, {}), entities)))
            peer.known_views[seat] = entities
        decision = session.decision
        deciding = decision is None or decision.seat in peer.seats
        return Update(
            cause=cause,
            answer=answer,
            revision=session.revision,
            kept=kept,
            moves=tuple(session.history(viewer, kept)),
            views=tuple(views),
            turn=session.turn,
            decision=decision,
            delegated=self._delegating,
            undo_refusal=session.undo_refusal if deciding else NOT_YOUR_MOVE,
            can_redo=deciding and session.can_redo,
            clock_left=self._clock.left if self._clock else None,
            all_events=() if decision else session.all_events(),
        )


class LocalConnection:
    """A connection to a host in this process."""

    def __init__(self, host: Host, seats: tuple[Seat, ...]) -> None:
        self._host = host
        self._peer, self.welcome = host.join(seats)

    def send(self, request: Request) -> None:
        self._host.handle(self._peer, request)

    def receive(self) -> Message | None:
        """The computer moves only when asked for news, so the game never runs ahead of the screen."""
        if not self._peer.outbox:
            self._host.play_computer()
        return self._peer.outbox.popleft() if self._peer.outbox else None
