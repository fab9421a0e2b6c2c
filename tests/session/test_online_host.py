"""A host whose clients come and go: lending, standing orders, the clock and the dice."""

from collections import Counter

import pytest

from derelict.core.dice import Dice, dice_key
from derelict.core.game import RefusedError
from derelict.mission.commands import EndPhase, Pass, Step, UseDoor
from derelict.mission.components import Phase
from derelict.session import savefile, saves
from derelict.session.ai_worker import AiWorker
from derelict.session.host import Host
from derelict.session.messages import Refused, Submit, Undo
from derelict.session.session import PERSON, Session
from derelict.session.squad_clock import LONGEST_PAUSE
from derelict.session.standing_order import StandingOrder
from tests.session.games import both_modes, new_session, played, random_commands
from tests.session.test_host import join
from tools.cases.position import build


def online(session, saved=False):
    return Host(session, AiWorker(background=False), saved, online=True)


def drain(*clients):
    return [message for client in clients for message in iter(client.receive, None)]


def corridor(clock=False, squad=PERSON, **case):
    """Return a session in which a stealer faces one marine, and the stealer's id."""
    models = {"a": "space_marine east", "s": "stealer west"}
    game, ids = build({"board": ["a.....s"], "models": models, "dice": [1] * 30, **case})
    game = type(game).resume(game.setup, game.snapshot())
    return Session.from_game(game, {"squad": squad, "enemy": PERSON}, clock=clock), ids["s"]


@both_modes
def test_a_client_that_comes_back_has_all_that_it_missed(mode):
    session = new_session(mode)
    host, seat = online(session), session.people[0]
    client = join(host, seat)
    client.pending = True
    gone = client.connection.local._peer
    host.leave(gone)
    played(session, 40)
    host.handle(gone, Submit(seat, host.revision, session.legal()[0]))
    assert isinstance(gone.outbox.pop(), Refused)
    client.connection = again = join(host, seat).connection
    again.local._peer.outbox.append(again.local.welcome.update)
    drain(client)
    assert client.view(seat).entities == session.view(seat).entities
    assert (client.history, client.pending) == (session.history(seat), False)


def test_a_lent_seat_is_played_by_the_computer_until_it_is_joined():
    session = new_session()
    host = online(session)
    seat = session.decision.seat
    host.update(1)
    assert session.moves == 0
    host.lend(seat, "easy")
    host.update(0)
    assert session.moves > 0
    join(host, seat)
    moves = session.moves
    host.update(1)
    assert (session.moves, host.lent, session.seats[seat]) == (moves, {}, PERSON)


def test_a_lent_seat_takes_no_orders_and_the_computers_cannot_be_lent():
    session, _ = corridor()
    host = online(session)
    peer, _ = host.join(("squad",))
    host.lend("squad")
    host.handle(peer, Submit("squad", host.revision, EndPhase()))
    assert (peer.outbox[0].delegated, type(peer.outbox[1]), session.moves) == (True, Refused, 0)
    with pytest.raises(RefusedError):
        online(new_session(enemy="easy")).lend("enemy")


def test_a_request_from_before_a_restart_is_stale():
    session = new_session()
    path, old = saves.save(session), online(session).revision
    host, seat = online(saves.load(path)), session.decision.seat
    peer, _ = host.join((seat,))
    host.handle(peer, Submit(seat, old, session.legal()[0]))
    assert isinstance(peer.outbox.pop(), Refused)


@pytest.mark.parametrize(
    ("order", "asked"),
    [
        (None, True),
        (StandingOrder(), False),
        (StandingOrder("always"), True),
        (StandingOrder("never", turn=1, breaking_in=True), True),
        (StandingOrder("always", turn=1, passing_turn=True), False),
        (StandingOrder("always", turn=0, passing_turn=True), True),
    ],
)
def test_the_host_passes_an_interrupt_by_the_standing_order_without_a_round_trip(order, asked):
    session, stealer = corridor(phase="stealer", cp=3)
    host = online(session)
    squad, enemy = join(host, "squad"), join(host, "enemy")
    if order:
        squad.set_order(order)
    enemy.submit(Step(stealer, (5, 0)))
    host.update(0)
    assert session.decision.seat == ("squad" if asked else "enemy")
    assert (squad.receive().delegated, enemy.receive().delegated) == (not asked, False)


