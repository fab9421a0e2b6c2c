"""The upper levels are tested on what sets them apart: rivals, the order of the cards and foresight."""

import pytest

from derelict.ai.raid.distance_maps import distance_maps_of
from derelict.ai.raid.evaluation import Evaluator, Goal
from derelict.ai.raid.forbidden import NOTHING
from derelict.ai.raid.forecasts import forecasts
from derelict.ai.raid.prey import prey_of
from derelict.ai.raid.raider import RAIDER_TACTICS
from derelict.ai.raid.rival_threats import RivalThreats
from derelict.ai.raid.rollout.context import RolloutContext
from derelict.ai.raid.rollout.replanning import ReplanningRollout
from derelict.ai.raid.rollout.run import Rollout
from derelict.raid import events as ev
from derelict.raid.commands import Accept, Pass
from tests.raid.test_players import choice, of_kind, position, turn

DUEL = {"a": "commissar", "b": "chaos_lord"}


def about(game, model):
    view = game.view(None)
    return view, view.models[model], distance_maps_of(view)


def test_a_rival_out_of_earshot_is_a_threat_since_it_moves_first():
    game, names = position(["a........b" + "." * 20 + "1234"], models=DUEL, archeotech={"a": 5})
    threats = RivalThreats(*about(game, names["a"]))
    assert threats.survival((0, 0), 1, 0, 5, leaving=False) < 0.5
    assert threats.survival((0, 0), 1, names["b"], 5, leaving=False) == 1


def test_a_rival_that_has_moved_cannot_stop_a_raider_who_leaves():
    models = {"a": "chaos_lord", "b": "commissar"}
    game, names = position(["a....b.1234"], "a end", models=models, archeotech={"b": 5})
    threats = RivalThreats(*about(game, names["b"]))
    assert threats.survival((6, 0), 1, 0, 5, leaving=True) == 1
    assert threats.survival((6, 0), 1, 0, 5, leaving=False) < 0.8


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_rich_raider_takes_the_longer_way_out_rather_than_pass_a_killer(level):
    board = ["123" + "." * 19 + "a" + "." * 13 + "b..456"]
    game, names = position(board, models=DUEL, archeotech={"a": 6})
    turn(game, level)
    assert game.state.models[names["a"]].square[0] < 22


def test_a_rival_is_foreseen_to_open_a_vault_and_is_prey_before_it_holds_anything():
    board = ["$........b..........a.....123456"]
    game, names = position(board, models={"a": "chaos_lord", "b": "commissar"}, vault=6)
    view, me, maps = about(game, names["a"])
    routes = forecasts(view, me, maps, {names["b"]})
    assert routes[names["b"]][0].haul == 6
    assert routes[names["b"]][-1].square in view.extraction_squares
    assert [prey.foes for prey in prey_of(view, me, maps, NOTHING, 32, routes)] == [(names["b"],)]
    assert not prey_of(view, me, maps, NOTHING, 32, None)


def test_a_replanning_rollout_finds_other_loot_when_its_goal_is_done():
    game, names = position(["$.........*.a....12345678", "." * 15], models={"a": "lieutenant"})
    view, me, maps = about(game, names["a"])
    evaluator = Evaluator(view, me, maps, 0, RAIDER_TACTICS["expert"].limits)
    context, goal = (
        RolloutContext(view, me, evaluator, 0),
        Goal((next(site for site in evaluator.sites if evaluator.loot.worth(site.things) == 1),)),
    )
    plain, replanning = (
        sum(kind(context, goal, sample).staying() for sample in range(16)) / 16
        for kind in (Rollout, ReplanningRollout)
    )
    assert plain <= 1 < replanning


@pytest.mark.parametrize(("level", "charges"), [("hard", False), ("expert", True)])
def test_expert_nurgle_engages_a_raider_who_is_about_to_open_a_vault(level, charges):
    board = ["$a...p.......1", ".............."]
    game, _ = position(board, "a sneak", "a end", models={"a": "overlord", "p": "poxwalker"}, vault=6)
    assert bool(of_kind(ev.ChargeRolled, turn(game, level))) is charges


@pytest.mark.parametrize(("level", "leaves"), [("hard", True), ("expert", False)])
def test_a_far_noise_does_not_draw_an_expert_guard_from_a_full_vault(level, leaves):
    board, models = ["$p" + "." * 28 + "a.....1234"], {"a": "kahl", "p": "plaguebearer"}
    game, names = position(board, "a end", models=models, sound={"a": 6}, vault=6, guard=True)
    turn(game, level)
    assert (game.state.models[names["p"]].square[0] > 3) is leaves


@pytest.mark.parametrize(("level", "answer"), [("hard", Accept()), ("expert", Pass())])
def test_expert_does_not_leave_at_once_with_a_single_find_while_loot_is_aboard(level, answer):
    models = {"a": "commissar", "p": "lord_of_contagion"}
    game, _ = position(["*.......p.......a.123456"], "until extract", models=models, archeotech={"a": 1})
    assert choice(game, level) == answer
