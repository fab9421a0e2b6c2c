"""Each message between a table and a guest is one MessagePack value, read into these types alone."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ..board.geometry import Square
from ..board.layout import Mode
from ..core.game import Seat
from .lobby import ChatLine, Lobby, Ping, Side
from .shared_characters import CharacterOffer
from .text import LONGEST_NOTICE

Text = Annotated[str, Meta(max_length=LONGEST_NOTICE)]


class ProtocolError(Exception):
    """The other side sent what no copy of the game would send."""


# Only the other side's bytes cause these. Any other error may be a fault of this game's own.
MALFORMED = ProtocolError, msgspec.DecodeError, UnicodeDecodeError, RecursionError


class _Message(Struct, frozen=True, tag=True):
    pass


class Hello(_Message, frozen=True):
    """This is a guest's first message. With a `side`, a guest that holds no seat takes a free one there."""

    name: Text
    token: Annotated[str, Meta(min_length=32, max_length=64)]
    side: Side | None = None
    ready: bool = True
    # The guest has the art already.
    has_art: bool = False


class Rename(_Message, frozen=True):
    name: Text


class TakeSeat(_Message, frozen=True):
    """People who share a machine give a `name` for each seat."""

    seat: Text
    name: Text = ""


class LeaveSeat(_Message, frozen=True):
    seat: Seat


class ChooseSquads(_Message, frozen=True):
    squads: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=8)]


class ChooseCharacter(_Message, frozen=True):
    seat: Seat
    offer: CharacterOffer


class SetReady(_Message, frozen=True):
    ready: bool


class Say(_Message, frozen=True):
    text: Text


class Point(_Message, frozen=True):
    square: Square


class Play(_Message, frozen=True):
    """This carries a request to the `Host` or a message from it, as the JSON of `wire_types`."""

    data: bytes


class GotReplay(_Message, frozen=True):
    pass


class Goodbye(_Message, frozen=True):
    pass


class Admitted(_Message, frozen=True):
    """This is a table's first message."""

    member: int


class LobbyNews(_Message, frozen=True):
    lobby: Lobby


class Preview(_Message, frozen=True):
    """This shows the lobby its map, as the JSON of a setup on it."""

    mode: Mode
    setup: bytes


class Art(_Message, frozen=True):
    bundle: bytes


class Seated(_Message, frozen=True):
    """This carries the host's welcome. It comes again after a cut link, and when the guest's seats change."""

    mode: Mode
    welcome: bytes


class ReplayFile(_Message, frozen=True):
    """`kept` is true if the guest's saves hold it already."""

    data: bytes
    kept: bool


class Declined(_Message, frozen=True):
    """What the guest asked for in the lobby or the chat changed nothing."""

    reason: str


class Dismissed(_Message, frozen=True):
    """The link ends, and dialling again is of no use."""

    reason: str


LobbyRequest = Rename | TakeSeat | LeaveSeat | ChooseSquads | ChooseCharacter | SetReady
FromGuest = Hello | LobbyRequest | Say | Point | Play | GotReplay | Goodbye
FromTable = (
    Admitted | LobbyNews | Preview | Art | Seated | Play | ReplayFile | ChatLine | Ping | Declined | Dismissed
)

encode = msgspec.msgpack.Encoder().encode
from_guest: msgspec.msgpack.Decoder[FromGuest] = msgspec.msgpack.Decoder(FromGuest)
from_table: msgspec.msgpack.Decoder[FromTable] = msgspec.msgpack.Decoder(FromTable)
