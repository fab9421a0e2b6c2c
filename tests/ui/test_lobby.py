"""The lobby's GMs, and how characters show in it."""

import pytest

from derelict.content.characters import EXAMPLE, parse_fields
from derelict.content.eligibility import raider_faults
from derelict.content.maps import find_map, load_map
from derelict.content.raid_data import raid_data, read_raid_file
from derelict.content.rosters.figures import raider_figure
from derelict.session.army_files import add_army
from derelict.session.character_files import add_character
from derelict.session.session import PERSON
from derelict.ui.menus.characters import CharacterList
from derelict.ui.menus.lobby import LobbyScene

TRADER = parse_fields(EXAMPLE.read_text(encoding="utf-8"))


def test_gms_and_their_army_are_remembered_and_give_the_odds(app):
    model = {key: value for key, value in TRADER.items() if key != "format"}
    path = add_army({"name": "Host", "models": [model | {"count": 2}]})
    first = LobbyScene(app, load_map(find_map("bilge-deck")))
    first.armies[0] = path
    first.enter()
    assert [foe.name for foe in first.foes] == [TRADER["name"]]
    first.gms.append(PERSON)
    first.enter()
    second = LobbyScene(app, load_map(find_map("the-kennel")))
    assert (second.gms, second.armies[0]) == (first.gms, path)
    path.unlink()
    assert LobbyScene(app, second.loaded).armies[0] is None


def test_namesakes_have_different_rows(app):
    add_character(TRADER)
    add_character(TRADER | {"W": 3})
    listing = CharacterList(app)
    assert len({listing.captions()[own.profile.id] for own in listing.own}) == 2


@pytest.mark.parametrize(
    ("faction", "keyword", "figure"),
    [
        ("Orks", "Big Mek", "big_mek"),
        ("Orks", "Beastboss", "warboss"),
        ("Heretic Astartes", "Terminator", "chaos_lord"),
        ("T\N{RIGHT SINGLE QUOTATION MARK}au Empire", "Ethereal", "cadre_fireblade"),
        ("Storks", "Infantry", "custom"),
    ],
)
def test_an_import_gets_the_nearest_figure(faction, keyword, figure):
    assert raider_figure({"name": "Someone", "faction": faction, "keywords": [keyword]}) == figure
    assert {row["figure"] for row in read_raid_file("figures")["rows"]} == set(raid_data().raiders)


def test_a_unit_is_refused_in_plain_words():
    assert any(
        text.endswith("this has 7 models.") for text in raider_faults(raid_data(), "Mob", 1, ["Character"], 7)
    )
