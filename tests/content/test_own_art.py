"""Decoration beyond plain tiles: what is drawn, and what is said when something cannot be."""

import base64
import json
from io import BytesIO

import pygame
import pytest

from derelict.cli.main import main
from derelict.content.checks.run import check_map
from derelict.content.decor import Label
from derelict.ui.board.scenery import Scenery
from derelict.ui.map_check import image_decodes

GROUND, INK, SIDE = (200, 100, 50), (51, 204, 255), 32
SHEET = '<image source="ink.png"/>'
MAP = """<map orientation="orthogonal" width="20" height="3" tilewidth="32" tileheight="32">
<tileset firstgid="1" tilewidth="32" tileheight="32"><tile id="0" type="deck"/></tileset>
<tileset firstgid="100" tilewidth="32" tileheight="32">{tileset}</tileset>
<layer name="floor" width="20" height="3"><data encoding="csv">{floor}</data></layer>
<layer name="art" width="20" height="3" {style}><data encoding="csv">{art}</data></layer>
<objectgroup name="things">
<object id="1" type="section" x="0" y="32" width="320" height="32"/>
<object id="2" type="section" x="320" y="32" width="320" height="32"/>
<object id="3" type="deploy" x="0" y="32" width="160" height="32"/>
<object id="4" type="entry" x="608" y="32" width="32" height="32"/>
<object id="5" type="target" x="480" y="32" width="32" height="32"/>
{objects}</objectgroup></map>"""


def picture(colour, name="ink.png"):
    image, file = pygame.Surface((SIDE, SIDE)), BytesIO()
    image.fill(colour)
    pygame.image.save(image, file, name)
    return file.getvalue()


@pytest.fixture
def check(tmp_path):
    (tmp_path / "ink.png").write_bytes(picture(INK))

    def check(tileset=SHEET, gid=100, style="", objects="", floor_gid=1):
        """The tile `gid` is painted at (7, 1)."""
        floor, art = [0] * 20 + [floor_gid] * 20 + [0] * 20, [0] * 27 + [gid] + [0] * 32
        layers = {"floor": str(floor)[1:-1], "art": str(art)[1:-1]}
        path = tmp_path / "art.tmx"
        path.write_text(MAP.format(tileset=tileset, style=style, objects=objects, **layers), "utf-8")
        report = check_map(path, image_decodes)
        assert report.ok
        return report

    return check


def drawn(report, side=SIDE):
    surface, scenery = pygame.Surface((20 * side, 3 * side)), Scenery(report.decor)
    surface.fill(GROUND)
    scenery.draw(scenery.above, surface, pygame.Rect(0, 0, 20, 3), side)
    return surface


def tile_colour(report):
    return tuple(drawn(report).get_at((7 * SIDE + 9, SIDE + 9)))[:3]


def ink_box(report, side=SIDE):
    mask = pygame.mask.from_threshold(drawn(report, side), (255, 255, 0), (30, 30, 30))
    first, *rest = mask.get_bounding_rects() or [pygame.Rect()]
    return first.unionall(rest)


def label(style="", words="PUMPS", attributes=""):
    text = f'<text color="#ffff00" pixelsize="24" {style}>{words}</text>'
    return f'<object id="9" x="100" y="10" width="200" height="80" {attributes}>{text}</object>'


@pytest.mark.parametrize(
    "case",
    [
        {"gid": 105},
        {"gid": 101, "tileset": f'<tile id="0">{SHEET}</tile>'},
        {"gid": 0, "objects": '<object id="9" gid="105" x="224" y="64" width="32" height="32"/>'},
    ],
    ids=["past the sheet", "gone from a collection", "an object"],
)
def test_a_tile_with_no_picture_is_named_by_its_square(check, case):
    (warning,) = check(**case).warnings
    assert "(7, 1)" in warning.message
    assert warning.squares == ((7, 1),)


@pytest.mark.parametrize("name", ["cut.png", "cut.bmp"])
def test_an_image_that_is_cut_short_is_named(check, tmp_path, name):
    (tmp_path / name).write_bytes(picture(INK, name)[:60])
    (warning,) = check(f'<image source="{name}"/>').warnings
    assert f"'{name}'" in warning.message


def test_the_map_check_command_tries_the_decoder(check, tmp_path, capsys):
    (tmp_path / "ink.png").write_bytes(picture(INK)[:60])
    main(["check", str(check().path)])
    assert "'ink.png' is cut short" in capsys.readouterr().out


