"""A run's file: going on, other saves, other windows, and campaigns that change."""

import json
import shutil

import pytest

from derelict.campaign import names, route
from derelict.campaign.state import Stage
from derelict.content.decor import Decor
from derelict.content.packs.active import refresh
from derelict.core.errors import InputError
from derelict.session import best_results, runs, saves
from derelict.session.ai_worker import AiWorker
from derelict.session.host import Host
from derelict.session.run_saver import LEFT_BEHIND
from derelict.session.runs import StoredRun
from tests.campaign.runs import host_plays, new_run, under_way
from tests.session.games import new_session


def hosted(session):
    return Host(session, AiWorker(False))


@pytest.fixture
def stored(tmp_path):
    return StoredRun.create(new_run(tmp_path / "trial", "lose fire", "win"))


def reopened(stored):
    return StoredRun.open(stored.path)


def test_a_run_opens_as_it_was_kept_and_its_file_names_no_folder(stored, tmp_path):
    stored.update(names.rename(stored.run, 1, "Åsa"))
    assert reopened(stored).run == stored.run
    host_plays(under_way(stored), turn=2)
    assert tmp_path.name not in stored.path.read_text(encoding="utf-8")


def test_a_mission_goes_on_from_its_autosave_with_the_same_dice(stored):
    host = under_way(stored)
    assert reopened(stored).session().snapshot() == host.session.snapshot()
    host_plays(host, turn=2)
    assert reopened(stored).session().snapshot() == host.session.snapshot()
    assert saves.list_saves() == []


def test_a_result_is_entered_once_and_is_no_best_result(stored):
    host = host_plays(under_way(stored))
    host.close()
    (replay,) = saves.list_saves()
    watcher = hosted(saves.load(replay.path))
    watcher.update(0)
    watcher.close()
    run = reopened(stored).run
    assert (run.stage, len(run.results), run.ground) == (Stage.DEBRIEF, 1, 2)
    assert best_results.load_results() == best_results.BestResults()


def test_a_save_takes_the_run_back_until_the_debrief_is_closed(stored):
    host = host_plays(under_way(stored), turn=2)
    path = saves.save(host.session)
    host_plays(host)
    again = hosted(saves.load(path))
    again.close()
    assert reopened(stored).run.stage is Stage.MISSION
    host_plays(hosted(saves.load(path)))
    assert (len(reopened(stored).run.results), reopened(stored).run.ground) == (1, 2)


@pytest.mark.parametrize("move_on", [route.close_debrief, route.retry, None])
def test_a_save_that_its_run_has_left_behind_is_an_ordinary_game(stored, move_on):
    host = host_plays(under_way(stored), turn=2)
    path = saves.save(host.session)
    host_plays(host)
    if move_on:
        stored = reopened(stored)
        stored.update(move_on(stored.run))
    else:
        runs.delete(stored.path)
    before = [path.read_bytes() for path in saves.runs_folder().iterdir()]
    late = host_plays(hosted(saves.load(path)))
    assert late.autosaver.warnings == [LEFT_BEHIND]
    assert [path.read_bytes() for path in saves.runs_folder().iterdir()] == before
    assert best_results.load_results() == best_results.BestResults()


def test_ironman_keeps_each_roll_at_once_and_has_no_way_back(tmp_path):
    stored = StoredRun.create(new_run(tmp_path, "fire", "win", ironman=True))
    host, rolls = under_way(stored), set()

    def check(session):
        rolls.add(session.snapshot().rolled)
        if session.decision:
            assert reopened(stored).session().snapshot().rolled == session.snapshot().rolled

    host_plays(host, turn=1, after_command=check)
    with pytest.raises(InputError, match="ironman"):
        saves.save(host.session)
    emergency = saves.emergency_save(host.session)
    assert hosted(saves.load(emergency)).autosaver.warnings == [LEFT_BEHIND]
    host_plays(host, after_command=check)
    assert len(rolls) > 2 and reopened(stored).run.before is None


def test_a_mission_that_was_given_up_for_good_cannot_come_back(tmp_path):
    stored = StoredRun.create(new_run(tmp_path, "fire", "win", ironman=True))
    host = host_plays(under_way(stored), turn=1)
    host.autosaver.stored.keep(host.session, give_up=True)
    kept = stored.path.read_bytes()
    assert "moved on" in host_plays(host).autosaver.warnings[-1]
    assert stored.path.read_bytes() == kept and reopened(stored).run.ground == 2


def test_a_second_window_cannot_write_over_the_first(stored):
    other = reopened(stored)
    first = under_way(stored)
    with pytest.raises(InputError, match="another window"):
        other.update(names.rename(other.run, 1, "Late"))
    stale, second = reopened(stored), hosted(reopened(stored).session())
    host_plays(first)
    kept = stored.path.read_bytes()
    with pytest.raises(InputError, match="another window"):
        stale.session()
    assert "another window" in host_plays(second).autosaver.warnings[-1]
    assert stored.path.read_bytes() == kept


def test_a_run_goes_on_without_its_campaign_and_its_pack(tmp_path, home):
    pack = home / "packs" / "dwarfs"
    pack.mkdir(parents=True)
    (pack / "models.toml").write_text('[miner]\nname = "Miner"\ngait = "slow"\nweapons = ["bolta"]\n')
    (pack / "squads.toml").write_text(
        '[dwarfs]\nname = "Dwarfs"\nabout = "Short."\nnames = [["A"]]\n'
        'slots = [{count = 4, options = ["miner"]}]'
    )
    stored = StoredRun.create(new_run(tmp_path / "trial", "rescue", "win", species="dwarfs"))
    shutil.rmtree(pack)
    shutil.rmtree(tmp_path / "trial")
    refresh()
    for _ in range(2):
        host = host_plays(under_way(reopened(stored)))
        assert host.session.decor == Decor() and not host.autosaver.warnings
    assert reopened(stored).run.ending.title == "Clean"


def test_continue_is_the_run_or_save_that_was_written_last(stored):
    assert runs.latest().path == stored.path
    single = saves.autosave(new_session())
    assert runs.latest().path == single
    host = host_plays(under_way(stored), turn=2)
    saves.save(host.session)
    assert runs.latest().path == stored.path
    host_plays(host)
    host_plays(under_way(reopened(stored)))
    stored = reopened(stored)
    assert runs.latest().path == stored.path
    stored.update(route.close_debrief(stored.run))
    assert runs.latest().path == single


def test_a_damaged_run_is_listed_with_its_problem_beside_the_others(stored):
    cut, edited = StoredRun.create(stored.run), StoredRun.create(stored.run)
    cut.path.write_bytes(cut.path.read_bytes()[:500])
    document = json.loads(edited.path.read_bytes())
    edited.path.write_text(json.dumps(document, indent=2), encoding="utf-8-sig")
    assert reopened(edited).run == stored.run
    document["run"]["step"] = 9
    edited.path.write_text(json.dumps(document), encoding="utf-8")
    with pytest.raises(InputError, match="contents have changed"):
        reopened(edited)
    assert [entry.path for entry in runs.list_runs()] == [edited.path, stored.path, cut.path]
    assert "cut short" in runs.list_runs()[-1].problem
