"""Checks what a host says of the game before the screen is given any of it."""

from functools import cache
from typing import Any

import msgspec
from msgspec.json import Decoder

from ..ai.players import LEVELS
from ..board.layout import Mode
from ..session.client import GameClient
from ..session.messages import (
    AnyUpdate,
    AnyWelcome,
    Cause,
    ClockTick,
    Message,
    Refused,
    Request,
    Update,
    wire_types,
)
from ..session.modes import ruleset
from ..session.seats import PERSON
from .protocol import ProtocolError
from .setup_check import check_setup, check_values
from .text import one_line

_LONGEST_CLOCK = 24 * 3600


@cache
def decoders(mode: Mode) -> tuple[Decoder[Any], ...]:
    """Return the decoders of a mode's welcome, requests and messages."""
    return tuple(map(Decoder, wire_types(mode)))


def _require(holds: object) -> None:
    if not holds:
        raise ProtocolError


def read_setup(mode: Mode, data: bytes) -> Any:
    check_setup(setup := msgspec.json.decode(data, type=ruleset(mode).setup))
    return setup


class Mirror:
    """It plays every update into a client of its own. The rules trust a view, so it may raise anything."""

    def __init__(self, mode: Mode, data: bytes, earlier: "Mirror | None") -> None:
        self.welcome: AnyWelcome = decoders(mode)[0].decode(data)
        welcome, self._decoder = self.welcome, decoders(mode)[2]
        if earlier:
            _require(welcome.setup == earlier.welcome.setup and welcome.seats == earlier.welcome.seats)
        else:
            check_setup(welcome.setup)
            _require(set(welcome.seats) == set(ruleset(mode).game.start(welcome.setup, 0).seats))
            _require(set(welcome.seats.values()) <= {PERSON, *LEVELS})
        _require(all(welcome.seats[seat] == PERSON for seat in welcome.local))
        _require(welcome.update.cause is Cause.JOIN and welcome.update.kept == 0)
        self._next: Message | None = None
        self._client: GameClient[Any] = GameClient(self, welcome)
        self._check(welcome.update)

    @property
    def over(self) -> bool:
        return self._client.decision is None

    @property
    def outcome(self) -> Any:
        return self._client.view(self._client.viewer).outcome

    def read(self, data: bytes) -> Message:
        message: Message = self._decoder.decode(data)
        if isinstance(message, Refused):
            return Refused(one_line(message.reason))
        if isinstance(message, ClockTick):
            _require(0 <= message.left <= _LONGEST_CLOCK)
        elif isinstance(message, Update):
            _require(message.cause is not Cause.JOIN and 0 <= message.kept <= self._client.moves)
            self._next = message
            self._client.receive()
            self._check(message)
        return message

    def send(self, request: Request) -> None:
        """The mirror's client asks for nothing."""

    def receive(self) -> Message | None:
        return self._next

    def _check(self, update: AnyUpdate) -> None:
        client, decision = self._client, update.decision
        for part in *update.moves, *update.views, *update.all_events, update.turn, update.undo_refusal:
            check_values(part)
        _require(0 <= (update.clock_left or 0) <= _LONGEST_CLOCK)
        _require(all(move.seat in client.seats for move in update.moves))
        _require({view.seat for view in update.views} == {client.viewer, *client.local})
        _require(decision is None or decision.seat in client.seats)
        for change in update.views:
            view = client.view(change.seat)
            _require(view.turn == update.turn and (view.outcome is None) == (decision is not None))
            if decision and decision.seat == change.seat:
                _require(view.decision == decision and view.determinize().answerable())
