"""Loading asks only whether a position has an answer, since a large map has millions of legal commands."""

from derelict.mission.game import MissionGame
from derelict.raid.game import RaidGame
from derelict.session import savefile
from tests.raid.random_games import random_play
from tests.session.games import both_modes, finished, new_session, played


@both_modes
def test_loading_lists_no_commands(mode, tmp_path, monkeypatch):
    session, path = played(new_session(mode), 12), tmp_path / "game.save.json"
    path.write_bytes(savefile.encode(session, "manual"))
    for game in (MissionGame, RaidGame):
        monkeypatch.setattr(game, "legal", None)
    assert savefile.read(path).snapshot() == session.snapshot()


def test_every_question_of_a_raid_is_answerable():
    for seed in range(5):
        assert all(game.answerable() for game, _, _ in random_play(seed))


def test_a_mission_is_answerable_until_it_ends():
    session = finished(played(new_session(), 60))
    past = session.timeline
    games = (MissionGame.resume(session.setup, past.snapshot(n)) for n in range(len(past.steps) + 1))
    assert [game.answerable() for game in games] == [True] * len(past.steps) + [False]
