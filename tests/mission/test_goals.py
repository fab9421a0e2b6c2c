"""Objectives as primitives: their judges, stages, and the limits and timing of a scenario."""

import pytest
from msgspec.structs import replace

from derelict.board import scenario as sc
from derelict.board.layout import Exit, Objective
from derelict.mission import commands as cmd
from derelict.mission.events import Cause
from derelict.mission.systems import casualties
from derelict.session.modes.mission import RULESET
from tests.mission.positions import position, ring_game
from tests.mission.scenarios import FRONT, end_turns, play, result, scenario, states, walk

THERE = sc.Reach("there", squares=((6, 2),))
LONG = sc.Survive("long", turns=30)


def test_the_exit_is_shut_until_the_target_has_burnt():
    game = position(
        ["ba.."],
        {"a": "flamer_marine east", "b": "space_marine east"},
        case={"sections": ["1122"]},
        objective=Objective.BURN,
        later_objectives=(Objective.ESCAPE,),
        targets=((3, 0),),
        exits=(Exit(((0, 0),)),),
    ).game
    assert not game.view("squad").allows(cmd.Leave(2))
    game.apply(cmd.Fire(1, (3, 0), "heavy_flamer"))
    assert states(game) == {"burn": "met", "escape": "active"}
    assert not game.view("squad").key_models
    game.apply(cmd.Leave(2))
    assert result(game) == ("squad", "escaped")


def test_a_console_works_once_for_an_objective_in_force():
    near, beside, later = (5, 2), (6, 2), (4, 2)
    goals = sc.Use("both", squares=(near, beside)), sc.Use("last", stage=2, squares=(later,))
    game = scenario(objectives=goals, consoles=tuple(sc.Console(at, ()) for at in (near, beside, later)))
    play(game, cmd.UseConsole(FRONT, near))
    assert [(each.done, each.squares) for each in game.view("squad").objectives] == [
        (1, (beside,)),
        (0, (later,)),
    ]
    assert [console.square for console in game.view("squad").working_consoles] == [beside]
    play(game, cmd.UseConsole(FRONT, beside), cmd.UseConsole(FRONT, later))
    assert result(game) == ("squad", "completed")


def test_reach_needs_its_models_there_at_once():
    game = scenario(objectives=(sc.Reach("two", squares=((6, 2), (7, 2)), count=2),))
    walk(game, (6, 2), (7, 2))
    [status] = game.view("enemy").objectives
    assert (status.done, status.needed, status.squares) == (1, 2, ((6, 2), (7, 2)))
    play(game, cmd.Step(4, (5, 2)), cmd.Step(4, (6, 2)))
    assert result(game) == ("squad", "completed")


def test_a_later_stage_is_not_met_early_and_counts_its_own_turns():
    game = scenario(
        objectives=(sc.Survive("a", turns=1), sc.Survive("b", turns=2, stage=2), replace(THERE, stage=3))
    )
    walk(game, (6, 2))
    end_turns(game, 2)
    assert states(game) == {"a": "met", "b": "active", "there": "waiting"}
    end_turns(game)
    assert result(game) == ("squad", "completed")
    assert game.turn == 3


def test_hold_starts_again_when_the_place_is_left():
    game = scenario(objectives=(sc.Hold("hold", turns=2, squares=((5, 2),)),))
    end_turns(game)
    assert game.view(None).objectives[0].done == 1
    walk(game, (6, 2))
    end_turns(game)
    assert game.view(None).objectives[0].done == 0
    walk(game, (5, 2))
    end_turns(game)
    assert not game.outcome
    end_turns(game)
    assert result(game) == ("squad", "completed")


@pytest.mark.parametrize(("optional", "expected"), [(True, None), (False, ("enemy", "failed"))])
def test_only_a_required_objective_loses_the_mission(optional, expected):
    game = scenario(objectives=(LONG, sc.Survive("all", turns=9, count=5, optional=optional)))
    casualties.kill(game.state, 1, 0, Cause.FLAMES)
    walk(game, (6, 2))
    assert (states(game)["all"], result(game)) == ("failed", expected)


