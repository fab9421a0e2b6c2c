"""How both sides play with and against the shipped kinds of stealer."""

import pytest
from msgspec.structs import replace

from derelict.board.layout import Objective
from derelict.board.scenario import Console, Hit, Kill, Trigger, When
from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup
from derelict.mission import commands as cmd
from derelict.mission.components import Actions, Stealer
from derelict.mission.game import MissionGame
from tests.ai.seats import moves
from tests.mission.positions import position

pytestmark = pytest.mark.parametrize("level", ["normal", "hard"])
KINDS = ("shieldback", "bloater", "skitter", "matriarch")


def phase(level, board, models, kinds, case, spent=(), **layout):
    """The commands of the position's phase, and the view as it ends. `kinds` goes by square."""
    layout = layout or {"objective": Objective.EXTERMINATE, "kills": 30}
    drawn = position(board, models, case=case, **layout).game
    shipped = mission_setup(replace(load_map(find_map("mission-1")).layout, blip_kinds=KINDS))
    for model in drawn.view("enemy").stealers:
        if kind := kinds.get(model.square):
            drawn.world.put(model.id, Stealer(kind))
            drawn.world.put(model.id, Actions(shipped.rules.gaits[shipped.kinds[kind].gait].ap))
    for model in spent:
        drawn.world.put(model, Actions(0))
    setup = replace(drawn.setup, rules=shipped.rules, kinds=shipped.kinds)
    game, line = MissionGame.resume(setup, drawn.snapshot()), []
    game.dice.reset(0)
    for command in moves(game, level, 0):
        if isinstance(command, cmd.EndPhase):
            break
        line.append(command)
    return line, game.view("enemy")


def shots(line):
    return [command for command in line if isinstance(command, cmd.Fire)]


def test_the_squad_steps_round_a_shieldback_to_shoot_it(level):
    board = ["......", "......", "a..s..", "......", "......"]
    models = {"a": "dire_avenger east", "s": "stealer west"}
    line, _ = phase(level, board, models, {(3, 2): "shieldback"}, {"cp": 3})
    (x, y), flanking = (0, 2), 0
    for command in line:
        x, y = command.to if isinstance(command, cmd.Step) else (x, y)
        flanking += isinstance(command, cmd.Fire) and abs(y - 2) > 3 - x
    assert flanking, str(line)


def test_the_squad_burns_a_shieldback(level):
    models = {"a": "flamer_marine east", "s": "stealer west"}
    line, _ = phase(level, ["a..s.."], models, {(3, 0): "shieldback"}, {"cp": 0, "sections": ["111222"]})
    assert shots(line)[0].weapon == "heavy_flamer"


@pytest.mark.parametrize(("kind", "fires"), [("bloater", False), ("", True)])
def test_a_bloater_is_not_shot_beside_friends(level, kind, fires):
    board = ["#######b#", "a......s#", "#######c#"]
    models = {"a": "space_marine east", "s": "stealer west"}
    models |= {"b": "striking_scorpion south", "c": "striking_scorpion north"}
    line, _ = phase(level, board, models, {(7, 1): kind}, {"cp": 0}, spent=(2, 3))
    assert bool(shots(line)) == fires


def test_a_far_bloater_is_shot(level):
    models = {"a": "space_marine east", "s": "stealer west"}
    assert shots(phase(level, ["a.....s"], models, {(6, 0): "bloater"}, {"cp": 0})[0])


def test_a_skitter_is_shot_and_not_waited_for(level):
    models = {"a": "space_marine east", "s": "stealer west"}
    line, _ = phase(level, ["a......s"], models, {(7, 0): "skitter"}, {"cp": 0})
    assert len(shots(line)) >= 3 or not any(isinstance(command, cmd.SetOverwatch) for command in line)


def test_stealers_stay_behind_a_shieldback(level):
    board = ["a................st", "#.................."]
    models = {"a": "space_marine east", "s": "stealer west", "t": "stealer west"}
    _, view = phase(level, board, models, {(17, 0): "shieldback"}, {"phase": "stealer", "cp": 0})
    shield, follower = view.stealers
    assert (shield.square[0], shield.facing) == (13, "west")
    assert follower.square[0] >= 13


def test_bloaters_in_sight_keep_apart(level):
    models = {"a": "space_marine east", **dict.fromkeys("st", "stealer west")}
    kinds = dict.fromkeys([(11, 0), (12, 0)], "bloater")
    _, view = phase(level, ["a..........st"], models, kinds, {"phase": "stealer", "cp": 0})
    first, second = view.stealers
    assert second.square[0] - first.square[0] > 1


@pytest.mark.parametrize(("kind", "comes"), [("matriarch", True), ("bloater", False)])
def test_only_a_bold_quarry_comes_out(level, kind, comes):
    board = ["a..........", "##########.", "##########s"]
    models = {"a": "space_marine east", "s": "stealer north"}
    goal = {"objective": None, "objectives": (Kill("it", subject=kind),)}
    _, view = phase(level, board, models, {(10, 2): kind}, {"phase": "stealer", "cp": 0}, **goal)
    assert (view.stealers[0].square[1] == 0) == comes


def test_the_squad_springs_a_trap_on_its_quarry(level):
    trap = Trigger(When.CONSOLE, (Hit(((6, 0),), 3),))
    layout = {
        "objectives": (Kill("it", subject="matriarch"),),
        "consoles": (Console((0, 0)),),
        "triggers": (trap,),
    }
    models = {"a": "space_marine east", "s": "stealer west"}
    _, view = phase(level, [".a....s"], models, {(6, 0): "matriarch"}, {"cp": 0}, **layout)
    assert view.stealers[0].stealer.hits >= 3


def test_the_squad_waits_at_the_console_of_a_trap(level):
    trap = Trigger(When.CONSOLE, (Hit(((7, 1), (8, 1)), 3),))
    layout = {
        "objectives": (Kill("it", subject="matriarch"),),
        "consoles": (Console((4, 0)),),
        "triggers": (trap,),
    }
    board = ["####.###########.", "..a..............", "################.", "################s"]
    models = {"a": "space_marine east", "s": "stealer north"}
    line, view = phase(level, board, models, {(16, 3): "matriarch"}, {"cp": 3}, **layout)
    assert view.reaches_console(view.troopers[0].square, (4, 0))
    assert not any(isinstance(command, cmd.UseConsole) for command in line)
