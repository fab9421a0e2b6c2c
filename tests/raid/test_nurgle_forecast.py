"""`expert` Nurgle forecasts a raider's next turn by the rules of movement, and by weights that it fits."""

import numpy as np
import pytest

from derelict.ai.raid.forecast import floods
from derelict.ai.raid.forecast.endings import Kind, endings_of, moves_of
from derelict.ai.raid.forecast.inputs import factor
from derelict.ai.raid.forecast.next_turn import forecast_chances
from derelict.ai.raid.getaway_weights import shipped_weights
from derelict.ai.raid.grid import grid_of
from derelict.ai.raid.portable_math import logarithm
from derelict.raid import events as ev
from derelict.raid.components import Placed
from derelict.raid.setup import ENEMY
from derelict.raid.systems.movement import reach
from tests.raid.test_players import of_kind, position, turn
from tools.train import raid_forecast, raid_nurgle

ROOMS = ["....#.......1234", ".a..+....#######", "....#.*..#######", ".q.......#######", "....#...p#######"]


def chances(game, names, squares, lost=0):
    """Return the chance of `a` getting away, with `p` on each of the squares."""
    view = game.view(ENEMY)
    mover, at = view.models[names["p"]], grid_of(view).numbers(squares)
    wounded = [(raider, np.full(len(at), lost)) for raider in view.raiders]
    return forecast_chances(shipped_weights().forecast, view, mover, at, wounded)[0]


def test_the_forecast_leaves_a_raider_just_the_moves_that_the_rules_do_wherever_the_mover_stands():
    game, names = position(ROOMS, "until nurgle", models={"a": "lieutenant", "p": "cultist", "q": "cultist"})
    view = game.view(ENEMY)
    grid, raider, mover = grid_of(view), view.models[names["a"]], view.models[names["p"]]
    squares, endings = [at for at in grid.squares if view.free(at)], endings_of(view, raider)
    moves = moves_of(view, raider, endings, mover, grid.numbers(squares))
    for square, engaged, possible in zip(squares, moves.engaged, moves.possible.T, strict=True):
        game.state.put(mover.id, Placed(square))
        assert engaged == bool(game.state.engaged(raider.id))
        ends = endings.squares[possible & (endings.kinds == (Kind.FALL_BACK if engaged else Kind.WALK))]
        allowed = reach(game.state, raider.id, raider.profile.move, bool(engaged)).costs
        assert {grid.squares[at] for at in ends} - {raider.square} == set(allowed)


def test_the_table_of_walks_stays_right_when_it_has_to_forget(monkeypatch):
    monkeypatch.setattr(floods, "_KEPT_BYTES", 0)
    monkeypatch.setattr(floods, "_LEAST_ROWS", 3)
    grid = grid_of(position(ROOMS, models={"a": "kahl", "p": "cultist", "q": "cultist"})[0].view(None))
    table, ends = floods.WalkTable(grid), grid.numbers([(0, 0), (8, 4), (15, 0)])
    for squares in ([(0, 0), (3, 4)], [(3, 4), (7, 0), (12, 0)], [(0, 0)]):
        walks = [grid.walks(square)[ends] for square in squares]
        assert np.array_equal(table.between(grid.numbers(squares), ends), walks)


def test_roots_and_squares_stand_in_for_logarithms_and_powers():
    values = np.array([0.05, 1, 3])
    assert logarithm(values) == pytest.approx(np.log(values), rel=0.01)
    assert factor({"known": values, "new": values}, {"known": -0.5}) == pytest.approx(
        np.exp(-values / 2), rel=0.01
    )


def test_a_model_across_the_only_way_out_lowers_the_chance_of_getting_away():
    board, models = ["p.....a.............1234"], {"a": "lieutenant", "p": "blightlord_terminator"}
    game, names = position(board, "until nurgle", models=models, archeotech={"a": 3})
    behind, ahead = chances(game, names, [(5, 0), (7, 0)])
    assert ahead < behind / 2


def test_a_wound_lowers_the_chance_of_a_raider_who_is_cornered():
    models = {"a": "warboss", "p": "plague_marine"}
    game, names = position(["a..p......1234"], "until nurgle", models=models, archeotech={"a": 3})
    whole, hurt = (chances(game, names, [(1, 0)], lost)[0] for lost in (0, 3))
    assert hurt < whole


def test_expert_charges_from_the_side_that_shuts_the_raider_in():
    board = ["p.....####", "......####", "....a.............1234", "......####"]
    game, names = position(
        board, "until nurgle", models={"a": "kahl", "p": "beast_of_nurgle"}, archeotech={"a": 3}
    )
    turn(game, "expert")
    assert game.state.models[names["p"]].square[0] > 4


def test_an_idle_model_stays_where_a_raider_must_come_and_wanders_from_where_none_will():
    board = ["a.........p.....1234", ".###################", "." * 20, "." * 19 + "q"]
    models = {"a": "commissar", "p": "plaguebearer", "q": "plaguebearer"}
    game, names = position(board, "a end", models=models, archeotech={"a": 3})
    events = of_kind(ev.Wandered, turn(game, "expert"))
    assert {drift.model for event in events for drift in event.drifts} == {names["q"]}


def test_a_fit_learns_what_raiders_shun_and_never_that_a_danger_helps_them():
    def chain(harm, crowd, out):
        dangers = {"harm": np.array([harm]), "crowd": np.array([crowd])}
        sample = raid_forecast.Sample({"noise": np.array([0.0, 1, 1])}, 1, 0, {"bias": np.ones(1)}, dangers)
        return raid_forecast.Chain([sample], out)

    weights = raid_forecast.fit(
        [chain(1, 0, False), chain(0, 1, True), chain(0, 0, True), chain(0, 0, False)] * 20
    )
    assert weights.choice["noise"] < -1
    assert weights.escape["harm"] < -1
    assert weights.escape["crowd"] == 0


def test_training_meets_three_styles_of_raider_and_fits_the_inputs_that_are_shipped():
    assert set(raid_nurgle.STYLES) == {"easy", "normal", "hard"}
    weights, turns = raid_nurgle.fitted(3)
    shipped = shipped_weights().forecast
    assert turns > 10
    assert (weights.forecast.choice.keys(), weights.forecast.escape.keys()) == (
        shipped.choice.keys(),
        shipped.escape.keys(),
    )
