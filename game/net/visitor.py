"""A visitor is the table's end of one guest's link."""

from dataclasses import dataclass

from ..session.host import Peer
from .lobby import Lobby
from .memory_link import AnyLink
from .protocol import Dismissed, FromTable, encode
from .seating import Person


@dataclass(eq=False)
class Visitor:
    link: AnyLink
    arrived: float
    # Only the host's own screen is `local`.
    local: bool = False
    person: Person | None = None
    peer: Peer | None = None
    # These say what it has been sent.
    lobby: Lobby | None = None
    preview: object = None
    has_art: bool = False
    has_replay: bool = False

    def send(self, message: FromTable) -> None:
        self.link.send(encode(message))

    def dismiss(self, reason: str) -> None:
        self.send(Dismissed(reason))
        self.link.close(reason)
