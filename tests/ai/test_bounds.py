"""The squad skips options by bounds, which must never cost it the best one."""

import pytest

from derelict.ai.mission.squad.model_turn import ModelTurn
from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup
from derelict.mission.game import MissionGame
from tests.ai.seats import play_out


@pytest.mark.parametrize(("name", "level"), [("mission-1", "hard"), ("mission-6", "normal")])
def test_a_game_is_the_same_with_every_end_of_a_turn_valued_in_full(monkeypatch, name, level):
    setup = mission_setup(load_map(find_map(name)).layout)
    bounded = play_out(MissionGame.start(setup, 2), level)
    usual = ModelTurn.end_value
    monkeypatch.setattr(ModelTurn, "end_value", lambda *args, needed=0, **named: usual(*args, **named))
    assert play_out(MissionGame.start(setup, 2), level) == bounded
