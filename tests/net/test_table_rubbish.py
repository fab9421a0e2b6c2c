import json
import random

import pytest
from msgspec.structs import replace

from derelict.net import protocol as wire
from derelict.net.guest import FAULT, NONSENSE, Guest
from derelict.net.lobby import Ping
from derelict.net.memory_link import MemoryLink
from derelict.net.redial import ANSWER_SECONDS
from derelict.net.table import GREETING_SECONDS, RUBBISH
from tests.net.tables import Room, duel

HELLO = wire.encode(wire.Hello("Eve", "e" * 32))
RAW = [b"", b"\xff" * 40, b"\x91" * 100_000, b'{"type": "Say"}']


@pytest.mark.parametrize(
    "sent",
    [
        *([HELLO, raw] for raw in RAW),
        [wire.encode(wire.Say("early"))],
        [HELLO, HELLO],
        [HELLO, wire.encode(wire.GotReplay())],
        [HELLO, wire.encode(wire.Admitted(1))],
        [HELLO, wire.encode(wire.Play(b'{"type": "Undo"}'))],
    ],
    ids=lambda sent: str(len(sent[-1])),
)
def test_rubbish_drops_that_link_and_the_game_goes_on(sent):
    room, *_ = duel()
    room.table.attach((link := MemoryLink()).other)
    for data in sent:
        link.send(data)
        room.pump(1)
    assert link.closed == wire.from_table.decode(link.inbox[-1]).reason == RUBBISH
    room.play_until(lambda: room.session.moves == 2)


def test_a_link_that_never_greets_is_closed_and_told_nothing():
    room, *_ = duel()
    room.table.attach((link := MemoryLink()).other)
    room.pump(1, dt=GREETING_SECONDS + 1)
    assert link.closed
    assert not link.inbox


def test_a_guest_leaves_a_host_that_sends_rubbish_or_speaks_out_of_turn():
    out_of_place = [
        wire.Admitted(1),
        wire.Play(b"{}"),
        wire.Seated("raid", b"{}"),
        wire.ReplayFile(b"", False),
        wire.Preview("mission", b"[]"),
        Ping((-1, -1), "Ann", None),
    ]
    room = Room()
    for number, data in enumerate([*RAW, *map(wire.encode, out_of_place)]):
        guest = room.join(name := f"Guest {number}")
        room.links[name].other.send(data)
        room.pump()
        assert guest.ended == room.links[name].closed == NONSENSE


def test_a_guests_own_error_is_logged_once_and_the_host_never_learns_where(home):
    room, ann, _ = duel()
    for _ in range(2):
        with ann.guard():
            raise KeyError("a bug")
    [log] = home.glob("logs/*.log")
    assert log.read_text(encoding="utf-8").count("KeyError: 'a bug'") == 1
    assert ann.ended.startswith(FAULT) and str(log) in ann.ended
    assert room.links["Ann"].closed == FAULT


def test_a_table_logs_its_first_own_error_and_no_rubbish(home, monkeypatch):
    room, ann, bob = duel()
    room.table.attach((link := MemoryLink()).other)
    link.send(RAW[1])
    room.pump()
    assert not list(home.glob("logs/*"))
    monkeypatch.setattr(room.table, "_point", lambda *_: {}["a bug"])
    ann.ping((0, 0))
    bob.ping((0, 0))
    room.pump()
    [log], [warning] = home.glob("logs/*.log"), room.table.warnings
    assert log.read_text(encoding="utf-8").count("KeyError: 'a bug'") == 1
    assert str(log) in warning


def test_a_flood_from_a_host_is_read_a_little_at_a_time():
    room, ann, _ = duel()
    link = room.links["Ann"]
    link.inbox.extend([wire.encode(wire.Declined("x" * 100_000))] * 100)
    ann.update(0)
    assert 90 < len(link.inbox) < 100


def test_a_host_that_never_answers_is_given_up():
    guest = Guest(MemoryLink, "e" * 32, "Eve")
    guest.update(0)
    guest.update(ANSWER_SECONDS + 1)
    assert guest.ended == "The host does not answer."


def tampered(change):
    room, ann, _ = duel()
    room.play_until(lambda: ann.client.local_to_move)
    room.move(ann)
    room.table.update(0)
    inbox = room.links["Ann"].inbox
    message = wire.from_table.decode(inbox[0])
    change(update := json.loads(message.data))
    inbox[0] = wire.encode(replace(message, data=json.dumps(update).encode()))
    moves = ann.client.moves
    room.pump()
    return ann, moves


@pytest.mark.parametrize(
    "change",
    [
        lambda update: update.update(kept=99),
        lambda update: update.update(views=[]),
        lambda update: update.update(turn=10**12),
        lambda update: update.update(decision=None),
        lambda update: update.update(decision={"seat": "nobody", "kind": "act"}),
        lambda update: update["views"][0].update(changes=[[entity] for entity in range(500)]),
    ],
)
def test_well_typed_nonsense_never_reaches_the_screen(change):
    ann, moves = tampered(change)
    assert ann.ended.startswith((NONSENSE, FAULT))
    assert ann.client.moves == moves
    assert not ann.client.pending


def test_a_guest_survives_any_damage_to_what_a_host_sends():
    room, *_ = duel()
    room.table.attach((recorder := MemoryLink()).other)
    recorder.send(HELLO)
    room.play_until(lambda: room.session.moves == 6)
    dice, ended = random.Random(1), 0
    for _ in range(40):
        sent = [bytearray(data) for data in recorder.inbox]
        victim = dice.choice([data for data in sent if len(data) > 100])
        victim[dice.randrange(len(victim))] = dice.choice(b"0123456789-[]")
        (link := MemoryLink()).inbox.extend(map(bytes, sent))
        guest = Guest(lambda link=link: link, "e" * 32, "Eve")
        guest.update(0)
        while guest.client and guest.client.receive():
            guest.client.view(None)
        ended += bool(guest.ended)
    assert ended > 10
