import pytest

from derelict.ui.app import App
from derelict.ui.navigation import SceneNavigator


@pytest.fixture
def app(tmp_path, monkeypatch):
    """A 1280 × 720 app with no real window, no scene yet and an empty user folder."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("DERELICT_HOME", str(tmp_path / "home"))
    app = App(SceneNavigator, (1280, 720))
    yield app
    app.close()
