"""Orders for several models, and walks that take more than a turn."""

import pygame
import pytest

from derelict.board.geometry import ahead
from derelict.mission import commands as cmd
from tests.ui.mission.input_driver import STEALERS

CORRIDOR = ["abc" + "." * 14]
THREE = dict.fromkeys("abc", "space_marine east")


def squares(player, letters="abc"):
    return [player.model(letter).square for letter in letters]


def members(player):
    return {model.id for model in player.scene.controls.selection.members}


@pytest.fixture
def hold_down(monkeypatch):
    return lambda keys: monkeypatch.setattr(pygame.key, "get_mods", lambda: keys)


def test_a_squad_moves_front_first_without_cp_and_undoes_as_one_step(player):
    player.sketch(CORRIDOR, THREE, cp=6)
    player.button("Squad")
    player.click((8, 0))
    assert squares(player) == [(4, 0), (5, 0), (6, 0)]
    assert player.session.view("squad").cp == 6
    player.press("ctrl+z")
    assert squares(player) == [(0, 0), (1, 0), (2, 0)]
    assert "Walk on" not in player.words()


def test_one_key_goes_on_until_the_squad_is_there(player):
    player.sketch(CORRIDOR, THREE, cp=1)
    player.press("y")
    player.click((12, 0))
    player.press("backspace", "j", "backspace", "j", "backspace")
    assert squares(player) == [(10, 0), (11, 0), (12, 0)]
    assert "Walk on" not in player.words()


def test_one_model_goes_on_too_until_it_is_sent_elsewhere(player):
    player.sketch(CORRIDOR, THREE, cp=1)
    player.click((2, 0))
    player.click((16, 0))
    player.press("backspace", "j", "backspace")
    assert player.model("c").square == (10, 0)
    player.click((10, 0))
    player.click((11, 0))
    player.press("backspace", "j")
    assert player.model("c").square == (11, 0)


@pytest.mark.parametrize("key", [pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL])
def test_a_click_with_shift_or_ctrl_adds_and_removes_a_model(player, hold_down, key):
    player.sketch(CORRIDOR, THREE)
    player.click((2, 0))
    hold_down(key)
    player.click((1, 0))
    player.click((0, 0))
    assert members(player) == set(player.ids.values())
    player.scene.hud.cards()[0].on_click()
    hold_down(0)
    player.click((5, 0))
    assert squares(player) == [(0, 0), (4, 0), (5, 0)]


def test_ctrl_and_a_number_adds_a_model(player):
    player.sketch(CORRIDOR, THREE)
    player.press("3", "ctrl+2")
    assert members(player) == {player.ids["b"], player.ids["c"]}


def test_the_first_opens_the_door_for_the_rest(player):
    player.sketch(["abc+......"], THREE)
    player.press("ctrl+a")
    player.click((9, 0))
    assert squares(player) == [(3, 0), (4, 0), (5, 0)]


@pytest.mark.parametrize("in_file", [False, True])
def test_a_group_gathers_in_a_room_unless_it_is_in_file(player, in_file):
    player.sketch(["###...", "abc...", "###..."], THREE)
    player.press("y", *["shift+y"] * in_file)
    player.click((4, 1))
    if in_file:
        assert squares(player) == [(2, 1), (3, 1), (4, 1)]
    else:
        assert all(x >= 3 for x, _ in squares(player))


def test_keep_ap_leaves_everybody_enough_for_overwatch(player):
    player.sketch(CORRIDOR, THREE)
    player.press("r", "y")
    player.click((12, 0))
    assert squares(player) == [(2, 0), (3, 0), (4, 0)]


def test_a_revealed_blip_is_foretold_and_stops_everybody(player):
    player.sketch(["abc+.....z"], {**THREE, "z": "blip 1"})
    player.press("y")
    player.hover((7, 0))
    assert "Reveals a blip" in player.words()
    player.click((7, 0))
    assert squares(player) == [(0, 0), (1, 0), (2, 0)]


def test_a_pack_of_stealers_and_blips_moves_together(player):
    models = {"x": "blip 1", "y": "stealer east", "z": "stealer west", "a": "space_marine west"}
    player.sketch(["xyz..........", "############.", "a............"], models, STEALERS, phase="stealer")
    player.button("Pack")
    player.click((11, 0))
    assert squares(player, "xyz") == [(5, 0), (6, 0), (7, 0)]


def test_a_pack_stops_when_overwatch_kills_one(player):
    models = {"y": "stealer east", "z": "stealer east", "a": "space_marine west"}
    player.sketch(["yz......a"], models, STEALERS, phase="stealer", dice=[6, 5], overwatch=["a"])
    player.press("y")
    player.click((2, 0))
    steps = [move.command for move in player.session.history(None) if isinstance(move.command, cmd.Step)]
    assert steps == [cmd.Step(player.ids["z"], (2, 0))]


def test_a_holding_model_does_not_walk_on(player):
    player.sketch(CORRIDOR, THREE, cp=1)
    player.press("y")
    player.click((16, 0))
    player.press("backspace", "1", "q", "j")
    assert squares(player) == [(4, 0), (9, 0), (10, 0)]


def test_nobody_stops_facing_a_wall_to_save_a_turn_later(player):
    player.sketch(["abc...##", "#####..#", "######.#", "######.#"], THREE)
    player.press("y")
    player.click((6, 3))
    floor = player.session.view(None).board.floor
    assert all(ahead(*player.pose(letter)) in floor for letter in "abc")


def test_selecting_a_squad_that_is_off_screen_shows_it(player):
    player.sketch(["abc" + "." * 60], THREE)
    player.scene.board.look_at((60, 0), at_once=True)
    player.press("y")
    assert player.scene.board.camera.shows((1, 0))
