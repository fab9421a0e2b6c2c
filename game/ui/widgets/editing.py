"""Applies key presses to a line of text."""

import pygame

from .chords import shortcut_letter
from .controls import ENTER_KEYS

# A caret is a place between letters. It is None while the whole line is selected.
Caret = int | None
FINISHING = (*ENTER_KEYS, pygame.K_ESCAPE)
_LEAVING = (*FINISHING, pygame.K_TAB, pygame.K_UP, pygame.K_DOWN)


def edited(text: str, caret: Caret, event: pygame.Event, limit: int) -> tuple[str, Caret] | None:
    """Return the text and caret after a key or text event, or None if the key leaves the field."""
    before, after = ("", "") if caret is None else (text[:caret], text[caret:])
    shortcut = shortcut_letter(event)
    if event.type == pygame.TEXTINPUT or shortcut == "v":
        typed = pygame.scrap.get_text() if shortcut else event.text
        before += "".join(filter(str.isprintable, typed))[: max(0, limit - len(before + after))]
        return before + after, len(before)
    if event.key in _LEAVING:
        return None
    if shortcut == "a":
        return text, None
    results = {
        pygame.K_BACKSPACE: (before[:-1] + after, len(before[:-1])),
        pygame.K_DELETE: (before + after[1:], len(before)),
        pygame.K_LEFT: (text, len(before[:-1])),
        pygame.K_RIGHT: (text, len(text) - len(after[1:])),
        pygame.K_HOME: (text, 0),
        pygame.K_END: (text, len(text)),
    }
    return results.get(event.key, (text, caret))
