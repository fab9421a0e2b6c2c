"""The play screen when the host is slow to answer, or another person plays from elsewhere."""

from collections import deque

from derelict.mission import commands as cmd
from derelict.session.ai_worker import AiWorker
from derelict.session.client import GameClient
from derelict.session.host import Host, LocalConnection
from derelict.session.session import Session
from derelict.ui.game_scenes import client_scene
from derelict.ui.local_game import LocalGame
from tests.ui.mission.input_driver import BOTH
from tools import driver
from tools.cases.position import build

BOARD, MODELS = ["a.......s"], {"a": "space_marine east", "s": "stealer west"}


class SlowConnection:
    """A request reaches the host only after the screen has asked for news several times."""

    def __init__(self, connection):
        self.connection, self.requests, self.polls = connection, deque(), 0

    def send(self, request):
        self.requests.append(request)

    def receive(self):
        self.polls += bool(self.requests)
        if self.polls > 8:
            self.polls = 0
            self.connection.send(self.requests.popleft())
        return self.connection.receive()


def test_a_walk_its_undo_and_its_redo_wait_for_a_slow_host(player):
    scene = player.sketch(BOARD, MODELS)
    scene.client.connection = SlowConnection(scene.client.connection)
    player.click((3, 0), wait=False)
    assert (player.session.moves, scene.client.pending, scene.flow.listening) == (0, True, False)
    player.rest()
    for button, square in ("Undo", (0, 0)), ("Redo", (3, 0)):
        player.button(button)
        assert player.pose("a")[0] == scene.display.shown.models[player.ids["a"]].square == square


def test_a_walk_is_one_request(player):
    scene = player.sketch(BOARD, MODELS)
    sent, send = [], scene.client.connection.send
    scene.client.connection.send = lambda request: (sent.append(request), send(request))
    player.click((3, 0))
    assert (len(sent), player.session.moves, player.pose("a")[0]) == (1, 3, (3, 0))


def test_the_host_stops_an_order_at_the_first_dice_or_refusal():
    game, ids = build({"board": BOARD, "models": MODELS, "dice": [1] * 30})
    host = Host(Session.from_game(game, BOTH), AiWorker(background=False), saved=False)
    link = LocalConnection(host, ("squad",))
    client = GameClient(link, link.welcome)
    shot = next(each for each in game.legal() if isinstance(each, cmd.Fire) and not each.cp)
    for order, moves in ([shot, shot], 1), ([cmd.Step(ids["a"], (1, 0)), cmd.Step(ids["a"], (5, 0))], 2):
        client.submit(order[0], order[1:])
        client.receive()
        assert (host.session.moves, client.pending) == (moves, False)


def test_a_remote_person_means_no_hotseat_and_is_waited_for(player):
    game, _ = build({"board": BOARD, "models": MODELS, "dice": [1] * 30})
    host = Host(Session.from_game(game, BOTH), AiWorker(background=False), saved=False)
    here, there = (
        GameClient(link, link.welcome) for link in (LocalConnection(host, (seat,)) for seat in BOTH)
    )
    scene = player.show(
        client_scene(player.app, here, host.session.decor, LocalGame(player.app, host), host.ai_worker)
    )
    assert "Peek" not in driver.labels(player.app)
    player.press("backspace", wait=False)
    for _ in range(10):
        player.app.step(1)
    assert (here.decision.seat, scene.flow.listening) == ("enemy", False)
    there.receive()
    there.submit(cmd.EndPhase())
    player.rest()
    assert (here.turn, scene.flow.listening) == (2, True)


def test_an_interrupts_hand_over_shows_none_of_the_stealers_buttons(player):
    scene = player.sketch(BOARD, MODELS, BOTH, phase="stealer", cp=3)
    player.app.change_settings(interrupts="always")
    player.button("Ready")
    stealer_buttons = {button.label for button in scene.hud.buttons()}
    player.click((7, 0))
    assert scene.flow.handing_over
    assert stealer_buttons
    assert not stealer_buttons & set(driver.labels(player.app))
