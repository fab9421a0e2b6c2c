"""The window, its stack of scenes and the main loop."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pygame
from msgspec.structs import replace

from ..board.layout import Layout
from ..core.errors import InputError
from ..session.settings import Settings, SettingsWriter, load_settings
from .audio import Audio
from .crash import report
from .navigator import Navigator
from .widgets import theme
from .widgets.canvas import Canvas
from .widgets.controls import Control
from .widgets.dialogs import Dialog
from .widgets.input_guard import InputGuard
from .widgets.keymap import Keymap
from .widgets.pacing import Pacer
from .widgets.scene import BaseScene
from .widgets.theme import Colour
from .widgets.toasts import Toasts
from .widgets.ui import Ui
from .window import DESIGN_SIZE, TextInput, in_pixels, open_window, pixel_density

# Plays that many games on a map, AI against AI, and sums them up for the player.
Balance = Callable[[Layout, int], str]

_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
_KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT)


class App:
    def __init__(
        self,
        navigator: Callable[["App"], Navigator],
        size: tuple[int, int] | None = None,
        balance: Balance | None = None,
    ) -> None:
        """With no `size`, the window takes most of the desktop."""
        self.window = open_window(size)
        self.surface = self.window.get_surface()
        self.text_input = TextInput()
        self.navigator = navigator(self)
        self.balance = balance
        self.scenes: list[BaseScene] = []
        self.running = True
        self.toasts = Toasts()
        self.guard = InputGuard()
        # How many times the top scene has changed.
        self._scene_changes = 0
        self._pointer = (-1, -1)
        # A mouse that was left lying while its player uses the keys asks for no tooltip.
        self._mouse_in_use = True
        self._keys_down: set[int] = set()
        # Whether the picture, and the places of the controls, are out of date.
        self._dirty = self._moved = True
        self._garbage_due = False
        # A damaged settings file is the player's to mend, so nothing is written over it.
        self.settings_fault = ""
        try:
            self.settings = load_settings()
        except InputError as error:
            self.settings, self.settings_fault = Settings(), str(error)
        self._settings_writer = SettingsWriter(self.settings)
        self.keys = Keymap(self.settings.keys)
        self.audio = Audio()
        self._set_volumes()
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)

    @property
    def scene(self) -> BaseScene:
        return self.scenes[-1]

    @property
    def scale(self) -> float:
        """Pixels to a logical unit."""
        fit = min(self.surface.width / DESIGN_SIZE[0], self.surface.height / DESIGN_SIZE[1])
        return fit * self.settings.text_size

    def push(self, scene: BaseScene) -> None:
        if self.scenes:
            self.scene.ui.controls.release()
        self.scenes.append(scene)
        self._enter()

    def pop(self) -> None:
        self.scenes.pop().close()
        if self.scenes:
            self._enter()
        else:
            self.home()

    def replace(self, scene: BaseScene) -> None:
        self.scenes.pop().close()
        self.push(scene)

    def home(self, *above: BaseScene) -> None:
        """Close everything and show the title screen, or the given scenes on top of it."""
        self._close_scenes()
        self.scenes += [self.navigator.title_scene(), *above]
        self._enter()

    def quit(self) -> None:
        self.running = False

    def redraw(self) -> None:
        self._dirty = True

    def toast(self, text: str, colour: Colour = theme.CYAN) -> None:
        self.toasts.add(text, colour)
        self._dirty = True

    def announce(self, words: str) -> None:
        """Say at once what the game is busy with, before work that holds up the next frame."""
        canvas = self._canvas()
        canvas.dim(canvas.rect, 0.25)
        canvas.text(words.upper(), canvas.rect.center, 22, theme.AMBER, "head", "center")
        self.window.flip()
        self._dirty = True

    def acknowledge(self, control: Control) -> None:
        self.audio.play("refuse" if control.refusal else "click")
        if control.refusal:
            self.toast(control.refusal, theme.AMBER)

    def change_settings(self, **fields: Any) -> None:
        self.settings = replace(self.settings, **fields)
        self._set_volumes()
        if "keys" in fields:
            self.keys = Keymap(self.settings.keys)
        if fields.get("full_screen"):
            self.window.set_fullscreen(desktop=True)
        elif "full_screen" in fields:
            self.window.set_windowed()
        self.surface = self.window.get_surface()
        self._dirty = self._moved = True

    def dispatch(self, event: pygame.Event) -> None:
        self._dirty = True
        self.surface = self.window.get_surface()
        with self._explaining():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.navigator.quit()
            elif event.type in _MOUSE_EVENTS:
                self._on_mouse(in_pixels(event, pixel_density(self.window)))
            elif event.type in _KEY_EVENTS:
                self._on_key(event)
            elif event.type == pygame.DROPFILE:
                self.navigator.open_file(Path(event.file))
            elif event.type == pygame.KEYMAPCHANGED:
                self.keys = Keymap(self.settings.keys)
            else:
                self.scene.handle(event)
        self._moved |= event.type != pygame.MOUSEMOTION

    def step(self, dt: float) -> None:
        self._dirty |= self.toasts.age(dt)
        self.audio.update(dt)
        self.guard.update(dt)
        with self._explaining():
            self.scene.update(dt)

    def lay_out(self) -> None:
        """Find the top scene's controls without drawing them, so that no input meets stale ones."""
        self.surface.set_clip((0, 0, 0, 0))
        try:
            self._draw_scene(self.scene)
        finally:
            self.surface.set_clip(None)
        self._moved = False

    def draw(self) -> None:
        self.surface = self.window.get_surface()
        if self._moved:
            self.lay_out()
        first = max((n for n, scene in enumerate(self.scenes) if not scene.overlay), default=0)
        for scene in self.scenes[first:]:
            self._draw_scene(scene)
        if self._mouse_in_use or self.scene.ui.controls.by_keys:
            self.scene.ui.tooltip()
        self.toasts.draw(self._canvas())
        self.text_input.follow(self.scene.ui.controls.text_field, self.scale / pixel_density(self.window))
        self._dirty = False

    def run(self) -> None:
        pacer = Pacer()
        while self.running:
            try:
                self._frame(pacer)
            except Exception as error:
                self._recover(error)

    def collect_garbage(self) -> None:
        """Free the last game's pictures, and spare the next one's frames a search through what is left."""
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        self._garbage_due = False

    def close(self) -> None:
        gc.unfreeze()
        self._close_scenes()
        self._store_settings()
        self.audio.close()
        self.window.destroy()

    def _frame(self, pacer: Pacer) -> None:
        if self._garbage_due:
            self.collect_garbage()
        moving = self.scene.frame_rate() > 0
        if self._dirty or (moving and pacer.frame_due(self.scene.frame_rate())):
            with pacer.drawing():
                self.draw()
                self.window.flip()
            if self.guard.frame_drawn():
                # The time that it took to load a screen is not time that the player had to read it.
                pacer.lap()
        events = pacer.wait(self.scene.frame_rate())
        # Time spent waiting passes first, or it would come off the animation that a click starts.
        self.step(pacer.lap())
        for event in events:
            self.dispatch(event)
        if events:
            self.step(0)
        else:
            self._store_settings()
        # The last frame of a movement shows where it ended.
        self._dirty |= moving and not self.scene.frame_rate()

    def _canvas(self) -> Canvas:
        canvas = Canvas()
        canvas.begin(self.surface, self.scale)
        return canvas

    def _set_volumes(self) -> None:
        settings = self.settings
        self.audio.set_volumes(settings.master_volume, settings.effects_volume, settings.ambience_volume)

    def _enter(self) -> None:
        self._scene_changes += 1
        self._dirty = self._moved = True
        self.scene.ui.controls.mouse = self._pointer[0] / self.scale, self._pointer[1] / self.scale
        self.scene.ui.begin(self.surface, self.scale)
        self.scene.enter()

    def _close_scenes(self) -> None:
        self._garbage_due |= bool(self.scenes)
        while self.scenes:
            self.scenes.pop().close()

    def _draw_scene(self, scene: BaseScene) -> None:
        scene.ui.begin(self.surface, self.scale)
        scene.draw(scene.ui)

    def _on_mouse(self, event: pygame.Event) -> None:
        if self._moved:
            self.lay_out()
        scene, self._mouse_in_use = self.scene, True
        if event.type != pygame.MOUSEWHEEL:
            self._pointer = event.pos
        scene.ui.controls.point(scene.ui.logical(self._pointer))
        # With its press left out, a button's release does nothing.
        if event.type == pygame.MOUSEBUTTONDOWN and self._hasty(event):
            return
        if not scene.ui.controls.handle_mouse(event):
            scene.handle(event)

    def _on_key(self, event: pygame.Event) -> None:
        if self._moved:
            self.lay_out()
        scene = self.scene
        repeated = event.type == pygame.KEYDOWN and event.scancode in self._keys_down
        if event.type == pygame.KEYDOWN:
            self._keys_down.add(event.scancode)
            self._mouse_in_use = False
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.scancode)
        if self.keys.matches(event, "full_screen") and not repeated:
            self.change_settings(full_screen=not self.settings.full_screen)
            return
        if event.type == pygame.KEYDOWN and self._hasty(event):
            return
        if event.type != pygame.KEYUP and scene.ui.controls.offer_to_focus(event):
            return
        if repeated and not self.keys.repeats(event):
            return
        if not scene.handle(event) and event.type == pygame.KEYDOWN:
            used = scene.ui.controls.handle_key(event, self.keys)
            if not used and event.key == pygame.K_ESCAPE:
                scene.back()

    def _hasty(self, press: pygame.Event) -> bool:
        """Whether the press was meant for an earlier question than the one on screen."""
        question = self._scene_changes, self.scene.question_for(press)
        return not self.scene.harmless(press) and not self.guard.admits(press, question)

    def _store_settings(self) -> None:
        if not self.settings_fault:
            try:
                self._settings_writer.store(self.settings)
            except InputError as error:
                self.toast(str(error), theme.RED)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not self.scenes:
                self.home()
            self.push(Dialog(self, "That did not work", str(error)))

    def _recover(self, error: Exception) -> None:
        # If the notice of an error fails too, there is no screen left to tell the player on.
        if self.scenes and isinstance(self.scene, _CrashNotice):
            raise InputError(self.scene.text) from error
        scenes, self.scenes = self.scenes, []
        self.home(_CrashNotice(self, "Something went wrong", report(error, scenes)))


class Scene(BaseScene):
    """A scene that uses the app: its settings, its sound and its navigator."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app


class _CrashNotice(Dialog):
    """It draws no other scene, since any of them may be what failed."""

    overlay = False

    def draw(self, ui: Ui) -> None:
        ui.fill(ui.rect, theme.RAISED)
        super().draw(ui)
