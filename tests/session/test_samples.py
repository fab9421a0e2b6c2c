"""Files that released versions wrote. A sample is never changed: a new format gets a new one."""

import gzip
import json
import shutil
from collections import Counter
from functools import cache

import pytest
from msgspec import Struct
from msgspec.structs import asdict

from derelict.content.maps import find_map
from derelict.session import (
    best_results,
    journal,
    leaderboard,
    leaderboard_file,
    places,
    runfile,
    savefile,
    saves,
    settings,
)
from derelict.session.replay import Replay
from derelict.session.runs import StoredRun
from tests.campaign.runs import play_to_the_end
from tests.session.games import played
from tools.fuzz import SAMPLES, fuzz, targets

EVERY_TAG = SAMPLES / "every-tag-1"


@pytest.mark.parametrize(
    ("pattern", "version"),
    [
        ("mission-{}.save.json", savefile.FORMAT.version),
        ("raid-{}.save.json", savefile.FORMAT.version),
        ("journal-{}/hosted.save.json.journal", journal.FORMAT.version),
        ("settings-{}.json", settings.FORMAT.version),
        ("results-{}.json", best_results.FORMAT.version),
        ("run-{}.run.json", runfile.FORMAT.version),
        ("places-{}.json", places.FORMAT.version),
        ("leaderboard-{}.sqlite", leaderboard_file.VERSION),
    ],
)
def test_every_version_of_a_format_has_a_sample(pattern, version):
    assert all((SAMPLES / pattern.format(number)).is_file() for number in range(1, version + 1))


@pytest.mark.parametrize("name", ["mission-1", "raid-1", "mission-2", "raid-2"])
def test_an_old_save_replays_and_plays_on(name):
    session = saves.load(SAMPLES / f"{name}.save.json")
    replay = Replay(session)
    assert len(replay.turn_starts) > 2
    assert replay.view(len(replay), None).entities == session.view(None).entities
    assert played(session, 30).moves > len(replay)


@cache
def contents():
    """Release 1.0 wrote these saves, and this listing of what it had in memory, with every field by name."""
    return json.loads(gzip.decompress((EVERY_TAG / "contents.json.gz").read_bytes()))


def assert_holds(value, expected, where):
    """Later releases may add fields and components, so only what 1.0 listed is compared."""
    if isinstance(value, Struct):
        value = {"tag": value.__struct_config__.tag, **asdict(value)}
    if isinstance(expected, dict):
        for key, item in expected.items():
            assert_holds(value[key], item, (where, key))
    elif isinstance(expected, list):
        for index, (one, item) in enumerate(zip(value, expected, strict=True)):
            assert_holds(one, item, (where, index))
    else:
        assert value == expected, where


def assert_same_position(snapshot, expected, where):
    entities = {
        str(entity): {part.__struct_config__.tag: part for part in row}
        for entity, row in snapshot.entities.items()
    }
    assert entities.keys() == expected["entities"].keys(), where
    assert_holds({**asdict(snapshot), "entities": entities}, expected, where)


@pytest.mark.parametrize("path", sorted(EVERY_TAG.glob("*.save.json")), ids=lambda path: path.name)
def test_a_version_1_save_opens_with_the_same_setup_commands_events_and_positions(path):
    session, expected = saves.load(path), contents()[path.name]
    assert_holds(session.setup, expected["setup"], "setup")
    assert_holds(session.timeline.steps, expected["steps"], "steps")
    assert_same_position(session.snapshot(), expected["current"], "current")
    for number, position in expected["positions"].items():
        assert_same_position(session.timeline.snapshot(int(number)), position, number)
        session.view_at(int(number), None)
    if session.decision:
        assert played(session, 3).moves > len(expected["steps"])


def structs_in(value):
    if isinstance(value, Struct):
        yield type(value)
        value = list(asdict(value).values())
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from structs_in(item)


@pytest.mark.parametrize("mode", ["mission", "raid"])
def test_the_version_1_saves_contain_every_tag_of_version_1(mode):
    """No game ever waits on a few of the tasks, so the first position of `*-tasks` was given them."""
    histories = [saves.load(path).timeline for path in EVERY_TAG.glob(f"{mode}-*")]
    found = set(structs_in([(history.first, history.steps) for history in histories]))
    tags = Counter(kind.__struct_config__.tag for kind in found)
    released = json.loads((EVERY_TAG / "tags.json").read_bytes())[mode]
    assert not Counter(tag for group in released.values() for tag in group) - tags


def test_the_version_1_saves_contain_steps_paid_in_ap_and_in_cp():
    commands = [step["command"] for save in contents().values() for step in save["steps"]]
    assert {command["cp"] for command in commands if command["tag"] == "step"} == {True, False}


def test_old_settings_load():
    old = settings.FORMAT.read(SAMPLES / "settings-1.json")
    assert (old.player_name, old.enemy_speed, old.keys) == ("Zoë", 3, {"undo": ("ctrl+u",)})
    assert old.interrupts == "threat"
    assert settings.FORMAT.read(SAMPLES / "settings-2.json").interrupts == "near"


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ("", "threat"),
        (', "interrupts": "near", "interrupt_range": 6', "near"),
        (', "interrupt_range": 6', "near"),
        *((f', "interrupts": "{when}"', when) for when in ("never", "jam", "always")),
    ],
)
def test_only_the_old_default_for_interrupts_gives_way_to_the_new(stored, expected):
    settings.settings_path().write_text(f'{{"derelict": "settings", "format": 1{stored}}}')
    assert settings.load_settings().interrupts == expected


@pytest.mark.parametrize("version", [1, 2])
def test_old_results_load_and_belong_to_the_layout_that_was_released(version):
    released = saves.load(min((SAMPLES / "older-save").iterdir()))
    results = best_results.FORMAT.read(SAMPLES / f"results-{version}.json")
    best = results.get(find_map("mission-1"), "orks", released.layout)
    assert (best.won, best.level, best.turns, best.survivors) == (True, "hard", 9, 3)


def test_an_old_run_opens_in_its_mission_and_plays_to_its_end(tmp_path):
    shutil.copy(SAMPLES / "run-1.run.json", tmp_path)
    stored = StoredRun.open(tmp_path / "run-1.run.json")
    run, veteran = stored.run, stored.run.going[0]
    assert (run.mission, stored.session().turn, run.salvage, run.flags) == ("rescue2", 2, 6, {"wins": 1})
    assert (veteran.name, veteran.gear) == ("Åsa", ("mine",))
    assert {soldier.death.mission for soldier in run.fallen} == {"Fire"}
    assert any(soldier.traits for soldier in run.soldiers)
    assert [result.won for result in play_to_the_end(stored.path).results] == [True, True, False]


def test_old_places_load():
    shutil.copyfile(SAMPLES / "places-1.json", places.places_path())
    assert places.local_key("own/0a1b2c3d/hülk.tmx") == "/maps/my ships/hülk.tmx"


def test_an_old_leaderboard_opens():
    shutil.copyfile(SAMPLES / "leaderboard-1.sqlite", leaderboard_file.leaderboard_path())
    assert [(it.name, it.archeotech, it.level) for it in leaderboard.top()] == [
        ("Zoë", 7, ""),
        ("Rook", 2, "hard"),
    ]


def test_mutated_files_load_or_get_a_message(tmp_path):
    for kind, files in targets(tmp_path).items():
        verdicts = {verdict for verdict, _, _ in fuzz(files, range(12))}
        assert "refused" in verdicts, kind
        assert not verdicts - {"loaded", "refused"}, kind
