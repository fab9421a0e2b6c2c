"""Listens, and lets in those who show the secret and the same release."""

import asyncio
import errno
import hmac
import socket
from collections import Counter, deque
from http import HTTPStatus
from typing import Any, cast

from websockets.asyncio import server as websocket_server
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from ...core.errors import InputError
from ..certificate import Identity, server_context
from ..invitation import HIGHEST_PORT
from ..limits import Limits
from ..link import Link, wake
from . import greeting
from .connection import LimitedConnection, SocketLink, library_options
from .loop import start

_MOST_NOTICES = 16


def _listening_socket(bind: str, port: int) -> socket.socket:
    if not 0 <= port <= HIGHEST_PORT:
        raise InputError(f"The port must be a number from 0 to {HIGHEST_PORT}, not {port}.")
    both = bind == "::" and socket.has_dualstack_ipv6()
    host = "0.0.0.0" if bind == "::" and not both else bind
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # This sets SO_REUSEADDR where a restarted host needs it to take its old port.
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"Port {port} is in use, perhaps by another Derelict. Close that, or choose another port."
        elif error.errno == errno.EACCES:
            cause = f"This system does not let the game use port {port}. Choose another, above 1023."
        else:
            cause = f"The game cannot listen on {bind}: it is not one of this machine's addresses."
        raise InputError(cause) from error


class _GuestConnection(LimitedConnection, ServerConnection):
    caller: "_Caller"


class _Caller(asyncio.Protocol):
    """A connection until TLS is up. The library hears of it only then, which is too late to count it."""

    def __init__(self, server: "Server", connection: _GuestConnection) -> None:
        self._server = server
        self._connection = connection
        self._early = bytearray()
        connection.caller = self

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self._task = asyncio.create_task(self._start_tls())
        self._server.count(self)

    def data_received(self, data: bytes) -> None:
        self._early += data

    async def _start_tls(self) -> None:
        secure = None
        try:
            self.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if not self.transport.is_closing():
                loop = asyncio.get_running_loop()
                secure = await loop.start_tls(self.transport, self, self._server.context, server_side=True)
        except OSError:
            pass
        if secure is None or self.transport.is_closing():
            self._server.turn_away(self)
            return
        secure.set_protocol(self._connection)
        self._connection.connection_made(secure)
        if self._early:
            self._connection.data_received(bytes(self._early))
            self._early.clear()


class Server:
    """The game's thread makes it, closes it and empties its queues. The network thread does the rest."""

    def __init__(self, bind: str, port: int, identity: Identity, limits: Limits) -> None:
        self.context = server_context(identity)
        self.arrivals: deque[Link] = deque()
        self.notices: deque[str] = deque(maxlen=_MOST_NOTICES)
        self._credentials = greeting.credentials(identity.secret).encode()
        self._release = greeting.release()
        self._limits = limits
        self._ungreeted: dict[_Caller, asyncio.TimerHandle] = {}
        self._links: set[SocketLink] = set()
        listening = _listening_socket(bind, port)
        self.port: int = listening.getsockname()[1]
        self._server = start(self._listen(listening)).result()

    def close(self, reason: str) -> None:
        for link in start(self._stop_listening()).result():
            link.close(reason)

    def count(self, caller: _Caller) -> None:
        """Start the caller's time to greet, and make room for it."""
        loop = asyncio.get_running_loop()
        self._ungreeted[caller] = loop.call_later(self._limits.greet_seconds, self.turn_away, caller)
        if len(self._ungreeted) > self._limits.ungreeted:
            # The oldest from the busiest address goes, so strangers push out each other and not a friend.
            counts = Counter(each.address for each in self._ungreeted)
            self.turn_away(max(self._ungreeted, key=lambda each: counts[each.address]))

    def turn_away(self, caller: _Caller) -> None:
        self._stop_counting(caller)
        caller.transport.abort()

    def _stop_counting(self, caller: _Caller) -> None:
        if timer := self._ungreeted.pop(caller, None):
            timer.cancel()

    async def _listen(self, listening: socket.socket) -> websocket_server.Server:
        options = library_options(self._limits, self._limits.from_guest)
        options["create_connection"] = self._new_caller
        return await websocket_server.serve(
            self._serve,
            sock=listening,
            process_request=self._check_greeting,
            process_response=self._add_release,
            server_header=None,
            **options,
        )

    async def _stop_listening(self) -> list[SocketLink]:
        self._server.server.close()
        for caller in list(self._ungreeted):
            self.turn_away(caller)
        return list(self._links)

    def _new_caller(self, *args: Any, **options: Any) -> _Caller:
        connection = _GuestConnection(*args, **options)
        connection.limit(self._limits, self._limits.from_guest)
        return _Caller(self, connection)

    def _check_greeting(self, connection: ServerConnection, request: Request) -> Response | None:
        if not self._knows_secret(request):
            return connection.respond(HTTPStatus.FORBIDDEN, "")
        if (theirs := greeting.release_in(request.headers)) != self._release:
            self._tell_host(greeting.different_releases("A player who tried to join", theirs, self._release))
            return connection.respond(HTTPStatus.CONFLICT, "")
        if len(self._links.union(self.arrivals.copy())) >= self._limits.connections:
            self._tell_host(f"A player could not join: the limit is {self._limits.connections} connections.")
            return connection.respond(HTTPStatus.TOO_MANY_REQUESTS, "")
        return None

    def _knows_secret(self, request: Request) -> bool:
        shown = greeting.header(request.headers, greeting.SECRET_HEADER).encode(errors="replace")
        return hmac.compare_digest(shown, self._credentials)

    def _add_release(self, _: ServerConnection, request: Request, response: Response) -> None:
        if self._knows_secret(request):
            response.headers[greeting.RELEASE_HEADER] = self._release

    def _tell_host(self, notice: str) -> None:
        if notice not in self.notices.copy():
            self.notices.append(notice)
            wake()

    async def _serve(self, connection: ServerConnection) -> None:
        assert isinstance(connection, _GuestConnection)
        self._stop_counting(connection.caller)
        link = SocketLink("The player", self._limits, self._limits.from_guest, self._limits.from_host)
        link.connected = True
        self._links.add(link)
        self.arrivals.append(link)
        try:
            await link.run(connection)
        finally:
            self._links.discard(link)
