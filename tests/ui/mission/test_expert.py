"""What the screen shows of a computer that takes its time."""

from derelict.board.layout import Objective
from derelict.mission.commands import EndPhase
from derelict.session.session import PERSON, Session
from tests.mission.positions import ring_game
from tools.driver import host_of, settle

THINKING = "Computer is thinking…"


def open_ring(player):
    scene = player.open(Session.from_game(ring_game(Objective.BURN, "marines"), {"squad": PERSON}))
    player.press("u")
    return scene


def test_a_long_wait_for_the_computer_is_announced(player, monkeypatch):
    scene = open_ring(player)
    assert THINKING not in player.words()
    with monkeypatch.context() as patch:
        patch.setattr(host_of(scene).ai_worker, "poll", lambda *_: None)
        scene.controls.order([EndPhase()])
        for _ in range(40):
            player.app.step(0.25)
        assert THINKING in player.words()
    settle(player.app)
    assert THINKING not in player.words()
