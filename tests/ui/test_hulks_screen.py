import multiprocessing
import time
from concurrent.futures import BrokenExecutor
from itertools import combinations
from multiprocessing.connection import wait
from unittest import mock

import pytest

from derelict.board.layout import Mode, Objective
from derelict.cli.main import main
from derelict.content.maps import list_maps, load_map, maps_folder
from derelict.content.starter_map import load_random
from derelict.session import saves
from derelict.ui.menus import hulk_tuner
from derelict.ui.menus.browser import prepare
from derelict.ui.widgets.canvas import Canvas
from tests.ui.test_menus import go, read, started  # noqa: F401
from tools import driver, screens

# ruff: noqa: F811


def type_seed(app, text):
    go(app, "Seed")
    driver.type_text(app, text)
    driver.press(app, "return")


@pytest.mark.parametrize(("mode", "launch"), [(Mode.MISSION, "Launch"), (Mode.RAID, "Board")])
def test_a_typed_seed_plays_saves_and_resumes_without_a_map_file(app, started, tmp_path, mode, launch):
    go(app, "Random hulk", f"Kind: {mode.title()}")
    type_seed(app, " #7")
    go(app, "Play", launch)
    main(["new", str(tmp_path / "cli"), "--random", "--seed", "7", *["--raid"] * (mode is Mode.RAID)])
    written = load_map(tmp_path / "cli" / f"random-{mode}-7.tmx")
    resumed = saves.load(saves.save(started[0]))
    assert (resumed.layout, resumed.decor, resumed.map_path) == (written.layout, written.decor, None)
    assert resumed.restart().layout == written.layout
    assert not maps_folder().exists()


def test_a_seed_that_is_no_number_is_refused_until_the_next_roll(app, started):
    go(app, "Random hulk")
    page = app.scene
    type_seed(app, "seven")
    go(app, "Play")
    assert app.scene is page
    go(app, "Roll again", "Play", "Launch")
    assert started[0].layout.title.endswith(f"#{page.typed}")


def test_keeping_a_hulk_lists_it_once_and_spares_an_edited_copy(app, started):
    go(app, "Random hulk", "Keep as a map", "Keep as a map")
    [kept] = [entry.path for entry in list_maps() if not entry.shipped]
    assert load_map(kept).layout == app.scene.loaded.layout
    kept.write_bytes(edited := kept.read_bytes() + b"\n")
    go(app, "Keep as a map")
    assert kept.read_bytes() == edited
    assert len([entry for entry in list_maps() if not entry.shipped]) == 2


def test_a_briefing_labels_the_lock_and_the_side_room_without_overlap(app, started, monkeypatch):
    prepare(app, load_random(Mode.MISSION, 5))
    driver.settle(app)
    tags, real = [], Canvas.tag
    monkeypatch.setattr(Canvas, "tag", lambda ui, words, *rest: tags.append((words, real(ui, words, *rest))))
    app.draw()
    assert {"LOCKED", "EXIT", "CONSOLE", "OPTIONAL"} <= {words for words, _ in tags}
    assert not any(one.colliderect(other) for (_, one), (_, other) in combinations(tags, 2))


def test_the_choices_shape_the_hulk_that_is_played(app, started):
    go(app, "Random hulk", "Size: Small", "Objective: Escort", "Difficulty: Hard", "Play", "Launch")
    layout = started[0].layout
    assert (layout.objective, len(layout.deployments)) == (Objective.ESCORT, 1)
    assert "(small, hard)" in layout.title


def test_a_hulk_is_not_offered_until_it_is_tuned(app, started, read):
    with screens.quick_tuning(3):
        driver.click(app, "Random hulk")
        page = app.scene
        assert "game 1 of 3" in read()
        driver.click(app, "Stop")
        go(app, "Play", "Keep as a map")
        assert app.scene is page
        assert not maps_folder().exists()
        go(app, "Go on")
        assert "Tuned in 3 games" in read()


def test_a_game_for_an_earlier_request_is_thrown_away(app, started):
    go(app, "Random hulk")
    tuner, request = app.scene.tuner, app.scene.request
    driver.click(app, "Size: Large")
    tuner.poll()
    tuner.start(request)
    tuner.poll()
    assert (tuner.tuning.request, tuner.tuning.trials) == (request, ())


def test_tuning_runs_in_a_worker_that_ends_with_the_page(app):
    before = set(multiprocessing.active_children())
    app.home()
    driver.click(app, "Random hulk")
    while not app.scene.tuner.tuning.trials:
        assert app.scene.tuner.running
        app.scene.update(0.05)
        time.sleep(0.05)
    [worker] = set(multiprocessing.active_children()) - before
    driver.press(app, "escape")
    assert wait([worker.sentinel], 30)


def test_a_killed_worker_stops_the_tuning_and_says_so(app, started, read):
    broken = mock.Mock(submit=mock.Mock(side_effect=BrokenExecutor))
    with mock.patch.object(hulk_tuner, "Workers", lambda count: broken):
        go(app, "Random hulk")
    assert "was killed" in app.scene.tuner.stopped
    go(app, "Go on")
    assert "Tuned in" in read()
