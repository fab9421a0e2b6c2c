import pytest

from derelict.ui import game_scenes
from tests.ui.mission.input_driver import InputDriver


@pytest.fixture
def player(app, monkeypatch):
    monkeypatch.setattr(game_scenes, "BACKGROUND_AI", False)
    app.change_settings(warn_idle=False, warn_threats=False)
    return InputDriver(app)
