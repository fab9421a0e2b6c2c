import platformdirs
import pytest

from derelict.content.armies import own_armies
from derelict.content.characters import own_characters
from derelict.content.maps import find_map, load_map
from derelict.content.rosters.detect import is_roster
from derelict.ui.menus.lobby import LobbyScene
from tests.content.rosters import hero, write_roster
from tests.ui.test_menus import go, started  # noqa: F401

PLAGUE = ("Faction: Death Guard",)


@pytest.fixture
def lobby(app, started, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: tmp_path)
    app.push(LobbyScene(app, load_map(find_map("bilge-deck"))))
    return started


@pytest.mark.parametrize("suffix", [".rosz", ".ros", ".json"])
def test_a_dropped_roster_saves_its_eligible_characters_once(app, lobby, tmp_path, suffix):
    path = tmp_path / f"list{suffix}"
    write_roster(path, hero(), hero(name="Legend", categories=("Epic Hero",)))
    app.navigator.open_file(path)
    assert "Death Guard or Nurgle" in app.scene.army_refusal
    go(app, "Save", "Back", "Import", path.name)
    assert not app.scene.chosen
    assert [own.profile.name for own in own_characters()] == ["Pilot"]


def test_a_map_is_no_roster(tmp_path):
    (path := tmp_path / "map.json").write_text('{"layers": [{"name": "roster"}]}')
    assert not is_roster(path)


def test_an_imported_army_is_changed_and_brought_aboard(app, lobby, tmp_path):
    write_roster(tmp_path / "rot.ros", hero(categories=PLAGUE), hero(categories=PLAGUE), hero(name="Ally"))
    go(app, "GMs, armies", "No army: the ship's own models", "Import a roster", "rot.ros", "Save as an army")
    assert "Ally: It is not Death Guard" in app.scene.text
    go(app, "OK", "Back", "One more", "Add a kind", "Save", "Choose", "Done", "Board")
    assert [(kind.name, kind.loot_on, count) for kind, count in own_armies()[0].army.kinds] == [
        ("Pilot", 4, 3),
        ("Pilot", 4, 1),
    ]
    assert len(lobby[0].setup.armies[0]) == 4
