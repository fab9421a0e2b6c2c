"""Where the expert stealers end their turns, and in what order they strike."""

import pytest

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.squad.routes import likely_routes
from derelict.ai.mission.swarm import gunnery
from derelict.ai.mission.swarm.forecast import FEATURES, Forecast, Outlook
from derelict.ai.mission.swarm.network import Network, shipped_network
from derelict.content.maps import find_map, load_map
from derelict.mission import commands as cmd
from derelict.mission.components import GAME, Flames
from derelict.mission.game import MissionGame
from derelict.mission.setup import ENEMY, SQUAD
from tests.mission.positions import position
from tools.train import stealers
from tools.train.hulks import TrainingGame, training_games
from tools.train.stealers import Sample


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
    assert (4, 0) not in gunnery.hazard(indexed, indexed.at[6, 0])
    assert (4, 0) in gunnery.hazard(indexed, indexed.at[3, 0])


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


@pytest.mark.parametrize(("level", "reveals"), [("hard", False), ("expert", True)])
def test_a_blip_is_revealed_a_turn_before_it_can_strike(level, reveals):
    board = ["b.....", "..###.", "#####.", "#####.", "#####.", "###a.."]
    line, _ = phase(board, {"a": "space_marine west", "b": "blip 3"}, level)
    assert isinstance(line[0], cmd.Reveal) == reveals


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


def test_training_learns_death_and_passes_kills_back_to_earlier_turns():
    def features(number):
        return tuple(5 * (place == number) for place in range(len(FEATURES)))

    seen, gathering, striking = map(features, range(3))
    lives = [Sample(seen, dies=True), Sample(gathering, later=[1]), Sample(striking, kills=1)]
    network = Network(stealers.fit(lives * 3000))
    assert network.prospects(seen).dies > 0.9 > 0.1 > network.prospects(striking).dies
    kills = [network.prospects(each).kills for each in (seen, gathering, striking)]
    assert kills == pytest.approx([0, stealers.DISCOUNT, 1], abs=0.07)


def test_a_recorded_game_follows_each_model_until_it_dies():
    match = next(training_games(1, 1, ["hard"]))
    samples, _ = stealers.record(match, player(ENEMY, "expert", match.seed))
    dead = [sample for sample in samples if sample.dies and sample.size == 1]
    assert dead
    assert not any(sample.later for sample in dead)
    assert any(sample.later for sample in samples)
    assert any(sample.kills for sample in samples)
