"""An input that was meant for one question never answers the next."""

import time
from pathlib import Path

import pygame
import pytest

from derelict.mission import commands as cmd
from derelict.session import saves
from derelict.ui import game_scenes, main_loop
from derelict.ui.menus.briefing import BriefingScene
from derelict.ui.menus.missions import MissionsScene
from derelict.ui.play.hud import HudLayout
from derelict.ui.play.privacy_screen import PrivacyScreen
from derelict.ui.widgets.dialogs import Dialog
from derelict.ui.widgets.pacing import Pacer
from tests.ui.mission.input_driver import BOTH, SQUAD, InputDriver
from tests.ui.raid.input_driver import RaidInputDriver
from tools import driver

CORRIDOR = ["a.......s"], {"a": "space_marine east", "s": "stealer west"}


class SharedRaid(RaidInputDriver):
    """Nobody takes the controls unless the test says so."""

    rest = InputDriver.rest


@pytest.fixture(autouse=True)
def quiet(app, monkeypatch):
    monkeypatch.setattr(game_scenes, "BACKGROUND_AI", False)
    app.change_settings(warn_idle=False, warn_threats=False)


def three_raiders(app, squares=((2, 2), (9, 2), (16, 2))):
    player = SharedRaid(app)
    player.raid([("overlord", square) for square in squares], people=("raider1", "raider2", "raider3"))
    player.button("Ready")
    return player


def mash(app, press, times, gap):
    for _ in range(times):
        press()
        for _ in range(round(gap / 0.05)):
            app.step(0.05)


def approach(ids):
    return [cmd.Step(ids["s"], (x, 0)) for x in (7, 6, 5, 4)]


@pytest.mark.parametrize("gap", [0.1, 0.4, 2])
@pytest.mark.parametrize("by_mouse", [False, True])
def test_ending_a_turn_twice_leaves_the_next_raider_its_own(app, by_mouse, gap):
    player = three_raiders(app)
    spot = driver.locate(app, "End turn").rect.center
    driver.pause(app)
    click, key = lambda: driver.click_at(app, spot, hasty=True), lambda: driver.press(app, "backspace", True)
    mash(app, click if by_mouse else key, 3, gap)
    assert (player.session.decision.seat, player.session.moves) == ("raider2", 1)
    player.rest()
    assert "BO: YOUR MOVE" in player.words()


def test_a_spare_enter_does_not_walk_the_next_raider(app):
    player = three_raiders(app)
    player.press("down", "down", "backspace")
    driver.pause(app)
    mash(app, lambda: driver.press(app, "return", hasty=True), 3, 0.2)
    assert player.session.moves == 1
    assert "End turn" in driver.labels(app)


def test_declining_twice_leaves_the_next_raider_its_extraction(app):
    player = three_raiders(app, ((0, 7), (2, 7), (16, 2)))
    player.press("backspace", "return", "backspace", "return", "backspace", "return")
    assert (player.asked, player.session.decision.seat) == ("extract", "raider1")
    player.press("n", "n")
    assert (player.asked, player.session.decision.seat) == ("extract", "raider2")


def test_a_key_pressed_while_a_game_loads_answers_nothing(app):
    player = InputDriver(app)
    player.sketch(*CORRIDOR)
    app.home(game_scenes.play_scene(app, player.session))
    app.step(0)
    driver.press(app, "backspace", hasty=True)
    assert player.session.moves == 0


def test_a_click_meant_for_a_stealer_is_never_the_squads_order(app):
    app.change_settings(interrupts="near")
    player = InputDriver(app)
    player.open(saves.load(Path(__file__).with_name("hotseat-interrupt.save.json")))
    player.press("return", "home", "1")
    x, y = player.scene.controls.selection.model.square
    player.click((x, y - 1))
    moves = player.session.moves
    assert player.asked == "interrupt"
    player.click((x, y - 2))
    assert (player.asked, player.session.moves) == ("interrupt", moves)


def test_clicks_on_end_turn_pass_no_interrupt(app):
    app.change_settings(interrupts="always")
    player = InputDriver(app)
    player.sketch(*CORRIDOR, SQUAD, approach, cp=3)
    spot = HudLayout(app.scene.ui.rect).finish.center
    mash(app, lambda: driver.click_at(app, spot), 8, 1)
    assert player.asked == "interrupt"
    assert cmd.Pass() not in [move.command for move in player.session.history(None)]


def test_drumming_on_end_turn_ends_one_turn(app):
    app.change_settings(interrupts="never")
    player = InputDriver(app)
    player.sketch(*CORRIDOR, SQUAD, approach)
    driver.pause(app)
    mash(app, lambda: driver.press(app, "backspace", hasty=True), 50, 0.2)
    assert (player.session.turn, player.session.decision.seat) == (2, "squad")
    player.press("backspace")
    assert player.session.turn == 3


