"""What the computer does in positions where a good player has one clear answer."""

import pytest

from derelict.board.layout import DoorSpot, Exit, Objective
from derelict.mission import commands as cmd
from derelict.mission.game import MissionGame
from tests.ai.seats import moves
from tests.mission.positions import position


@pytest.fixture(params=["normal", "hard"])
def level(request):
    return request.param


def phase(level, board, models, seed=0, case=None, **layout):
    """The commands of both seats in the position's phase, and the view as it ends."""
    drawn = position(board, models, case=case, **layout).game
    game, line = MissionGame.resume(drawn.setup, drawn.snapshot()), []
    game.dice.reset(seed)
    for command in moves(game, level, seed):
        if isinstance(command, cmd.EndPhase):
            break
        line.append(command)
    return line, game.view("squad")


def kinds(line):
    return [type(command) for command in line]


def holding(*ducts):
    return {"objective": Objective.DEFEND, "ducts": ducts, "turns": 9}


def escaping(square):
    return {"objective": Objective.ESCAPE, "exits": (Exit((square,)),)}


def test_a_marine_faces_a_lurking_blip_on_overwatch_and_keeps_his_cp(level):
    board = ["######b", ".a.....", "#######"]
    line, view = phase(
        level, board, {"a": "space_marine north", "b": "blip 2"}, case={"cp": 2}, **holding((0, 1))
    )
    [marine] = view.troopers
    assert (marine.facing, marine.overwatch, view.cp) == ("east", True, 2), line


def test_the_last_model_turns_to_cover_the_rear(level):
    board = ["#s###################", "....ca..............."]
    models = {"a": "dire_avenger east", "c": "dire_avenger east", "s": "stealer south"}
    _, view = phase(level, board, models, case={"cp": 0}, **holding((20, 1)))
    rear = view.models[2]
    assert rear.square[0] > 6 or (rear.facing, rear.overwatch) == ("west", True)


def test_the_last_shot_is_kept_for_the_target(level):
    case = {"sections": ["111222223333333333333334"], "weapons": {"heavy_flamer": {"ammo": 1}}}
    models = {"a": "flamer_marine east", "s": "stealer west", "t": "stealer west"}
    line, _ = phase(
        level, ["..a..st.............+..."], models, case=case, objective=Objective.BURN, targets=((23, 0),)
    )
    assert cmd.Fire not in kinds(line)


def test_a_flamer_opens_the_door_and_burns_the_target(level):
    case = {"sections": ["11112222"], "cp": 1}
    _, view = phase(
        level,
        [".a..+..."],
        {"a": "flamer_marine east"},
        case=case,
        objective=Objective.BURN,
        targets=((6, 0),),
    )
    assert view.outcome.winner == "squad"


def test_flames_block_a_pack_that_is_out_of_sight(level):
    board = ["#####t", "#####s", "#####.", ".a...."]
    case = {"sections": ["#####3", "#####3", "#####2", "111222"]}
    models = {"a": "flamer_marine east", "s": "stealer south", "t": "stealer south"}
    _, view = phase(level, board, models, case=case, **holding((0, 3)))
    assert (5, 3) in view.flames or not view.stealers


def test_a_flamer_does_not_burn_a_friend_to_catch_stealers(level):
    models = {"f": "flamer_marine east", "a": "cannon_marine west"} | dict.fromkeys("stu", "stealer west")
    line, _ = phase(level, [".f..astu"], models, case={"sections": ["11122222"]}, **holding((0, 0)))
    burns = [n for n, command in enumerate(line) if isinstance(command, cmd.Fire) and command.model == 1]
    assert not burns or cmd.Step(2, (2, 0)) in line[: burns[0]]


def test_a_bulkhead_is_shut_on_the_pursuit(level):
    models = {"a": "striking_scorpion west", "s": "stealer east", "t": "stealer east", "u": "stealer east"}
    _, view = phase(
        level, ["stu.a" + "." * 20], models, doors=(DoorSpot((3, 0), True, True),), **escaping((24, 0))
    )
    assert view.doors[3, 0].state == "closed"


def test_a_warp_spider_jumps_a_bulkhead(level):
    case = {"sections": ["111122222"]}
    line, view = phase(level, ["..a=....."], {"a": "warp_spider east"}, case=case, **escaping((8, 0)))
    assert cmd.Jump in kinds(line)
    assert view.troopers[0].square[0] > 3


