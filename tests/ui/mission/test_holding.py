"""Overwatch for everyone left, holding, and the selection that moves on by itself."""

from derelict.mission import commands as cmd
from derelict.session import saves
from tests.ui.mission.input_driver import STEALERS
from tools import driver
from tools.bench_pace.harness import new_session

ROWS = ["a......", "#######", "b......", "#######", "c......"]
MARINES = dict.fromkeys("abc", "space_marine east")
BEND = ["a....", "####.", "####.", "####s", "#####", "b...."]
AMBUSH = {"a": "space_marine east", "b": "space_marine east", "s": "stealer north"}


def given(player, kind):
    return [move.command for move in player.session.history(None) if isinstance(move.command, kind)]


def selected(player):
    return player.scene.controls.selection.selected


def test_overwatch_for_all_and_end_turn_take_two_inputs_though_one_has_no_gun(player):
    player.app.change_settings(warn_idle=True)
    player.sketch(ROWS, MARINES | {"c": "flamer_marine east"})
    player.press("shift+o")
    assert [player.model(letter).overwatch for letter in "abc"] == [True, True, False]
    player.press("backspace")
    assert player.session.turn == 2


def test_overwatch_for_all_spends_no_cp_and_undoes_as_one_step(player):
    scene = player.sketch(ROWS, MARINES, cp=6)
    player.click((0, 0))
    player.click((3, 0))
    player.press("shift+o")
    assert [player.model(letter).overwatch for letter in "abc"] == [False, True, True]
    assert scene.flow.view.cp == 6
    player.press("ctrl+z")
    assert not given(player, cmd.SetOverwatch)
    assert player.pose("a")[0] == (3, 0)
    assert len(scene.controls.selection.idle) == 2


def test_the_active_model_takes_overwatch_before_it_loses_its_ap(player):
    player.sketch(ROWS, MARINES)
    player.click((0, 4))
    player.click((2, 4))
    player.press("shift+o")
    assert all(player.model(letter).overwatch for letter in "abc")


def test_only_the_picked_models_take_overwatch(player):
    scene = player.sketch(ROWS, MARINES)
    scene.controls.selection.select_group([player.ids["a"], player.ids["c"]])
    player.press("shift+o")
    assert [player.model(letter).overwatch for letter in "abc"] == [True, False, True]


def test_a_holding_model_takes_overwatch_every_turn_with_no_warning(player):
    player.app.change_settings(warn_idle=True)
    player.sketch(ROWS, MARINES)
    player.press("q", "q", "q")
    assert player.words().count("Holding") + player.words().count("HOLDING") == 3
    player.press("backspace", "backspace")
    assert player.session.turn == 3
    assert len(given(player, cmd.SetOverwatch)) == 6


def test_an_order_ends_the_hold(player):
    scene = player.sketch(ROWS, MARINES)
    player.click((0, 0))
    player.press("q")
    player.click((0, 0))
    player.click((4, 0))
    assert player.pose("a")[0] == (4, 0)
    assert not scene.controls.hold_orders.holds.models


def test_only_the_model_that_sees_an_enemy_wakes(player):
    player.app.change_settings(interrupts="never")
    walk = lambda ids: [cmd.Step(ids["s"], (4, y)) for y in (2, 1, 0)]  # noqa: E731
    scene = player.sketch(BEND, AMBUSH | {"a": "flamer_marine east"}, script=walk)
    notices = []
    player.app.toast = lambda words, *_: notices.append(words)
    player.press("q", "q", "backspace")
    assert scene.controls.hold_orders.holds.models == {player.ids["b"]}
    assert notices == ["Contact. No longer holding: a."]


def test_a_stealer_holds_until_the_squad_comes_into_sight(player):
    walk = lambda ids: [cmd.Step(ids["a"], (x, 0)) for x in (1, 2, 3, 4)]  # noqa: E731
    scene = player.sketch(BEND, AMBUSH, STEALERS, script=lambda ids: [cmd.EndPhase(), *walk(ids)])
    player.press("q")
    assert scene.controls.hold_orders.holds.models == {player.ids["s"]}
    assert not scene.controls.selection.idle
    player.press("backspace")
    assert not scene.controls.hold_orders.holds.models


def test_a_hold_survives_saving_and_loading(player):
    player.open(new_session("mission-1", 0))
    player.press("u")
    model = selected(player)
    player.press("q")
    scene = player.open(saves.load(saves.save(player.session)))
    assert scene.controls.hold_orders.holds.models == {model}


def test_the_next_model_is_selected_once_one_is_spent(player):
    player.sketch(ROWS, MARINES)
    player.click((0, 0))
    player.click((2, 0))
    assert selected(player) == player.ids["a"]
    player.click((4, 0))
    assert selected(player) == player.ids["b"]


def test_a_double_tap_gives_the_next_model_no_order(player):
    player.sketch(ROWS, MARINES)
    player.press("o", wait=False)
    for _ in range(4):
        player.app.step(0.3)
        driver.press(player.app, "o", hasty=True)
    assert len(given(player, cmd.SetOverwatch)) == 1


def test_a_spare_click_on_a_target_gives_the_next_model_no_order(player):
    models = {"a": "space_marine east", "b": "space_marine east", "s": "stealer west"}
    player.sketch(["a.....s", "b......"], models, cp=0)
    player.click((0, 0))
    for _ in range(6):
        player.click((6, 0))
    assert {shot.model for shot in given(player, cmd.Fire)} == {player.ids["a"]}
    player.hover((3, 1))
    player.rest()
    assert selected(player) == player.ids["b"]


def test_a_holding_model_takes_overwatch_before_the_clock_runs_out(player):
    player.sketch(ROWS, MARINES)
    player.press("q")
    player.scene.client.clock_left = 1
    player.scene.controls.hold_orders.update()
    assert [player.model(letter).overwatch for letter in "abc"] == [True, False, False]


def test_undoing_the_order_that_ended_a_hold_brings_the_hold_back(player):
    player.sketch(["a...", "b..."], {"a": "space_marine east", "b": "space_marine east"})
    player.press("1", "q", "1")
    player.click((1, 0))
    player.click((2, 0))
    player.press("ctrl+z")
    assert "holding" not in player.words().lower()
    player.press("ctrl+z")
    assert "holding" in player.words().lower()
