from io import BytesIO

import pygame
import pytest
from PIL import Image

from derelict.content.appearance import Appearance
from derelict.content.character_draft import NEW_CHARACTER, PROFILE, TRAITS, CharacterDraft
from derelict.content.characters import load_character, own_characters
from derelict.content.pictures import pictures_folder, read_picture
from derelict.content.raid_data import read_raid_file
from derelict.content.trait_table import trait_table
from derelict.core.errors import InputError
from derelict.session.character_files import add_character
from derelict.ui.board import art
from derelict.ui.menus.editor.scene import EditorScene
from tests.ui.test_menus import drop, go
from tools import driver


def fill(app, field, text):
    go(app, field)
    driver.type_text(app, text)
    driver.press(app, "return")


@pytest.fixture
def photo(tmp_path):
    """A photo that is red on the left, and on top once it is turned upright."""
    image, exif = Image.new("RGB", (64, 64), "blue"), Image.Exif()
    image.paste("red", (0, 0, 32, 64))
    exif[0x0112], exif[0x010F] = 6, "Camera maker"
    image.save(path := tmp_path / "mini.JPG", exif=exif)
    return path


def test_a_character_is_made_changed_copied_and_deleted(app, photo):
    app.home()
    go(app, "Characters", "New")
    fill(app, "profile name", "Vex")
    fill(app, "profile W", "9")
    go(app, "Save")
    assert not own_characters()
    fill(app, "profile W", "5")
    drop(app, photo)
    go(app, "Teal", "Save", "Edit", "Tab: Weapons", "Add a mode", "Save", "Copy", "Save")
    copy, first = (own.profile for own in own_characters())
    assert (first.name, first.wounds, len(first.weapons), copy.name) == ("Vex", 5, 3, "Vex (copy)")
    assert (pictures_folder() / Appearance.of(first.figure).picture).exists()
    go(app, "Delete", "Keep", "Delete", "Delete")
    assert [own.profile for own in own_characters()] == [first]


def test_a_left_out_ability_is_given_a_trait_and_leaving_asks(app):
    path = add_character(NEW_CHARACTER | {"left_out": ["Shadow cloak", "Deep Strike"]})
    app.home()
    go(app, "Characters", "Edit", "Give a trait", "Stealth")
    app.dispatch(pygame.Event(pygame.QUIT))
    go(app, "Stay", "Back", "Keep editing", "Back", "Save")
    profile = load_character(path)
    assert (app.running, profile.traits.stealth, profile.left_out) == (True, True, ("Deep Strike",))


def test_a_nurgle_profile_is_handed_to_the_callback(app):
    saved = []
    app.home(EditorScene(app, read_raid_file("nurgle")["poxwalker"], saved.append, nurgle=True))
    fill(app, "profile W", "9")
    go(app, "Save")
    assert (saved[0]["W"], read_raid_file("nurgle")["poxwalker"]["W"]) == (9, 1)


def test_each_mistake_is_found_at_its_field():
    draft = CharacterDraft(NEW_CHARACTER)
    draft.add_trait("guide_hit_bonus")
    typed = {(PROFILE, "T"): "x", (PROFILE, "W"): "7", (1, "D"): "", (TRAITS, "guide_range"): ""}
    for place, text in typed.items():
        draft.type_in(*place, text)
    assert set(draft.mistakes) == set(typed)
    draft = CharacterDraft(NEW_CHARACTER | {"weapons": NEW_CHARACTER["weapons"][:1] * 2})
    assert set(draft.mistakes) == {(1, "name")}


def test_every_trait_starts_with_a_sound_value():
    for name in trait_table():
        draft = CharacterDraft(NEW_CHARACTER)
        draft.add_trait(name)
        assert not draft.problem and getattr(draft.profile.traits, name)


def test_a_picture_is_turned_upright_and_loses_its_metadata(photo):
    data = read_picture(photo)
    image = Image.open(BytesIO(data))
    assert image.getpixel((230, 20))[0] > 200 > image.getpixel((20, 230))[0]
    assert b"Camera" not in data and not image.info


def test_a_huge_or_broken_picture_is_refused(photo):
    photo.write_bytes(photo.read_bytes()[:200])
    with pytest.raises(InputError, match="cannot be read"):
        read_picture(photo)
    Image.new("1", (5000, 4000)).save(photo, "PNG")
    with pytest.raises(InputError, match="too large"):
        read_picture(photo)


def test_a_missing_picture_falls_back_to_the_figure(app):
    gone, plain, red = (
        pygame.image.tobytes(art.figure(key, 48, 0), "RGBA")
        for key in ("kahl@gone.png", "kahl", "kahl#ff0000")
    )
    assert gone == plain != red