def test_a_grot_blows_itself_up_in_a_pack(level):
    models = {"g": "grot_bomb east", "a": "ard_boy east"} | dict.fromkeys("stuv", "stealer west")
    line, _ = phase(level, [".a.gstuv"], models, case={"sections": ["11122222"]}, **holding((0, 0)))
    assert cmd.Detonate in kinds(line)


def test_a_boy_fires_over_a_grot(level):
    models = {"a": "ard_boy east", "g": "grot_bomb west", "s": "stealer west"}
    lines = [phase(level, [".ag......s"], models, seed, **holding((0, 0)))[0] for seed in range(6)]
    assert any(isinstance(command, cmd.Fire) and command.model == 1 for line in lines for command in line)


def test_an_interrupt_steps_out_of_reach_of_a_stealers_last_ap():
    models = {"a": "striking_scorpion east", "c": "flamer_marine east", "s": "stealer west"}
    line, view = phase("hard", ["a...c.....s"], models, case={"phase": "stealer", "cp": 2})
    assert cmd.Step(2, (3, 0), cp=True) in line
    assert len(view.troopers) == 2


def test_a_stealer_goes_round_overwatch_and_strikes_from_behind(level):
    board = [".a...", ".##.#", "...s#"]
    models = {"a": "space_marine east", "s": "stealer west"}
    line, _ = phase(level, board, models, case={"phase": "stealer", "overwatch": ["a"]})
    steps = [
        command.to for command in line[: kinds(line).index(cmd.Assault)] if isinstance(command, cmd.Step)
    ]
    assert steps[-1] == (0, 0)


def test_a_lone_stealer_waits_out_of_a_long_lane(level):
    board = ["#########s", "#########.", "a........."]
    models = {"a": "space_marine east", "s": "stealer south"}
    _, view = phase(level, board, models, case={"phase": "stealer", "overwatch": ["a"]})
    assert [stealer.square for stealer in view.stealers] == [(9, 1)]


def test_a_pack_saturates_a_short_lane(level):
    board = ["###stu", "###vwx", "###.yz", "a...##"]
    models = {"a": "space_marine east"} | dict.fromkeys("stuvwxyz", "stealer south")
    case = {"phase": "stealer", "overwatch": ["a"]}
    assert sum(not phase(level, board, models, seed, case)[1].troopers for seed in range(8)) >= 5


def test_the_only_flamer_is_attacked_first(level):
    models = {"a": "space_marine west", "f": "flamer_marine east", "s": "stealer north"}
    case = {"phase": "stealer", "sections": ["111111112"]}
    line, _ = phase(level, ["a.s..f..."], models, case=case, objective=Objective.BURN, targets=((8, 0),))
    assert [c.to for c in line[: kinds(line).index(cmd.Assault)] if isinstance(c, cmd.Step)][-1] == (4, 0)


def test_a_duct_is_attacked_before_a_marine(level):
    models = {"a": "space_marine west", "s": "stealer north"}
    line, _ = phase(level, ["a.s..."], models, case={"phase": "stealer"}, **holding((5, 0)))
    assert cmd.Step(3, (4, 0)) in line[: kinds(line).index(cmd.Assault)]


def test_a_blip_opens_a_door_and_stays_hidden(level):
    board = ["b+....", "#####.", "#####.", "#####.", "#####.", "a....."]
    line, view = phase(level, board, {"a": "space_marine east", "b": "blip 1"}, case={"phase": "stealer"})
    assert cmd.UseDoor in kinds(line)
    assert view.blips[0].square[0] > 1


def test_a_hard_pack_keeps_out_of_a_long_lane_when_kills_are_counted():
    board = ["#######stu", "#######vwx", "#######.yz", "a.......##"]
    models = {"a": "space_marine east"} | dict.fromkeys("stuvwxyz", "stealer south")
    case = {"phase": "stealer", "overwatch": ["a"]}
    _, charged = phase("hard", board, models, case=case)
    _, counted = phase("hard", board, models, case=case, objective=Objective.EXTERMINATE, kills=20)
    assert any(stealer.square[1] == 3 for stealer in charged.stealers)
    assert [stealer.square[1] < 3 for stealer in counted.stealers] == [True] * 8


def test_flames_are_not_spent_on_the_squads_own_way_for_one_distant_stealer(level):
    board = ["######s", *["######."] * 4, ".af...." + "." * 12]
    sections = ["######4", *["######4"] * 3, "######2", "1111122223333333333"]
    models = {"a": "space_marine east", "f": "flamer_marine east", "s": "stealer south"}
    _, view = phase(level, board, models, case={"sections": sections, "cp": 0}, **escaping((18, 5)))
    assert (6, 5) not in view.flames
