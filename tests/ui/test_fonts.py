"""Letters that the game's own faces lack. The system's fonts are made here, so that every machine agrees."""

import json

import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from derelict.board.layout import Mode
from derelict.cli.main import main
from derelict.content.starter_map import write_starter
from derelict.ui.widgets import fonts, text

SIZE, WHITE = 20, (255, 255, 255)


def block_font(path, widths):
    """Each letter is a solid block on the baseline, half an em high and so many ems wide."""
    builder, glyphs = FontBuilder(1000), {".notdef": TTGlyphPen(None).glyph()}
    metrics = {".notdef": (500, 0)}
    for letter, ems in widths.items():
        pen, width = TTGlyphPen(None), 1000 * ems
        pen.moveTo((0, 0))
        for corner in (0, 500), (width, 500), (width, 0):
            pen.lineTo(corner)
        pen.closePath()
        glyphs[f"u{ord(letter):X}"], metrics[f"u{ord(letter):X}"] = pen.glyph(), (width, 0)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(letter): f"u{ord(letter):X}" for letter in widths})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=1800, descent=-600)
    builder.setupNameTable({"familyName": path.stem, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)
    return path


def forget_text():
    for cached in text.render, text.extent, text.wrap, text.fit, text._prepared:
        cached.cache_clear()


@pytest.fixture(autouse=True)
def system_fonts(tmp_path, monkeypatch):
    pygame.font.init()
    (tmp_path / "damaged.ttf").write_bytes(b"not a font")
    installed = (
        tmp_path / "damaged.ttf",
        tmp_path / "uninstalled.ttf",
        block_font(tmp_path / "han.ttf", {"沈": 1, "船": 1, "𠮷": 1}),
        block_font(tmp_path / "others.ttf", {"한": 2, "א": 1}),
    )
    monkeypatch.setattr(fonts, "installed", lambda: installed)
    monkeypatch.setattr(fonts, "_found", {})
    forget_text()
    yield
    forget_text()


def is_block(image, left, ems):
    ink = image.subsurface(left, 0, SIZE * ems, image.height).get_bounding_rect(128)
    return pygame.mask.from_surface(image.subsurface(ink.move(left, 0))).count() == SIZE * ems * SIZE // 2


@pytest.mark.parametrize("face", ["head", "body", "bold"])
def test_each_letter_is_drawn_by_a_font_that_has_it_on_one_baseline(face):
    image, greek = text.render("沈𠮷\ufe00한Ξ", SIZE, WHITE, face), text.render("Ξ", SIZE, WHITE, face)
    assert is_block(image, 0, 4)
    assert image.width == 4 * SIZE + greek.width
    assert image.get_bounding_rect(128).bottom == greek.get_bounding_rect(128).bottom
    assert text.extent("沈𠮷한Ξ", SIZE, face) == image.size == (image.width, greek.height)


def test_a_line_that_begins_in_hebrew_begins_on_the_right():
    image = text.render("א12", SIZE, WHITE)
    assert is_block(image, image.width - SIZE, 1)


def test_text_without_spaces_wraps_by_its_real_width():
    assert text.wrap("沈船" * 3, 4 * SIZE, SIZE) == ("沈船沈船", "沈船")


@pytest.mark.parametrize(("title", "absent"), [("沈船 Ωμέγα 6″", ""), ("沈没船 を没", "没を")])
def test_check_names_the_characters_that_no_font_has(tmp_path, capsys, title, absent):
    path = write_starter(tmp_path / "kit", Mode.MISSION)
    source = path.read_text("utf-8")
    path.write_text(source.replace('name="title" value="', f'name="title" value="{title}'), "utf-8")
    assert main(["check", str(path), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["title"].startswith(title)
    named = [warning.split("'")[1] for warning in report.get("warnings", [])]
    assert named == ([absent] if absent else [])
