"""What the `expert` squad does better than `hard` before it searches at all."""

import pytest

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.levels import SQUAD_LEVELS
from derelict.ai.mission.squad.headway import Headway
from derelict.ai.mission.squad.strategy import orders
from derelict.ai.mission.squad.styles import StyledPlayer, shipped_tactics
from derelict.ai.mission.tasks import task_of
from derelict.board.layout import DoorSpot, Objective
from derelict.board.scenario import Kill
from derelict.mission import commands as cmd
from derelict.mission.game import MissionGame
from tests.ai.test_mission_behaviours import holding
from tests.mission.positions import position


def phase(squad, board, models, seed=0, case=None, **layout):
    drawn = position(board, models, case=case, **layout).game
    game, line = MissionGame.resume(drawn.setup, drawn.snapshot()), []
    game.dice.reset(seed)
    players = {"squad": squad, "enemy": player("enemy", "hard", seed)}
    while decision := game.decision:
        command = players[decision.seat].choose(game.view(decision.seat))
        if isinstance(command, cmd.EndPhase):
            break
        line.append(command)
        game.apply(command)
    return line, game.view("squad")


def test_it_steps_out_to_shoot_a_file_of_stealers_that_hard_hides_from():
    board = ["........stu", ".##########", "a##########", ".##########"]
    models = {"a": "dire_avenger north"} | dict.fromkeys("stu", "stealer west")

    def killed(make):
        layout = {"objective": Objective.EXTERMINATE, "kills": 20}
        return sum(
            phase(make(seed), board, models, seed, {"cp": 6}, **layout)[1].progress.kills
            for seed in range(10)
        )

    assert killed(StyledPlayer) > max(15, killed(lambda seed: player("squad", "hard", seed)))


def test_a_post_stands_well_back_from_the_first_side_opening():
    board = ["..########.#####", "a...............", "..########.#####"]
    layout = holding((0, 0)) | {"entries": ((15, 1), (10, 0))}
    indexed = IndexedView(position(board, {"a": "space_marine east"}, **layout).game.view("squad"))

    def post(tactics):
        [order] = orders(indexed, tactics, Headway()).values()
        return min(order.field, key=order.field.get), order.facing

    (x, y), facing = post(shipped_tactics()["hold"])
    assert (y, facing) == (1, "east")
    assert 2 <= x <= 3
    assert post(SQUAD_LEVELS["hard"])[0][0] >= x


def test_reserves_stand_behind_the_post_and_the_flamer_is_not_the_one_in_front():
    board = ["...#########", "cfa.........", "...#########"]
    models = {"a": "flamer_marine east", "f": "space_marine east", "c": "space_marine east"}
    layout = holding((0, 0)) | {"entries": ((11, 1),)}
    indexed = IndexedView(position(board, models, **layout).game.view("squad"))
    given = orders(indexed, shipped_tactics()["hold"], Headway())
    posts = {
        model.profile.id + str(model.id): min(given[model.id].field, key=given[model.id].field.get)
        for model in indexed.view.troopers
    }
    assert len(set(posts.values())) == 3
    assert max(posts, key=posts.get).startswith("space_marine")


@pytest.mark.parametrize(("door", "shoots"), [((5, 1), True), ((12, 1), False)])
def test_a_door_is_shot_away_only_if_stealers_could_strike_from_behind_it(door, shoots):
    board = ["..##############", "..a.............", "..##############"]
    layout = holding((0, 0)) | {"entries": ((15, 1),), "doors": (DoorSpot(door),)}
    line, _ = phase(StyledPlayer(0), board, {"a": "space_marine east"}, case={"cp": 0}, **layout)
    assert any(isinstance(command, cmd.Fire) and command.target == door for command in line) == shoots


def test_a_file_that_starts_beyond_its_post_draws_back_and_keeps_its_order():
    board = [".....#########", "....dcba......", ".....#########"]
    models = dict.fromkeys("abcd", "space_marine east")
    layout = holding((0, 0)) | {"entries": ((13, 1),)}
    before = position(board, models, **layout).game.view("squad")
    given = orders(IndexedView(before), shipped_tactics()["hold"], Headway())
    assert [at for at, model in before.at.items() if given[model.id].lane] == [(7, 1)]
    _, after = phase(StyledPlayer(0), board, models, case={"cp": 0}, **layout)
    assert after.models[before.at[7, 1].id].square[0] < 7


@pytest.mark.parametrize(("subject", "task"), [("", "kill"), ("stealer", "reach")])
def test_it_waits_for_a_quota_but_goes_after_named_prey(subject, task):
    goal = Kill("cull", count=2, subject=subject)
    models = {"a": "space_marine east", "s": "stealer west"}
    assert task_of(IndexedView(position(["a......s"], models, objectives=(goal,)).game.view("squad"))) == task
