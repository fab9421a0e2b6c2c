"""The whole-map view stays still until the player leaves it, except that it ends with the GM's set-up."""

import pytest

from derelict.content.maps import find_map, load_map
from derelict.content.raids import draft, raid_setup
from derelict.mission import commands as cmd
from derelict.session.session import PERSON, Session
from derelict.ui.play.live import LiveScreen
from tests.ui.mission.hands import Hands
from tests.ui.raid.hands import RaidHands


@pytest.fixture(autouse=True)
def _no_workers(app, monkeypatch):
    monkeypatch.setattr(LiveScreen, "background", False)
    app.change_settings(warn_idle=False)


def bilge_deck(raiders, gm=False):
    return raid_setup(load_map(find_map("bilge-deck")).layout, draft(raiders, 1), gm=gm)


def test_it_stays_still_between_a_raids_turns(app):
    hands = RaidHands(app)
    camera = hands.open(Session.start(bilge_deck(1), {"raider1": PERSON}, seed=7)).board.camera
    hands.press("home")
    before = camera.origin, camera.size
    hands.press("backspace")
    assert hands.view.round == 2
    assert (camera.origin, camera.size) == before


def test_it_stays_still_between_a_missions_turns(app):
    hands = Hands(app)
    walk = lambda ids: [cmd.Step(ids["s"], (39, 2))]  # noqa: E731
    models = {"a": "space_marine east", "s": "stealer west"}
    camera = hands.sketch(["a....", "#", "." * 40 + "s"], models, script=walk).board.camera
    hands.press("home")
    before = camera.origin, camera.size
    hands.press("backspace")
    assert hands.pose("s")[0] == (39, 2)
    assert (camera.origin, camera.size) == before


def test_it_ends_with_the_set_up(app):
    hands = RaidHands(app)
    usual = hands.open(Session.start(bilge_deck(1), {"raider1": PERSON}, seed=7)).board.camera.size
    session = Session.start(bilge_deck(1, gm=True), {"raider1": PERSON, "enemy": PERSON}, seed=7)
    camera = hands.open(session).board.camera
    assert all(map(camera.shows, hands.view.board.floor))
    assert camera.size < usual
    hands.button("Begin")
    hands.press("return")
    assert hands.view.round == 1
    assert camera.size == usual
    assert camera.shows(hands.me.square)