def test_a_click_begun_before_a_question_does_not_answer_it(app):
    app.change_settings(interrupts="always")
    player = InputDriver(app)
    player.sketch(*CORRIDOR, SQUAD, approach, cp=3)
    player.press("backspace", wait=False)
    spot = tuple(player.pixel((1, 0)))
    app.dispatch(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=spot, button=1))
    player.rest()
    app.dispatch(pygame.Event(pygame.MOUSEBUTTONUP, pos=spot, button=1))
    assert (player.asked, player.pose("a")[0]) == ("interrupt", (0, 0))


def test_a_double_tap_does_not_answer_the_dialog_that_it_opened(app):
    app.home()
    answered = []
    second = Dialog(app, "Sure?", "", {"Yes": lambda: answered.append(True)})
    app.push(Dialog(app, "Delete?", "", {"Delete": lambda: app.push(second)}))
    mash(app, lambda: driver.press(app, "return", hasty=True), 2, 0.15)
    assert (app.scene, answered) == (second, [])
    driver.press(app, "return")
    assert answered


def test_every_peek_after_a_change_of_hands_has_its_curtain(app):
    player = InputDriver(app)
    scene = player.sketch(*CORRIDOR, BOTH, phase="stealer", cp=3)
    app.change_settings(interrupts="always")
    player.button("Ready")
    for x in (7, 6):
        player.click((x, 0))
        player.press("p")
        assert isinstance(app.scene, PrivacyScreen)
        assert scene.flow.view.cp is None
        player.button("Ready", "Pass")


def test_end_turn_stays_labelled_but_idle_during_a_handover(app):
    player = three_raiders(app)
    player.press("backspace")
    assert "BO: YOUR MOVE" in player.words()
    assert "End turn" in player.words()
    assert "End turn" not in driver.labels(app)


def test_a_double_tap_does_not_skip_a_screen_that_is_slow_to_open(app, monkeypatch):
    app.home(MissionsScene(app))
    while app.scene.refusal:
        app.step(0.05)
    pacer, clock = Pacer(), time.perf_counter
    driver.press(app, "return")
    monkeypatch.setattr(time, "perf_counter", lambda: clock() + 1)
    monkeypatch.setattr(pacer, "wait", lambda *_: [])
    main_loop.run_frame(app, pacer)
    driver.press(app, "return", hasty=True)
    assert isinstance(app.scene, BriefingScene)


def test_a_double_tap_leaves_a_door_open(app):
    player = InputDriver(app)
    player.sketch(["a+."], {"a": "space_marine east"})
    driver.pause(app)
    mash(app, lambda: driver.press(app, "e", hasty=True), 2, 0.15)
    player.rest()
    assert (player.session.view(None).doors[1, 0].state, player.model("a").ap) == ("open", 3)


def test_a_double_tap_aims_a_blast_and_does_not_fire_it(app):
    player = InputDriver(app)
    player.sketch(["a...s"], {"a": "flamer_marine east", "s": "stealer west"}, sections=["11222"])
    driver.pause(app)
    mash(app, lambda: driver.press(app, "f", hasty=True), 2, 0.15)
    assert player.scene.controls.selection.aiming
    assert player.session.moves == 0


def test_each_stealer_that_the_prompt_counts_takes_a_click_and_none_is_a_shot(app):
    player = InputDriver(app)
    player.sketch(["a+..z."], {"a": "space_marine east", "z": "blip 3"})
    player.click((1, 0))
    assert "2 to go" in player.words()
    player.click((5, 0))
    assert player.asked == "place"
    player.click((3, 0))
    assert (player.asked, len(player.scene.flow.view.stealers), player.model("a").ap) == ("act", 3, 3)


def test_a_double_click_that_kills_does_not_walk_to_the_body(app):
    player = InputDriver(app)
    player.sketch(["a..s"], {"a": "space_marine east", "s": "stealer west"}, dice=[6, 6])
    spot = player.scene.board.rect_of((3, 0)).center
    driver.pause(app)
    mash(app, lambda: driver.click_at(app, spot, hasty=True), 2, 0.15)
    player.rest()
    assert (player.model("s"), player.pose("a")[0]) == (None, (0, 0))


def test_auto_place_leaves_no_stealer_to_be_clicked(app):
    player = InputDriver(app)
    player.sketch(["a+..z."], {"a": "space_marine east", "z": "blip 3"})
    player.click((1, 0))
    player.button("Auto-place")
    assert (player.asked, len(player.scene.flow.view.stealers)) == ("act", 3)
