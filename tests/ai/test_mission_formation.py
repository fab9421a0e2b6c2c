"""The squad keeps out of its own flamer's way, and faces what can reach it."""

from pathlib import Path

import pytest

from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.squad.threats import threats
from derelict.content.maps import load_map
from derelict.content.squads import mission_setup, parse_squad
from derelict.mission.commands import EndPhase
from derelict.mission.game import MissionGame
from derelict.sim import batch
from derelict.sim.plan import BatchPlan
from tests.ai.seats import THINKING, moves
from tests.ai.test_mission_behaviours import holding, phase

HERE = Path(__file__).parent
# One corridor leads from a room with an entry to the target, and nobody can pass in it.
PLAIN = load_map(HERE.parent / "content/tiled/same/plain.tmx").layout
CORRIDOR = range(9, 14)
WARY = "normal", "hard"


def after_first_phase(level, seed):
    game = MissionGame.start(mission_setup(PLAIN, [parse_squad("marines")]), seed)
    for command in moves(game, level, seed):
        if isinstance(command, EndPhase):
            break
    return game.view("squad")


def marines_on(layout, level, enemy, seed):
    return BatchPlan(layout, squads=(parse_squad("marines"),), squad_ai=level, enemy_ai=enemy, seed=seed)


@pytest.mark.parametrize("level", THINKING)
def test_no_escort_walks_into_a_dead_end_ahead_of_the_flamer(level):
    for seed in range(8):
        view = after_first_phase(level, seed)
        [flamer] = view.key_models
        assert not [m for m in view.troopers if m.square[0] in CORRIDOR and m.square[0] > flamer.square[0]]


@pytest.mark.parametrize("level", WARY)
def test_caution_does_not_lose_a_short_race(level):
    counts = batch.total(batch.games(marines_on(PLAIN, level, "easy", 1), 40)).counts
    assert counts["squad_wins"] >= 31


@pytest.mark.parametrize("number", [1, 8, 9])
def test_two_squads_do_not_jam_the_way_to_their_targets(number):
    plan = marines_on(load_map(HERE / "stall.tmx").layout, "hard", "random", 70096)
    counts = batch.play(plan, number).counts
    assert counts["squad_wins"] == 1 and counts["turns"] <= 15


def test_the_entry_square_is_threatened_from_off_the_board():
    lurking = [t for t in threats(IndexedView(after_first_phase("easy", 500))) if t.square == (7, 1)]
    assert lurking and all(threat.approaches[7, 1].side == "north" for threat in lurking)


@pytest.mark.parametrize("level", WARY)
@pytest.mark.parametrize("cp", [0, 3])
@pytest.mark.parametrize("gap", [3, 4, 5])
@pytest.mark.parametrize("model", ["space_marine", "flamer_marine"])
def test_a_marine_does_not_leave_his_back_to_a_blip_that_can_reach_him(level, cp, gap, model):
    board = ["b" + "#" * 11, "." * gap + "a" + "." * (11 - gap)]
    models = {"a": f"{model} east", "b": "blip 2"}
    line, view = phase(level, board, models, case={"cp": cp}, **holding((11, 1)))
    [marine] = view.troopers
    assert marine.facing == "west" or marine.square[0] > 6, line


def test_hunters_pass_over_the_stealers_that_wait_behind_an_entry():
    layout, squads = load_map(HERE / "hunt.tmx").layout, (parse_squad("eldar"),)
    plan = BatchPlan(layout, squads=squads, squad_ai="easy", enemy_ai="random", seed=3010)
    assert not batch.play(plan, 1).counts["unfinished"]
