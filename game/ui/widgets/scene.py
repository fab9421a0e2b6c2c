"""A scene is one screen, or one dialog over a screen."""

from collections.abc import Hashable
from pathlib import Path
from typing import Protocol

import pygame

from .controls import Control
from .keymap import Keymap
from .ui import Ui


class SceneHost(Protocol):
    """The widgets need this much of the window. `App` provides it."""

    keys: Keymap

    def acknowledge(self, control: Control) -> None: ...

    def pop(self) -> None: ...


class BaseScene:
    """The window calls these methods. A scene that needs the whole `App` extends `app.Scene`."""

    # An overlay has the scene below it drawn first.
    overlay = False
    # While such a scene is anywhere in the stack, the main loop never sleeps for long.
    networked = False

    def __init__(self, host: SceneHost) -> None:
        self._host = host
        self.ui = Ui(lambda: host.keys, host.acknowledge)

    def draw(self, ui: Ui) -> None:
        """Draw everything, controls included. It may be called at any time, so it must decide nothing."""

    def handle(self, event: pygame.Event) -> bool:
        """Return whether the scene used the event. It gets keys before the controls, the mouse after."""
        return False

    @property
    def question(self) -> Hashable:
        """This is what a press would answer now, in a scene that asks one thing after another."""
        return None

    def question_for(self, press: pygame.Event) -> Hashable:
        """Return what a press answers. A double tap counts once if its first press changes it."""
        return self.question

    def harmless(self, press: pygame.Event) -> bool:
        """Return whether the press answers no question, so that it is obeyed however early it comes."""
        return press.type == pygame.KEYDOWN and press.key == pygame.K_ESCAPE

    def update(self, dt: float) -> None:
        """Advance the top scene. This runs before each frame, and a few times a second when none is drawn."""

    def update_behind(self, dt: float) -> None:
        """This takes the place of `update` while another scene covers this one."""

    def frame_rate(self) -> float:
        """Return how many frames a second the scene needs while there is no input."""
        return 0

    def back(self) -> None:
        self._host.pop()

    def enter(self) -> None:
        """This runs each time that the scene becomes the top one."""

    def close(self) -> None:
        """This runs once, when the scene is removed or the game quits."""

    def save(self) -> None:
        """Store whatever the player would lose by leaving, or raise an `InputError`."""

    @property
    def unsaved(self) -> str:
        """This says what leaving would lose, in a scene that saves only when the player asks."""
        return ""

    def take_file(self, path: Path) -> bool:
        """Return whether the scene used a file that was dropped on the window."""
        return False

    def rescue(self) -> Path | None:
        """After an unexpected error, save whatever the player would lose and say where."""
        return None
