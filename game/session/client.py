"""A client mirrors what its seats may know of a game, from the host's updates alone."""

from collections.abc import Collection, Iterable
from itertools import islice
from typing import Any, Generic, Protocol

from ..board.layout import Layout
from ..core.game import Command, Decision, Event, Seat, ViewT
from ..core.world import Entities
from .history import apply_changes
from .messages import (
    MOST_FURTHER_COMMANDS,
    AnySeenCommand,
    AnyUpdate,
    AnyWelcome,
    Cause,
    ClockTick,
    Delegate,
    Message,
    PlayRequest,
    Redo,
    Remember,
    Request,
    RunClock,
    SetOrder,
    Submit,
    Undo,
    Update,
    viewer_of,
)
from .modes import ruleset
from .standing_order import StandingOrder


class Connection(Protocol):
    """A transport to a host. It keeps messages in order, and neither method may block."""

    def send(self, request: Request) -> None: ...

    def receive(self) -> Message | None:
        """Return the next message, or None if none has come yet."""


class _Views(dict[Seat | None, ViewT]):
    """The views of one position, each built when it is first wanted."""

    def __init__(self, setup: Any, entities: dict[Seat | None, Entities]) -> None:
        self.setup, self.entities = setup, entities

    def __missing__(self, seat: Seat | None) -> ViewT:
        self[seat] = ruleset(self.setup.layout.mode).game.rebuild_view(seat, self.setup, self.entities[seat])
        return self[seat]


class GameClient(Generic[ViewT]):
    """A seat is local if it is in `local`. Any other belongs to the computer or to a remote person."""

    def __init__(self, connection: Connection, welcome: AnyWelcome) -> None:
        self.connection = connection
        self.setup, self.seats, self.local = welcome.setup, welcome.seats, welcome.local
        self.layout: Layout = self.setup.layout
        self.viewer = viewer_of(self.local)
        self.memos = dict(welcome.memos)
        self.history: list[AnySeenCommand] = []
        # This is true from a request until its answer.
        self.pending = False
        self._clock_running = False
        # This is the standing order that the host is known to hold.
        self._order: StandingOrder | None = None
        self._views: _Views[ViewT] = _Views(self.setup, {})
        self._apply(welcome.update)

    @property
    def hotseat(self) -> bool:
        return len(self.local) > 1

    @property
    def decision(self) -> Decision | None:
        return self.latest.decision

    @property
    def local_to_move(self) -> bool:
        return self.decision is not None and self.decision.seat in self.local

    @property
    def revision(self) -> int:
        return self.latest.revision

    @property
    def turn(self) -> int:
        return self.latest.turn

    @property
    def moves(self) -> int:
        return len(self.history)

    def view(self, seat: Seat | None) -> ViewT:
        """Return the view of `viewer` or of a local seat. The client holds no other."""
        return self._views[seat]

    def previous_view(self, seat: Seat | None) -> ViewT:
        """Return that view as it was before the latest update."""
        return self._previous[seat]

    def events(self) -> list[Event]:
        return [event for move in self.history for event in move.events]

    def submit(
        self, command: Command, further: Iterable[Command] = (), order: StandingOrder | None = None
    ) -> None:
        """With an `order`, that is the standing order from this command on."""
        rest = tuple(islice(further, MOST_FURTHER_COMMANDS))
        changed = None if order == self._order else order
        self._order = order or self._order
        self._ask(Submit(self._deciding, self.revision, command, rest, changed))

    def set_order(self, order: StandingOrder) -> None:
        if self.local and order != self._order:
            self._order = order
            self.connection.send(SetOrder(self.local[0], order))

    def undo(self, position: int) -> None:
        self._ask(Undo(self._deciding, self.revision, position))

    def redo(self, position: int) -> None:
        self._ask(Redo(self._deciding, self.revision, position))

    def delegate(self, kinds: Collection[str], interrupts: Collection[str] = ()) -> None:
        self._ask(Delegate(self._deciding, self.revision, tuple(kinds), tuple(interrupts)))

    def run_clock(self, seat: Seat, running: bool) -> None:
        if running != self._clock_running:
            self._clock_running = running
            self.connection.send(RunClock(seat, running))

    def remember(self, seat: Seat, memo: str) -> None:
        self.memos[seat] = memo
        self.connection.send(Remember(seat, memo))

    def receive(self) -> Message | None:
        """Take in the next message, if one has come, and return it.

        After a cut link, the connection hands over the `update` of the new welcome, which replaces all.
        """
        message = self.connection.receive()
        if isinstance(message, Update):
            self._apply(message)
            self.pending &= message.continued or not message.answer
            if message.cause is Cause.JOIN:
                # The link was cut, so the host may have heard nothing of what was last sent.
                self.pending = self._clock_running = False
                self._order = None
        elif isinstance(message, ClockTick):
            self.clock_left: float | None = message.left
        elif message:
            self.pending, self._order = False, None
        return message

    @property
    def _deciding(self) -> Seat:
        assert self.decision
        return self.decision.seat

    def _ask(self, request: PlayRequest) -> None:
        self.pending = True
        self.connection.send(request)

    def _apply(self, update: AnyUpdate) -> None:
        self.latest = update
        self.clock_left = update.clock_left
        self.history[update.kept :] = update.moves
        self._previous = self._views
        known = {} if update.cause is Cause.JOIN else self._previous.entities
        entities = {view.seat: dict(known.get(view.seat, {})) for view in update.views}
        for view in update.views:
            apply_changes(entities[view.seat], view.changes)
        self._views = _Views(self.setup, entities)
