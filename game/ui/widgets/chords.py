"""Names keys and chords as they are stored, as they are shown and as players write them."""

import re

import pygame

SCANCODES: dict[str, int] = {
    name.removeprefix("KSCAN_").lower(): code
    for name, code in vars(pygame).items()
    if name.startswith("KSCAN_")
}
KEY_NAMES = {code: name for name, code in SCANCODES.items()}
# Command stands for Ctrl on a Mac.
MODIFIERS = {"ctrl": pygame.KMOD_CTRL | pygame.KMOD_GUI, "alt": pygame.KMOD_ALT, "shift": pygame.KMOD_SHIFT}
CAPS = {"return": "Enter", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "delete": "Del"}
_MODIFIER_KEYS = range(pygame.KSCAN_LCTRL, pygame.KSCAN_RGUI + 1)
_SYNONYMS = {
    **{cap.lower(): name for name, cap in CAPS.items()},
    **{name.replace("_", ""): name for name in SCANCODES},
    **{name.replace("kp_", "pad"): name for name in SCANCODES if name.startswith("kp_")},
    "control": "ctrl",
    "cmd": "ctrl",
    "command": "ctrl",
    "option": "alt",
    ",": "comma",
    ".": "period",
    "fullstop": "period",
    ";": "semicolon",
    "'": "apostrophe",
    "/": "slash",
    "\\": "backslash",
    "[": "leftbracket",
    "]": "rightbracket",
    "-": "minus",
    "=": "equals",
    "`": "grave",
    "backtick": "grave",
    "#": "nonushash",
}


def chord_of(event: pygame.Event) -> str:
    """Return the chord that a key event completes."""
    held = [] if is_modifier(event) else [name for name, mask in MODIFIERS.items() if event.mod & mask]
    return "+".join([*held, KEY_NAMES.get(event.scancode, "unknown")])


def is_modifier(event: pygame.Event) -> bool:
    return event.scancode in _MODIFIER_KEYS


def parse_chord(written: str) -> str | None:
    """Return the chord meant by text such as "Shift + Ctrl + PgUp", or None if it names no key."""
    parts = re.split(r"[+-](?=.)", re.sub(r"[\s_]", "", written).lower(), maxsplit=len(MODIFIERS))
    *held, key = (_SYNONYMS.get(part, part) for part in parts)
    if key not in SCANCODES or not MODIFIERS.keys() >= set(held):
        return None
    return "+".join([*(name for name in MODIFIERS if name in held), KEY_NAMES[SCANCODES[key]]])


def shortcut_letter(event: pygame.Event) -> str:
    """Return the letter pressed with Ctrl. A layout with no Latin letters uses the US places."""
    # Windows reports AltGr, which types letters, as Ctrl and Alt.
    if event.type != pygame.KEYDOWN or not event.mod & MODIFIERS["ctrl"] or event.mod & MODIFIERS["alt"]:
        return ""
    return chr(event.key) if 0 < event.key < 128 else KEY_NAMES.get(event.scancode, "")


def adding() -> bool:
    """Return whether Shift or Ctrl is held, which makes a click add to the selection."""
    return bool(pygame.key.get_mods() & (MODIFIERS["shift"] | MODIFIERS["ctrl"]))
