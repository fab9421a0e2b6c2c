"""Whole missions. `apply` raises on an illegal command, so a game that ends was played by the rules."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from derelict.board.layout import Objective
from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup, parse_squad
from derelict.core.game import Refusal
from derelict.mission.game import MissionGame
from tests.ai.seats import THINKING, moves, play_out, players
from tests.mission.positions import GOALS, SQUADS, random_play, ring_game
from tests.mission.test_properties import twin_of

MISSIONS = [f"mission-{number}" for number in range(1, 7)]
# One squad for each way of destroying a target, and one with no Doorbuster.
MEANS = ["marines", "marines:space_marine", "eldar", "eldar:warp_spider", "eldar:dark_reaper", "orks"]


@cache
def layout_of(name):
    return load_map(find_map(name)).layout


@pytest.mark.parametrize("level", THINKING)
@pytest.mark.parametrize(("objective", "squad"), list(zip(GOALS, SQUADS, strict=True)))
def test_every_level_plays_every_objective_to_an_end(level, objective, squad):
    game = ring_game(objective, squad)
    play_out(game, level)
    assert game.outcome.ending != "turn_limit"


def test_random_plays_to_an_end():
    game = ring_game(Objective.DEFEND, turns=2)
    assert len({type(command) for command in play_out(game, "random")}) > 5
    assert game.outcome


@pytest.mark.parametrize("species", ["marines", "eldar", "orks"])
@pytest.mark.parametrize("name", MISSIONS)
def test_every_mission_is_fought_to_an_end_with_every_species(name, species):
    game = MissionGame.start(mission_setup(layout_of(name), [parse_squad(species)]), 1)
    play_out(game, "easy" if species != "marines" else "normal")
    assert game.outcome.ending != "turn_limit"


@pytest.mark.parametrize("squad", MEANS)
@pytest.mark.parametrize("name", MISSIONS)
def test_every_squad_finishes_every_mission_unopposed(name, squad):
    empty = replace(layout_of(name), blips_start=0, blips_per_turn=0)
    game = MissionGame.start(
        mission_setup(replace(empty, turns=min(empty.turns, 2)), [parse_squad(squad)]), 1
    )
    play_out(game, "normal")
    assert game.outcome.winner == "squad"


@pytest.mark.parametrize("seed", range(25))
def test_a_player_takes_over_any_position(seed):
    """As the Hint does, between moves that it would never have made."""
    seated = players(THINKING[seed % 3], seed)
    for game, _, _ in random_play(seed, 90):
        seat = game.decision.seat
        assert not isinstance(game.check(seated[seat].choose(game.view(seat))), Refusal)


@pytest.mark.parametrize("level", THINKING)
@pytest.mark.parametrize(("objective", "squad"), [("burn", "marines"), ("defend", "orks")])
def test_no_move_depends_on_a_secret_or_on_the_dice_to_come(level, objective, squad):
    game, doubles, differed = ring_game(Objective(objective), squad), players(level), 0
    for command in moves(game, level):
        seat = game.decision.seat
        twin = twin_of(game, seat)
        differed += twin.snapshot() != game.snapshot()
        twin.dice.reset(99)
        before = game.snapshot()
        assert doubles[seat].choose(twin.view(seat)) == command
        assert game.snapshot() == before
    assert differed


def script(seed):
    return str(
        play_out(ring_game(Objective.ESCAPE, "eldar:striking_scorpion,warp_spider", seed), "hard", seed)
    )


def test_a_seed_gives_one_game_whatever_the_hashing_and_the_caches():
    other, here = script(4), script(3)
    code = "from tests.ai.test_mission_games import script; print(script(3))"
    there = subprocess.check_output(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": "12345"},
        text=True,
    )
    assert there.strip() == here != other