def test_an_order_given_with_an_answer_does_not_take_that_answers_place():
    session, stealer = corridor(phase="stealer", cp=3)
    host = online(session)
    session.apply(Step(stealer, (5, 0)))
    squad = join(host, "squad")
    squad.submit(Pass(), order=StandingOrder("never"))
    assert squad.receive().answer
    session.apply(Step(stealer, (4, 0)))
    host.update(0)
    assert session.decision.seat == "enemy"


def test_undo_never_takes_back_what_another_seat_has_answered():
    session, stealer = corridor(phase="stealer", cp=3)
    host = online(session)
    squad, enemy = join(host, "squad"), join(host, "enemy")
    squad.set_order(StandingOrder("never"))
    enemy.submit(Step(stealer, (5, 0)))
    drain(enemy, squad)
    for client, seat in (enemy, "enemy"), (squad, "squad"):
        client.connection.send(Undo(seat, host.revision, -(10**30)))
        assert isinstance(client.receive(), Refused)
    assert session.moves == 2


def test_a_computer_squad_takes_a_set_time_over_an_interrupt(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("derelict.session.host.time.monotonic", lambda: now[0])
    for cp in 0, 6:
        session, stealer = corridor(squad="normal", phase="stealer", cp=cp)
        host = online(session)
        join(host, "enemy").submit(Step(stealer, (5, 0)))
        now[0] += 0.09
        assert not host.play_computer()
        now[0] += 0.02
        assert host.play_computer()


@pytest.mark.parametrize("remote", [True, False])
def test_only_a_local_player_can_keep_the_clock_stopped(remote):
    session, _ = corridor(clock=True)
    host = Host(session, AiWorker(background=False), saved=False, online=remote)
    allowed = join(host, "squad").clock_left
    host.update(LONGEST_PAUSE)
    assert session.view(None).phase is Phase.SQUAD
    host.update(allowed)
    assert (session.view(None).phase is not Phase.SQUAD) == remote


def test_an_unanswered_question_does_not_stop_the_clock_online():
    game, ids = build({"board": ["a.+b.."], "models": {"a": "space_marine east", "b": "blip 2"}})
    session = Session.from_game(game, {"squad": PERSON, "enemy": "easy"}, clock=True)
    session.apply(Step(ids["a"], (1, 0)))
    session.apply(UseDoor(ids["a"], (2, 0)))
    host = online(session)
    join(host, "squad")
    while session.decision.seat != "squad":
        host.play_computer()
    assert session.decision.kind != "act"
    for _ in range(5):
        host.update(10_000)
    assert EndPhase() in [step.command for step in session.timeline.steps if step.seat == "squad"]


def test_the_clock_waits_for_a_player_who_has_dropped():
    session, _ = corridor(clock=True)
    host = online(session)
    host.leave(host.join(("squad",))[0])
    host.update(10_000)
    assert session.moves == 0


def test_keyed_dice_are_fair_and_depend_on_the_key_and_the_count_alone():
    rolls = Dice(dice_key(1)).roll(6000)
    assert all(900 < count < 1100 for count in Counter(rolls).values()) and set(rolls) == {*range(1, 7)}
    assert Dice(dice_key(1), 5000).roll(1000) == rolls[5000:]
    assert Dice(dice_key(2)).roll(50) != rolls[:50] != Dice(1).roll(50)
    assert len(bytes.fromhex(dice_key())) == 32 and dice_key() != dice_key()


def test_hosting_gives_plain_dice_a_random_key_and_keeps_a_chosen_one():
    assert online(new_session()).session.snapshot().seed != online(new_session()).session.snapshot().seed
    plain = new_session()
    one, other = (online(Session.start(plain.setup, plain.seats, dice_key(7))).session for _ in range(2))
    assert played(one, 60).snapshot() == played(other, 60).snapshot()


def test_the_key_outlasts_an_undo_and_is_in_no_save_that_is_handed_round():
    session = online(played(new_session(), 3)).session
    key = session.snapshot().seed
    for command in random_commands(session, 100):
        session.apply(command)
        if session.can_undo:
            break
    session.undo()
    assert session.snapshot().seed == saves.load(saves.autosave(session)).snapshot().seed == key
    assert not any(key.encode() in savefile.encode(session, kind) for kind in ("manual", "replay"))
