"""The fuzzer's targets for online play. The links are in memory, so no socket is opened."""

import random
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from msgspec import msgpack

from derelict.ai.players import make_player
from derelict.content.characters import EXAMPLE
from derelict.content.maps import LoadedMap
from derelict.core.errors import InputError
from derelict.net import protocol as wire
from derelict.net.forces import Forces
from derelict.net.guest import Guest
from derelict.net.invitation import Invitation
from derelict.net.lobby import Terms
from derelict.net.memory_link import MemoryLink
from derelict.net.shared_characters import CharacterOffer
from derelict.net.table import Table
from derelict.session.ai_worker import AiWorker
from tools.fuzz_changes import any_leaf, mutate_text

TOKEN = "0" * 32
MOVES = 8
ODD_FIELDS = [None, True, -1, 10**12, float("nan"), "", "x" * 5000, "\x1b[2J", b"", b"{}", [], {}, [[]]]


class _Recorded:
    """This is one end of a link, which keeps all that passes through it."""

    closed = None

    def __init__(self, link: MemoryLink) -> None:
        self._link, self.close = link, link.close
        self.sent: list[bytes] = []
        self.received: list[bytes] = []

    def send(self, data: bytes) -> None:
        self.sent.append(data)
        self._link.send(data)

    def receive(self) -> bytes | None:
        if data := self._link.receive():
            self.received.append(data)
        return data


def _table(loaded: LoadedMap) -> Table:
    return Table(Forces(loaded, Terms(level="easy", raiders=1), seed=1), AiWorker(background=False))


def _begin(table: Table) -> None:
    # A recorded request must fit the position again, and a host counts revisions from a random number.
    with patch("secrets.randbits", return_value=0):
        table.begin()


def _record(loaded: LoadedMap) -> _Recorded:
    """Return the link of a guest that uses the lobby and the chat, and then makes some moves."""
    near = MemoryLink()
    link = _Recorded(near)
    with closing(_table(loaded)) as table:
        table.attach(near.other)
        guest = Guest(lambda: link, TOKEN, "Guest", "squad")

        def pump() -> None:
            for _ in range(2):
                guest.update(1)
                table.update(1)
            while guest.client and guest.client.receive():
                pass

        pump()
        seat = guest.seats[0]
        guest.rename("Another")
        guest.leave_seat(seat)
        guest.take_seat(seat)
        guest.choose_squads(["orks"])
        link.send(wire.encode(wire.ChooseCharacter(seat, CharacterOffer(text=EXAMPLE.read_text("utf-8")))))
        guest.say("Hello")
        pump()
        guest.set_ready(True)
        pump()
        _begin(table)
        pump()
        guest.ping(loaded.layout.sections[0][0])
        guest.client.remember(seat, "A memo")
        player = make_player(loaded.layout.mode, seat, "easy", 0)
        for _ in range(MOVES):
            if guest.client.local_to_move and not guest.client.pending:
                guest.client.submit(player.choose(guest.client.view(seat)))
            pump()
        guest.close()
    return link


def _mutate_messages(data: bytes, chance: random.Random) -> bytes:
    """Spoil one message: its bytes, one of its fields, or the text that a field carries."""
    messages = msgpack.decode(data)
    place = chance.randrange(len(messages))
    document = msgpack.decode(messages[place])
    parent, key = any_leaf(document, chance)
    value = parent[key]
    if isinstance(value, bytes):
        parent[key] = mutate_text(value, chance)
    elif isinstance(value, str) and len(value) > 100:
        parent[key] = mutate_text(value.encode(), chance).decode(errors="replace")
    else:
        parent[key] = chance.choice(ODD_FIELDS)
    raw = chance.random() < 0.2
    messages[place] = mutate_text(messages[place], chance) if raw else msgpack.encode(document)
    return msgpack.encode(messages)


def _hear_a_host(path: Path) -> None:
    link = MemoryLink()
    with closing(Guest(lambda: link, TOKEN, "Guest")) as guest:
        for message in msgpack.decode(path.read_bytes()):
            link.other.send(message)
            guest.update(0)
            while guest.client and guest.client.receive():
                pass
        if guest.ended:
            raise InputError(guest.ended)


def _hear_a_guest(loaded: LoadedMap, lobby_messages: int, path: Path) -> None:
    link = MemoryLink()
    with closing(_table(loaded)) as table:
        table.attach(link.other)
        # The last message says goodbye, which would close even a sound link.
        for number, message in enumerate(msgpack.decode(path.read_bytes())[:-1]):
            if number == lobby_messages:
                _begin(table)
            link.send(message)
            table.update(1)
        if link.closed:
            raise InputError(link.closed)


def net_targets(folder: Path, maps: list[LoadedMap]) -> dict[str, list[Any]]:
    def stored(name: str, data: bytes) -> Path:
        (folder / name).write_bytes(data)
        return folder / name

    def read_invitation(path: Path) -> Invitation:
        return Invitation.parse(path.read_bytes().decode(errors="surrogateescape"))

    line = stored("invitation.txt", str(Invitation("127.0.0.1", 4000, bytes(20), bytes(32))).encode())
    found: dict[str, list[Any]] = {"invitations": [(line, mutate_text, read_invitation)]}
    for loaded in maps:
        link, mode = _record(loaded), loaded.layout.mode
        from_host = stored(f"{mode}-from-host.msgpack", msgpack.encode(link.received))
        from_guest = stored(f"{mode}-from-guest.msgpack", msgpack.encode(link.sent))
        hear_a_guest = partial(_hear_a_guest, loaded, link.sent.index(wire.encode(wire.SetReady(True))) + 1)
        # The fuzzer would prove nothing if even the sound messages were refused.
        _hear_a_host(from_host)
        hear_a_guest(from_guest)
        found.setdefault("from-host", []).append((from_host, _mutate_messages, _hear_a_host))
        found.setdefault("from-guest", []).append((from_guest, _mutate_messages, hear_a_guest))
    return found
