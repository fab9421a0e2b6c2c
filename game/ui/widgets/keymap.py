"""Binds keys to actions by their place on the keyboard, so that they work in every layout."""

import re
from collections.abc import Mapping

import pygame

from .actions import EXCLUSIVE_GROUPS, GROUPS
from .chords import CAPS, KEY_NAMES, MODIFIERS, SCANCODES, chord_of, parse_chord

Bindings = dict[str, tuple[str, ...]]

# These signs are too small to be seen on a button.
_SIGNS = {",": "Comma", ".": "Full stop", ";": "Semicolon", ":": "Colon", "'": "Apostrophe", "`": "Backtick"}
_GROUP_OF = {action: group for group, actions in GROUPS.items() for action in actions}
# Actions whose names begin like this repeat while their key is held.
_REPEATING = ("cursor_", "zoom_", "undo", "redo", "replay_back", "replay_on")
_SCROLLING = (pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_PAGEUP, pygame.K_PAGEDOWN)
_PRINTED = "abcdefghijklmnopqrstuvwxyz,.;:'/\\[]-=`!$*)<#+éèçàùöäüßñ"


def _key_state(state: pygame.key.ScancodeWrapper, scancode: int) -> bool:
    # The wrapper is a tuple by scancode whose own subscript takes key codes. pygame does not promise that,
    # which is why its version has an upper bound.
    return bool(tuple.__getitem__(state, scancode))


def _printed_keys() -> dict[str, str]:
    """Return what the player's layout prints on each key that bears a Latin letter or a sign."""
    places = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    found = {KEY_NAMES.get(places[ord(letter)], "unknown"): letter for letter in _PRINTED}
    return {key: letter for key, letter in found.items() if key != "unknown" and not key.isdigit()}


def _read_bindings(written: Mapping[str, tuple[str, ...]]) -> tuple[Bindings, list[str]]:
    """Return the bindings that can be understood, and a sentence on each of the others."""
    bindings: Bindings = {}
    faults = []
    for name, keys in written.items():
        action = name.strip().lower()
        if action not in _GROUP_OF:
            faults.append(f"There is no action called “{name:.40}”.")
            continue
        chords = {key: parse_chord(key) for key in keys}
        faults += [f"“{key:.40}”, for {action}, is not a key." for key in chords if not chords[key]]
        if (known := tuple(filter(None, chords.values()))) or not keys:
            bindings[action] = known
    return bindings, faults


class Keymap:
    def __init__(self, changed: Mapping[str, tuple[str, ...]]) -> None:
        """`changed` holds the actions that the player has rebound."""
        self._printed = _printed_keys()
        self._changed, self.faults = _read_bindings(changed)
        self.bindings: Bindings = {
            name: tuple(self._changed.get(name, map(self._by_letter, action.chords)))
            for actions in GROUPS.values()
            for name, action in actions.items()
        }
        # A key that the player has chosen is taken from any action that has it only by default.
        for action, chords in self._changed.items():
            for chord in chords:
                for rival in set(self.rivals(action, chord)) - self._changed.keys():
                    self.bindings[rival] = tuple(other for other in self.bindings[rival] if other != chord)
        self._labels = {name: next(map(self.describe, chords), "") for name, chords in self.bindings.items()}

    def _by_letter(self, chord: str) -> str:
        """Shortcuts such as Ctrl+Z are known by their letter, wherever the layout puts it."""
        held, _, letter = chord.rpartition("+")
        places = [key for key, printed in self._printed.items() if printed == letter]
        return f"{held}+{places[0]}" if "ctrl" in held and places else chord

    def matches(self, event: pygame.Event, action: str) -> bool:
        return event.type == pygame.KEYDOWN and chord_of(event) in self.bindings[action]

    def action(self, event: pygame.Event, *groups: str) -> str | None:
        """Return the action in those groups that the key press asks for."""
        if event.type != pygame.KEYDOWN:
            return None
        chord = chord_of(event)
        return next(
            (name for group in groups for name in GROUPS[group] if chord in self.bindings[name]), None
        )

    def repeats(self, event: pygame.Event) -> bool:
        """Return whether holding the key should act again. Nobody wants to end three turns that way."""
        return (event.key in _SCROLLING and "+" not in chord_of(event)) or any(
            self.matches(event, action) for action in self.bindings if action.startswith(_REPEATING)
        )

    def held(self, action: str) -> bool:
        state, mods = pygame.key.get_pressed(), pygame.key.get_mods()
        for chord in self.bindings[action]:
            *held, key = chord.split("+")
            if _key_state(state, SCANCODES.get(key, 0)) and all(mods & MODIFIERS.get(m, 0) for m in held):
                return True
        return False

    def label(self, action: str) -> str:
        """Return the action's first key as the player's keyboard shows it, or "" if it has none."""
        return self._labels[action]

    def fill_in(self, text: str) -> str:
        """Replace each `{action}` with that action's key. Any other braces stay as they were written."""
        return re.sub(r"\{(\w+)\}", lambda found: self._labels.get(found[1]) or found[0], text)

    def describe(self, chord: str) -> str:
        *held, key = chord.split("+")
        cap = self._printed.get(key) or CAPS.get(key) or key.replace("kp_", "pad ")
        return "+".join(part[:1].upper() + part[1:] for part in (*held, _SIGNS.get(cap, cap)))

    def rivals(self, action: str, chord: str) -> list[str]:
        """Return the other actions that would answer to `chord` on the same screen."""
        mine = _GROUP_OF[action]
        return [
            other
            for other, group in _GROUP_OF.items()
            if other != action
            and chord in self.bindings[other]
            and (group == mine or not EXCLUSIVE_GROUPS.issuperset((group, mine)))
        ]

    def rebound(self, action: str, chord: str) -> Bindings:
        """Return the player's bindings with `chord` given to the action and taken from any that conflict."""
        freed = {
            rival: tuple(other for other in self.bindings[rival] if other != chord)
            for rival in self.rivals(action, chord)
        }
        return self._changed | freed | {action: (chord,)}
