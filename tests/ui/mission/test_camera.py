"""What the player needs for a decision is on screen, or is pointed to."""

from derelict.board.layout import Objective
from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup
from derelict.mission import commands as cmd
from derelict.session.session import Session
from derelict.ui.play import offscreen_markers
from tests.ui.mission.input_driver import BOTH, STEALERS
from tools import driver

HALL = "." * 40


def pointers(player, monkeypatch):
    seen = []
    monkeypatch.setattr(
        offscreen_markers,
        "_draw_arrow",
        lambda ui, position, outward, group: seen.append((group[0].icon, outward.x > 0)),
    )
    player.app.draw()
    return seen


def test_every_entry_is_shown_for_placing_and_then_the_zoom_comes_back(player):
    layout = {"entries": ((0, 2), (39, 2)), "blips_per_turn": 1}
    scene = player.sketch(["a", "#", HALL], {"a": "space_marine east"}, STEALERS, layout=layout)
    camera = scene.board.camera
    assert player.asked == "entry"
    assert all(map(camera.shows, layout["entries"]))
    wide = camera.zoom
    player.click((39, 2))
    assert camera.zoom > 2 * wide
    assert camera.shows((40, 2))


def test_the_camera_comes_back_from_the_stealers_move(player):
    walk = lambda ids: [cmd.Step(ids["s"], (39, 2))]  # noqa: E731
    scene = player.sketch(
        ["a....", "#", HALL + "s"], {"a": "space_marine east", "s": "stealer west"}, script=walk
    )
    player.press("backspace")
    assert player.pose("s")[0] == (39, 2)
    assert all(scene.board.camera.shows((x, 0)) for x in range(5))


def test_the_target_and_near_threats_are_pointed_to_while_off_screen(player, monkeypatch):
    layout = {"objective": Objective.BURN, "targets": ((40, 0),)}
    models = {"a": "flamer_marine east", "s": "stealer east", "t": "stealer west"}
    scene = player.sketch(["s" + "." * 10 + "a" + "." * 29 + "t"], models, layout=layout)
    scene.board.look_at((13, 0), at_once=True)
    assert sorted(pointers(player, monkeypatch)) == [("alien-skull", False), ("flame", True)]
    player.press("home")
    assert pointers(player, monkeypatch) == []


def test_a_prompt_keeps_off_the_squares_that_answer_it(player):
    scene = player.sketch(["a", *["."] * 9], {"a": "dark_reaper south"})
    player.press("f")
    scene.board.look_at((0, 4), at_once=True)
    for y in range(1, 9):
        driver.move(player.app, player.pixel((0, y)))
        assert scene.flow.pointer.square == (0, y)


def test_nothing_covers_an_entry_while_blips_are_placed_and_the_recap_waits(player):
    setup = mission_setup(load_map(find_map("mission-2")).layout)
    scene = player.open(Session.start(setup, BOTH, seed=3))
    while player.asked != "act":
        player.press("u" if player.app.scene is scene else "return")
    player.press("return", "backspace", "return")
    scene.display.event_log.recap().append(("1 door opened", (0, 0, 0)))
    for view in ((), ("home",)):
        player.press(*view)
        assert (player.asked, "WHILE YOU WAITED" in player.words()) == ("entry", False)
        squares = [scene.board.rect_of(square) for square in scene.controls.selection.answers()]
        assert driver.locate(player.app, "Peek").rect.collidelist(squares) == -1
    player.press("return", "return")
    assert (player.asked, "WHILE YOU WAITED" in player.words()) == ("act", True)
