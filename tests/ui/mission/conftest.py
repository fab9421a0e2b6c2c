import pytest

from derelict.ui.play.live import LiveScreen
from tests.ui.mission.hands import Hands


@pytest.fixture
def hands(app, monkeypatch):
    monkeypatch.setattr(LiveScreen, "background", False)
    app.change_settings(warn_idle=False)
    return Hands(app)
