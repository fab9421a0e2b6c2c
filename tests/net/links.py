"""Links on loopback, for tests."""

import socket
import ssl
import time
from contextlib import ExitStack, suppress

from websockets.client import ClientProtocol
from websockets.server import ServerProtocol
from websockets.uri import parse_uri

from derelict.net.addresses import LOOPBACK
from derelict.net.certificate import Identity, server_context
from derelict.net.dialler import dial
from derelict.net.invitation import Invitation
from derelict.net.limits import LIMITS
from derelict.net.link import wait
from derelict.net.listener import Listener
from derelict.net.sockets import greeting

IDENTITY = Identity.create()
PATIENCE = 20


def until(condition, seconds=PATIENCE):
    """Return the condition's first value that is not None or False."""
    deadline = time.monotonic() + seconds
    while (value := condition()) is None or value is False:
        assert time.monotonic() < deadline, "The condition never held."
        wait(0.01)
    return value


class Loopback(ExitStack):
    """Opens listeners, links and bare sockets, and closes them all at the end."""

    def listen(self, limits=LIMITS, port=0):
        listener = Listener(LOOPBACK, port, IDENTITY, limits)
        self.callback(listener.close)
        return listener

    def dial(self, invitation, limits=LIMITS):
        link = dial(invitation, limits)
        self.callback(link.close)
        return link

    def join(self, listener, limits=LIMITS):
        """Return the host's end and the guest's."""
        guest = self.dial(listener.invitation(), limits)
        return until(listener.accept), guest

    def stranger(self, listener, secure=False):
        bare = self.enter_context(socket.create_connection((LOOPBACK, listener.port), PATIENCE))
        if not secure:
            return bare
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return self.enter_context(context.wrap_socket(bare))

    def bare_guest(self, listener, release=None):
        """Return a socket that has sent a greeting, and does nothing more by itself."""
        request = ClientProtocol(parse_uri("wss://derelict/")).connect()
        request.headers[greeting.SECRET_HEADER] = greeting.credentials(IDENTITY.secret)
        request.headers[greeting.RELEASE_HEADER] = release or greeting.release()
        guest = self.stranger(listener, secure=True)
        guest.sendall(request.serialize())
        return guest

    def bare_port(self):
        """Return a listening socket that answers nothing by itself, and an invitation to it."""
        port = self.enter_context(socket.create_server((LOOPBACK, 0)))
        port.settimeout(PATIENCE)
        return port, Invitation(LOOPBACK, port.getsockname()[1], IDENTITY.secret, IDENTITY.fingerprint)

    def pick_up(self, port, identity=IDENTITY):
        bare = self.enter_context(port.accept()[0])
        bare.settimeout(PATIENCE)
        return self.enter_context(server_context(identity).wrap_socket(bare, server_side=True))

    def bare_host(self, limits=LIMITS, release=None):
        """Return a guest's link, and the socket of a host that has answered its greeting."""
        port, invitation = self.bare_port()
        link = self.dial(invitation, limits)
        host, protocol = self.pick_up(port), ServerProtocol()
        protocol.receive_data(host.recv(65536))
        response = protocol.accept(protocol.events_received()[0])
        response.headers[greeting.RELEASE_HEADER] = release or greeting.release()
        host.sendall(response.serialize())
        return link, host


def ending(link):
    """Read the link to its end, and return the reason."""

    def read():
        while link.receive() is not None:
            pass
        return link.closed

    return until(read)


def heard(bare):
    """Return all that a bare socket gets until it is hung up on."""
    data = b""
    with suppress(ConnectionError, ssl.SSLError):
        while chunk := bare.recv(65536):
            data += chunk
    return data


def works(host, guest):
    guest.send(b"there")
    host.send(b"back")
    return (until(host.receive), until(guest.receive)) == (b"there", b"back")


def quiet_loopback(caplog, capfd):
    """No library may log or print, whatever happens on a link."""
    with Loopback() as loopback:
        yield loopback
    assert (caplog.get_records("call"), capfd.readouterr().err) == ([], "")
