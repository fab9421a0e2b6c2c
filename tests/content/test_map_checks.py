"""What is refused, what is only warned of, and how it is said."""

import json
import shutil
import zlib
from base64 import b64encode

import pygame
import pytest

from derelict.board.geometry import Facing
from derelict.content.checks.run import check_map
from derelict.content.folders import ASSETS
from derelict.content.maps import load_map
from derelict.content.tiled.writer import tmx
from derelict.core.errors import InputError
from derelict.ui.map_picture import picture, save_picture
from derelict.ui.widgets import theme
from tests.content.forms import SAME
from tools.plan import map_spec

BROKEN = SAME.parent / "broken"
WORDS = json.loads((BROKEN / "expected.json").read_bytes())
PLAIN = (SAME / "plain.tmx").read_text(encoding="utf-8")
LINE = "aaaaabbbbccc"
HALL = "...aaaa....\nbbbaaaacccc\n...aaaa...."
LEGEND = {"2": ("deploy", {"squad": 2}), "S": ("deploy", {}), "?": ("dor", {})}


@pytest.fixture
def planned(tmp_path):
    def check(sections, objects, legend=LEGEND, **properties):
        text = tmx(map_spec(sections, objects, legend, **properties), str(ASSETS / "tiled" / "derelict.tsx"))
        (tmp_path / "plan.tmx").write_text(text, encoding="utf-8")
        return check_map(tmp_path / "plan.tmx")

    return check


@pytest.fixture
def edited(tmp_path):
    def check(*changes):
        text = PLAIN
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        for name in ("plain.tsx", "plain.png"):
            shutil.copy(SAME / name, tmp_path)
        (tmp_path / "map.tmx").write_text(text, encoding="utf-8")
        return check_map(tmp_path / "map.tmx")

    return check


def messages(problems):
    return " ".join(map(str, problems))


@pytest.mark.parametrize("name", WORDS)
def test_each_broken_map_is_refused_with_its_cause(name):
    report = check_map(BROKEN / name)
    assert report.summary()["ok"] is False
    assert all(word in messages(report.problems) or word == name for word in WORDS[name])
    with pytest.raises(InputError, match=name):
        load_map(BROKEN / name)


def test_every_problem_is_reported_at_once(edited):
    report = edited(
        ('value="1" type="int"', 'value="lots"'),
        ('type="door" x="288" y="128"', 'type="door" x="288" y="224"'),
        ('<object id="5" type="section"', '<object id="5" type="sectoin"'),
        ('value="east"', 'value="eest"'),
        ('type="target"', 'type="probe"'),
    )
    assert len(report.problems) == 5
    assert {(9, 7), (7, 1), (1, 4)} <= {square for each in report.problems for square in each.squares}
    assert "the nearest known one is 'section'" in messages(report.warnings)


@pytest.mark.parametrize(
    ("objects", "properties", "words"),
    [
        (">>>>>..=..TE", {}, "cannot reach the target"),
        (">>>>>.E=...X", {"objective": "escape"}, "cannot reach an exit"),
        (">>>>>......E", {"objective": "escort"}, "has no exit"),
        (">>>>>X.PP..E", {"objective": "escort"}, "more than one probe"),
        (">>>>>......E", {"objective": "defend"}, "has no duct"),
        (">>>>>.D=...E", {"objective": "defend"}, "Stealers cannot reach"),
        (">>>>>222..TE", {}, "Squad 2 needs 5"),
        ("22222.....TE", {}, "squad 1 has none"),
        (">>>>>.....TE", {"max_models": 2}, "No squad fits"),
        (">>>>>.....TE", {"blips_start": "2.000"}, "whole number"),
        (">>>>>.....TE", {"derelict_format": 2}, "newer Derelict"),
    ],
)
def test_an_unplayable_mission_is_refused(planned, objects, properties, words):
    assert words in messages(planned(LINE, objects, **properties).problems)


@pytest.mark.parametrize(
    ("objects", "properties", "words"),
    [
        (">>>>>..T..TE", {"max_ammo": 1}, "can burn only 1"),
        (">>>>>.?...TE", {}, "nearest known one is 'door'"),
        (">>>>>.R...TE", {}, "crate at (6, 0) is ignored"),
        (">>>>>....T=E", {}, "without breaking a bulkhead"),
        (">>>>>.....TE", {"blip_start": 3}, "'blips_start'"),
        (">>>>>.....TE", {"blips_start": 0, "blips_per_turn": 0}, "No stealers"),
    ],
)
def test_what_is_merely_odd_gets_a_warning(planned, objects, properties, words):
    report = planned(LINE, objects, **properties)
    assert report.ok
    assert words in messages(report.warnings)


