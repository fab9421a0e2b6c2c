import pytest

from derelict.ui.play.live import LiveScreen
from tests.ui.mission.input_driver import InputDriver


@pytest.fixture
def player(app, monkeypatch):
    monkeypatch.setattr(LiveScreen, "background", False)
    app.change_settings(warn_idle=False)
    return InputDriver(app)
