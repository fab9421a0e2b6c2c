from collections import Counter

import pytest

from derelict.content.maps import find_map, load_map
from derelict.content.raids import raid_setup, random_rivals
from derelict.raid import events as ev
from derelict.raid.commands import EndPhase, EndTurn, Move
from derelict.session.replay import Replay
from derelict.session.session import Session
from derelict.ui.play import log_panel
from derelict.ui.play.replay import ReplayScene
from derelict.ui.play.result import ResultScene
from derelict.ui.presenters import presenter_of
from derelict.ui.widgets.ui import Ui
from tools import driver


class Walkers:
    """Each Nurgle model that is awake walks east, and never attacks."""

    def choose(self, view):
        if not view.awake and view.active_turn is None:
            return EndPhase()
        model = view.active_turn.model if view.active_turn else view.awake[0]
        ends = view.reach(model).costs
        return Move(model, max(ends)) if ends and not view.turn_of(model).spent else EndTurn(model)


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
    driver.script_opponent(player.scene, Walkers())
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
