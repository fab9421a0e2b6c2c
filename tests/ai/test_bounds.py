"""The players skip work by bounds and keep what still holds, which must never change a choice."""

from itertools import pairwise

import pytest

from derelict.ai.mission.aims import Aims
from derelict.ai.mission.distance_maps import HORIZON, distance_maps_of
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.reach import MoveSearch
from derelict.ai.mission.squad.model_turn import ModelTurn
from derelict.board.geometry import ahead
from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup
from derelict.mission.game import MissionGame
from tests.ai.seats import play_out
from tests.mission.positions import random_play


@pytest.mark.parametrize(("name", "level"), [("mission-1", "hard"), ("mission-6", "normal")])
def test_a_game_is_the_same_with_every_end_of_a_turn_valued_in_full(monkeypatch, name, level):
    setup = mission_setup(load_map(find_map(name)).layout)
    bounded = play_out(MissionGame.start(setup, 2), level)
    usual = ModelTurn.end_value
    monkeypatch.setattr(ModelTurn, "end_value", lambda *args, needed=0, **named: usual(*args, **named))
    assert play_out(MissionGame.start(setup, 2), level) == bounded


@pytest.mark.parametrize("name", ["mission-2", "mission-4"])
def test_a_game_is_the_same_with_the_aims_worked_out_for_every_view(monkeypatch, name):
    setup = mission_setup(load_map(find_map(name)).layout)
    kept = play_out(MissionGame.start(setup, 2), "normal")
    monkeypatch.setattr(Aims, "hold", lambda *_: False)
    assert play_out(MissionGame.start(setup, 2), "normal") == kept


@pytest.mark.parametrize("seed", range(3))
def test_the_search_under_fire_finds_the_same_stops_where_nothing_is_at_risk(seed):
    compared = 0
    for game, _, _ in random_play(seed, 30):
        indexed = IndexedView(game.view(None))
        for model in indexed.at.values():
            safe, risky = (
                MoveSearch(indexed, model, hazard=hazard).stops(indexed.gait(model), 4)
                for hazard in ({}, {model.square: 0})
            )
            assert safe == risky
            compared += len(safe)
    assert compared


def test_the_masks_of_arcs_and_lanes_hold_the_same_squares_as_the_sets():
    distances = distance_maps_of(load_map(find_map("mission-1")).layout)
    floor, masks = sorted(distances.board.floor), distances.masks
    blockers = frozenset(floor[::3])
    for square in floor:
        for facing, arc in distances.arc_masks(square, 12).items():
            assert masks.squares(arc) == distances.arc(square, facing, 12)
            lane = distances.lane_mask(square, facing, 12, arc & masks.of(blockers))
            assert masks.squares(lane) == distances.lane(square, facing, 12, blockers)


def test_an_approach_is_a_shortest_walk_to_a_side_of_its_square():
    distances = distance_maps_of(load_map(find_map("mission-1")).layout)
    board = distances.board
    for source in sorted(board.floor)[::5]:
        steps = board.walk([source], limit=HORIZON)
        approaches = distances.approaches(source, frozenset(), frozenset())
        assert approaches.keys() >= {to for at in steps for to in board.edges(at) if to not in steps}
        for square, approach in approaches.items():
            walk = [source, *approach.path]
            assert all(to in board.neighbours(at) for at, to in pairwise(walk))
            assert walk[-1] == ahead(square, approach.side) and square not in walk
            assert approach.ap == len(approach.path) == steps[walk[-1]]
