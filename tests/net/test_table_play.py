import pytest

from derelict.core.errors import InputError
from derelict.net.lobby import Stage
from derelict.net.table import LINGER_SECONDS
from derelict.session import league, saves
from tests.net.tables import Room, at_home, duel, forces


def agrees(room, guest):
    client = guest.client
    same_view = client.view(client.viewer).entities == room.session.view(client.viewer).entities
    return same_view and client.history == room.session.history(client.viewer) and not client.pending


@pytest.mark.parametrize("arrived", [False, True])
def test_a_command_cut_off_on_its_way_or_its_way_back_is_made_at_most_once(arrived):
    room, ann, _ = duel()
    room.play_until(lambda: ann.client.local_to_move)
    before = room.session.moves
    room.move(ann)
    if arrived:
        room.table.update(0)
    room.links["Ann"].inbox.clear()
    room.links["Ann"].other.inbox.clear()
    room.cut("Ann")
    assert ann.trouble
    room.mend("Ann")
    assert room.session.moves == before + arrived
    assert agrees(room, ann)
    assert not ann.trouble


def test_a_memo_made_while_the_link_is_down_reaches_the_host_later():
    room, ann, _ = duel()
    room.cut("Ann")
    ann.client.remember("squad", "hold 3")
    room.mend("Ann")
    assert room.session.notes["memo_squad"] == "hold 3"


def test_a_finished_game_waits_only_so_long_for_a_player_who_is_away():
    room = Room(forces("the-kennel", raiders=1))
    room.join("Ann", "squad")
    room.table.begin()
    room.cut("Ann")
    room.table.lend("raider1")
    room.play_until(lambda: room.table.over)
    assert not room.table.finished
    room.pump(1, dt=LINGER_SECONDS + 1)
    assert room.table.finished
    assert not room.table.delivered


def test_a_dropped_guest_dials_less_and_less_often():
    room, *_ = duel()
    room.cut("Ann")
    calls = []
    for tick in range(200):
        link = room.links["Ann"]
        room.pump(1, dt=0.05)
        calls += [tick] * (room.links["Ann"] is not link)
    assert 5 <= len(calls) <= 8
    assert calls[1] - calls[0] < calls[-1] - calls[-2] <= 62


def test_a_lent_seat_plays_on_and_its_player_returns_to_all_that_was_missed():
    room, ann, bo = duel()
    with pytest.raises(InputError, match="away"):
        room.table.lend("squad")
    room.cut("Ann")
    assert bo.lobby.seat("squad").away
    bo.say("Back soon?")
    room.table.lend("squad")
    room.play_until(lambda: room.session.moves > 8)
    assert bo.lobby.seat("squad").lent
    room.mend("Ann")
    assert agrees(room, ann)
    assert not bo.lobby.seat("squad").lent
    assert list(ann.chat) == list(bo.chat)


def test_everybody_gets_the_replay_once_and_the_raid_counts_in_the_hosts_league():
    room = Room(forces("the-kennel", raiders=2))
    ann, bo, watcher = room.join("Ann", "squad"), room.join("Bo", "squad"), room.join("Cy")
    room.table.begin()
    room.pump()
    room.cut("Bo")
    room.table.lend("raider2")
    room.play_until(lambda: ann.replay)
    room.pump()
    assert watcher.lobby.stage is Stage.OVER
    assert not room.table.finished
    room.mend("Bo")
    assert room.table.delivered
    assert room.join("Ann").replay.outcome == bo.replay.outcome == room.session.outcome
    for name in "Ann", "Bo", "Cy":
        with at_home(name):
            (entry,) = saves.list_saves()
            assert saves.load(entry.path).outcome == room.session.outcome
            assert room.session.snapshot().seed not in entry.path.read_text()
            assert league.results() == []
    assert sorted((row.name, row.raids) for row in league.table(league.results())) == [("Ann", 1), ("Bo", 1)]
