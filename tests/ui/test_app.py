import pygame
import pytest

from derelict.content.folders import user_folder
from derelict.core.errors import InputError
from derelict.session import saves
from derelict.session.settings import load_settings, settings_path
from derelict.ui import launch, main_loop
from derelict.ui.app import App, Scene
from derelict.ui.menus.title import TitleScene
from derelict.ui.navigation import SceneNavigator
from derelict.ui.widgets.dialogs import Dialog
from tools import driver, screens


class Failing(Scene):
    def __init__(self, app, error):
        super().__init__(app)
        self.error = error

    def update(self, dt):
        raise self.error

    def rescue(self):
        return user_folder() / "rescued.save.json"


def run_one_frame_more(app, monkeypatch):
    """The main loop, until a dialog is up."""
    monkeypatch.setattr(Dialog, "update", lambda self, dt: app.quit())
    main_loop.run(app)


def test_an_unexpected_error_leaves_a_log_and_says_where_the_game_is(app, monkeypatch):
    app.home(Failing(app, KeyError("lost")))
    run_one_frame_more(app, monkeypatch)
    (log,) = (user_folder() / "logs").iterdir()
    assert "KeyError: 'lost'" in log.read_text(encoding="utf-8")
    assert str(log) in app.scene.text
    assert "rescued.save.json" in app.scene.text
    driver.click(app, "OK")
    assert isinstance(app.scene, TitleScene)


def test_bad_input_is_a_message_over_the_same_screen(app):
    scene = Failing(app, InputError("The disk is full."))
    app.home(scene)
    app.step(0)
    assert (app.scenes[-2], app.scene.text) == (scene, "The disk is full.")


def test_a_damaged_settings_file_is_named_and_left_alone(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    settings_path().write_bytes(b'{"derelict": "settings", "format": 1, "text_size": ')
    before, said = settings_path().read_bytes(), []

    def run(app):
        said.append(app.scene.text)
        app.change_settings(text_size=1.25)

    monkeypatch.setattr(main_loop, "run", run)
    launch.open_menu(lambda layout, games: "")
    assert str(settings_path()) in said[0]
    assert settings_path().read_bytes() == before


def test_settings_outlive_the_window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    app = App(SceneNavigator, (1280, 720))
    app.home()
    for label in ("Settings", "Display and sound", "Text size: Largest", "Reduced motion", "Keys", "Fire"):
        driver.click(app, label)
    driver.press(app, "ctrl+j")
    app.close()
    settings = load_settings()
    assert (settings.text_size, settings.reduced_motion, settings.keys) == (1.25, True, {"fire": ("ctrl+j",)})


def test_no_display_is_a_plain_message(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    with pytest.raises(InputError, match="window could not be opened"):
        launch.open_menu(lambda layout, games: "")


def test_the_menus_work_with_no_audio_device(app, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    app.home()
    app.step(0.1)
    driver.click(app, "Credits")
    assert (app.scene.title, pygame.mixer.get_init()) == ("Credits", None)


def test_reduced_motion_stills_the_title(app):
    app.home()
    assert app.scene.frame_rate() > 0
    app.change_settings(reduced_motion=True)
    assert app.scene.frame_rate() == 0


@pytest.mark.parametrize("game", ["mission-marines", "raid"])
def test_an_error_in_play_leaves_a_save_of_that_very_position(app, monkeypatch, game):
    with screens.headless():
        screens.GAMES[game](app, 1)
        position = driver.host_of(app.scene).session.snapshot()
        monkeypatch.setattr(app.scene, "draw", lambda ui: 1 / 0)
        run_one_frame_more(app, monkeypatch)
    (save,) = saves.saves_folder().glob("*emergency*")
    assert str(save) in app.scene.text
    assert saves.load(save).snapshot() == position
