"""A deck's look: how it is read, that it is only decoration, and where its scenery stands."""

import pygame
import pytest
from pygame import Rect

from derelict.content.checks.run import check_map
from derelict.content.decor import Deck, Decor
from derelict.content.maps import find_map, load_map
from derelict.content.starter_map import Hulk, load_hulk, write_hulk, write_starter
from derelict.content.tiled.palette import LANDMARKS
from derelict.ui.board.autotile import Autotiler
from derelict.ui.board.floor_renderer import FloorRenderer
from tools.map_pictures import draw_maps
from tools.plan import map_spec

SECTIONS = "......bbb\naaaaaab.b\n......bbb"
OBJECTS = ".......T.\n>>>>>+...\n........E"
SIZE = 16


def hulk(**looks):
    return Hulk("orchard", map_spec(SECTIONS, OBJECTS, title="Orchard", **looks))


def painted(layout, decor, squares):
    return FloorRenderer(Autotiler(layout, decor), decor).paint(squares, SIZE)


def pixels(image):
    return pygame.surfarray.array3d(image).astype(int)


def test_a_section_overrides_the_map_and_the_layout_stays_the_same():
    plain, dressed = load_hulk(hulk()), load_hulk(hulk(deck=" Garden", decks={"b": "flesh"}))
    looks = Autotiler(dressed.layout, dressed.decor).looks
    assert [looks.at(at) for at in ((0, 1), (0, 0), (8, 1), (9, 1))] == ["garden"] * 2 + ["flesh"] * 2
    assert (dressed.layout, dressed.warnings) == (plain.layout, plain.warnings)
    assert not Autotiler(plain.layout, plain.decor).looks.props(set())


@pytest.mark.parametrize("looks", [{"deck": "gardn"}, {"decks": {"a": "gardn"}}])
def test_a_misspelt_look_is_named(tmp_path, looks):
    assert "did you mean 'garden'" in check_map(write_hulk(tmp_path, hulk(**looks))).text()


def test_every_look_has_its_own_art():
    layout = load_hulk(hulk()).layout
    pictures = {pixels(painted(layout, Decor(look=look), Rect(-4, -4, 17, 11))).tobytes() for look in Deck}
    assert len(pictures) == len(Deck)


@pytest.mark.parametrize("name", ["mission-1", "mission-4"])
def test_scenery_never_touches_the_floor_and_chunks_agree_on_it(name):
    layout, decor = load_map(find_map(name)).layout, Decor(look=Deck.CRYO)
    autotiler = Autotiler(layout, decor)
    renderer, area = FloorRenderer(autotiler, decor), autotiler.bounds.inflate(8, 8)
    whole = pygame.Surface((area.w * SIZE, area.h * SIZE), pygame.SRCALPHA)
    renderer.draw_props(whole, area, SIZE)
    alpha = pygame.surfarray.array_alpha(whole).reshape(area.w, SIZE, area.h, SIZE).max(axis=(1, 3))
    assert (alpha == 255).sum() > 100
    assert max(alpha[x - area.x, y - area.y] for x, y in autotiler.floor) < 40
    piece = pygame.Surface((5 * SIZE, 5 * SIZE), pygame.SRCALPHA)
    renderer.draw_props(piece, Rect(area.x + 11, area.y + 9, 5, 5), SIZE)
    assert (pixels(piece) == pixels(whole.subsurface(11 * SIZE, 9 * SIZE, *piece.size))).all()


def test_a_landmark_from_the_kit_is_drawn_with_the_games_own_picture(tmp_path):
    path = write_starter(tmp_path / "wreck")
    before, gid = load_map(path), 41 + list(LANDMARKS).index("altar")
    landmark = f'<object id="900" gid="{gid}" x="-320" y="-128" width="192" height="192"/></objectgroup>'
    path.write_text(path.read_text().replace("</objectgroup>", landmark, 1))
    after, area = load_map(path), Rect(-5, -5, 3, 3)
    (stamp,) = after.decor.landmarks
    assert (after.warnings, after.layout, stamp.sprite.source) == ((), before.layout, (384, 0, 384, 384))
    assert (
        pixels(painted(after.layout, after.decor, area)).mean()
        > 1.5 * pixels(painted(before.layout, before.decor, area)).mean()
    )


def test_the_tool_draws_each_map_of_a_folder(tmp_path):
    write_hulk(tmp_path / "maps", hulk(deck="chapel"))
    draw_maps(tmp_path / "out", [tmp_path / "maps"])
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["orchard.png", "sheet.png"]