def test_a_floor_whose_image_was_not_tried_falls_back_to_the_deck(check, tmp_path):
    (tmp_path / "ink.png").write_bytes(picture(INK)[:60])
    decor = check_map(check(floor_gid=100).path).decor
    assert not decor.deck
    assert Scenery(decor).deck


@pytest.mark.parametrize("tileset", ["{}", '<tile id="0">{}</tile>'], ids=["sheet", "collection"])
def test_an_embedded_image_is_drawn(check, tileset):
    data = base64.encodebytes(picture(INK)).decode()
    report = check(tileset.format(f'<image format="png"><data encoding="base64">\n  {data}</data></image>'))
    assert (tile_colour(report), report.warnings) == (INK, ())


@pytest.mark.parametrize("data", ["", "é", "abc", base64.b64encode(picture(INK)[:60]).decode()])
def test_a_damaged_embedded_image_is_named_by_its_file(check, data):
    (warning,) = check(f'<image format="png"><data encoding="base64">{data}</data></image>').warnings
    assert "embedded in 'art.tmx'" in warning.message


@pytest.mark.parametrize(
    ("style", "colour"),
    [
        ('mode="normal"', INK),
        ('mode="multiply"', (40, 80, 50)),
        ('mode="multiply" opacity="0.5"', (120, 90, 50)),
        ('mode="add"', (251, 255, 255)),
        ('mode="screen"', (211, 224, 255)),
        ('mode="overlay"', (167, 160, 100)),
        ('mode="darken"', (51, 100, 50)),
        ('mode="lighten"', (200, 204, 255)),
        ('mode="color-dodge"', (250, 255, 255)),
        ('mode="color-burn"', (0, 61, 50)),
        ('mode="hard-light"', (80, 193, 255)),
        ('mode="soft-light"', (174, 136, 113)),
        ('mode="difference"', (149, 104, 205)),
        ('mode="exclusion"', (171, 144, 205)),
    ],
)
def test_a_layer_is_blended_by_its_mode(check, style, colour):
    assert tile_colour(check(style=style)) == pytest.approx(colour, abs=1)


def test_an_animated_tile_shows_its_first_frame(check, tmp_path):
    (tmp_path / "red.png").write_bytes(picture("red"))
    frames = '<animation><frame tileid="1" duration="9"/><frame tileid="0" duration="9"/></animation>'
    report = check(f'<tile id="0"><image source="red.png"/>{frames}</tile><tile id="1">{SHEET}</tile>')
    assert (tile_colour(report), report.warnings) == (INK, ())


def test_a_label_keeps_its_place_and_size_at_any_zoom(check):
    report = check(gid=0, objects=label())
    near, far = ink_box(report, 8 * SIDE), ink_box(report)
    assert tuple(far) == pytest.approx((101, 17, 62, 17), abs=4)
    assert [length / 8 for length in near] == pytest.approx(list(far), abs=3)
    assert not report.warnings


def test_a_label_is_aligned_wrapped_fitted_or_hidden(check):
    corner = ink_box(check(objects=label('halign="right" valign="bottom"'))).bottomright
    assert corner == pytest.approx((298, 86), abs=4)
    words = "PUMPS " * 6
    wrapped, shrunk = (ink_box(check(objects=label(style, words)), 4 * SIDE) for style in ('wrap="1"', ""))
    assert wrapped.height > 3 * shrunk.height > 0
    assert not ink_box(check(objects=label(attributes='visible="0"')))


def test_a_label_does_not_take_the_walls_away(check):
    assert check(gid=0, floor_gid=100, objects=label()).decor.walls


def test_a_label_in_json_is_the_same(check, tmp_path):
    text = {"text": "PUMPS", "color": "#ffff00", "pixelsize": 24, "wrap": True, "halign": "center"}
    objects = [{"id": 9, "x": 100, "y": 10, "width": 200, "height": 80, "text": text}]
    source = {"tilewidth": 32, "tileheight": 32, "layers": [{"type": "objectgroup", "objects": objects}]}
    (tmp_path / "art.tmj").write_text(json.dumps(source))
    (stamp,) = check_map(tmp_path / "art.tmj").decor.below
    assert isinstance(stamp.sprite.image, Label)
    assert (stamp,) == check(gid=0, objects=label('wrap="1" halign="center"')).decor.above
