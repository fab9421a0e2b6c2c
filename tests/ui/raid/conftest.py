import pytest

from derelict.ui.play.live import LiveScreen
from tests.ui.raid.hands import RaidHands


@pytest.fixture
def hands(app, monkeypatch):
    monkeypatch.setattr(LiveScreen, "background", False)
    app.change_settings(warn_idle=False)
    return RaidHands(app)
