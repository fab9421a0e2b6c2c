import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from derelict.board.layout import Mode
from derelict.content.decor import Decor
from derelict.content.maps import load_map
from derelict.content.squads import mission_setup
from derelict.content.starter_map import write_starter
from derelict.core.errors import InputError
from derelict.core.world import tag_of
from derelict.mission.tasks import Ask
from derelict.raid.components import ProfileId
from derelict.session import savefile, saves
from derelict.session.ai_worker import AiWorker
from derelict.session.replay import Replay
from derelict.session.session import Session
from tests.session.games import both_modes, finished, new_session, played, random_commands, until
from tools.fuzz import SAMPLES, reseal


def state(session):
    return (
        session.snapshot(),
        session.decision,
        session.legal(),
        session.timeline.steps,
        session.undo_refusal,
        session.terms,
        session.notes,
        session.setup,
    )


@pytest.fixture
def saved(tmp_path):
    return saves.save(played(new_session(), 25), tmp_path / "game.json")


@both_modes
def test_a_game_that_is_saved_and_loaded_again_and_again_goes_on_the_same(mode, tmp_path):
    straight, reloaded, asked = new_session(mode, 3), new_session(mode, 3), set()
    reloaded.terms = straight.terms
    straight.notes["seconds_left"] = reloaded.notes["seconds_left"] = 41.5
    for number, command in enumerate(random_commands(straight, 120, seed=2)):
        if straight.decision.kind not in asked or number % 25 == 0:
            asked.add(straight.decision.kind)
            reloaded = saves.load(saves.save(reloaded, tmp_path / "game.json"))
            assert state(reloaded) == state(straight)
        assert reloaded.apply(command) == straight.apply(command)
    assert len(asked) > 2


def test_a_save_in_the_middle_of_a_reaction_asks_the_same_question():
    session = new_session(squad="marines", seed=4)
    ai_worker = AiWorker(background=False)
    while session.decision.kind != Ask.INTERRUPT:
        session.apply(ai_worker.poll(session, "easy"))
    again = saves.load(saves.save(session))
    assert again.view("squad").question == session.view("squad").question
    assert state(played(again, 20)) == state(played(session, 20))


def test_undo_reaches_back_past_a_load():
    session = until(new_session(), lambda session: session.can_undo)
    again = saves.load(saves.save(session))
    again.undo()
    session.undo()
    assert state(again) == state(session)


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("<map/>")])
def test_a_save_outlives_its_map(tmp_path, spoil):
    source = load_map(write_starter(tmp_path / "hülk"))
    session = played(Session.start(mission_setup(source.layout), {}, 1, source), 15)
    path = saves.save(session)
    assert saves.load(path).decor == source.decor
    spoil(source.path)
    again = saves.load(path)
    assert again.decor == Decor()
    assert state(played(again, 15)) == state(played(session, 15))


def test_a_save_names_a_shipped_map_without_saying_where_the_game_is_installed(saved):
    assert json.loads(saved.read_bytes())["game"]["terms"]["map"] == "mission-1.tmx"
    assert saves.load(saved).map_path.is_file()


def test_a_save_survives_being_reformatted(saved):
    before = state(saves.load(saved))
    text = json.dumps(json.loads(saved.read_bytes()), indent=2, sort_keys=True)
    saved.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert saves.is_save(saved)
    assert state(saves.load(saved)) == before


def test_a_forged_past_gets_a_message_when_it_is_watched(tmp_path):
    document = json.loads((SAMPLES / "raid-1.save.json").read_bytes())
    for row in document["game"]["first"]["entities"].values():
        row[:] = [[part[0], "nobody"] if part[0] == tag_of(ProfileId("")) else part for part in row]
    (tmp_path / "forged.json").write_bytes(reseal(document))
    replay = Replay(saves.load(tmp_path / "forged.json"))
    with pytest.raises(InputError, match="damaged at move 0"):
        replay.view(0, None)


