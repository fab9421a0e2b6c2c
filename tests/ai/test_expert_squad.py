"""The `expert` squad's search, and the estimate that it rests on."""

import json
import math

import pytest

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.squad import search, value
from derelict.ai.mission.squad.features import features
from derelict.ai.mission.squad.search import ExpertSquadPlayer
from derelict.ai.mission.squad.styles import styles_for
from derelict.board.layout import Objective
from tests.ai.seats import moves
from tests.mission.positions import GOALS, SQUADS, ring_game
from tests.mission.test_properties import twin_of
from tools.train import squad as train_squad

SMALL = 250


def at_turn(turn, objective=Objective.BURN, squad="marines"):
    game = ring_game(objective, squad)
    for _ in moves(game, "normal"):
        if game.turn == turn and (game.decision.seat, game.decision.kind) == ("squad", "act"):
            return game
    pytest.fail("The game ended too soon.")


@pytest.mark.parametrize(("objective", "squad"), list(zip(GOALS, SQUADS, strict=True)))
def test_it_plays_legally_and_its_moves_depend_on_no_secret_or_roll_to_come(objective, squad):
    game, enemy = ring_game(objective, squad), player("enemy", "hard", 0)
    expert, double = ExpertSquadPlayer(0, SMALL), ExpertSquadPlayer(0, SMALL)
    while (decision := game.decision) and game.turn < 3:
        if decision.seat == "enemy":
            game.apply(enemy.choose(game.view("enemy")))
            continue
        twin, before = twin_of(game, "squad"), game.snapshot()
        twin.dice.reset(99)
        command = expert.choose(game.view("squad"))
        assert double.choose(twin.view("squad")) == command
        assert game.snapshot() == before
        game.apply(command)
    assert expert.reason


def test_it_takes_the_style_that_the_estimate_favours_and_says_so(monkeypatch):
    view, chosen = at_turn(1).view("squad"), []
    for sign in (1, -1):
        monkeypatch.setattr(
            search, "win_chance", lambda seen, sign=sign: 0.5 + sign * features(seen)["steps"] / 10
        )
        expert = ExpertSquadPlayer(0)
        expert.choose(view)
        (style,) = (style for style in styles_for(IndexedView(view)) if style.advice in expert.reason)
        assert style.tactics == expert.tactics
        chosen.append(style.tactics)
    slow, quick = chosen
    assert slow.haste * slow.dash < quick.haste * quick.dash


@pytest.mark.parametrize(("objective", "squad"), list(zip(GOALS, SQUADS, strict=True)))
def test_the_shipped_weights_fit_the_features_of_every_objective(objective, squad):
    view = at_turn(1, objective, squad).view("squad")
    assert list(features(view)) == list(json.loads(value.WEIGHTS.read_bytes())[value.mission_kind(view)])
    assert 0 < value.win_chance(view) < 1


@pytest.mark.parametrize("score", [-100, -4, -1, 0, 0.5, 3, 100])
def test_the_logistic_curve_is_matched_without_exp(score):
    assert value._logistic(score) == pytest.approx(1 / (1 + math.exp(-score)), abs=0.001)


def test_the_fit_learns_what_wins_but_never_reverses_a_prior():
    def position(good):
        return {"constant": 1.0, "luck": good, "near": good}

    records = [train_squad.Record("kill", [position(won), position(won)], won) for won in (0.0, 1.0) * 30]
    weights = train_squad.fit(records)["kill"]
    assert weights["luck"] > 2
    assert weights["near"] < 0
