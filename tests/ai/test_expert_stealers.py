"""Where the expert stealers end their turns, and in what order they strike."""

import pytest
from msgspec.structs import replace

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.squad.routes import likely_routes
from derelict.ai.mission.swarm import gunnery
from derelict.ai.mission.swarm.expert import ExpertSwarmPlayer
from derelict.ai.mission.swarm.expert_turn import shipped_tactics
from derelict.ai.mission.swarm.forecast import FEATURES, Forecast, Outlook
from derelict.ai.mission.swarm.network import shipped_network
from derelict.board.layout import DoorSpot, Exit, Objective
from derelict.content.maps import find_map, load_map
from derelict.mission import commands as cmd
from derelict.mission.components import GAME, Flames
from derelict.mission.game import MissionGame
from derelict.mission.setup import ENEMY, SQUAD
from tests.mission.positions import position
from tools.train.hulks import TrainingGame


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


def indexed_view(board, models, **case):
    return IndexedView(position(board, models, case={"phase": "stealer", **case}).game.view(ENEMY))


def test_danger_falls_with_the_ap_that_a_gun_needs_to_bear():
    board = ["...a....", *[".#######"] * 5, "s#######"]
    indexed = indexed_view(board, {"a": "space_marine east", "s": "stealer north"})
    forecast, squares = Forecast(indexed, likely_routes(indexed)), [(6, 0), (0, 0), (0, 3)]
    assert [forecast.ground(at).best_gun for at in squares] == [7, 5, 1]
    outlook = Outlook(indexed, forecast, indexed.swarm[0])
    dies = [shipped_network().prospects(outlook.features(at)).dies for at in squares]
    assert dies == sorted(dies, reverse=True)


def test_a_stealer_in_front_screens_the_mover_from_overwatch():
    models = {"a": "space_marine east", "s": "stealer west", "t": "stealer west"}
    indexed = indexed_view(["a..s..t"], models, overwatch=["a"])
    assert (4, 0) not in gunnery.hazard(indexed, indexed.at[6, 0], 0.4, 1)
    assert (4, 0) in gunnery.hazard(indexed, indexed.at[3, 0], 0.4, 1)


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


def with_numbers(**numbers):
    by_task = {task: replace(tactics, **numbers) for task, tactics in shipped_tactics().items()}
    return ExpertSwarmPlayer(0, likely_routes, by_task)


@pytest.mark.parametrize(("steps", "reveals"), [(8, False), (9, True)])
def test_a_blip_is_revealed_before_it_can_strike_once_it_is_near_enough(steps, reveals):
    board = ["b.....", "..###.", "#####.", "#####.", "#####.", "###a.."]
    view = indexed_view(board, {"a": "space_marine west", "b": "blip 3"}).view
    assert isinstance(with_numbers(reveal_steps=steps).choose(view), cmd.Reveal) == reveals


def test_a_stealer_that_cannot_strike_blocks_a_flamer_that_is_about_to_win():
    board = ["f...........", "#######.####", "#######.####", "#######s####"]
    case = {"phase": "stealer", "cp": 0, "sections": ["111111222223", *["#######2####"] * 3]}
    models = {"f": "flamer_marine east", "s": "stealer north"}
    layout = {"objective": Objective.BURN, "targets": ((11, 0),), "doors": (DoorSpot((10, 0)),)}
    game, expert = position(board, models, case=case, **layout).game, player(ENEMY, "expert", 0)
    while not isinstance(command := expert.choose(game.view(ENEMY)), cmd.EndPhase):
        game.apply(command)
        while game.decision.seat == SQUAD:
            game.apply(cmd.Pass())
    [stealer] = game.view(ENEMY).stealers
    assert stealer.square[1] == 0


@pytest.mark.parametrize(("level", "reveals"), [("hard", True), ("expert", False)])
def test_a_cramped_blip_that_flames_hold_back_is_not_revealed(level, reveals):
    game = position(["a..b"], {"a": "space_marine east", "b": "blip 3"}, case={"phase": "stealer"}).game
    game.world.put(GAME, Flames(((1, 0), (2, 0))))
    assert isinstance(player(ENEMY, level, 0).choose(game.view(ENEMY)), cmd.Reveal) == reveals


def test_a_full_swarm_does_not_wait_for_ever_when_kills_are_counted():
    game = TrainingGame(load_map(find_map("mission-2")).layout, 4, "eldar", "hard").start()
    players = {SQUAD: player(SQUAD, "hard", 4), ENEMY: player(ENEMY, "expert", 4)}
    while (decision := game.decision) and not (view := game.view(decision.seat)).progress.kills:
        game.apply(players[decision.seat].choose(view))
    assert game.turn < 16


def test_the_shipped_network_knows_todays_features():
    assert shipped_network().features == FEATURES


def test_a_full_swarm_finishes_off_a_last_model_that_only_waits():
    letters = "abcdefghijklmnopqrst"
    board = [letters[:10] + "." * 15 + "z", letters[10:] + "#" * 16, "." + "#" * 25]
    models = dict.fromkeys(letters, "stealer east") | {"z": "space_marine west"}
    drawn = position(board, models, objective=Objective.ESCAPE, exits=(Exit(((0, 2),)),)).game
    game, stealers = MissionGame.resume(drawn.setup, drawn.snapshot()), player(ENEMY, "expert", 0)
    while (decision := game.decision) and game.turn < 12:
        view = game.view(decision.seat)
        waits = (each for each in (cmd.Pass(), cmd.EndPhase()) if view.allows(each))
        game.apply(stealers.choose(view) if decision.seat == ENEMY else next(waits))
    assert game.outcome.winner == ENEMY
