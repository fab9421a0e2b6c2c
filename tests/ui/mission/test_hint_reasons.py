"""The line that says why a hint's move is good."""

import pytest

from derelict.board.geometry import Facing
from derelict.board.layout import Objective
from derelict.mission import commands as cmd
from derelict.ui.mission import hints
from tests.mission.positions import position, random_play

MARINE, FLAMER = "space_marine east", "flamer_marine east"


def words(board, models, commands, phase="squad", **layout):
    play = position(board, models, case={"phase": phase}, **layout)
    view = play.game.view(play.game.decision.seat)
    return hints.describe(view, commands(play.names["a"], view))[0]


def shoot(model, view, square):
    return cmd.Fire(model, square, view.profile(view.models[model]).weapons[0])


def test_overwatch_counts_only_the_enemies_that_can_reach_its_ground():
    board = ["a.....", "#####.", "#####y", "#####z", *["#####."] * 6, "#####x"]
    models = {"a": MARINE, "x": "blip 1", "y": "blip 1", "z": "blip 3"}
    told = words(board, models, lambda a, _: [cmd.SetOverwatch(a)])
    assert told.endswith("Overwatch covers ground that 2 blips can reach.")


@pytest.mark.parametrize(("gap", "why"), [(3, "that could reach"), (9, "before it comes near")])
def test_a_shot_gives_its_odds_and_what_the_stealer_threatens(gap, why):
    models = {"a": MARINE, "s": "stealer west"}
    told = words([f"a{'.' * gap}s"], models, lambda a, view: [shoot(a, view, (gap + 1, 0))])
    assert f"31% to kill the stealer {why}" in told


def test_a_walk_says_how_much_nearer_the_target_is():
    steps = lambda a, _: [cmd.Step(a, (1, 0)), cmd.Step(a, (2, 0))]  # noqa: E731
    told = words(["a......."], {"a": FLAMER}, steps, objective=Objective.BURN, targets=((7, 0),))
    assert told.endswith("This is 2 steps nearer the target, with 5 to go.")


def test_a_retreat_and_a_turn_name_the_threat():
    models = {"a": MARINE, "s": "stealer west"}
    assert words([".a.....s"], models, lambda a, _: [cmd.Step(a, (0, 0))]).endswith(
        "out of reach of 1 stealer."
    )
    models["a"] = "space_marine north"
    told = words([".a...s"], models, lambda a, _: [cmd.Turn(a, Facing.EAST)])
    assert told.endswith("faces the way by which 1 stealer can reach it.")


def test_a_stealer_is_told_its_odds_and_whether_it_is_seen():
    models = {"a": "stealer east", "m": MARINE}
    assert words(["am."], models, lambda a, _: [cmd.Assault(a)], "stealer").endswith("no blow in return.")
    told = words(["a..m."], models, lambda a, _: [cmd.Step(a, (1, 0))], "stealer")
    assert "closes to 2 steps from" in told
    assert told.endswith("out of sight.")


@pytest.mark.parametrize("seed", range(0, 25, 3))
def test_any_legal_command_has_a_reason(seed):
    for game, _, command in random_play(seed, 80):
        view = game.view(game.decision.seat)
        why = hints.reason(view, [command], view.model(hints.actor(command) or 0))
        assert why.endswith(".")
        assert "  " not in why
