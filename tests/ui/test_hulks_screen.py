from itertools import combinations

import pytest

from derelict.board.layout import Mode
from derelict.content.maps import list_maps, load_map, maps_folder
from derelict.content.starter_map import write_random
from derelict.session import saves
from derelict.ui.widgets.canvas import Canvas
from tests.ui.test_menus import go, started  # noqa: F401
from tools import driver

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
    written = load_map(write_random(tmp_path / "cli", mode, 7))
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
    go(app, "Random hulk")
    type_seed(app, "5")
    go(app, "Play")
    tags, real = [], Canvas.tag
    monkeypatch.setattr(Canvas, "tag", lambda ui, words, *rest: tags.append((words, real(ui, words, *rest))))
    app.draw()
    assert {"LOCKED", "EXIT", "CONSOLE", "OBJECTIVE"} <= {words for words, _ in tags}
    assert not any(one.colliderect(other) for (_, one), (_, other) in combinations(tags, 2))
