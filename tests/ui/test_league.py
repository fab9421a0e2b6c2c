"""The league's screens, and the lobby's memory."""

from derelict.content.maps import list_maps, load_map
from derelict.session import league
from derelict.session.settings import PartySeat
from derelict.ui.menus.lobby import LobbyScene
from tests.session.test_league import enter, table
from tests.ui.test_menus import go, started  # noqa: F401


def test_merging_and_deleting_ask_first(app, started):  # noqa: F811
    enter("a", "Bob", 5)
    enter("b", "Robert", 2)
    app.change_settings(party=(PartySeat("bob", "farseer"),))
    go(app, "League", "Rank 1", "Merge into…", "Robert", "Cancel")
    assert len(table()) == 2
    go(app, "Merge into…", "Robert", "Merge", "Delete", "Keep")
    assert (table(), app.settings.party[0].name) == ([("Robert", 2, 2, 7, 0, 5)], "Robert")
    go(app, "Delete", "Delete raid", "Back")
    assert [each.archeotech for each in app.scene.table] == [5]
    go(app, "New season", "OK")
    assert (app.scene.table, list(league.seasons())) == ([], [1, 2])


def test_the_lobby_remembers_the_whole_table(app, started):  # noqa: F811
    ships = {entry.path.stem: entry.path for entry in list_maps()}

    def lobby(ship):
        app.push(LobbyScene(app, load_map(ships[ship])))
        return [(each.name, each.profile.id, each.player) for each in app.scene.raiders]

    lobby("bilge-deck")
    app.scene.raiders[2].name, app.scene.raiders[2].player = "Ada", app.scene.raiders[0].player
    party = [(each.name, each.profile.id, each.player) for each in app.scene.raiders]
    go(app, "Board")
    assert lobby("bilge-deck") == party
    assert lobby("the-kennel") == [party[0], party[2]]
