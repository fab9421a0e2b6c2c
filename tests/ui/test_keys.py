"""Keys as players write them in their settings, and as other keyboards send them."""

import json

import pygame
import pytest

from derelict.session.settings import settings_path
from derelict.ui import launch, main_loop
from derelict.ui.widgets import keymap
from derelict.ui.widgets.chords import KEY_NAMES, parse_chord
from derelict.ui.widgets.editing import edited
from derelict.ui.widgets.keymap import Keymap


def key_down(key, scancode, mod=0):
    return pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod)


@pytest.mark.parametrize(
    ("written", "chord"),
    [
        ("Shift + Ctrl + Z", "ctrl+shift+z"),
        ("Cmd-S", "ctrl+s"),
        ("Ctrl+-", "ctrl+minus"),
        (" Page Up ", "pageup"),
        ("[", "leftbracket"),
        ("Hyper+U", None),
        ("Ctrl+", None),
        ("", None),
    ],
)
def test_a_chord_is_read_as_people_write_it(written, chord):
    assert parse_chord(written) == chord


def test_every_key_is_read_as_it_is_stored_and_as_it_is_shown(app):
    for name in KEY_NAMES.values():
        assert parse_chord(name) == name
        assert parse_chord(app.keys.describe(f"alt+{name}")) == f"alt+{name}"


def test_keys_written_with_capitals_work(app):
    keys = Keymap({"overwatch": ("F9",), "Undo": ("Ctrl+U",)})
    assert keys.matches(key_down(pygame.K_F9, pygame.KSCAN_F9), "overwatch")
    assert keys.matches(key_down(pygame.K_u, pygame.KSCAN_U, pygame.KMOD_LCTRL), "undo")
    assert keys.faults == []


def test_a_written_key_is_taken_from_the_action_that_had_it(app):
    keys = Keymap({"overwatch": ("F",), "hint": ()})
    assert keys.action(key_down(pygame.K_f, pygame.KSCAN_F), "Missions") == "overwatch"
    assert [keys.label(action) for action in ("fire", "hint", "raid_shoot")] == ["", "", "F"]


def test_an_unknown_key_or_action_is_reported_and_the_default_kept(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    written = {"overwatch": ["F99"], "udno": ["u"], "hint": ["F9"]}
    settings_path().write_text(json.dumps({"derelict": "settings", "format": 1, "keys": written}))
    seen = []
    monkeypatch.setattr(main_loop, "run", lambda app: seen.extend((app.scene.text, app.keys)))
    launch.open_menu(lambda layout, games: "")
    text, keys = seen
    assert all(words in text for words in ("F99", "udno", str(settings_path())))
    assert (keys.label("overwatch"), keys.label("hint")) == ("O", "F9")


@pytest.mark.parametrize("alt", [pygame.KMOD_LALT, pygame.KMOD_RALT])
@pytest.mark.parametrize(
    "enter", [(pygame.K_RETURN, pygame.KSCAN_RETURN), (pygame.K_KP_ENTER, pygame.KSCAN_KP_ENTER)]
)
def test_either_alt_with_either_enter_is_full_screen_and_no_order(app, alt, enter):
    assert app.keys.action(key_down(*enter, alt), "Board", "General") == "full_screen"


@pytest.mark.parametrize(
    ("key", "scancode", "mod", "result"),
    [
        pytest.param("v", pygame.KSCAN_PERIOD, pygame.KMOD_LCTRL, ("Ann Lee", 7), id="Dvorak paste"),
        pytest.param("k", pygame.KSCAN_V, pygame.KMOD_LCTRL, ("Ann", 3), id="Dvorak Ctrl+K"),
        pytest.param("м", pygame.KSCAN_V, pygame.KMOD_LCTRL, ("Ann Lee", 7), id="Russian paste"),
        pytest.param("ф", pygame.KSCAN_A, pygame.KMOD_LCTRL, ("Ann", None), id="Russian select"),
        pytest.param("a", pygame.KSCAN_Q, pygame.KMOD_LGUI, ("Ann", None), id="French Mac select"),
        pytest.param("a", pygame.KSCAN_A, pygame.KMOD_LCTRL | pygame.KMOD_RALT, ("Ann", 3), id="AltGr+A"),
    ],
)
def test_paste_and_select_all_work_in_any_layout(monkeypatch, key, scancode, mod, result):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: " Lee")
    assert edited("Ann", 3, key_down(ord(key), scancode, mod), 24) == result


def test_pygame_still_keeps_key_states_by_scancode(app):
    state = pygame.key.ScancodeWrapper(code == pygame.KSCAN_W for code in range(512))
    assert state[pygame.K_w]
    assert [code for code in range(512) if keymap._key_state(state, code)] == [pygame.KSCAN_W]
    assert keymap._printed_keys()["comma"] == ","
