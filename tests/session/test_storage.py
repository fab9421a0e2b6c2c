"""Two running copies, odd folders, and what a shared save tells."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from derelict.board.layout import Exit, Layout
from derelict.content.maps import load_map
from derelict.content.squads import mission_setup
from derelict.content.starter_map import write_starter
from derelict.core.errors import InputError
from derelict.session import best_results, places, saves, store
from derelict.session.session import PERSON, Session
from derelict.session.settings import Settings, SettingsWriter, load_settings, settings_path
from tests.session.games import finished, played
from tools.fuzz import SAMPLES, reseal


def on_own_map(path):
    source = load_map(path)
    return Session.start(mission_setup(source.layout), {"squad": PERSON}, 1, source)


def test_two_copies_keep_each_other_s_settings():
    start = Settings(keys={"fire": ("j",), "hint": ("y",)})
    SettingsWriter(Settings()).store(start)
    one, other = SettingsWriter(start), SettingsWriter(start)
    one.store(replace(start, own_speed=3, keys={"fire": ("j",), "undo": ("u",)}, tutorials_done=("raid",)))
    other.store(
        replace(start, warn_idle=False, keys=start.keys | {"fire": ("k",)}, tutorials_done=("mission",))
    )
    assert load_settings() == Settings(
        own_speed=3,
        warn_idle=False,
        keys={"fire": ("k",), "undo": ("u",)},
        tutorials_done=("raid", "mission"),
    )


def test_a_setting_that_could_not_be_written_goes_with_the_next():
    writer = SettingsWriter(Settings())
    settings_path().mkdir()
    with pytest.raises(InputError):
        writer.store(Settings(own_speed=3))
    settings_path().rmdir()
    writer.store(both := Settings(own_speed=3, warn_idle=False))
    assert load_settings() == both


RECORDER = """
import sys
from msgspec.structs import replace
from derelict.session import best_results
from tests.session.games import finished, new_session

session = finished(new_session(enemy="easy"))
print(flush=True)
sys.stdin.readline()
for number in range(20):
    session.terms = replace(session.terms, map=f"{sys.argv[1]}{number}.tmx")
    best_results.record(session)
