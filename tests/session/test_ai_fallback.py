"""A computer player that the rules refuse is logged, and the game goes on."""

import pytest

from derelict.content.maps import find_map, load_map
from derelict.core.dice import Dice
from derelict.core.game import Command
from derelict.session import seats
from derelict.session.ai_worker import AiWorker
from derelict.session.modes import ruleset
from derelict.session.session import Session
from derelict.sim.batch import play
from derelict.sim.plan import BatchPlan


class Nonsense(Command, tag="nonsense"):
    pass


class Faulty:
    """It plays as the given player does, except for its first choice and about one in ten after that."""

    def __init__(self, player):
        self.player, self.dice, self.first = player, Dice(1), True

    def choose(self, view):
        wrong, self.first = self.first or self.dice.below(10) == 0, False
        return Nonsense() if wrong else self.player.choose(view)


@pytest.fixture(params=["mission-1", "bilge-deck"])
def plan(request, monkeypatch, tmp_path):
    # The usual folder fails any test that logs a refusal in it.
    monkeypatch.setenv("DERELICT_HOME", str(tmp_path))
    make = seats.make_player
    monkeypatch.setattr(
        seats, "make_player", lambda mode, seat, _, seed: Faulty(make(mode, seat, "easy", seed))
    )
    return BatchPlan(load_map(find_map(request.param)).layout, raiders=2)


def logged(folder):
    return "".join(log.read_text(encoding="utf-8") for log in folder.glob("logs/*.log"))


def test_a_simulated_game_reaches_its_end(plan, tmp_path, caplog):
    assert play(plan, 1).counts["commands"] > 20
    assert "was refused Nonsense()" in logged(tmp_path)
    assert "was refused Nonsense()" in caplog.text


def test_play_is_given_a_legal_command(plan, tmp_path):
    game = ruleset(plan.layout.mode).game.start(plan.setup(1), 1)
    session = Session.from_game(game, dict.fromkeys(game.seats, "easy"))
    assert AiWorker(background=False).poll(session) in game.legal()
    assert "was refused Nonsense()" in logged(tmp_path)
