"""Where the expert stealers end their turns, and in what order they strike."""

import pytest

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.swarm.forecast import Forecast, chance, square_values
from derelict.mission import commands as cmd
from derelict.mission.game import MissionGame
from derelict.mission.setup import ENEMY, SQUAD
from tests.mission.positions import position
from tools.train import stealers as train_swarm
from tools.train.hulks import training_games


def phase(board, models, level="expert", seed=0, **case):
    """The stealers' commands in their phase, and the view as it ends."""
    drawn = position(board, models, case={"phase": "stealer", "cp": 0, **case}).game
    game, line = MissionGame.resume(drawn.setup, drawn.snapshot()), []
    game.dice.reset(seed)
    players = {SQUAD: player(SQUAD, "hard", seed), ENEMY: player(ENEMY, level, seed)}
    while decision := game.decision:
        command = players[decision.seat].choose(game.view(decision.seat))
        if isinstance(command, cmd.EndPhase):
            break
        line += [command] * (decision.seat == ENEMY)
        game.apply(command)
    return line, game.view(ENEMY)


def test_danger_falls_with_the_ap_that_a_gun_needs_to_bear():
    board = ["...a....", *[".#######"] * 4]
    game = position(board, {"a": "space_marine east"}, case={"phase": "stealer"}).game
    forecast = Forecast(IndexedView(game.view(ENEMY)))
    ahead, behind, round_the_corner = (forecast.features(at, set()) for at in [(6, 0), (0, 0), (0, 3)])
    assert "gun after 0 AP" in ahead
    assert "gun after 2 AP" in behind
    assert "0 guns" in round_the_corner
    dies = [chance(square_values().dies, each) for each in (ahead, behind, round_the_corner)]
    assert dies == sorted(dies, reverse=True)


def test_a_lone_stealer_waits_out_of_a_long_lane():
    board = ["#########s", "#########.", "a........."]
    _, view = phase(board, {"a": "space_marine east", "s": "stealer south"}, overwatch=["a"])
    assert [stealer.square[1] < 2 for stealer in view.stealers] == [True]


def test_a_pack_saturates_a_short_lane():
    board = ["###stu", "###vwx", "###.yz", "a...##"]
    models = {"a": "space_marine east"} | dict.fromkeys("stuvwxyz", "stealer south")
    assert sum(not phase(board, models, seed=seed, overwatch=["a"])[1].troopers for seed in range(8)) >= 5


def test_the_stealer_behind_strikes_before_the_one_under_overwatch_moves():
    models = {"a": "space_marine east", "s": "stealer east", "t": "stealer west"}
    line, _ = phase(["s....a.t"], models, overwatch=["a"])
    assert [getattr(command, "to", None) for command in line[:4]] == [(1, 0), (2, 0), (3, 0), (4, 0)]
    assert isinstance(line[4], cmd.Assault)


@pytest.mark.parametrize(("level", "reveals"), [("hard", False), ("expert", True)])
def test_a_blip_is_revealed_a_turn_before_it_can_strike(level, reveals):
    board = ["b.....", "..###.", "#####.", "#####.", "#####.", "###a.."]
    line, _ = phase(board, {"a": "space_marine west", "b": "blip 3"}, level)
    assert isinstance(line[0], cmd.Reveal) == reveals


def test_training_learns_which_feature_goes_with_death_and_which_with_kills():
    seen = [train_swarm.Sample(("any", "seen"), 1, 1, dies=1)] * 200
    hidden = [train_swarm.Sample(("any", "hidden"), 1, 1, kills=0.7)] * 200
    values = train_swarm.fit(seen + hidden)
    assert chance(values.dies, ("any", "seen")) > 0.8 > 0.2 > chance(values.dies, ("any", "hidden"))
    assert chance(values.kills, ("any", "hidden")) == pytest.approx(0.7, abs=0.1)


def test_a_recorded_game_has_only_features_that_the_shipped_values_know():
    samples = train_swarm.record(next(training_games(1, 1, ["hard"])), "expert")
    assert any(sample.dies for sample in samples)
    assert {feature for sample in samples for feature in sample.features} <= square_values().kills.keys()
