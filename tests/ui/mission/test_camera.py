"""What the player needs for a decision is on screen, or is pointed to."""

from derelict.board.layout import Objective
from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup
from derelict.mission import commands as cmd
from derelict.session.session import Session
from derelict.ui.play import bearings
from tests.ui.mission.hands import BOTH, STEALERS
from tools import driver

HALL = "." * 40


def pointers(hands, monkeypatch):
    seen = []
    monkeypatch.setattr(
        bearings, "_pointer", lambda ui, spot, outward, crowd: seen.append((crowd[0].icon, outward.x > 0))
    )
    hands.app.draw()
    return seen


def test_every_entry_is_shown_for_placing_and_then_the_zoom_comes_back(hands):
    layout = {"entries": ((0, 2), (39, 2)), "blips_per_turn": 1}
    scene = hands.sketch(["a", "#", HALL], {"a": "space_marine east"}, STEALERS, layout=layout)
    camera = scene.board.camera
    assert hands.asked == "entry"
    assert all(map(camera.shows, layout["entries"]))
    wide = camera.zoom
    hands.click((39, 2))
    assert camera.zoom > 2 * wide
    assert camera.shows((40, 2))


def test_the_camera_comes_back_from_the_stealers_move(hands):
    walk = lambda ids: [cmd.Step(ids["s"], (39, 2))]  # noqa: E731
    scene = hands.sketch(
        ["a....", "#", HALL + "s"], {"a": "space_marine east", "s": "stealer west"}, script=walk
    )
    hands.press("backspace")
    assert hands.pose("s")[0] == (39, 2)
    assert all(scene.board.camera.shows((x, 0)) for x in range(5))


def test_the_target_and_near_threats_are_pointed_to_while_off_screen(hands, monkeypatch):
    layout = {"objective": Objective.BURN, "targets": ((40, 0),)}
    models = {"a": "flamer_marine east", "s": "stealer east", "t": "stealer west"}
    scene = hands.sketch(["s" + "." * 10 + "a" + "." * 29 + "t"], models, layout=layout)
    scene.board.look_at((13, 0), at_once=True)
    assert sorted(pointers(hands, monkeypatch)) == [("alien-skull", False), ("flame", True)]
    hands.press("home")
    assert pointers(hands, monkeypatch) == []


def test_a_prompt_keeps_off_the_squares_that_answer_it(hands):
    scene = hands.sketch(["a", *["."] * 9], {"a": "dark_reaper south"})
    hands.press("f")
    scene.board.look_at((0, 4), at_once=True)
    for y in range(1, 9):
        driver.move(hands.app, hands.pixel((0, y)))
        assert scene.pointer.square == (0, y)


def test_nothing_covers_an_entry_while_blips_are_placed_and_the_recap_waits(hands):
    setup = mission_setup(load_map(find_map("mission-2")).layout)
    scene = hands.open(Session.start(setup, BOTH, seed=3))
    while hands.asked != "act":
        hands.press("u" if hands.app.scene is scene else "return")
    hands.press("return", "backspace", "return")
    scene.chronicle.recap().append(("1 door opened", (0, 0, 0)))
    for view in ((), ("home",)):
        hands.press(*view)
        assert (hands.asked, "WHILE YOU WAITED" in hands.words()) == ("entry", False)
        squares = [scene.board.rect_of(square) for square in scene.commander.answers()]
        assert driver.locate(hands.app, "Peek").rect.collidelist(squares) == -1
    hands.press("return", "return")
    assert (hands.asked, "WHILE YOU WAITED" in hands.words()) == ("act", True)
