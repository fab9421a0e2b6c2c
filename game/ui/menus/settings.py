"""Every change on the settings screen takes effect at once."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from msgspec.structs import asdict
from pygame import Rect

from ...session.settings import Settings
from ..app import App
from ..text.texts import texts
from ..widgets import theme
from ..widgets.actions import GROUPS
from ..widgets.chords import chord_of, is_modifier
from ..widgets.controls import Pane
from ..widgets.dialogs import Dialog
from ..widgets.tables import Table, draw_heading, draw_prose, draw_table
from ..widgets.ui import Ui
from .page import Page, split

TEXT_SIZES = {1.0: "Normal", 1.125: "Large", 1.25: "Largest"}
INTERRUPTS = {"never": "Never", "jam": "Jam", "threat": "Threat", "near": "Near", "always": "Always"}
# What the menus remember is not a preference, and outlives Restore defaults.
REMEMBERED = {
    "tutorials_done",
    "player_name",
    "ai_level",
    "classic",
    "character",
    "squads",
    "party",
    "party_ship_size",
    "gms",
    "host_here_only",
    "host_port",
}
NOTES = {
    "own_speed": "How fast your own models walk and shoot.",
    "enemy_speed": "Any animation can also be skipped with a key.",
    "interrupts": "Threat: a jam, a coming assault or a last chance to shoot. You can always break in.",
    "auto_reroll": "Re-rolls, turning to an attacker, and which way revealed stealers face.",
    "raid_asks_all": "Otherwise you always search, and are offered a one-use save only when you could die.",
    "text_size": "Panels and buttons grow with the text.",
    "reduced_motion": "No drifting, flickering or gliding camera.",
    "ambience_volume": "The ship's hum and the motion tracker.",
}
LABELS = {name: action.label for actions in GROUPS.values() for name, action in actions.items()}


class SettingsScene(Page):
    title = "Settings"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.tabs: dict[str, tuple[str, Callable[[Ui, Pane], None]]] = {
            "Play": ("play-button", self._draw_play),
            "Display and sound": ("speaker", self._draw_senses),
            "Keys": ("keyboard", self._draw_keys),
            "Mouse": ("crosshair", _draw_mouse),
        }
        self.tab = "Play"

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        side, main = split(rect, 230)
        for number, (name, (icon, _)) in enumerate(self.tabs.items()):
            place, show = (side.x, side.y + 54 * number, side.width, 48), partial(setattr, self, "tab", name)
            ui.button(place, name, show, icon=icon, selected=name == self.tab)
        ui.panel(main)
        with ui.scroll(self.tab, main.inflate(-48, -28)) as pane:
            if self.app.settings_fault:
                words = f"{self.app.settings_fault} Changes made here last only until you quit."
                draw_prose(ui, pane, words, 15, theme.AMBER)
            self.tabs[self.tab][1](ui, pane)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        ui.button(
            self.main_button_rect(rect),
            "Restore defaults",
            self._ask_to_restore,
            icon="anticlockwise-rotation",
        )

    def _draw_play(self, ui: Ui, pane: Pane) -> None:
        draw_heading(ui, pane, "Pace")
        self._slider(ui, pane, "Your moves", "own_speed", (0.5, 4, 0.25), "{:g}×")
        self._slider(ui, pane, "Enemy moves", "enemy_speed", (0.5, 4, 0.25), "{:g}×")
        self._toggle(ui, pane, "The camera follows the action", "follow_camera")
        draw_heading(ui, pane, "Questions")
        self._choice(ui, pane, "Offer an interrupt", "interrupts", INTERRUPTS)
        self._slider(ui, pane, "Near means within", "interrupt_range", (1, 12, 1), "{} squares")
        self._toggle(ui, pane, "Let the game give obvious answers", "auto_reroll")
        self._toggle(ui, pane, "Warn of idle models at End turn", "warn_idle")
        self._toggle(ui, pane, "Warn of threats at End turn", "warn_threats")
        self._toggle(ui, pane, "Ask me everything in a raid", "raid_asks_all")

    def _draw_senses(self, ui: Ui, pane: Pane) -> None:
        draw_heading(ui, pane, "Display")
        self._choice(ui, pane, "Text size", "text_size", TEXT_SIZES)
        self._toggle(ui, pane, "Full screen", "full_screen")
        self._toggle(ui, pane, "Reduced motion", "reduced_motion")
        draw_heading(ui, pane, "Sound")
        self._slider(ui, pane, "Volume", "master_volume", (0, 1, 0.05), "{:.0%}")
        self._slider(ui, pane, "Effects", "effects_volume", (0, 1, 0.05), "{:.0%}")
        self._slider(ui, pane, "Ambience", "ambience_volume", (0, 1, 0.05), "{:.0%}")

    def _draw_keys(self, ui: Ui, pane: Pane) -> None:
        keys = self.app.keys
        for group, actions in GROUPS.items():
            draw_heading(ui, pane, group)
            for number, name in enumerate(actions):
                if number % 2 == 0:
                    halves = split(row := pane.row(32, 4), row.width // 2 - 6)
                box = halves[number % 2]
                ui.card(box, LABELS[name], partial(self._ask_for_key, name))
                if pane.shows(box) and not ui.layout_only:
                    bound = " or ".join(map(keys.describe, keys.bindings[name]))
                    colour, end = theme.CYAN if bound else theme.RED, (box.right - 14, box.centery)
                    room = max(box.width / 2, box.width - ui.measure(LABELS[name]) - 44)
                    cap = ui.text(bound or "No key", end, 15, colour, "bold", "midright", room)
                    ui.text(LABELS[name], (box.x + 14, box.centery), width=cap.x - box.x - 24)
            pane.row(4)

    def _change(self, field: str, value: object) -> None:
        self.app.change_settings(**{field: value})

    def _row(self, ui: Ui, pane: Pane, field: str) -> Rect:
        """Draw a setting's note, beside or under its control, and return the control's place."""
        note, wide = NOTES.get(field, ""), pane.width > 860
        control, side = split(pane.row(38, 10 if wide or not note else 0), 590)
        if note and wide:
            top = side.centery - ui.paragraph_height(note, side.width - 12, 14) / 2
            ui.paragraph(note, (side.x + 12, top), side.width - 12, 14, theme.MUTED)
        elif note:
            draw_prose(ui, pane, note, 13, theme.MUTED)
        return control.inflate(0, -4)

    def _labelled(self, ui: Ui, pane: Pane, label: str, field: str) -> Rect:
        name, control = split(self._row(ui, pane, field), 150)
        ui.text(label, name.midleft, 16, width=name.width)
        return control

    def _slider(
        self, ui: Ui, pane: Pane, label: str, field: str, span: tuple[float, float, float], form: str
    ) -> None:
        box, value = self._labelled(ui, pane, label, field), getattr(self.app.settings, field)
        track, reading = split(box, box.width - 110)
        ui.slider(track, label, value, *span, partial(self._change, field))
        ui.text(form.format(value), reading.midleft, 15, theme.AMBER, "head")

    def _choice(
        self, ui: Ui, pane: Pane, label: str, field: str, options: Mapping[str, str] | Mapping[float, str]
    ) -> None:
        box, value = self._labelled(ui, pane, label, field), getattr(self.app.settings, field)
        ui.choice(box, label, dict[object, str](options.items()), value, partial(self._change, field))

    def _toggle(self, ui: Ui, pane: Pane, label: str, field: str) -> None:
        box = self._row(ui, pane, field)
        ui.toggle(box, label, getattr(self.app.settings, field), partial(self._change, field))

    def _ask_for_key(self, action: str) -> None:
        self.app.push(KeyCapture(self.app, action))

    def _ask_to_restore(self) -> None:
        defaults = {name: value for name, value in asdict(Settings()).items() if name not in REMEMBERED}
        restore = partial(self.app.change_settings, **defaults)
        text = "Every setting and key goes back to how it began."
        self.app.push(Dialog(self.app, "Restore defaults?", text, {"Restore": restore, "Cancel": None}))


def _draw_mouse(ui: Ui, pane: Pane) -> None:
    for group, rows in texts().mouse.items():
        draw_heading(ui, pane, group)
        draw_table(ui, pane, Table({"To": 2, "Do this": 3}, list(rows.items())))


class KeyCapture(Dialog):
    def __init__(self, app: App, action: str) -> None:
        text = "Press the new key, with Ctrl, Alt or Shift if you like. Esc keeps the old one."
        super().__init__(app, LABELS[action], text, {"Cancel": None})
        self.app = app
        self.action = action

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key == pygame.K_ESCAPE or is_modifier(event):
            return False
        keys, chord = self.app.keys, chord_of(event)
        for rival in keys.rivals(self.action, chord):
            self.app.toast(f"{keys.describe(chord)} was taken from “{LABELS[rival]}”.", theme.AMBER)
        self.app.change_settings(keys=keys.rebound(self.action, chord))
        self.app.pop()
        return True
