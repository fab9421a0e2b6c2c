"""The window among others on a desktop."""

import os
import subprocess
import sys
from concurrent.futures import BrokenExecutor, Future
from unittest import mock

import pygame
import pytest

from derelict.ui import app as app_module
from derelict.ui import file_manager, window
from derelict.ui.menus import balance
from derelict.ui.menus.folders import reveal_folder
from derelict.ui.widgets.pacing import LONGEST_LAP, Pacer
from tests.ui.mission.input_driver import InputDriver
from tests.ui.mission.test_games import ring
from tests.ui.test_widgets import Form
from tools import driver, screens


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux runs with no display.")
def test_with_no_display_the_game_says_so_and_stops():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    # The console's own screen would count as a display.
    env["SDL_KMSDRM_DEVICE_INDEX"] = "99"
    command = [sys.executable, "-m", "derelict"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 1
    assert "The window could not be opened" in done.stderr


@pytest.mark.parametrize(
    ("desktop", "size", "maximized"),
    [
        ((800, 600), (800, 450), True),
        ((1024, 600), (1024, 576), True),
        ((1366, 768), (1280, 720), True),
        ((1440, 900), (1280, 720), False),
        ((1920, 1080), (1536, 864), False),
    ],
)
def test_the_window_fits_the_desktop(desktop, size, maximized):
    assert window.opening_size(desktop) == (size, maximized)


def test_the_window_asks_for_dense_pixels_and_leaves_the_screensaver_on(app, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(800, 600)])
    with mock.patch("pygame.Window") as made:
        assert window.open_window().minimum_size == (800, 450)
    assert made.call_args.kwargs["allow_high_dpi"]
    assert pygame.display.get_allow_screensaver()


def test_a_click_in_points_finds_its_button_on_a_dense_screen(app, monkeypatch):
    app.push(form := Form(app))
    monkeypatch.setattr(app_module, "pixel_density", lambda window: 2)
    driver.click_at(app, (175, 12))
    assert form.pressed == ["go"]


def test_text_input_is_on_only_in_a_text_field(app, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    app.text_input = window.TextInput()
    app.push(Form(app))
    for control, state in (("Level", "off"), ("Name", "on"), ("Go", "off"), ("Name", "on")):
        driver.click(app, control)
        app.draw()
        assert calls[-1] == state
    app.home()
    app.draw()
    assert calls[-1] == "off"


def test_frames_are_timed_finely_and_time_asleep_does_not_count(monkeypatch):
    times = iter([0, 0.004, 3600])
    monkeypatch.setattr("time.perf_counter", lambda: next(times))
    pacer = Pacer()
    laps = [pacer.lap(), pacer.lap()]
    monkeypatch.undo()
    assert laps == [0.004, LONGEST_LAP]


@pytest.mark.parametrize(("platform", "opener"), [("linux", "xdg-open"), ("darwin", "open"), ("win32", None)])
def test_a_folder_opens_in_the_file_manager(app, tmp_path, monkeypatch, platform, opener):
    monkeypatch.setattr(file_manager, "sys", mock.Mock(platform=platform))
    monkeypatch.setattr(file_manager, "ctypes", mock.Mock())
    with mock.patch("subprocess.Popen") as started, mock.patch("os.startfile", create=True) as shown:
        reveal_folder(app, tmp_path)
    assert [call.args[0] for call in started.call_args_list + shown.call_args_list] == [
        [opener, tmp_path.resolve()] if opener else tmp_path.resolve()
    ]


def test_the_file_manager_gets_none_of_the_settings_of_the_window(tmp_path, monkeypatch):
    monkeypatch.setattr(file_manager, "sys", mock.Mock(platform="linux"))
    environment = {"LANG": "C", "SDL_VIDEO_X11_WMCLASS": "derelict", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    with mock.patch.dict("os.environ", environment, clear=True), mock.patch("subprocess.Popen") as started:
        file_manager.open_folder(tmp_path)
    assert started.call_args.kwargs["env"] == {"LANG": "C"}


def test_the_file_manager_on_windows_does_not_search_the_built_game_for_libraries(tmp_path, monkeypatch):
    windows = mock.Mock()
    monkeypatch.setattr(file_manager, "sys", mock.Mock(platform="win32", _MEIPASS="game"))
    monkeypatch.setattr(file_manager, "ctypes", mock.Mock(windll=mock.Mock(kernel32=windows)))
    with mock.patch("os.startfile", windows.start, create=True):
        file_manager.open_folder(tmp_path)
    assert [call.args for call in windows.mock_calls] == [(None,), (tmp_path,), ("game",)]


def test_with_no_file_manager_the_folder_is_still_named(app, tmp_path):
    with (
        mock.patch("derelict.ui.menus.folders.open_folder", side_effect=FileNotFoundError),
        mock.patch.object(app, "toast") as toast,
    ):
        reveal_folder(app, tmp_path)
    toast.assert_called_once_with(str(tmp_path))


def test_a_killed_balance_test_says_so(app, monkeypatch):
    result = Future()
    result.set_exception(BrokenExecutor())
    monkeypatch.setattr(balance, "Workers", lambda count: mock.Mock(submit=lambda *work: result))
    app.push(balance.BalanceDialog(app, None, None))
    app.step(0)
    assert "was killed" in app.scene.text


def test_the_squad_clock_waits_while_another_window_has_the_focus(app, monkeypatch):
    with screens.headless():
        player = InputDriver(app)
        player.open(ring(clock=True))
        player.button("Auto-deploy")
        scene = app.scene
        before = scene.client.clock_left
        with monkeypatch.context() as patch:
            patch.setattr(app, "window", mock.Mock(focused=False))
            # The main loop steps once after any event, such as a change of focus.
            app.step(0)
            app.step(30)
        assert scene.client.clock_left == before
        app.step(0)
        app.step(30)
        assert scene.client.clock_left == before - 30
