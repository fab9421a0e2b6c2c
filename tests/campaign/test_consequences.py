"""What a run has done changes Late Harvest's later missions, and the player is told of it."""

import pytest
from msgspec.structs import replace

from derelict.content.folders import ASSETS
from derelict.content.maps import load_map
from derelict.content.squads import mission_setup
from derelict.mission.game import MissionGame
from derelict.ui.campaign.words import consequences
from tests.mission.positions import deployed


def opening(name, flag, value):
    loaded = load_map(ASSETS / "campaigns" / "late-harvest" / "maps" / f"{name}.tmx")
    assert not loaded.warnings
    layout = replace(loaded.layout, inherits=((flag, value),))
    return deployed(MissionGame.start(mission_setup(layout), 0)).view(None)


def story(view):
    return " ".join(text for _, text in view.trigger_log.story)


@pytest.mark.parametrize("has_key", [0, 1])
def test_the_key_opens_the_reactors_hatch(has_key):
    view = opening("reactor", "core_key", has_key)
    assert any(door.locked for door in view.doors.values()) != has_key
    assert "key" in story(view)


@pytest.mark.parametrize(("navigator", "turns"), [(0, 5), (1, 4)])
def test_the_navigator_shortens_the_stand_at_the_helm(navigator, turns):
    view = opening("helm", "navigator", navigator)
    assert [goal.turns for goal, _ in view.known_goals if goal.stage == 2] == [turns]
    assert "navigator" in story(view)


def test_the_thrones_briefing_tells_of_each_earlier_win():
    layout = load_map(ASSETS / "campaigns" / "late-harvest" / "maps" / "throne.tmx").layout
    usual = set(consequences(layout))
    untold = [flag for flag, _ in layout.inherits if set(consequences(layout.inheriting({flag: 1}))) <= usual]
    assert len(layout.inherits) == 5 and not untold
