import pytest

from derelict.ui.play.live import LiveScreen
from tests.ui.raid.input_driver import RaidInputDriver


@pytest.fixture
def player(app, monkeypatch):
    monkeypatch.setattr(LiveScreen, "background", False)
    app.change_settings(warn_idle=False)
    return RaidInputDriver(app)