"""


def test_two_copies_can_record_results_at_once():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": SAMPLES.parents[1]}
    with (
        subprocess.Popen([sys.executable, "-c", RECORDER, "a"], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", RECORDER, "b"], **pipes) as other,
    ):
        for copy in one, other:
            copy.stdout.readline()
        for copy in one, other:
            copy.stdin.close()
    assert len(best_results.load_results().missions) == 40


def test_a_file_that_is_briefly_held_open_is_still_replaced(home, monkeypatch):
    refusals, real = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def held(draft, path):
        if refusals:
            raise refusals.pop()
        real(draft, path)

    monkeypatch.setattr(Path, "replace", held)
    store.write_atomically(home / "file", b"new")
    assert (home / "file").read_bytes() == b"new"


def test_only_the_game_s_own_stale_temporary_files_are_cleared(home):
    saves.saves_folder().mkdir()
    stale = [folder / ".0123456789abcdef.tmp" for folder in (home, saves.saves_folder())]
    foreign, fresh = home / ".notes.tmp", home / ".fedcba9876543210.tmp"
    for path in *stale, foreign:
        path.touch()
        os.utime(path, (1e9, 1e9))
    fresh.touch()
    saves.clear_stale_files()
    assert set(home.rglob("*.tmp")) == {foreign, fresh}


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems allow no such name.")
def test_folders_whose_names_are_not_utf_8_work(tmp_path, monkeypatch):
    odd = os.fsdecode(b"caf\xe9 100%41")
    monkeypatch.setenv("DERELICT_HOME", str(tmp_path / odd))
    starter = write_starter(tmp_path / odd / "maps" / "hulk")
    session = played(on_own_map(path := starter.rename(starter.with_stem(odd))), 5)
    assert saves.load(saves.autosave(session)).map_path == path
    saves.finish(finished(session))
    assert best_results.load_results().get(path, "marines", session.layout).turns == session.turn


def test_a_save_names_no_folder_and_still_finds_its_map(tmp_path, monkeypatch):
    session = on_own_map(write_starter(tmp_path / "private" / "hulk"))
    path = saves.save(session)
    assert b"private" not in path.read_bytes()
    assert (saves.load(path).map_path, saves.load(path).decor) == (session.map_path, session.decor)
    saves.save(session)
    assert len(places.FORMAT.read(places.places_path()).maps) == 1
    monkeypatch.setenv("DERELICT_HOME", str(tmp_path / "friend"))
    assert played(saves.load(path), 5).moves == 5


@pytest.mark.parametrize("key", ["/home/private/ship.tmx", r"C:\Users\private\ship.tmx"])
def test_a_released_save_loses_its_folders_when_it_is_saved_again(tmp_path, key):
    document = json.loads((SAMPLES / "mission-1.save.json").read_bytes())
    document["game"]["terms"]["map"] = key
    (tmp_path / "old.json").write_bytes(reseal(document))
    path = saves.save(saves.load(tmp_path / "old.json"))
    assert b"private" not in path.read_bytes()
    assert saves.load(path).terms.map == key


def test_a_damaged_list_of_places_stops_no_save_and_is_left_alone(tmp_path):
    places.places_path().write_text("mine")
    path = saves.save(on_own_map(write_starter(tmp_path / "private")))
    assert b"/private/" not in path.read_bytes()
    assert (saves.load(path).moves, places.places_path().read_text()) == (0, "mine")


def test_each_version_of_a_map_keeps_its_own_best(tmp_path):
    first = on_own_map(path := write_starter(tmp_path / "hulk"))
    edited = replace(first.layout, blips_per_turn=first.layout.blips_per_turn + 1)
    saves.finish(finished(first))
    assert best_results.load_results().get(path, "marines", edited) is None
    second = Session.start(mission_setup(edited), {"squad": PERSON, "enemy": "easy"}, 1, load_map(path))
    saves.finish(finished(second))
    results = best_results.load_results()
    assert results.get(path, "marines", edited).level == "easy"
    assert results.get(path, "marines", replace(first.layout, title="Renamed")).level == "normal"


def test_a_result_keeps_the_keys_of_format_1_whatever_was_played_since(tmp_path):
    path = tmp_path.resolve() / "hülk 100%.tmx"
    old = json.loads((SAMPLES / "results-1.json").read_bytes())
    best = old["missions"]["mission-1.tmx"]["orks"]
    best_results.results_path().write_text(json.dumps(old | {"missions": {str(path): {"marines": best}}}))
    results = best_results.load_results()
    worse = replace(results.ever(path, "marines"), won=False, layout="0123456789abcdef")
    results.add(str(path), "marines", worse)
    stored = json.loads(best_results.FORMAT.encode(results))["missions"][str(path)]["marines"]
    assert stored.items() >= best.items()
    assert [(other["layout"], other["won"]) for other in stored["other_layouts"]] == [(worse.layout, False)]


def test_a_new_field_leaves_a_layouts_digest_alone():
    class NewExit(Exit):
        locked: bool = False

    class NewLayout(Layout):
        gravity: int = 1

    old = Layout("Ship", (((0, 0),),), exits=(Exit(((0, 0),)),))
    new = NewLayout("Ship", old.sections, exits=(NewExit(((0, 0),)),))
    digest = best_results.layout_digest
    assert digest(old) == digest(new) != digest(replace(new, gravity=2))


def test_released_results_on_an_own_map_survive_the_next_write(tmp_path):
    old, path = json.loads((SAMPLES / "results-1.json").read_bytes()), tmp_path.resolve() / "hülk 100%.tmx"
    old["missions"][str(path)] = old["missions"]["mission-1.tmx"]
    best_results.results_path().write_text(json.dumps(old))
    saves.finish(finished(on_own_map(write_starter(tmp_path / "other"))))
    results = best_results.load_results()
    assert (len(results.missions), results.ever(path, "orks").kills) == (3, 14)
