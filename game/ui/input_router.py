"""Passes mouse and key events to a scene and to its controls, in the right order."""

from collections.abc import Callable

import pygame

from .widgets.input_guard import InputGuard
from .widgets.keymap import Keymap
from .widgets.scene import BaseScene

MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT)


class InputRouter:
    def __init__(self, guard: InputGuard, toggle_full_screen: Callable[[], None]) -> None:
        self._guard, self._toggle_full_screen = guard, toggle_full_screen
        # A mouse that lies still while the player uses the keys shows no tooltip.
        self.mouse_in_use = True
        self._pointer = (-1, -1)
        self._keys_down: set[int] = set()
        self._scene_changes = 0

    def on_scene_changed(self, scene: BaseScene, scale: float) -> None:
        self._scene_changes += 1
        scene.ui.controls.mouse = self._pointer[0] / scale, self._pointer[1] / scale

    def on_mouse(self, scene: BaseScene, event: pygame.Event) -> None:
        self.mouse_in_use = True
        if event.type != pygame.MOUSEWHEEL:
            self._pointer = event.pos
        scene.ui.controls.point(scene.ui.logical(self._pointer))
        # With its press left out, a button's release does nothing.
        if event.type == pygame.MOUSEBUTTONDOWN and self._too_early(scene, event):
            return
        if not scene.ui.controls.handle_mouse(event):
            scene.handle(event)

    def on_key(self, scene: BaseScene, event: pygame.Event, keys: Keymap) -> None:
        repeated = event.type == pygame.KEYDOWN and event.scancode in self._keys_down
        if event.type == pygame.KEYDOWN:
            self._keys_down.add(event.scancode)
            self.mouse_in_use = False
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.scancode)
        if keys.matches(event, "full_screen") and not repeated:
            self._toggle_full_screen()
            return
        if event.type == pygame.KEYDOWN and self._too_early(scene, event):
            return
        if event.type != pygame.KEYUP and scene.ui.controls.offer_to_focus(event):
            return
        if repeated and not keys.repeats(event):
            return
        if not scene.handle(event) and event.type == pygame.KEYDOWN:
            used = scene.ui.controls.handle_key(event, keys)
            if not used and event.key == pygame.K_ESCAPE:
                scene.back()

    def _too_early(self, scene: BaseScene, press: pygame.Event) -> bool:
        """Return whether the press was meant for an earlier question than the one on screen."""
        question = self._scene_changes, scene.question_for(press)
        return not scene.harmless(press) and not self._guard.admits(press, question)
