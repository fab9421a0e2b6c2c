"""Files that released versions wrote. A sample is never changed: a new format gets a new one."""

import shutil

import pytest

from derelict.content.maps import find_map
from derelict.session import best_results, leaderboard, places, savefile, saves, settings
from derelict.session.replay import Replay
from tests.session.games import played
from tools.fuzz import SAMPLES, fuzz, targets


@pytest.mark.parametrize(
    ("pattern", "version"),
    [
        ("mission-{}.save.json", savefile.FORMAT.version),
        ("raid-{}.save.json", savefile.FORMAT.version),
        ("settings-{}.json", settings.FORMAT.version),
        ("results-{}.json", best_results.FORMAT.version),
        ("places-{}.json", places.FORMAT.version),
        ("leaderboard-{}.sqlite", leaderboard.VERSION),
    ],
)
def test_every_version_of_a_format_has_a_sample(pattern, version):
    assert all((SAMPLES / pattern.format(number)).is_file() for number in range(1, version + 1))


@pytest.mark.parametrize("name", ["mission-1", "raid-1"])
def test_an_old_save_replays_and_plays_on(name):
    session = saves.load(SAMPLES / f"{name}.save.json")
    replay = Replay(session)
    assert len(replay.turn_starts) > 2
    assert replay.view(len(replay), None).entities == session.view(None).entities
    assert played(session, 30).moves > len(replay)


def test_old_settings_load():
    old = settings.FORMAT.read(SAMPLES / "settings-1.json")
    assert (old.player_name, old.enemy_speed, old.keys) == ("Zoë", 3, {"undo": ("ctrl+u",)})


@pytest.mark.parametrize("version", [1, 2])
def test_old_results_load_and_belong_to_the_layout_that_was_released(version):
    released = saves.load(min((SAMPLES / "older-save").iterdir()))
    results = best_results.FORMAT.read(SAMPLES / f"results-{version}.json")
    best = results.get(find_map("mission-1"), "orks", released.layout)
    assert (best.won, best.level, best.turns, best.survivors) == (True, "hard", 9, 3)


def test_old_places_load():
    shutil.copyfile(SAMPLES / "places-1.json", places.places_path())
    assert places.local_key("own/0a1b2c3d/hülk.tmx") == "/maps/my ships/hülk.tmx"


def test_an_old_leaderboard_opens():
    shutil.copyfile(SAMPLES / "leaderboard-1.sqlite", leaderboard.leaderboard_path())
    assert [(it.name, it.archeotech, it.level) for it in leaderboard.top()] == [
        ("Zoë", 7, ""),
        ("Rook", 2, "hard"),
    ]


def test_mutated_files_load_or_get_a_message(tmp_path):
    for kind, files in targets(tmp_path).items():
        verdicts = {verdict for verdict, _, _ in fuzz(files, range(12))}
        assert "refused" in verdicts, kind
        assert not verdicts - {"loaded", "refused"}, kind
