"""No position is lost to an autosave, and Continue offers only a game that is still going."""

import shutil

import pytest

from derelict.session import leaderboard, saves
from tests.session.games import both_modes, finished, new_session, played
from tools.fuzz import SAMPLES


@pytest.fixture
def pair():
    """A released version's autosave of turn 4, and its save of turn 1 of the same game."""
    shutil.copytree(SAMPLES / "older-save", saves.saves_folder())
    return sorted(saves.saves_folder().iterdir())


def kinds():
    return sorted(it.about.kind for it in saves.list_saves())


def test_an_older_save_branches_and_its_end_deletes_only_its_own_autosave(pair):
    newer, older = pair
    before, session = newer.read_bytes(), saves.load(older)
    assert not saves.unsaved(session)
    branch = saves.autosave(played(session, 3))
    assert saves.autosave(played(session, 3)) == branch != newer
    resumed = saves.load(branch)
    assert saves.autosave(played(resumed, 3)) == branch
    saves.finish(finished(resumed))
    assert (newer.read_bytes(), branch.exists()) == (before, False)
    assert saves.latest_unfinished().path == newer


def test_an_autosave_goes_on_in_its_own_file(pair):
    assert saves.autosave(played(saves.load(pair[0]), 3)) == pair[0]


def test_a_game_in_play_is_unsaved_once_its_autosave_is_deleted(pair):
    session = saves.load(pair[0])
    saves.delete(pair[0])
    assert saves.unsaved(session)


def test_two_running_copies_of_one_autosave_keep_both_games():
    path = saves.autosave(played(new_session(), 10))
    one, other, idle = (
        played(saves.load(path), 5, seed=1),
        played(saves.load(path), 9, seed=2),
        saves.load(path),
    )
    paths = saves.autosave(one), saves.autosave(other)
    saves.finish(finished(idle))
    assert [saves.load(each).snapshot() for each in paths] == [one.snapshot(), other.snapshot()]


@both_modes
@pytest.mark.parametrize("save", [saves.save, saves.emergency_save])
def test_a_game_that_is_played_out_from_its_latest_save_leaves_nothing_to_continue(mode, save):
    session = played(new_session(mode), 5)
    saves.autosave(session)
    path = save(played(session, 5))
    assert saves.latest_unfinished().path == path
    saves.finish(finished(saves.load(path)))
    assert "auto" not in kinds()
    assert saves.latest_unfinished() is None
    again = save(played(saves.load(path), 1))
    assert saves.latest_unfinished().path == again


def test_branches_share_their_rows_on_the_leaderboard(monkeypatch):
    games = set()
    monkeypatch.setattr(leaderboard, "enter", lambda game, entries, changed: games.add(game))
    older = saves.load(SAMPLES / "raid-1.save.json")
    for seed in 1, 2:
        saves.autosave(played(saves.load(SAMPLES / "raid-1.save.json"), 3, seed))
    assert (games, kinds()) == ({older.terms.id}, ["auto", "auto"])
