"""The computer's squad keeps out of a map's fires, and uses those that it can set."""

from derelict.board import scenario as s
from derelict.mission import commands as cmd
from tests.ai.test_mission_scenarios import EAST, GET_EAST, SOUTH, consoles_used, game_of, play

CONSOLE = (4, 4)


def test_the_squad_does_not_end_a_turn_where_fire_is_due():
    for seed in range(3):
        game = game_of(GET_EAST, seed=seed, triggers=(s.Trigger(s.When.TURN, (s.Burn(((8, 4),)),), turn=2),))
        play(game, "hard")
        assert game.outcome.winner == "squad"
        assert len(game.view(None).troopers) == 5


def trap(*models):
    return {
        "consoles": (s.Console(CONSOLE),),
        "triggers": (
            s.Trigger(s.When.TURN, (s.Spawn(models, (EAST,)),)),
            s.Trigger(s.When.CONSOLE, (s.Burn((EAST,)),), once=False),
        ),
    }


def test_the_squad_uses_a_console_that_burns_the_enemy():
    game = game_of(s.Kill("cull", count=3), **trap(*5 * [s.NamedModel("stealer")]))
    assert consoles_used(play(game, "hard"))[:1] == [CONSOLE]
    assert (game.outcome.winner, game.turn) == ("squad", 1)


def test_the_squad_leaves_the_console_alone_with_nobody_to_burn():
    assert not consoles_used(play(game_of(GET_EAST, **trap()), "hard"))


def test_the_one_whom_a_trigger_names_runs_its_errand():
    north = (7, 0)
    triggers = (
        s.Trigger(s.When.TURN, (s.Spawn((s.NamedModel("space_marine", "Oda", True),), ((7, 8),)),)),
        s.Trigger(s.When.ENTER, (s.End(True),), (north,), ("oda",)),
    )
    game = game_of(triggers=triggers, turn_limit=6)
    line = play(game, "hard")
    assert game.outcome.winner == "squad"
    assert isinstance(line[-1], cmd.Step) and "oda" in game.view(None).names(game.view(None).at[north])


def test_one_runner_fetches_while_the_rest_wait_at_the_trap():
    goals = s.Reach("bait", squares=(EAST,)), s.Survive("last", stage=2, turns=1)
    game = game_of(*goals, **trap())
    play(game, "hard")
    assert game.outcome.winner == "squad"
    assert sum(model.square[0] > 12 for model in game.view(None).troopers) == 1


def test_the_squad_makes_no_side_trip_into_a_fire():
    loot = s.Reach("loot", squares=(SOUTH,), optional=True)
    fire = s.Trigger(s.When.TURN, (s.Burn((SOUTH,)),), turn=2, once=False)
    game = game_of(GET_EAST, loot, triggers=(fire,))
    line = play(game, "hard")
    assert game.outcome.winner == "squad"
    assert not any(isinstance(command, cmd.Step) and command.to[1] > 5 for command in line)
