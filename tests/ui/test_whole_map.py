"""The whole-map view stays still until the player leaves it, except that it ends with the GM's set-up."""

import pytest

from derelict.content.maps import find_map, load_map
from derelict.content.raids import raid_setup, random_rivals
from derelict.mission import commands as cmd
from derelict.session.session import PERSON, Session
from derelict.ui import game_scenes
from tests.ui.mission.input_driver import InputDriver
from tests.ui.raid.input_driver import RaidInputDriver


@pytest.fixture(autouse=True)
def _no_workers(app, monkeypatch):
    monkeypatch.setattr(game_scenes, "BACKGROUND_AI", False)
    app.change_settings(warn_idle=False, warn_threats=False)


def bilge_deck(raiders, gm=False):
    return raid_setup(load_map(find_map("bilge-deck")).layout, random_rivals(raiders, 1), gm=gm)


def test_it_stays_still_between_a_raids_turns(app):
    player = RaidInputDriver(app)
    camera = player.open(Session.start(bilge_deck(1), {"raider1": PERSON}, seed=7)).board.camera
    player.press("home")
    before = camera.origin, camera.size
    player.press("backspace")
    assert player.view.round == 2
    assert (camera.origin, camera.size) == before


def test_it_stays_still_between_a_missions_turns(app):
    player = InputDriver(app)
    walk = lambda ids: [cmd.Step(ids["s"], (39, 2))]  # noqa: E731
    models = {"a": "space_marine east", "s": "stealer west"}
    camera = player.sketch(["a....", "#", "." * 40 + "s"], models, script=walk).board.camera
    player.press("home")
    before = camera.origin, camera.size
    player.press("backspace")
    assert player.pose("s")[0] == (39, 2)
    assert (camera.origin, camera.size) == before


def test_it_ends_with_the_set_up(app):
    player = RaidInputDriver(app)
    usual = player.open(Session.start(bilge_deck(1), {"raider1": PERSON}, seed=7)).board.camera.size
    session = Session.start(bilge_deck(1, gm=True), {"raider1": PERSON, "enemy": PERSON}, seed=7)
    camera = player.open(session).board.camera
    assert all(map(camera.shows, player.view.board.floor))
    assert camera.size < usual
    player.button("Begin")
    player.press("return")
    assert player.view.round == 1
    assert camera.size == usual
    assert camera.shows(player.me.square)
