"""These run over real sockets on loopback."""

import os
import shutil
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import pytest

from derelict.net import online, table_file, tickets
from derelict.net.link import wait
from derelict.session import saves
from derelict.session.ai_worker import AiWorker
from tests.net.tables import Room, at_home, forces

SAMPLES = Path(__file__).parents[1] / "samples"


class LoopbackRoom(Room):
    def __init__(self, stack, game):
        self.stack, self.guests = stack, []
        self.host(game, "127.0.0.1")

    def host(self, game, bind=None):
        self.table = online.HostedTable(game, AiWorker(background=False), bind, begins_itself=True)
        self.stack.callback(self.table.listener.close)

    def join(self, name, side=None, invitation=None):
        with at_home(name):
            guest = online.join(invitation or self.table.invitation, name, side)
        self.guests.append((name, self.stack.enter_context(closing(guest))))
        self.until(lambda: guest.lobby or guest.ended)
        return guest

    def pump(self, times=1, dt=0.01):
        wait(0.01)
        super().pump(times, dt)

    def until(self, done):
        deadline = time.monotonic() + 60
        while not done():
            assert time.monotonic() < deadline
            self.pump()


@pytest.fixture
def room():
    with ExitStack() as stack:
        yield LoopbackRoom(stack, forces("the-kennel", raiders=2))


def test_a_killed_host_comes_back_with_the_same_invitation_seats_and_moves(room):
    room.guests.append(("Hal", hal := room.table.sit("Hal", "squad")))
    room.until(lambda: hal.seats)
    ann, bo = room.join("Ann", "squad"), room.join("Bo", "enemy")
    room.until(lambda: ann.client and bo.client and hal.client)
    room.play_until(lambda: ann.client.moves >= 3)
    invitation, moves, path = room.table.invitation, room.session.moves, room.session.autosave.path
    kept = saves.table_path(room.session.terms.id)
    assert os.name == "nt" or kept.stat().st_mode & 0o077 == 0
    with at_home("Ann"):
        (token,) = tickets.FORMAT.read(tickets.tickets_path()).tokens.values()
    assert token not in kept.read_text() + path.read_text()

    room.table.listener.close()
    del room.guests[0]
    room.until(lambda: ann.trouble and bo.trouble)
    room.host(saves.load(path))
    assert (room.table.invitation, room.session.moves) == (invitation, moves)
    room.guests.append(("Hal", hal := room.table.sit("Hal")))
    room.until(lambda: ann.connected and bo.connected and hal.client)
    assert [guest.seats for guest in (hal, ann, bo)] == [("raider1",), ("raider2",), ("enemy",)]

    for seat, guest in ("raider1", hal), ("enemy", bo):
        guest.close()
        room.guests = [each for each in room.guests if each[1] is not guest]
        room.until(lambda seat=seat: room.table.lobby.seat(seat).away)
        room.table.lend(seat)
    room.play_until(lambda: ann.replay)
    assert room.join("Bo").seats == ("enemy",)
    room.guests.append(("Hal", room.table.sit("Hal")))
    room.until(lambda: room.table.delivered)
    room.table.close()
    assert [each.name.endswith("-replay.save.json") for each in saves.saves_folder().iterdir()] == [True]


def test_a_wrong_secret_ends_the_visit_with_the_reason(room):
    guest = room.join("Eve", invitation=replace(room.table.invitation, secret=bytes(20)))
    assert "invitation" in guest.ended
    assert room.table.lobby.members == ()


def test_stored_seats_are_deleted_a_day_after_their_game_has_lost_its_autosave():
    room = Room()
    room.table.begin()
    live, gone, fresh = map(saves.table_path, (room.session.terms.id, "gone", "fresh"))
    for path in live, gone, fresh:
        path.touch()
    for path in live, gone:
        os.utime(path, (0, 0))
    saves.clear_stale_files()
    assert [path.exists() for path in (live, gone, fresh)] == [True, False, True]


def test_the_first_formats_still_open(home):
    stored = table_file.FORMAT.read(SAMPLES / "table-1.table")
    assert stored.seating.admit("a" * 32, "Another name").seats == {"squad": "Ann"}
    assert stored.seating.lent == {"squad": "easy"}
    shutil.copy(SAMPLES / "tickets-1.json", tickets.tickets_path())
    assert tickets.token_for(stored.identity.fingerprint.hex()) == "a" * 32
    assert tickets.token_for("another table") != "a" * 32


def test_the_key_is_stored_before_the_first_autosave(room, monkeypatch):
    hosted, autosave = [], saves.autosave

    def noting(session):
        hosted.append(online.was_hosted(session))
        return autosave(session)

    monkeypatch.setattr(saves, "autosave", noting)
    room.table.begin()
    assert hosted[0]
