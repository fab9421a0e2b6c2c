"""Rollouts run on an approximation of the rules, and must still foresee what the real ones do."""

from statistics import correlation, fmean

import pytest

from derelict.ai.raid.distance_maps import distance_maps_of
from derelict.ai.raid.evaluation import Evaluator, Goal
from derelict.ai.raid.raider import RAIDER_TACTICS
from derelict.ai.raid.rollout.context import RolloutContext
from derelict.ai.raid.rollout.run import Rollout
from derelict.ai.raid.scoring import TurnOutcome
from derelict.raid.commands import EndTurn
from derelict.raid.components import Fate
from tests.raid.test_players import choice, position

ROOM = ["a......p........123456", "..........q...........", "." * 22]
DEAD_END = ["###a##########", "###.##########", "###.##########", "p.......123456"]
# Each escape is a board, its models, and the raider's sound level.
ESCAPES = [
    (["a........1" + "." * 30 + "2"], {"a": "commissar"}, 1),
    (["a" + "." * 30 + "123456"], {"a": "commissar"}, 1),
    (DEAD_END, {"a": "commissar", "p": "beast_of_nurgle"}, 1),
    (["p.....a" + "." * 18 + "123456"], {"a": "commissar", "p": "plague_marine"}, 2),
    (
        ["p.q...a" + "." * 18 + "123456"],
        {"a": "cadre_fireblade", "p": "blightlord_terminator", "q": "plague_marine"},
        3,
    ),
    (["a.....p" + "." * 10 + "123456"], {"a": "commissar", "p": "plaguebearer"}, 1),
    (["a.....p" + "." * 10 + "123456"], {"a": "commissar", "p": "lord_of_contagion"}, 1),
    (ROOM, {"a": "lieutenant", "p": "cultist", "q": "plague_marine"}, 2),
    (ROOM, {"a": "farseer", "p": "poxwalker", "q": "plaguebearer"}, 1),
]


def mean_rollout(game, model, outcome, samples=24):
    """Return what the model brings out on average, if it makes for an exit after that outcome."""
    view, limits = game.view(None), RAIDER_TACTICS["hard"].limits
    me = view.models[model]
    context = RolloutContext(view, me, Evaluator(view, me, distance_maps_of(view), 0, limits), 0)
    return fmean(Rollout(context, Goal(), sample).after([(1, outcome)]) for sample in range(samples))


def test_a_rollout_sees_that_a_dead_end_will_be_sealed():
    board = ["###.##########", "###.##########", "###.##########", "p....a..123456"]
    game, names = position(board, models={"a": "commissar", "p": "beast_of_nurgle"}, archeotech={"a": 2})
    assert mean_rollout(game, names["a"], TurnOutcome((3, 0), 1)) < 0.5
    assert mean_rollout(game, names["a"], TurnOutcome((11, 3), 1)) == pytest.approx(2)


def test_a_rollout_loses_a_raider_as_often_as_its_exit_rots_first():
    game, names = position(["a........1" + "." * 30 + "2"], models={"a": "commissar"}, archeotech={"a": 2})
    assert mean_rollout(game, names["a"], TurnOutcome((2, 0), 1)) == pytest.approx(1, abs=0.05)


def test_a_rollout_wakes_only_what_the_noise_reaches():
    board = ["a" + "." * 15 + "123456", *["#########.############"] * 7, "#########p############"]
    game, names = position(board, models={"a": "commissar", "p": "beast_of_nurgle"}, archeotech={"a": 2})
    quiet, loud = (mean_rollout(game, names["a"], TurnOutcome((4, 0), level)) for level in (1, 3))
    assert quiet > 1.5 * loud


def escapes(view, model, seed):
    """Play the real rules from the end of the model's turn, and tell whether it gets out."""
    game = view.determinize(seed)
    game.apply(EndTurn(model))
    while model in game.state.models:
        game.apply(choice(game, "normal"))
    return game.state.everyone[model].gone.fate is Fate.EXTRACTED


def test_rollouts_predict_how_often_a_raider_escapes_in_real_games():
    predicted, real = [], []
    for board, models, sound in ESCAPES:
        game, names = position(board, models=models, archeotech={"a": 2}, sound={"a": sound})
        me = game.state.models[names["a"]]
        predicted.append(mean_rollout(game, me.id, TurnOutcome(me.square, sound), 96) / me.archeotech)
        real.append(fmean(escapes(game.view(None), me.id, seed) for seed in range(40)))
    errors = [abs(one - other) for one, other in zip(predicted, real, strict=True)]
    # A share of 40 games has a standard error of up to 0.08.
    assert fmean(errors) < 0.15
    assert max(errors) < 0.35
    assert correlation(predicted, real) > 0.9