def emptied(data):
    document = json.loads(data)
    document["game"]["current"]["entities"] = {}
    return reseal(document)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"", "cut short"),
        (lambda data: b"\x89PNG\r\n\x1a\n", "not a Derelict save"),
        (lambda data: b"[1, 2]", "not a Derelict save"),
        (lambda data: b'{"format": 1, "layers": []}', "not a Derelict save"),
        (lambda data: data.replace(b'"save"', b'"settings"'), "not a Derelict save"),
        (lambda data: b'{"a":' * 100_000, "not a Derelict save"),
        (lambda data: data.replace(b'"format":', b'"format":9'), "newer version"),
        (lambda data: data.replace(b'"format":', b'"format":"one","was":'), "format number"),
        (lambda data: data.replace(b'"seed":1', b'"seed":2'), "changed since it was saved"),
        (lambda data: data.replace(b'"mode":"mission"', b'"mode":"raid"', 1), "damaged"),
        (lambda data: data.replace(b'"saved":"2', b'"saved":"9', 1), "date"),
        (lambda data: data + b" " * savefile.FORMAT.limit, "too large"),
        (emptied, "position that can be played"),
    ],
)
def test_a_faulty_file_is_refused_by_name_and_left_alone(saved, spoil, words):
    saved.write_bytes(spoilt := spoil(saved.read_bytes()))
    with pytest.raises(InputError, match=words) as refusal:
        saves.load(saved)
    assert str(saved) in str(refusal.value)
    assert saved.read_bytes() == spoilt


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in tmp_path / "gone.json", tmp_path:
        with pytest.raises(InputError, match=path.name):
            saves.load(path)


@pytest.mark.parametrize(
    ("owner", "call", "code"),
    [(os, "fsync", errno.ENOSPC), (Path, "open", errno.EROFS), (Path, "replace", errno.EACCES)],
)
def test_a_full_or_read_only_disk_costs_neither_the_file_nor_the_game(saved, monkeypatch, owner, call, code):
    session = played(saves.load(saved), 5)
    before = saved.read_bytes(), state(session)

    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(owner, call, fail)
        with pytest.raises(InputError, match=os.strerror(code)):
            saves.save(session, saved)
    assert (saved.read_bytes(), state(session)) == before
    assert list(saved.parent.iterdir()) == [saved]


STALLED_SAVE = """
import os, sys, time
from pathlib import Path
from derelict.session import saves

def stall(descriptor):
    os.ftruncate(descriptor, 100)
    print("half written", flush=True)
    time.sleep(60)

session = saves.load(Path(sys.argv[1]))
session.apply(session.legal()[0])
os.fsync = stall
saves.autosave(session)
"""


def test_killing_the_process_during_a_save_keeps_the_previous_one():
    session = played(new_session(), 25)
    path = saves.autosave(session)
    with subprocess.Popen([sys.executable, "-c", STALLED_SAVE, path], stdout=subprocess.PIPE) as saver:
        assert saver.stdout.readline().strip() == b"half written"
        saver.kill()
    assert state(saves.load(path)) == state(session)
    assert [listed.path for listed in saves.list_saves()] == [path]


def test_saves_are_listed_newest_first_with_the_faulty_last():
    assert (saves.list_saves(), saves.latest_unfinished()) == ([], None)
    session = new_session()
    named = saves.save(session, name='../<b>"Ωμέγα"</b>')
    assert saves.save(session) != named
    assert saves.autosave(session) == saves.autosave(played(session, 5))
    rescued = saves.emergency_save(session)
    (saves.saves_folder() / "a.save.json").write_text("{")
    saves.finish(finished(new_session()))

    *sound, faulty = saves.list_saves()
    assert sorted(it.about.kind for it in sound) == ["auto", "emergency", "manual", "manual", "replay"]
    assert [it.about.saved for it in sound] == sorted((it.about.saved for it in sound), reverse=True)
    assert {it.path: it.about.name for it in sound}[named] == '../<b>"Ωμέγα"</b>'
    assert faulty.about is None
    with pytest.raises(InputError, match="cut short"):
        saves.load(faulty.path)
    assert saves.latest_unfinished().path == rescued


@both_modes
def test_a_finished_game_leaves_a_replay_in_place_of_its_autosave(mode):
    session = new_session(mode)
    saves.autosave(session)
    path = saves.finish(finished(session))
    (listed,) = saves.list_saves()
    assert (listed.path, listed.about.mode, listed.about.finished) == (path, mode, True)
    assert saves.load(path).outcome == session.outcome
    assert saves.latest_unfinished() is None


def test_two_games_on_one_map_keep_their_own_autosaves():
    assert saves.autosave(new_session(Mode.MISSION)) != saves.autosave(new_session(Mode.MISSION))
