"""A map means what Tiled shows, and where it cannot, a warning says so."""

import re

import pytest

from derelict.content.checks.run import check_map
from derelict.content.starter_map import write_starter
from tests.content.slips import BASE, END, copy_of_slips

NORTH, EAST = 13, 14
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
DEPLOY = '<object id="4" type="deploy" x="64" y="128" width="320" height="64"/>'
ENTRY = '<object id="5" type="entry" x="1152" y="128" width="64" height="64"/>'


@pytest.fixture
def folder(tmp_path):
    return copy_of_slips(tmp_path / "slips")


@pytest.fixture
def edited(folder):
    def check(old, new):
        assert old in BASE
        (folder / "map.tmx").write_text(BASE.replace(old, new, 1), encoding="utf-8")
        return check_map(folder / "map.tmx")

    return check


def stated(name, value="5"):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


def only_warning(report):
    assert report.ok, report.text()
    (warning,) = report.warnings
    return str(warning)


def arrow(attributes, inside=""):
    """It has no size, so it stays on (6, 2) however it is turned."""
    return f'{DEPLOY}<object id="20" {attributes} x="416" y="160" width="1" height="1">{inside}</object>'


def test_turned_arrows_face_as_they_point(folder):
    assert check_map(folder / "deploy-rotated.tmx").summary()["facings"] == ["east"] * 5


@pytest.mark.parametrize(
    ("gid", "rotation", "facing"),
    [
        (NORTH, 0, "north"),
        (NORTH, 180, "south"),
        (NORTH, -90, "west"),
        (NORTH, 630, "west"),
        (NORTH, 87.5, "east"),
        (EAST, 90, "south"),
        (NORTH | FLIP_X, 0, "north"),
        (NORTH | FLIP_Y, 0, "south"),
        (EAST | FLIP_X, 0, "west"),
        (EAST | FLIP_X, 90, "north"),
        (NORTH | FLIP_Y, 90, "west"),
        (NORTH | FLIP_DIAGONAL, 0, "west"),
        (NORTH | FLIP_DIAGONAL | FLIP_X, 0, "east"),
    ],
)
def test_an_arrow_is_flipped_and_then_turned(edited, gid, rotation, facing):
    summary = edited(DEPLOY, arrow(f'gid="{gid}" rotation="{rotation}"')).summary()
    assert summary["squares"]["deploy"][-1] == [6, 2]
    assert summary["facings"] == ["east"] * 5 + [facing]
    assert "warnings" not in summary


def test_an_arrow_from_the_kits_template_turns_too(folder, edited):
    write_starter(folder)
    report = edited(DEPLOY, arrow('template="templates/deploy_north.tx" rotation="180"'))
    assert report.summary()["facings"][-1] == "south"


def test_a_facing_set_by_hand_is_not_turned_again(edited):
    agreed = edited(DEPLOY, arrow(f'gid="{NORTH}" rotation="180"', stated("facing", "south")))
    assert (agreed.summary()["facings"][-1], agreed.warnings) == ("south", ())
    at_odds = edited(DEPLOY, arrow(f'gid="{NORTH}" rotation="180"', stated("facing", "west")))
    assert at_odds.summary()["facings"][-1] == "west"
    assert "turned to point south" in only_warning(at_odds)


def test_a_diagonal_arrow_is_warned_of(edited):
    assert "diagonal, and counts as north" in only_warning(
        edited(DEPLOY, arrow(f'gid="{NORTH}" rotation="45"'))
    )


def test_a_text_is_a_marker_only_by_its_class(folder, edited):
    note = check_map(folder / "note-named-door.tmx")
    assert (note.partial.markers["door"], note.warnings) == (((10, 2),), ())
    classed = edited(END, f'<object type="door" x="450" y="130" width="60" height="60"><text/></object>{END}')
    assert classed.partial.markers["door"] == ((7, 2), (10, 2))


@pytest.mark.parametrize(
    ("name", "place"), [("property-on-layer", "layer 'floor'"), ("prop-on-object", "entry (object 5)")]
)
def test_a_map_property_elsewhere_is_warned_of(folder, name, place):
    report = check_map(folder / f"{name}.tmx")
    assert report.layout.blips_per_turn == 1
    assert place in only_warning(report)
    assert "belongs in Map > Map Properties" in only_warning(report)


PLACES = {
    "map": ("<properties></properties>", "{}"),
    "layer": (END, "{}" + END),
    "group": (END, END + "<group>{}</group>"),
    "entry": (ENTRY, ENTRY.replace("/>", ">{}</object>")),
    "deploy": (DEPLOY, DEPLOY.replace("/>", ">{}</object>")),
    "note": (END, '<object x="9" y="9">{}<text/></object>' + END),
}


@pytest.mark.parametrize(
    ("place", "name", "advice"),
    [
        ("group", "Title", "belongs in Map"),
        ("note", "briefing", "belongs in Map"),
        ("layer", "blipsPerTurn", "meant 'blips_per_turn', it belongs in Map"),
        ("entry", "blip_per_turn", "meant 'blips_per_turn', it belongs in Map"),
        ("map", "facing", "on each deploy object"),
        ("layer", "open", "on each door or bulkhead object"),
        ("entry", "squad", "on each deploy or reserve object"),
        ("map", "models", "on each garrison object"),
        ("map", "titel", "meant 'title'"),
        ("deploy", "facign", "meant 'facing'"),
    ],
)
def test_a_stray_or_misspelt_property_gets_one_warning(edited, place, name, advice):
    old, new = PLACES[place]
    assert advice in only_warning(edited(old, new.format(stated(name))))


def test_a_near_miss_beside_the_real_property_is_warned_of(edited):
    both = stated("blips_per_turn", "1") + stated("blip_per_turn")
    assert "meant 'blips_per_turn'" in only_warning(edited("<properties></properties>", both))


@pytest.mark.parametrize("place", PLACES)
def test_a_players_own_properties_stay_quiet(edited, place):
    old, new = PLACES[place]
    names = ["author", "colour", "collides", "music", "title_fr"] + ["model", "skills", "tile"] * (
        place != "map"
    )
    assert edited(old, new.format("".join(map(stated, names)))).warnings == ()


@pytest.mark.parametrize("name", ["hidden-layer", "hidden-object"])
def test_a_hidden_door_counts_with_a_warning(folder, name):
    report = check_map(folder / f"{name}.tmx")
    assert [door.square for door in report.layout.doors] == [(8, 2), (10, 2)]
    assert "door at (8, 2) is hidden" in only_warning(report)


@pytest.mark.parametrize("hidden", ['visible="0"', 'opacity="0"'])
def test_a_group_hides_its_markers(edited, hidden):
    door = '<object type="door" x="512" y="128" width="64" height="64"/>'
    report = edited(END, f"{END}<group {hidden}><objectgroup>{door}{END}</group>")
    assert "door at (8, 2) is hidden" in only_warning(report)


def test_hidden_sections_and_a_wholly_hidden_floor_stay_quiet(edited):
    assert edited('type="section"', 'type="section" visible="0"').warnings == ()
    assert edited('name="floor"', 'name="floor" visible="0"').warnings == ()


def test_floor_that_only_a_hidden_layer_adds_is_warned_of(edited):
    floor = re.search("<layer.*</layer>", BASE, re.DOTALL)[0]
    longer = floor.replace('name="floor"', 'name="floor" visible="0"').replace("1,1,0,\n", "1,1,1,\n")
    assert "floor at (19, 2) is hidden" in edited(floor, floor + longer).warnings[0].message
