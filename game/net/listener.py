"""Keeps the host's port open for guests."""

from .addresses import home_addresses
from .certificate import Identity
from .invitation import Invitation, checked_host
from .limits import LIMITS, Limits
from .link import Link

EVERY_ADDRESS = "::"


class Listener:
    """Listens from now until `close`. It raises an `InputError` if it cannot.

    Port 0 lets the system pick. `EVERY_ADDRESS` covers IPv4 and, where the machine has it, IPv6.
    """

    def __init__(self, bind: str, port: int, identity: Identity, limits: Limits = LIMITS) -> None:
        from .sockets.server import Server

        self.identity = identity
        self.bind = checked_host(bind or EVERY_ADDRESS)
        self._server = Server(self.bind, port, identity, limits)
        self.port = self._server.port

    def addresses(self) -> list[str]:
        """Return the addresses that an invitation could name, likeliest first."""
        return home_addresses() if self.bind in (EVERY_ADDRESS, "0.0.0.0") else [self.bind]

    def invitation(self, address: str | None = None) -> Invitation:
        host = checked_host(address or self.addresses()[0])
        return Invitation(host, self.port, self.identity.secret, self.identity.fingerprint)

    def accept(self) -> Link | None:
        """Return the next link that has shown the secret and the same release."""
        return self._server.arrivals.popleft() if self._server.arrivals else None

    def notice(self) -> str | None:
        """Return the next thing to tell the host, such as that a friend has a different release."""
        return self._server.notices.popleft() if self._server.notices else None

    def close(self, reason: str = "The host closed the game.") -> None:
        """Free the port at once, and close every link."""
        self._server.close(reason)
