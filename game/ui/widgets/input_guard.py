"""Keeps a key press or click that was meant for one question from answering the next."""

from collections.abc import Hashable
from math import dist, inf

import pygame

# Presses of one key, or clicks on one spot, that follow each other within this time are one burst.
BURST_SECONDS = 0.5
BURST_PIXELS = 12
# Nobody can read a question and answer it in less than this.
REACTION_SECONDS = 0.35


class InputGuard:
    """A burst of presses answers only the question that its first press met."""

    def __init__(self) -> None:
        self._last: pygame.Event | None = None
        self._idle = inf
        self._question: Hashable = None
        self._hold = 0.0
        self._undrawn = False

    def hold(self) -> None:
        """Ignore every press until the player has had time to see what has just appeared."""
        self._hold, self._undrawn = REACTION_SECONDS, True

    def frame_drawn(self) -> bool:
        """Return whether this frame was the first to show the result of a press, or what `hold` was for."""
        first, self._undrawn = self._undrawn, False
        return first

    def update(self, dt: float) -> None:
        self._idle += dt
        self._hold -= dt

    def admits(self, press: pygame.Event, question: Hashable) -> bool:
        """Return whether a key press or mouse press may answer the question that is on screen."""
        repeated = self._idle < BURST_SECONDS and self._last is not None and _same(self._last, press)
        # A screen that is slow to open must not split a burst in two.
        self._last, self._idle, self._undrawn = press, 0, True
        if not repeated:
            self._question = None if self._hold > 0 else question
        return self._question == question and self._hold <= 0


def _same(first: pygame.Event, second: pygame.Event) -> bool:
    if first.type != second.type:
        return False
    if first.type == pygame.KEYDOWN:
        return bool(first.scancode == second.scancode)
    return bool(first.button == second.button) and dist(first.pos, second.pos) <= BURST_PIXELS
