"""What the `expert` squad does better than `hard` before it searches at all."""

import pytest

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.levels import SQUAD_LEVELS
from derelict.ai.mission.squad import stakes
from derelict.ai.mission.squad.headway import Headway
from derelict.ai.mission.squad.interrupts import cp_for
from derelict.ai.mission.squad.losses import expected_losses
from derelict.ai.mission.squad.strategy import orders
from derelict.ai.mission.squad.styled_player import StyledPlayer, shipped_tactics
from derelict.ai.mission.squad.threats import threats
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


def test_a_flamer_short_of_fuel_keeps_its_cp_and_burns_the_stealer_as_it_comes():
    board = ["#####..s" + "#" * 18, "#####." + "#" * 20, "f" + "." * 25]
    sections = ["#####566" + "#" * 18, "#####5" + "#" * 20, "1111222" + "3" * 17 + "44"]
    case = {"cp": 2, "sections": sections, "weapons": {"heavy_flamer": {"ammo": 2}}}
    models = {"f": "flamer_marine east", "s": "stealer west"}
    drawn = position(board, models, case=case, objective=Objective.BURN, targets=((25, 2),)).game
    game, shots = MissionGame.resume(drawn.setup, drawn.snapshot()), []
    players = {"squad": StyledPlayer(0), "enemy": player("enemy", "easy", 0)}
    while (decision := game.decision) and game.turn == 1:
        view = game.view(decision.seat)
        command = players[decision.seat].choose(view)
        shots += [(view.phase, command.cp)] if isinstance(command, cmd.Fire) else []
        game.apply(command)
    assert shots == [("stealer", True)]


def test_cp_that_are_kept_for_one_model_are_not_the_others_to_spend():
    models = {"a": "space_marine east", "f": "flamer_marine east"}
    view = position(["af...."], models, case={"cp": 3}).game.view("squad")
    marine, flamer = view.at[0, 0], view.at[1, 0]
    assert [cp_for(model, view, {flamer.id: 2}) for model in (marine, flamer)] == [1, 3]
    assert cp_for(marine, view, {flamer.id: 4}) == cp_for(marine, view, {99: 2}) == 3


def burning(board, models):
    last = len(board) - 1
    case = {"sections": ["1" * (last - 1) + "22"]}
    game = position([board], models, case=case, objective=Objective.BURN, targets=((last, 0),)).game
    return IndexedView(game.view("squad"))


def test_a_stealer_counts_for_less_the_farther_behind_the_flamer_it_is():
    share = stakes.relevance(burning("..........f.........", {"f": "flamer_marine east"}))
    assert share((15, 0)) > 1 > share((5, 0)) > share((0, 0)) > 0


def test_fuel_is_dearer_with_farther_to_go_and_less_to_spare():
    def price(board, spare):
        indexed = burning(board, {"f": "flamer_marine east"})
        return stakes.fuel_share(indexed, indexed.view.troopers[0], spare)

    far, near = "f" + "." * 24, "." * 18 + "f" + "." * 6
    assert price(far, 1) > price(far, 5) > price(near, 5)


def test_a_life_is_dearer_the_more_kills_are_still_wanted():
    def life(kills):
        layout = {"objective": Objective.EXTERMINATE, "kills": kills}
        models = dict.fromkeys("ac", "space_marine east")
        return stakes.scarcity(IndexedView(position(["ac...."], models, **layout).game.view("squad")))

    assert life(10) > life(5) > 1 > life(1)


def test_it_fears_a_blip_that_could_reach_it_only_by_revealing_a_stealer_nearer():
    def expected_deaths(enemy):
        models = {"a": "space_marine east", "b": enemy}
        view = position(["######.b", "a......#"], models, case={"cp": 0}).game.view("squad")
        return 1 - expected_losses(indexed := IndexedView(view), threats(indexed)).alive[0, 1]

    assert expected_deaths("blip 2") > expected_deaths("stealer west") == 0
