"""An input that was meant for one question never answers the next."""

import time
from pathlib import Path

import pygame
import pytest

from derelict.mission import commands as cmd
from derelict.session import saves
from derelict.ui.kit.dialogs import Dialog
from derelict.ui.kit.pacing import Pacer
from derelict.ui.menus.briefing import BriefingScene
from derelict.ui.menus.missions import MissionsScene
from derelict.ui.play.curtain import Curtain
from derelict.ui.play.hud import Frame
from derelict.ui.play.live import LiveScreen
from tests.ui.mission.hands import BOTH, SQUAD, Hands
from tests.ui.raid.hands import RaidHands
from tools import driver

CORRIDOR = ["a.......s"], {"a": "space_marine east", "s": "stealer west"}


class SharedRaid(RaidHands):
    """Nobody takes the controls unless the test says so."""

    rest = Hands.rest


@pytest.fixture(autouse=True)
def quiet(app, monkeypatch):
    monkeypatch.setattr(LiveScreen, "background", False)
    app.change_settings(warn_idle=False)


def three_raiders(app, squares=((2, 2), (9, 2), (16, 2))):
    hands = SharedRaid(app)
    hands.raid([("overlord", square) for square in squares], people=("raider1", "raider2", "raider3"))
    hands.button("Ready")
    return hands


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
    hands = three_raiders(app)
    spot = driver.locate(app, "End turn").rect.center
    driver.pause(app)
    click, key = lambda: driver.click_at(app, spot, hasty=True), lambda: driver.press(app, "backspace", True)
    mash(app, click if by_mouse else key, 3, gap)
    assert (hands.session.decision.seat, hands.session.moves) == ("raider2", 1)
    hands.rest()
    assert "BO: YOUR MOVE" in hands.words()


def test_a_spare_enter_does_not_walk_the_next_raider(app):
    hands = three_raiders(app)
    hands.press("down", "down", "backspace")
    driver.pause(app)
    mash(app, lambda: driver.press(app, "return", hasty=True), 3, 0.2)
    assert hands.session.moves == 1
    assert "End turn" in driver.labels(app)


def test_declining_twice_leaves_the_next_raider_its_extraction(app):
    hands = three_raiders(app, ((0, 7), (2, 7), (16, 2)))
    hands.press("backspace", "return", "backspace", "return", "backspace", "return")
    assert (hands.asked, hands.session.decision.seat) == ("extract", "raider1")
    hands.press("n", "n")
    assert (hands.asked, hands.session.decision.seat) == ("extract", "raider2")


def test_a_key_pressed_while_a_game_loads_answers_nothing(app):
    hands = Hands(app)
    hands.sketch(*CORRIDOR)
    app.home(type(hands.scene)(app, hands.session))
    app.step(0)
    driver.press(app, "backspace", hasty=True)
    assert hands.session.moves == 0


def test_a_click_meant_for_a_stealer_is_never_the_squads_order(app):
    hands = Hands(app)
    hands.open(saves.load(Path(__file__).with_name("hotseat-interrupt.save.json")))
    hands.press("return", "home", "1")
    x, y = hands.scene.commander.model.square
    hands.click((x, y - 1))
    moves = hands.session.moves
    assert hands.asked == "interrupt"
    hands.click((x, y - 2))
    assert (hands.asked, hands.session.moves) == ("interrupt", moves)


def test_clicks_on_end_turn_pass_no_interrupt(app):
    app.change_settings(interrupts="always")
    hands = Hands(app)
    hands.sketch(*CORRIDOR, SQUAD, approach, cp=3)
    spot = Frame(app.scene.ui.rect).finish.center
    mash(app, lambda: driver.click_at(app, spot), 8, 1)
    assert hands.asked == "interrupt"
    assert cmd.Pass() not in [move.command for move in hands.session.history(None)]


def test_drumming_on_end_turn_ends_one_turn(app):
    app.change_settings(interrupts="never")
    hands = Hands(app)
    hands.sketch(*CORRIDOR, SQUAD, approach)
    driver.pause(app)
    mash(app, lambda: driver.press(app, "backspace", hasty=True), 50, 0.2)
    assert (hands.session.turn, hands.session.decision.seat) == (2, "squad")
    hands.press("backspace")
    assert hands.session.turn == 3


