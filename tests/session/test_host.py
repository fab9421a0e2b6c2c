"""A host and its clients, with every message sent as JSON."""

import msgspec
import pytest

from derelict.core.game import RefusedError
from derelict.mission.commands import EndPhase
from derelict.session.ai_worker import AiWorker
from derelict.session.client import GameClient
from derelict.session.host import Host, LocalConnection
from derelict.session.messages import Delegate, Redo, Refused, Submit, Undo, wire_types
from derelict.session.replay import Replay
from tests.session.games import both_modes, finished, new_session, random_commands
from tests.session.test_twins import blips_worth, cp_roll_of, squad_phase, twin


class JsonConnection:
    def __init__(self, host, seats):
        self.local, self.heard = LocalConnection(host, seats), []
        welcome, self.requests, self.messages = wire_types(host.session.mode)
        self.welcome = self.hear(self.local.welcome, welcome)

    def hear(self, message, kind):
        self.heard.append(msgspec.json.encode(message))
        return msgspec.json.decode(self.heard[-1], type=kind)

    def send(self, request):
        self.local.send(msgspec.json.decode(msgspec.json.encode(request), type=self.requests))

    def receive(self):
        message = self.local.receive()
        return message and self.hear(message, self.messages)


def join(host, *seats):
    connection = JsonConnection(host, seats)
    return GameClient(connection, connection.welcome)


def hosted(session):
    """Return a client for each person, and one that only watches."""
    host = Host(session, AiWorker(background=False), saved=False)
    return {seat: join(host, seat) for seat in session.people} | {None: join(host)}


def catch_up(clients):
    while any(client.receive() for client in clients.values()):
        pass


@both_modes
def test_every_client_mirrors_its_seat_through_moves_undo_and_redo(mode):
    session = new_session(mode, enemy="easy")
    clients, undone = hosted(session), 0
    catch_up(clients)
    for command in random_commands(session, 25):
        mover = clients[session.decision.seat]
        mover.submit(command)
        catch_up(clients)
        if not mover.latest.undo_refusal:
            undone += 1
            for request, position in (mover.undo, session.moves - 1), (mover.redo, session.moves):
                request(position)
                catch_up(clients)
                assert mover.moves == position
        for seat, client in clients.items():
            assert client.view(seat).entities == session.view(seat).entities
            assert (client.history, client.decision) == (session.history(seat), session.decision)
            assert not client.pending
    assert undone


def test_a_stale_illegal_or_misplaced_request_changes_nothing():
    session = new_session()
    clients = hosted(session)
    mover, command, before = session.decision.seat, session.legal()[0], session.snapshot()
    other = next(seat for seat in session.people if seat != mover)
    for sender, request in (
        (mover, Submit(mover, 1, command)),
        (mover, Submit(mover, 0, EndPhase())),
        (mover, Undo(mover, 0, 0)),
        (mover, Redo(mover, 0, 1)),
        (other, Submit(mover, 0, command)),
        (other, Submit(other, 0, command)),
        (None, Delegate(mover, 0, (session.decision.kind,))),
    ):
        clients[sender].connection.send(request)
        assert isinstance(clients[sender].receive(), Refused)
        assert not any(client.receive() for client in clients.values())
    assert (session.snapshot(), session.revision) == (before, 0)


@pytest.mark.parametrize("seat", ["squad", "enemy"])
def test_a_seat_that_is_taken_or_is_the_computers_cannot_be_joined(seat):
    host = Host(new_session(enemy="easy"), AiWorker(background=False), saved=False)
    join(host, "squad")
    with pytest.raises(RefusedError):
        join(host, seat)


@pytest.mark.parametrize(
    ("owner", "stranger", "secret"), [("enemy", "squad", blips_worth), ("squad", "enemy", cp_roll_of)]
)
def test_the_bytes_sent_hold_no_seed_and_no_other_seats_secret(owner, stranger, secret):
    def heard(value, seed):
        clients = hosted(twin(start, secret(value), seed))
        clients["squad"].submit(EndPhase())
        catch_up(clients)
        return {seat: client.connection.heard for seat, client in clients.items()}

    start = squad_phase(1)
    first, second = heard(1, 111), heard(3, 222)
    assert len(first[stranger]) == 2
    assert (first[stranger], first[None]) == (second[stranger], second[None])
    assert first[owner] != second[owner]


def test_everybodys_dice_are_sent_only_once_the_game_is_over():
    session = new_session()
    assert not hosted(session)[None].latest.all_events
    watcher = hosted(finished(session))[None]
    assert len(watcher.latest.all_events) > len(watcher.events())


def test_a_replay_of_an_unfinished_game_keeps_the_other_sides_secrets():
    session = new_session(enemy="easy")
    assert Replay(session).view(0, "squad").seat == "squad"
    with pytest.raises(RefusedError):
        Replay(session).view(0, "enemy")
    assert Replay(finished(session)).view(0, "enemy").seat == "enemy"
