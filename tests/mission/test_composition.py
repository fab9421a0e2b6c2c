"""An entity is what its components say, whatever their tags and its number."""

import pytest
from msgspec.structs import replace

from derelict.board.layout import Objective
from derelict.core.world import Component
from derelict.mission import components as parts
from derelict.mission.game import MissionGame
from derelict.mission.setup import Recruit
from derelict.mission.systems import deployment
from tests.ai.seats import THINKING, play_out
from tests.mission.positions import deployed, ring_game


class Alarmed(Component, tag="alarmed"):
    """Its tag sorts before that of every fixture."""


@pytest.mark.parametrize("objective", [Objective.DEFEND, Objective.ESCORT])
def test_another_component_hides_no_door_duct_or_probe(objective):
    game = deployed(ring_game(objective))
    before = game.view("squad")
    for kind in (parts.Door, parts.Duct, parts.Probe):
        for entity in game.world.having(kind):
            game.world.put(entity, Alarmed())
    after = game.view("squad")
    assert before.doors and (before.ducts or before.probe)
    assert (after.doors, after.ducts, after.probe) == (before.doors, before.ducts, before.probe)


def game_with_latecomer():
    """Return a game under way, and the Warp Spider that has just joined its Marines."""
    setup = ring_game(Objective.ESCAPE, blips_start=1, blips_per_turn=0).setup
    force = replace(setup.forces[0], latecomers=(Recruit("warp_spider", "Latecomer"),))
    game = deployed(MissionGame.start(replace(setup, forces=(force,)), 0))
    return game, deployment.join(game.state, 0, 0)


def test_a_latecomer_has_its_own_profile_in_the_rules_the_view_and_a_restored_game():
    game, model = game_with_latecomer()
    view, restored = game.view("squad"), MissionGame.resume(game.setup, game.snapshot())
    assert model > max(game.world.having(parts.Door))
    assert view.name(view.models[model]) == "Latecomer"
    profiles = game.state.profile(model), restored.state.profile(model), view.profile(view.models[model])
    assert [profile.id for profile in profiles] == 3 * ["warp_spider"]


@pytest.mark.parametrize("level", THINKING)
def test_the_computer_brings_a_latecomer_on(level):
    game, model = game_with_latecomer()
    assert any(getattr(command, "model", None) == model for command in play_out(game, level))
    assert game.outcome.ending != "turn_limit"
