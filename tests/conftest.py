import pytest

from derelict.content.packs.active import use_campaign, use_shared


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty user folder, so that no test can touch the real one."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("DERELICT_HOME", str(folder))
    yield folder
    use_campaign(None)
    use_shared(None)
    # In play a refused computer carries on, so its log is what fails a test, from any process.
    for log in folder.glob("logs/*.log"):
        assert "RefusedError: The computer" not in log.read_text(encoding="utf-8")


@pytest.fixture(autouse=True, scope="session")
def _shared_home(tmp_path_factory):
    """The same, for fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DERELICT_HOME", str(tmp_path_factory.mktemp("shared-home")))
        yield
