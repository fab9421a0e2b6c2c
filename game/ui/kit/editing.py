"""What keys do to a line of text."""

import pygame

from .controls import ENTER_KEYS

_LEAVING = (*ENTER_KEYS, pygame.K_ESCAPE, pygame.K_TAB, pygame.K_UP, pygame.K_DOWN)


def edited(text: str, caret: int, event: pygame.Event, limit: int) -> tuple[str, int] | None:
    """The text and caret after a key or text event; None if the key is for leaving the field."""
    before, after = text[:caret], text[caret:]
    if event.type == pygame.TEXTINPUT:
        before += "".join(filter(str.isprintable, event.text))[: max(0, limit - len(text))]
        return before + after, len(before)
    if event.key in _LEAVING:
        return None
    results = {
        pygame.K_BACKSPACE: (before[:-1] + after, len(before[:-1])),
        pygame.K_DELETE: (before + after[1:], caret),
        pygame.K_LEFT: (text, max(caret - 1, 0)),
        pygame.K_RIGHT: (text, min(caret + 1, len(text))),
        pygame.K_HOME: (text, 0),
        pygame.K_END: (text, len(text)),
    }
    return results.get(event.key, (text, caret))
