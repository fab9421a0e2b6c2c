"""One screen, or one dialog over a screen."""

from collections.abc import Hashable
from pathlib import Path
from typing import Protocol

import pygame

from .controls import Control
from .keymap import Keymap
from .ui import Ui


class SceneHost(Protocol):
    """What the widgets need from the window. `App` provides it."""

    keys: Keymap

    def acknowledge(self, control: Control) -> None: ...

    def pop(self) -> None: ...


class BaseScene:
    """What the window calls on a scene. A scene that needs the whole `App` extends `app.Scene`."""

    # An overlay has the scene below it drawn first.
    overlay = False

    def __init__(self, host: SceneHost) -> None:
        self._host = host
        self.ui = Ui(lambda: host.keys, host.acknowledge)

    def draw(self, ui: Ui) -> None:
        """Draw everything, controls included. It may be called at any time, so it must decide nothing."""

    def handle(self, event: pygame.Event) -> bool:
        """Offered keys before the controls are, and the mouse after. Returns whether it used the event."""
        return False

    @property
    def question(self) -> Hashable:
        """What a press would answer now, for a scene that asks one thing after another."""
        return None

    def question_for(self, press: pygame.Event) -> Hashable:
        """A double tap counts once if its first press changes this."""
        return self.question

    def harmless(self, press: pygame.Event) -> bool:
        """Whether the press answers no question, so that it is obeyed however hasty it is."""
        return press.type == pygame.KEYDOWN and press.key == pygame.K_ESCAPE

    def update(self, dt: float) -> None:
        """Called on the top scene before each frame, and a few times a second when none is drawn."""

    def frame_rate(self) -> float:
        """How many frames a second it needs while there is no input."""
        return 0

    def back(self) -> None:
        self._host.pop()

    def enter(self) -> None:
        """Called each time that it becomes the top scene."""

    def close(self) -> None:
        """Called once, when it is removed or the game quits."""

    def save(self) -> None:
        """Before it is left, store whatever the player would lose, or raise an `InputError`."""

    def rescue(self) -> Path | None:
        """After an unexpected error, save whatever the player would lose and say where."""
        return None
