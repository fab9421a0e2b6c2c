from collections import Counter

import pytest

from derelict.board.layout import Mode
from derelict.content.maps import find_map, load_map
from derelict.content.raids import raid_setup, random_rivals
from derelict.raid import events as ev
from derelict.session.replay import Replay
from derelict.session.session import Session
from derelict.ui.game_scenes import tutorial_scene
from derelict.ui.play import log_panel
from derelict.ui.play.replay import ReplayScene
from derelict.ui.play.result import ResultScene
from derelict.ui.presenters import presenter_of
from derelict.ui.raid.tutorial_game import ScriptedOpponent
from derelict.ui.widgets.ui import Ui
from tools import driver

WORDS_A_SECOND = 2.5
SECONDS_AN_INPUT = 4


@pytest.mark.parametrize("asks", [False, True], ids=["usual settings", "every question asked"])
def test_the_tutorial_ends_in_an_extraction_within_five_minutes(player, asks):
    player.app.change_settings(raid_asks_all=asks, auto_reroll=not asks, warn_idle=True)
    tutorial = player.show(tutorial_scene(player.app, Mode.RAID)).flow.tutorial
    seconds = sum(len(lesson.text.split()) for lesson in tutorial.lessons) / WORDS_A_SECOND
    while (lesson := tutorial.lesson) and seconds < 300:
        player.app.draw()
        seconds += 2 * SECONDS_AN_INPUT
        if lesson.done is None or lesson.control == "Fight" or player.asked == "extract":
            player.press("return")
        elif lesson.control == "Charge":
            player.button("Charge")
            player.click(lesson.square)
        elif lesson.title == "Get out":
            player.click(player.view.route(player.me.square, player.view.extraction_squares)[1][-1])
            player.button("Sneak")
        else:
            player.click(lesson.square)
            player.button(lesson.control) if lesson.control else player.click(lesson.square)
    assert seconds < 300
    assert isinstance(player.app.scene, ResultScene)
    assert player.session.outcome.results[0].archeotech >= 9
    assert player.view.everyone[player.events(ev.Killed)[-1].model].name == "Rival"
    assert "raid" in player.app.settings.tutorials_done


@pytest.mark.parametrize("raider", [(1, 3), (10, 3)], ids=["all wander", "all awake"])
def test_a_phase_of_sixty_models_is_a_few_seconds_of_animation(player, raider):
    squares = [(x, y) for x in range(19, 4, -1) for y in range(7) if x > 13 or x < 8][:60]
    player.raid([("captain_jump_pack", raider)], [("poxwalker", square) for square in squares], dice=[3])
    if raider == (10, 3):
        player.press("x")
        player.click((11, 3))
    player.press("backspace", wait=False)
    frames = 0
    while not player.scene.at_rest:
        player.app.step(1 / 30)
        frames += 1
    (woke,) = player.events(ev.Woke)
    assert len(woke.models) + sum(len(event.drifts) for event in player.events(ev.Wandered)) == 60
    assert len(player.events(ev.Wandered)) <= 1
    assert frames / 30 < 8


def test_models_that_only_move_are_shown_moving_together(player):
    player.raid([("lieutenant", (22, 3))], [("poxwalker", (17, y)) for y in (2, 3, 4)])
    driver.host_of(player.scene).opponent = ScriptedOpponent()
    before = dict(player.scene.board.state.pieces)
    moving = []
    player.press("backspace", wait=False)
    while not player.scene.at_rest:
        player.app.step(1 / 30)
        pieces = player.scene.board.state.pieces
        moving.append([key for key in before if pieces[key].square != before[key].square])
        before = dict(pieces)
    order = [key for frame in moving for key in frame]
    assert len(set(order)) > 1
    assert order != sorted(order, key=order.index)


def test_a_replay_of_eight_raiders_ends_on_the_board_that_the_game_did(player):
    setup = raid_setup(load_map(find_map("bilge-deck")).layout, random_rivals(8, 2))
    scene = player.open(Session.start(setup, {f"raider{n}": "easy" for n in range(1, 9)}, seed=2))
    assert isinstance(player.app.scene, ResultScene)
    player.app.draw()
    replay = ReplayScene(player.app, Replay(player.session), presenter_of(player.session.setup))
    player.app.home(replay)
    while replay.playing or replay.board.busy:
        player.app.step(5)
    player.app.step(5)
    player.app.draw()
    assert replay.display.popup is None
    assert replay.board.state == scene.board.state
    assert replay.display.event_log.entries == scene.display.event_log.entries


def test_a_replay_shows_an_attacks_dice_for_as_long_as_it_is_paused(player, monkeypatch):
    player.raid([("overlord", (8, 3))], [("cultist", (12, 3))])
    player.press("backspace")
    replay = ReplayScene(player.app, Replay(player.session), presenter_of(player.session.setup))
    replay.playing = False
    player.app.home(replay)
    attack = player.events(ev.Attacked)[0]
    move = next(n for n in range(len(replay.replay)) if attack in replay.replay.events(n, "raider1"))
    dice = []
    monkeypatch.setattr(log_panel, "dice_log", lambda *_: None)
    monkeypatch.setattr(Ui, "die", lambda ui, value, *_: dice.append(value))

    def shown():
        dice.clear()
        player.app.draw()
        return Counter(dice)

    replay.seek(move + 1)
    others = shown()
    replay.seek(move)
    player.press("period", wait=False)
    for _ in range(10):
        player.app.step(1)
    assert attack.throws
    assert shown() - others >= Counter(die for throw in attack.throws for die in throw.dice)
    replay.seek(move + 1)
    assert shown() == others
