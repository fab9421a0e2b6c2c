"""The host owns the true game, the computer's players, the clock and the saves."""

import secrets
import time
from typing import cast

from msgspec.structs import replace

from ..ai.players import DEFAULT_LEVEL, parse_level
from ..core.game import Command, Refusal, RefusedError, Seat
from ..mission.tasks import Ask
from .ai_worker import AiWorker
from .autosaver import Autosaver, JournalSaver
from .command_limits import within_limits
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
    SetOrder,
    Submit,
    Undo,
    Update,
    Welcome,
)
from .modes import ruleset
from .peer import Peer
from .run_saver import autosaver_for
from .session import Session
from .squad_clock import SquadClock
from .standing_order import StandingOrder

__all__ = ["Host", "LocalConnection", "Peer"]

NOT_YOUR_MOVE = "It is not your move."
# Online, the computer's moves are made for at most this long in one update.
_BUSY_SECONDS = 0.005
# The computer thinks longer about an interrupt when it has CP, so a remote person always waits this long.
INTERRUPT_SECONDS = 0.1


class Host:
    def __init__(
        self, session: Session, ai_worker: AiWorker, saved: bool = True, online: bool = False
    ) -> None:
        """A game that is not `saved` writes nothing.

        An `online` game has keyed dice and a journal, is autosaved at once, and its computer moves in
        `update`. Start its session with `dice_key(seed)`, or the dice get a random key from here on.
        """
        self.session, self.ai_worker, self.online = session, ai_worker, online
        if online:
            session.key_dice()
        self.autosaver: Autosaver | None = None
        if saved:
            self.autosaver = JournalSaver(session) if online else autosaver_for(session)
        # The computer plays these people's seats for now, each at its level.
        self.lent: dict[Seat, str] = {}
        # A request from before a restart must not fit a position after it.
        self._first_revision = secrets.randbits(52) if online else 0
        self._changed_at = time.monotonic()
        self._clock = SquadClock.of(session, online)
        self._peers: list[Peer] = []
        self._delegation: Delegate | None = None
        self._orders: dict[Seat, StandingOrder] = {}
        # This is what a standing order answers, with the revision and the order that it was worked out for.
        self._judged: tuple[object, Command | None] = None, None

    @property
    def revision(self) -> int:
        return self._first_revision + self.session.revision

    def join(self, seats: tuple[Seat, ...]) -> tuple[Peer, AnyWelcome]:
        """Admit a client that plays those seats, and take back any that is lent. With none, it watches."""
        free = set(self.session.people).difference(*(peer.seats for peer in self._peers))
        if not free.issuperset(seats):
            raise RefusedError("That seat is taken.")
        for seat in seats:
            self.take_back(seat)
            self._orders.pop(seat, None)
        peer = Peer(seats)
        self._peers.append(peer)
        session = self.session
        memos = {seat: str(session.notes.get(f"memo_{seat}", "")) for seat in seats}
        return peer, Welcome(session.setup, session.seats, seats, self._update(peer, Cause.JOIN), memos)

    def leave(self, peer: Peer) -> None:
        """Forget a client. The game waits at its seats until they are joined or lent."""
        if peer in self._peers:
            self._peers.remove(peer)
        if self._clock and self._clock.seat in peer.seats:
            self._clock.running = False
        peer.seats = ()
        peer.outbox.clear()

    def lend(self, seat: Seat, level: str = DEFAULT_LEVEL) -> None:
        """Let the computer play a person's seat until it is taken back or joined."""
        if seat not in self.session.people:
            raise RefusedError("No person has that seat.")
        self.lent[seat] = parse_level(level)
        self._broadcast(Cause.DELEGATION)

    def take_back(self, seat: Seat) -> None:
        if self.lent.pop(seat, None):
            self._broadcast(Cause.DELEGATION)

    def handle(self, peer: Peer, request: Request) -> None:
        if isinstance(request, PlayRequest):
            try:
                self._broadcast(self._carry_out(peer, request), peer)
            except RefusedError as error:
                peer.outbox.append(Refused(str(error)))
        elif isinstance(request, SetOrder):
            self._set_order(peer, request.order)
        elif isinstance(request, RunClock) and self._clock and self._clock.seat in peer.seats:
            self._clock.running = request.running
        elif isinstance(request, Remember) and request.seat in peer.seats:
            self.session.notes[f"memo_{request.seat}"] = request.memo

    def play_computer(self) -> bool:
        """Make the move of the computer or a standing order, if one is ready, and return whether one was."""
        cause = Cause.DELEGATED_MOVE if self._delegating else Cause.MOVE
        standing = self._standing_answer
        command = standing or self._think()
        if command is None or (self._hiding_thought and not standing):
            return False
        self._apply(command)
        self._broadcast(cause)
        return True

    def update(self, dt: float) -> None:
        """Let the computer think, and online move. Run the clock, and autosave as a turn or the game ends."""
        until = time.monotonic() + _BUSY_SECONDS
        while self.online and self.play_computer() and time.monotonic() < until:
            pass
        self._think()
        if self._clock and self._present(self._clock.seat) and self._clock.run(dt):
            for peer in self._peers:
                peer.outbox.append(ClockTick(self._clock.left))
            if not self._clock.left:
                self._apply(self._clock.on_expiry())
                self._broadcast(Cause.MOVE)
        if self.autosaver:
            self.autosaver.update()

    def close(self) -> None:
        self.ai_worker.close()
        if self.autosaver:
            self.autosaver.save_or_warn()

    def _carry_out(self, peer: Peer, request: PlayRequest) -> Cause:
        session = self.session
        if request.revision != self.revision:
            raise RefusedError("The game has moved on since.")
        if session.decision is None:
            raise RefusedError("The game is over.")
        if request.seat not in peer.seats or request.seat != session.decision.seat:
            raise RefusedError(NOT_YOUR_MOVE)
        if request.seat in self.lent:
            raise RefusedError("The computer has your seat.")
        match request:
            case Submit():
                self._submit(peer, request, session.decision.kind)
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

    def _submit(self, peer: Peer, request: Submit[Command], kind: str) -> None:
        if not within_limits((request.command, request.further)):
            raise RefusedError("That order has values that no game uses.")
        self._apply(request.command)
        if request.order:
            self._orders |= dict.fromkeys(peer.seats, request.order)
        self._go_on(peer, request.further, kind)

    def _go_on(self, peer: Peer, further: tuple[Command, ...], kind: str) -> None:
        """Carry out more of an order, up to the first thing that the player might want to think about."""
        session = self.session
        for command in further:
            same_question = session.can_undo and session.decision and session.decision.kind == kind
            if not same_question or isinstance(session.check(command), Refusal):
                return
            self._broadcast(Cause.MOVE, peer)
            peer.outbox.append(replace(cast(AnyUpdate, peer.outbox.pop()), continued=True))
            self._apply(command)

    def _set_order(self, peer: Peer, order: StandingOrder) -> None:
        asked = self._standing_answer is None
        self._orders |= dict.fromkeys(peer.seats, order)
        if asked != (self._standing_answer is None):
            peer.outbox.append(self._update(peer, Cause.ORDER))

    @property
    def _standing_answer(self) -> Command | None:
        session, decision = self.session, self.session.decision
        if decision is None or self._stand_in or (order := self._orders.get(decision.seat)) is None:
            return None
        if self._judged[0] != (key := (session.revision, order)):
            view, watched = session.view(decision.seat), self.online or session.hotseat
            answer = ruleset(session.mode).standing_answer(view, order.in_turn(session.turn), watched)
            self._judged = key, answer
        return self._judged[1]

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

    @property
    def _stand_in(self) -> str | None:
        """This is the level at which the computer answers the present decision for a person, if it does."""
        decision = self.session.decision
        return self.lent.get(decision.seat if decision else "", DEFAULT_LEVEL if self._delegating else None)

    @property
    def _hiding_thought(self) -> bool:
        decision = self.session.decision
        if not (self.online and decision and decision.kind == Ask.INTERRUPT):
            return False
        watched = any(self._present(seat) for seat in self.session.people if seat != decision.seat)
        return watched and time.monotonic() < self._changed_at + INTERRUPT_SECONDS

    def _present(self, seat: Seat) -> bool:
        return seat not in self.lent and any(seat in peer.seats for peer in self._peers)

    def _think(self) -> Command | None:
        return self.ai_worker.poll(self.session, self._stand_in)

    def _broadcast(self, cause: Cause, asker: Peer | None = None) -> None:
        if self.autosaver:
            self.autosaver.before_telling()
        self._changed_at = time.monotonic()
        for peer in self._peers:
            peer.outbox.append(self._update(peer, cause, peer is asker))

    def _update(self, peer: Peer, cause: Cause, answer: bool = False) -> AnyUpdate:
        """Build what the peer may know of the change. The game reaches a client in no other way."""
        session, decision = self.session, self.session.decision
        kept, moves = peer.new_moves(session)
        deciding = decision is None or decision.seat in peer.seats
        return Update(
            cause=cause,
            answer=answer,
            revision=self.revision,
            kept=kept,
            moves=moves,
            views=peer.view_changes(session),
            turn=session.turn,
            decision=decision,
            delegated=self._stand_in is not None or (deciding and self._standing_answer is not None),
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
