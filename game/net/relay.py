"""Carries a game in play between its `Host` and the table's links."""

from functools import cached_property

import msgspec

from ..session import savefile
from ..session.host import Host
from . import protocol as wire
from .bundle import pack_bundle
from .lobby import Ping
from .mirror import decoders
from .visitor import Visitor


class Relay:
    def __init__(self, host: Host) -> None:
        self.host, self._session = host, host.session

    def handle(self, visitor: Visitor, data: bytes) -> None:
        if visitor.peer is None:
            raise wire.ProtocolError
        self.host.handle(visitor.peer, decoders(self._session.mode)[1].decode(data))

    def unseat(self, visitor: Visitor) -> None:
        if visitor.peer:
            self.host.leave(visitor.peer)
            visitor.peer = None

    def seat(self, visitors: list[Visitor]) -> None:
        """Join each admitted visitor to the host with the seats that are now its own."""
        wanted = {
            visitor: tuple(seat for seat in self._session.seats if seat in visitor.person.seats)
            for visitor in visitors
            if visitor.person
        }
        moving = [each for each, seats in wanted.items() if not each.peer or each.peer.seats != seats]
        for visitor in moving:
            self.unseat(visitor)
        for visitor in moving:
            if not visitor.has_art:
                visitor.send(wire.Art(self._art))
                visitor.has_art = True
            visitor.peer, welcome = self.host.join(wanted[visitor])
            visitor.send(wire.Seated(self._session.mode, msgspec.json.encode(welcome)))

    def ping(self, visitors: list[Visitor], ping: Ping) -> None:
        if any(ping.square in section for section in self._session.layout.sections):
            for visitor in visitors:
                if visitor.peer:
                    visitor.send(ping)

    def flush(self, visitor: Visitor) -> None:
        if not (visitor.peer and visitor.person):
            return
        while visitor.peer.outbox:
            visitor.send(wire.Play(msgspec.json.encode(visitor.peer.outbox.popleft())))
        if self._session.decision is None and not visitor.has_replay:
            visitor.has_replay = True
            visitor.send(wire.ReplayFile(self._replay, visitor.person.has_replay or visitor.local))

    @cached_property
    def _art(self) -> bytes:
        return pack_bundle(self._session.setup, self._session.decor)

    @cached_property
    def _replay(self) -> bytes:
        return savefile.encode(self._session, "replay")
