from unittest import mock

import pytest

from derelict.net import online
from derelict.net.invitation import Invitation
from derelict.ui.app import Scene
from tools import driver, monkey, screens


@pytest.fixture
def furnished(app):
    with screens.headless():
        screens.populate_user_folder()
        app.home()
        yield app


def test_random_input_on_every_screen_meets_no_crash_or_dead_end(furnished):
    tally = monkey.Tally()
    for episode, screen in enumerate(screens.SCREENS):
        monkey.play_episode(furnished, screen, episode, 40, tally)
    assert not tally.finds, "\n".join(tally.finds.values())
    assert len(tally.inputs) > 15


def test_the_monkey_listens_only_on_loopback_and_dials_only_its_own_ports():
    listen, dial = mock.Mock(), mock.Mock()
    with mock.patch.multiple(online, Listener=listen, dial=dial), screens.headless():
        online.Listener("", 4000, "identity")
        link = online.dial(Invitation("127.0.0.1", 4000, bytes(20), bytes(32)))
    listen.assert_called_once_with("127.0.0.1", 0, "identity")
    assert link.closed
    assert not dial.called


def test_the_monkey_notices_a_dead_end(app):
    class Trap(Scene):
        def back(self):
            pass

    app.home(Trap(app))
    with pytest.raises(monkey.DeadEndError, match="Trap"):
        monkey.Monkey(app, 0).find_way_out()


@pytest.mark.parametrize("size", [(1280, 720), (960, 1200)])
def test_every_control_of_every_menu_is_in_reach_at_the_largest_text(furnished, size):
    app = furnished
    app.change_settings(text_size=1.25)
    driver.resize(app, size)
    for name, reach in screens.MENUS.items():
        app.home()
        reach(app, 0)
        fixed = [control for control in driver.controls(app) if control.pane is None]
        assert all(app.scene.ui.rect.contains(control.rect) for control in fixed), name
        places = [control.rect for control in fixed if control.focusable]
        assert all(len(place.collidelistall(places)) == 1 for place in places), name
