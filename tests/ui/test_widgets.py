import pygame
import pytest

from derelict.ui.app import Scene
from derelict.ui.play import hud
from derelict.ui.widgets import keymap, text, theme
from derelict.ui.widgets.actions import GROUPS
from derelict.ui.widgets.chords import SCANCODES
from derelict.ui.widgets.dialogs import Prompt
from derelict.ui.widgets.keymap import Keymap
from derelict.ui.widgets.pacing import AMBIENT_RATE, Pacer
from tools import driver


class Form(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.pressed, self.name, self.level = [], "Player 1", 5

    def draw(self, ui):
        ui.entry((10, 10, 200, 30), "Name", self.name, lambda name: setattr(self, "name", name), limit=12)
        ui.slider((10, 50, 216, 30), "Level", self.level, 0, 10, 1, lambda n: setattr(self, "level", n))
        ui.button((300, 10, 100, 30), "Go", lambda: self.pressed.append("go"), default=True)
        ui.button((300, 50, 100, 30), "Shut", lambda: self.pressed.append("shut"), refusal="It is locked.")
        with ui.scroll("rows", (10, 100, 200, 100)) as pane:
            for number in range(20):
                ui.button(pane.row(30), f"Row {number}", lambda number=number: self.pressed.append(number))


@pytest.fixture
def form(app):
    app.push(Form(app))
    return app.scene


def pixels(words, face="body"):
    return pygame.image.tobytes(text.render(words, 20, theme.TEXT, face), "RGBA")


@pytest.mark.parametrize("face", ["head", "body", "bold"])
def test_each_letter_of_a_name_has_a_shape_of_its_own(app, face):
    letters = "éëłőșçñÅΩλέςЖяїў"
    assert len({pixels(letter, face) for letter in letters + "\u4e2d"}) == len(letters) + 1


def test_an_accent_typed_apart_draws_as_one_letter(app):
    assert pixels("Zoe\u0308") == pixels("Zoë")


def test_greek_capitals_lose_their_accents(app):
    assert pixels("Ελένη".upper()) == pixels("ΕΛΕΝΗ")


@pytest.mark.parametrize("words", ["", "\0", "\u200b", "\ud800", "a\nb", "W" * 100_000], ids=range(6))
def test_any_text_fits_its_room(app, words):
    assert text.render(text.shorten(words, 200, 20), 20, theme.TEXT).width <= 200
    assert all(text.extent(line, 20)[0] <= 200 for line in text.wrap(words[:2000], 200, 20))


def test_a_line_that_nearly_fits_is_set_smaller_and_a_longer_one_is_cut(app):
    words = "Captain in heavy armour"
    width = text.extent(words, 20)[0]
    assert text.fit(words, width, 20) == (words, 20)
    assert text.fit(words, width - 5, 20) == (words, 19)
    assert text.fit(words, width // 2, 20)[0].endswith("…")


def test_a_refused_button_says_why(app, form):
    driver.click(app, "Shut")
    assert form.pressed == []
    assert [toast.text for toast in app.toasts.shown] == ["It is locked."]


def test_a_key_puts_a_tooltip_away_until_the_mouse_moves(app, form):
    def beside_the_button():
        app.surface.fill(theme.BACK)
        app.draw()
        return pygame.image.tobytes(app.surface.subsurface(300, 0, 100, 48), "RGB")

    bare = beside_the_button()
    driver.move(app, (350, 65))
    tipped = beside_the_button()
    driver.press(app, "q")
    assert beside_the_button() == bare != tipped
    driver.move(app, (351, 65))
    assert beside_the_button() == tipped


def test_a_press_that_is_dragged_away_does_nothing(app, form):
    driver.drag(app, (350, 25), (600, 400))
    assert form.pressed == []


def test_a_row_scrolled_out_of_sight_cannot_be_clicked(app, form):
    driver.click_at(app, (100, 100 + 36 * 5 + 15))
    driver.click(app, "Row 19")
    assert form.pressed == [19]


def test_keys_reach_every_row_and_scroll_to_it(app, form):
    for chord in ["tab", "tab", "tab", *["down"] * 19, "return"]:
        driver.press(app, chord)
    assert form.pressed == [19]
    assert form.ui.panes["rows"].offset == form.ui.panes["rows"].max_offset > 0


def test_a_slider_follows_the_mouse_and_the_keys(app, form):
    driver.drag(app, (118, 65), (2000, 65))
    assert form.level == 10
    driver.press(app, "left")
    assert form.level == 9


def test_typing_replaces_a_field_and_enter_only_leaves_it(app, form):
    driver.click(app, "Name")
    driver.type_text(app, "Жана\n")
    driver.press(app, "left")
    driver.type_text(app, "н")
    driver.press(app, "end")
    driver.type_text(app, " the very long")
    driver.press(app, "return")
    assert (form.name, form.pressed) == ("Жанна the ve", [])


def test_enter_answers_a_prompt(app, form):
    app.push(Prompt(app, "Name", "old", form.pressed.append))
    driver.type_text(app, " new ")
    driver.press(app, "return")
    assert (app.scene, form.pressed) == (form, ["new"])


def test_a_held_key_moves_the_focus_but_presses_once(app, form):
    def hold(name):
        fields = {"key": driver.KEYCODES[name], "scancode": SCANCODES[name], "mod": 0}
        for kind in [pygame.KEYDOWN] * 3 + [pygame.KEYUP]:
            app.dispatch(pygame.Event(kind, fields))

    form.ui.controls.focus = ("Row 0", 0)
    hold("down")
    hold("return")
    assert form.pressed == [3]


def test_no_default_keys_clash(app):
    for actions in GROUPS.values():
        for name in actions:
            for chord in app.keys.bindings[name]:
                assert chord.split("+")[-1] in SCANCODES
                assert app.keys.rivals(name, chord) == [], name


def test_a_russian_key_acts_by_its_place(app):
    event = pygame.Event(pygame.KEYDOWN, key=ord("а"), scancode=pygame.KSCAN_F, mod=pygame.KMOD_NUM)
    assert app.keys.action(event, "Missions") == "fire"


def test_a_french_keyboard_keeps_ctrl_z_and_shows_its_own_letters(app, monkeypatch):
    monkeypatch.setattr(keymap, "_printed_keys", lambda: {"w": "z", "z": "w", "a": "q", "q": "a"})
    keys = Keymap({})
    undo = pygame.Event(pygame.KEYDOWN, key=pygame.K_z, scancode=pygame.KSCAN_W, mod=pygame.KMOD_LCTRL)
    assert keys.matches(undo, "undo")
    assert [keys.label(action) for action in ("undo", "pan_up", "pan_left")] == ["Ctrl+Z", "Z", "Q"]


def test_costly_frames_slow_ambient_motion_only(monkeypatch):
    pacer, cpu = Pacer(), iter(range(1000))
    monkeypatch.setattr("time.thread_time", lambda: next(cpu) * 0.012)
    for _ in range(12):
        with pacer.drawing():
            pass
    assert 0.012 / pacer.interval(AMBIENT_RATE) < 0.1
    assert pacer.interval(60) == 1 / 60


def test_a_crowded_tool_strip_keeps_its_icons_large(app, monkeypatch):
    app.home()
    ui, sides = app.scene.ui, []
    monkeypatch.setattr(ui, "icon", lambda name, centre, side, colour: sides.append(side))
    tools = [hud.Button(str(number), print, "cog") for number in range(16)]
    hud.tool_strip(ui, hud.HudLayout(pygame.Rect(0, 0, 1024, 576)).tools, tools)
    assert min(sides) >= 20