def test_an_optional_objective_neither_wins_nor_delays_the_win():
    spare = sc.Kill("spare", count=9, optional=True)
    game = scenario(objectives=(replace(THERE, optional=True), spare, sc.Survive("live", turns=1)))
    walk(game, (6, 2))
    assert (states(game)["there"], result(game)) == ("met", None)
    end_turns(game)
    assert result(game) == ("squad", "completed")


def test_kill_may_ask_for_one_enemy_by_name():
    pair = sc.Spawn((sc.NamedModel("stealer"), sc.NamedModel("stealer", "Old One")), at=((11, 2),))
    game = scenario(
        objectives=(sc.Kill("hunt", subject="old one"),), triggers=(sc.Trigger(sc.When.TURN, (pair,)),)
    )
    view = game.view("squad")
    other, prey = view.stealers
    assert (view.name(prey), view.objectives[0].key_models) == ("Old One", (prey.id,))
    for victim, expected in ((other, None), (prey, ("squad", "completed"))):
        casualties.kill(game.state, victim.id, 1, Cause.SHOT)
        play(game, cmd.EndPhase())
        assert result(game) == expected


def test_the_probe_is_carried_to_a_place_and_may_not_leave_before():
    out = sc.Reach("out", squares=((6, 2),), leave=True, optional=True)
    game = scenario(objectives=(sc.Carry("bring", squares=((7, 2),)), out), probe=(6, 2))
    play(game, cmd.TakeProbe(FRONT))
    walk(game, (6, 2))
    assert "probe" in game.check(cmd.Leave(FRONT)).reason
    walk(game, (7, 2))
    assert result(game) == ("squad", "completed")


def test_a_squad_without_fire_gets_both_the_probe_and_the_charges():
    goals = sc.Destroy("nest", targets=((11, 2),)), sc.Carry("bring", squares=((7, 2),))
    view = scenario("marines:cannon_marine", objectives=goals).view("squad")
    assert view.probe.carrier and sum(model.charges for model in view.troopers) == 2


def test_destroy_may_ask_for_some_of_its_targets():
    fire = sc.Trigger(sc.When.TURN, (sc.Burn(((11, 1),)),), turn=2)
    game = scenario(objectives=(sc.Destroy("one", targets=((11, 2), (6, 6)), count=1),), triggers=(fire,))
    end_turns(game)
    assert result(game) == ("squad", "completed")


@pytest.mark.parametrize(("turns", "expected"), [(2, ("squad", "completed")), (3, ("enemy", "turn_limit"))])
def test_the_turn_limit_falls_after_the_objectives_are_judged(turns, expected):
    game = scenario(objectives=(sc.Survive("live", turns=turns),), turn_limit=2)
    end_turns(game, 2)
    assert result(game) == expected


def test_running_out_of_a_maps_own_turns_counts_as_a_loss():
    game = scenario(objectives=(LONG,), turn_limit=1)
    end_turns(game)
    assert RULESET.result(game.view(None), ("squad",)) == "Squad lost"


def test_a_timed_entry_takes_no_blip_before_its_turn():
    game = scenario(objectives=(LONG,), blips_per_turn=1, entry_spots=(sc.EntrySpot((6, 0), from_turn=2),))
    for offered in (False, True):
        game.apply(cmd.EndPhase())
        assert (cmd.PlaceBlip((6, 0)) in game.legal()) is offered
        play(game, cmd.PlaceBlip((0, 6)), cmd.EndPhase())


def test_timed_reserves_wait_for_their_turn():
    late = replace(ring_game().setup.layout.deployments[0], reserve_from_turn=2)
    game = scenario("orks", objectives=(LONG,), deployments=(late,))
    step = cmd.Step(next(model.id for model in game.view("squad").troopers if model.reserve), (0, 2))
    assert "turn 2" in game.check(step).reason
    end_turns(game)
    assert step in game.legal()
