"""Dials a host, and checks its certificate before the secret is sent."""

import socket
import ssl
from concurrent.futures import Future
from http import HTTPStatus
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.http11 import Response

from ..certificate import fingerprint_of
from ..invitation import Invitation
from ..limits import Limits
from . import greeting
from .connection import LimitedConnection, SocketLink, library_options
from .loop import start


class _DialError(Exception):
    def __init__(self, reason: str, final: bool) -> None:
        super().__init__(reason)
        self.final = final


class _PinnedConnection(LimitedConnection, ClientConnection):
    invitation: Invitation

    async def handshake(self, *args: Any, **options: Any) -> None:
        certificate = self.transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
        if fingerprint_of(certificate or b"") != self.invitation.fingerprint:
            raise _DialError(
                f"The game at {self.invitation.address} is not the one in this invitation: its certificate"
                " differs. Ask the host for a new invitation.",
                final=True,
            )
        try:
            await super().handshake(*args, **options)
        except InvalidStatus as error:
            # The library would follow a redirect, and this error stops it.
            raise _refusal(error.response) from error
        if self.response and greeting.release_in(self.response.headers) != greeting.release():
            raise _other_release(self.response)


def _other_release(response: Response) -> _DialError:
    theirs = greeting.release_in(response.headers)
    return _DialError(greeting.different_releases("The host", theirs, greeting.release()), final=True)


def _refusal(response: Response) -> _DialError:
    if response.status_code == HTTPStatus.CONFLICT:
        return _other_release(response)
    if response.status_code == HTTPStatus.FORBIDDEN:
        return _DialError("The host did not accept this invitation's secret. Ask for a new one.", final=True)
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return _DialError("The host's game is full. Try again when somebody has left.", final=False)
    return _DialError("The host is not taking players now.", final=False)


def _explain(error: Exception, invitation: Invitation) -> str:
    address = invitation.address
    if isinstance(error, socket.gaierror):
        return f"No machine called {invitation.host} was found. Check the address in the invitation."
    if isinstance(error, TimeoutError):
        return f"{address} did not answer in time. Check the address, and the host's firewall and router."
    if isinstance(error, ConnectionRefusedError):
        return f"Nobody is hosting at {address}. Check the address, and that the host's game is open."
    if isinstance(error, ssl.SSLError | ConnectionError | WebSocketException):
        return f"{address} hung up, or did not answer as a Derelict game. Check the address and the port."
    return (
        f"{address} could not be reached. Check the address, your network, and that the host's game is open."
    )


class DialledLink(SocketLink):
    def __init__(self, invitation: Invitation, limits: Limits) -> None:
        super().__init__("The host", limits, limits.from_host, limits.from_guest)
        self._invitation = invitation
        self._work: Future[None] = start(self._dial())

    async def _flush(self, reason: str) -> None:
        if not self.connected:
            self._work.cancel()
        await super()._flush(reason)

    def _new_connection(self, *args: Any, **options: Any) -> _PinnedConnection:
        connection = _PinnedConnection(*args, **options)
        connection.invitation = self._invitation
        connection.limit(self._limits, self._incoming)
        return connection

    async def _dial(self) -> None:
        # No authority signs a host's certificate. Its fingerprint is checked instead.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
        options = library_options(self._limits, self._incoming)
        options["create_connection"] = self._new_connection
        try:
            connection = await connect(
                "wss://derelict/",
                host=self._invitation.host,
                port=self._invitation.port,
                ssl=context,
                proxy=None,
                # A name may have an IPv6 address that leads nowhere, beside an IPv4 one that works.
                happy_eyeballs_delay=0.25,
                open_timeout=self._limits.dial_seconds,
                user_agent_header=None,
                additional_headers={
                    greeting.SECRET_HEADER: greeting.credentials(self._invitation.secret),
                    greeting.RELEASE_HEADER: greeting.release(),
                },
                **options,
            )
        except _DialError as error:
            self.final = error.final
            self._end(str(error))
        except Exception as error:
            # A malformed answer makes the library raise errors of many kinds, and each must end the link.
            self._end(_explain(error, self._invitation))
        else:
            assert isinstance(connection, _PinnedConnection)
            await self.run(connection)
