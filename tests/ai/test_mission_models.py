"""The computer uses what the optional models and the charges can do."""

import pytest

from derelict.board.layout import Objective
from derelict.mission import commands as cmd
from derelict.mission.components import Charges
from derelict.mission.game import MissionGame
from tests.ai.seats import moves
from tests.ai.test_mission_behaviours import phase
from tests.mission.positions import position, ring_game

pytestmark = pytest.mark.parametrize("level", ["normal", "hard"])


def test_a_carrier_throws_at_a_target_that_it_could_not_walk_to(level):
    case = {"sections": ["1111111122"]}
    drawn = position(
        ["a........."], {"a": "sergeant east"}, case=case, objective=Objective.BURN, targets=((9, 0),)
    )
    drawn.game.world.put(1, Charges(1))
    game = MissionGame.resume(drawn.game.setup, drawn.game.snapshot())
    line = list(moves(game, level, 0))
    assert (line[-1], game.turn) == (cmd.PlantCharge(1, target=(8, 0)), 1)


def test_a_reaper_watches_the_lane_that_stealers_will_come_down(level):
    board, sections = ["a....", "####.", "####s"], ["11222", "####3", "####3"]
    _, view = phase(
        level, board, {"a": "dark_reaper east", "s": "stealer north"}, case={"sections": sections}
    )
    assert view.troopers[0].overwatch


def test_the_reaper_leads_and_the_first_two_in_the_file_carry_the_charges(level):
    game = ring_game(squad="eldar:dire_avenger,dark_reaper")
    next(command for command in moves(game, level, 0) if game.turn)
    view = game.view("squad")
    file = sorted(view.troopers, key=lambda model: model.square, reverse=True)
    assert view.profile(file[0]).id == "dark_reaper"
    assert [model.charges for model in file] == [1, 1, 0, 0, 0]
