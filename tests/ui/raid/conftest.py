import pytest

from derelict.ui import game_scenes
from tests.ui.raid.input_driver import RaidInputDriver


@pytest.fixture
def player(app, monkeypatch):
    monkeypatch.setattr(game_scenes, "BACKGROUND_AI", False)
    app.change_settings(warn_idle=False)
    return RaidInputDriver(app)
