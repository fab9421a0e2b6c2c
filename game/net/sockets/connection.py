"""Carries a link over a WebSocket, within the limits that both ends hold each other to."""

import asyncio
from contextlib import suppress
from typing import Any

from websockets.asyncio.connection import Connection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode, Frame
from websockets.protocol import Event

from ...session.store import MEGABYTE
from ..allowance import Allowance
from ..limits import Limits, Traffic
from ..link import Link, MessageQueue, wake
from .loop import QUIET_LOG, finish_before_exit, network_loop

# A long message goes in fragments, so that the keep-alive's pings pass between them on a slow line.
_FRAGMENT = 65536
# A close frame has room for little more.
_REASON_BYTES = 120


def library_options(limits: Limits, incoming: Traffic) -> dict[str, Any]:
    return {
        "max_size": incoming.message_size,
        "ping_interval": limits.ping_seconds,
        "ping_timeout": limits.silence_seconds,
        "close_timeout": limits.close_seconds,
        # The size of a compressed message could betray a secret that is in it.
        "compression": None,
        "logger": QUIET_LOG,
    }


class LimitedConnection(Connection):
    """Cuts off an end that floods or stops reading. It counts frames, since pings can flood too."""

    fault: str | None = None
    _stall: asyncio.TimerHandle | None = None

    def limit(self, limits: Limits, incoming: Traffic) -> None:
        self._stall_seconds = limits.silence_seconds
        self._frames = Allowance(
            incoming.messages_per_second * limits.burst_seconds, incoming.messages_per_second
        )
        self._bytes = Allowance(incoming.bytes_per_second * limits.burst_seconds, incoming.bytes_per_second)

    def cut(self, fault: str) -> None:
        self.fault = self.fault or fault
        self.transport.abort()

    def process_event(self, event: Event) -> None:
        if self.fault:
            return
        now = self.loop.time()
        if isinstance(event, Frame) and not (
            self._frames.spend(now) and self._bytes.spend(now, len(event.data))
        ):
            self.cut("sent too much too fast")
        else:
            super().process_event(event)

    def pause_writing(self) -> None:
        # The library's keep-alive waits for ever behind a full buffer.
        self._stall = self.loop.call_later(self._stall_seconds, self.cut, "stopped answering")
        super().pause_writing()

    def resume_writing(self) -> None:
        if self._stall:
            self._stall.cancel()
        super().resume_writing()


class SocketLink(Link):
    """The game's thread calls `Link`'s methods, and the network thread calls the rest."""

    def __init__(self, peer: str, limits: Limits, incoming: Traffic, outgoing: Traffic) -> None:
        super().__init__()
        self._peer = peer
        self._limits = limits
        self._incoming = incoming
        self._outgoing = outgoing
        self._outbox = MessageQueue()
        self._sendable = asyncio.Event()
        self._connection: LimitedConnection | None = None
        self._farewell: str | None = None

    def _transmit(self, message: bytes) -> None:
        if len(message) > self._outgoing.message_size:
            self.close(f"A message was too large to send: the limit is {_size(self._outgoing)}.")
        elif self._outbox.size + len(message) > self._outgoing.backlog:
            self._drop("fell too far behind")
        else:
            self._outbox.put(message)
            network_loop().call_soon_threadsafe(self._sendable.set)

    def _hang_up(self, reason: str) -> None:
        finish_before_exit(self._flush(reason))

    def _drop(self, fault: str) -> None:
        self._end(f"{self._peer} {fault}, so the connection was dropped.")
        self._inbox.clear()
        self._outbox.clear()
        if self._connection:
            network_loop().call_soon_threadsafe(self._connection.cut, fault)
        else:
            self._hang_up("")

    async def _flush(self, reason: str) -> None:
        self._farewell = reason.encode(errors="replace")[:_REASON_BYTES].decode(errors="ignore")
        self._sendable.set()
        if self._connection:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._connection.wait_closed(), self._limits.flush_seconds)
            self._connection.transport.abort()

    async def run(self, connection: LimitedConnection) -> None:
        """Move messages both ways until the connection ends."""
        self._connection = connection
        self.connected = True
        wake()
        writer = asyncio.create_task(self._write(connection))
        try:
            await self._read(connection)
        except ConnectionClosed as closed:
            if fault := connection.fault or self._fault_in(closed):
                self._drop(fault)
            elif closed.rcvd:
                said = "".join(char for char in closed.rcvd.reason if char.isprintable())
                normal = closed.rcvd.code == CloseCode.NORMAL_CLOSURE
                self._end(said if said and normal else f"{self._peer} closed the connection.")
        finally:
            self._end(f"The connection to {self._peer.lower()} was lost.")
            self._outbox.clear()
            writer.cancel()
            connection.transport.abort()

    async def _read(self, connection: LimitedConnection) -> None:
        while True:
            message = await connection.recv()
            if isinstance(message, str):
                return self._drop("sent something that is not part of the game")
            if self._inbox.size + len(message) > self._incoming.backlog:
                return self._drop("sent too much too fast")
            self._deliver(message)

    async def _write(self, connection: LimitedConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                self._sendable.clear()
                if (message := self._outbox.take()) is not None:
                    fragments = (message[at : at + _FRAGMENT] for at in range(0, len(message), _FRAGMENT))
                    await connection.send(message if len(message) <= _FRAGMENT else fragments)
                elif self._farewell is not None:
                    return await connection.close(reason=self._farewell)
                else:
                    await self._sendable.wait()

    def _fault_in(self, closed: ConnectionClosed) -> str | None:
        """Return what the other end did, if the library closed the connection over it."""
        if closed.sent is None or closed.rcvd_then_sent or closed.sent.code == CloseCode.NORMAL_CLOSURE:
            return None
        if closed.sent.code == CloseCode.MESSAGE_TOO_BIG:
            return f"sent a message of over {_size(self._incoming)}"
        if closed.sent.code == CloseCode.INTERNAL_ERROR:
            return "stopped answering"
        return "sent something that is not part of the game"


def _size(traffic: Traffic) -> str:
    return f"{traffic.message_size / MEGABYTE:g} MB"