def test_a_click_begun_before_a_question_does_not_answer_it(app):
    app.change_settings(interrupts="always")
    hands = Hands(app)
    hands.sketch(*CORRIDOR, SQUAD, approach, cp=3)
    hands.press("backspace", wait=False)
    spot = tuple(hands.pixel((1, 0)))
    app.dispatch(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=spot, button=1))
    hands.rest()
    app.dispatch(pygame.Event(pygame.MOUSEBUTTONUP, pos=spot, button=1))
    assert (hands.asked, hands.pose("a")[0]) == ("interrupt", (0, 0))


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
    hands = Hands(app)
    scene = hands.sketch(*CORRIDOR, BOTH, phase="stealer", cp=3)
    app.change_settings(interrupts="always")
    hands.button("Ready")
    for x in (7, 6):
        hands.click((x, 0))
        hands.press("p")
        assert isinstance(app.scene, Curtain)
        assert scene.view.cp is None
        hands.button("Ready", "Pass")


def test_end_turn_stays_labelled_but_idle_during_a_handover(app):
    hands = three_raiders(app)
    hands.press("backspace")
    assert "BO: YOUR MOVE" in hands.words()
    assert "End turn" in hands.words()
    assert "End turn" not in driver.labels(app)


def test_a_double_tap_does_not_skip_a_screen_that_is_slow_to_open(app, monkeypatch):
    app.home(MissionsScene(app))
    while app.scene.refusal:
        app.step(0.05)
    pacer, clock = Pacer(), time.perf_counter
    driver.press(app, "return")
    monkeypatch.setattr(time, "perf_counter", lambda: clock() + 1)
    monkeypatch.setattr(pacer, "wait", lambda rate: [])
    app._frame(pacer)
    driver.press(app, "return", hasty=True)
    assert isinstance(app.scene, BriefingScene)


def test_a_double_tap_leaves_a_door_open(app):
    hands = Hands(app)
    hands.sketch(["a+."], {"a": "space_marine east"})
    driver.pause(app)
    mash(app, lambda: driver.press(app, "e", hasty=True), 2, 0.15)
    hands.rest()
    assert (hands.session.view(None).doors[1, 0].state, hands.model("a").ap) == ("open", 3)


def test_a_double_tap_aims_a_blast_and_does_not_fire_it(app):
    hands = Hands(app)
    hands.sketch(["a...s"], {"a": "flamer_marine east", "s": "stealer west"}, sections=["11222"])
    driver.pause(app)
    mash(app, lambda: driver.press(app, "f", hasty=True), 2, 0.15)
    assert hands.scene.commander.aiming
    assert hands.session.moves == 0


def test_each_stealer_that_the_prompt_counts_takes_a_click_and_none_is_a_shot(app):
    hands = Hands(app)
    hands.sketch(["a+..z."], {"a": "space_marine east", "z": "blip 3"})
    hands.click((1, 0))
    assert "2 to go" in hands.words()
    hands.click((5, 0))
    assert hands.asked == "place"
    hands.click((3, 0))
    assert (hands.asked, len(hands.scene.view.stealers), hands.model("a").ap) == ("act", 3, 3)


def test_a_double_click_that_kills_does_not_walk_to_the_body(app):
    hands = Hands(app)
    hands.sketch(["a..s"], {"a": "space_marine east", "s": "stealer west"}, dice=[6, 6])
    spot = hands.scene.board.rect_of((3, 0)).center
    driver.pause(app)
    mash(app, lambda: driver.click_at(app, spot, hasty=True), 2, 0.15)
    hands.rest()
    assert (hands.model("s"), hands.pose("a")[0]) == (None, (0, 0))


def test_auto_place_leaves_no_stealer_to_be_clicked(app):
    hands = Hands(app)
    hands.sketch(["a+..z."], {"a": "space_marine east", "z": "blip 3"})
    hands.click((1, 0))
    hands.button("Auto-place")
    assert (hands.asked, len(hands.scene.view.stealers)) == ("act", 3)