def test_a_squad_with_no_facing_faces_its_goal_with_its_reserve_behind(planned):
    (squad,) = planned(LINE, "ET.....SSSSS").layout.deployments
    assert {facing for _, facing in squad.squares} == {Facing.WEST}
    assert squad.reserve == (11, 0)


@pytest.mark.parametrize(
    ("objects", "models", "words"),
    [
        (".\n...", "", "has no exit"),
        (".\n....X", "", "no interior room"),
        (".\nX=", "", "cannot reach an exit"),
        (".\nX..11", "2 poxwalkr", "did you mean 'poxwalker'"),
        (".\nX..11", "3 poxwalker", "3 models, but free squares for 2"),
    ],
)
def test_an_unplayable_raid_is_refused(planned, objects, models, words):
    assert words in messages(
        planned(HALL, objects, {"1": ("garrison", {"models": models})}, mode="raid").problems
    )


@pytest.mark.parametrize(
    "models",
    ["2 poxwalker, plague_marine", "2x Poxwalkers; Plague Marine,", "poxwalker x2\n1 plague marines"],
)
def test_a_garrison_is_read_as_people_type_it(planned, models):
    report = planned(HALL, ".\nX......111X", {"1": ("garrison", {"models": models})}, mode="raid")
    assert report.layout.garrisons[0].models == ("poxwalker", "poxwalker", "plague_marine")


def test_a_crate_takes_a_colour_from_the_colour_picker(planned):
    report = planned(HALL, "...1\nX.........X", {"1": ("crate", {"colour": "#ff00aa20"})}, mode="raid")
    assert report.layout.crates[0].colour == "green"


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.tmx", b"", "empty"),
        ("a.png", (SAME / "plain.png").read_bytes(), "not Tiled's XML"),
        ("a.tmj", (SAME / "plain.png").read_bytes(), "not UTF-8"),
        ("a.tsx", (SAME / "plain.tsx").read_bytes(), "a Tiled tileset, not a Tiled map"),
        ("a.json", b"[1, 2]", "not a Tiled map"),
        ("a.tmj", b"[" * 100_000, "nested too deeply"),
        ("a.tmx", b'<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entities"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_gets_one_plain_message(tmp_path, name, data, words):
    (tmp_path / name).write_bytes(data)
    (problem,) = check_map(tmp_path / name).problems
    assert words in problem.message


def layer(cells, side=256):
    data = f'<data encoding="base64" compression="zlib">{b64encode(zlib.compress(cells)).decode()}</data>'
    return f'<layer name="art" width="{side}" height="{side}">{data}</layer>'


PAST_THE_LIMITS = {
    "8 MB of files": lambda: " " * 2**23,
    "250,000 XML": lambda: "<a/>" * 250_000,
    "10,000 objects": lambda: "<objectgroup>" + '<object id="1"/>' * 10_000 + "</objectgroup>",
    "64 layers": lambda: "<group/>" * 64,
    "8 MB of unpacked": lambda: layer(bytes(2**18)) * 32,
    "300,000 painted": lambda: layer(b"\1\0\0\0" * 2**16) * 5,
    "256 x 256": lambda: layer(b"", 257),
    "unpacks to more": lambda: layer(bytes(2**22), 4),
}


@pytest.mark.parametrize("words", PAST_THE_LIMITS)
def test_a_map_past_a_limit_is_told_which(edited, words):
    (problem,) = edited(("</map>", PAST_THE_LIMITS[words]() + "</map>")).problems
    assert words in problem.message


def test_the_picture_circles_problems_and_fits_its_box():
    def red(path):
        image = picture(check_map(path), (500, 300))
        assert image.width <= 500 and image.height <= 300
        return pygame.mask.from_threshold(image, theme.RED, (1, 1, 1, 255)).count()

    assert red(BROKEN / "door-in-wall.tmx") > 200
    assert red(SAME / "plain.tmx") < 20


def test_the_picture_is_saved_for_any_map_but_never_over_its_art(tmp_path, edited):
    save_picture(check_map(BROKEN / "cut-short.tmx"), tmp_path / "out.png")
    assert pygame.image.load(tmp_path / "out.png").width > 100
    for name, words in (("plain.png", "own images"), ("map.tmx", ".png"), ("no/out.png", "be written")):
        with pytest.raises(InputError, match=words):
            save_picture(edited(), tmp_path / name)
