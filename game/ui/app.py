"""The app holds the window, the stack of scenes, the settings and the sound."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pygame
from msgspec.structs import replace

from ..board.layout import Layout
from ..content.packs.active import refresh
from ..core.errors import InputError
from ..session.settings import Settings, SettingsWriter, load_settings
from .audio import Audio
from .input_router import KEY_EVENTS, MOUSE_EVENTS, InputRouter
from .navigator import Navigator
from .pack_assets import PackAssets
from .widgets import theme
from .widgets.canvas import Canvas
from .widgets.controls import Control
from .widgets.dialogs import Dialog
from .widgets.input_guard import InputGuard
from .widgets.keymap import Keymap
from .widgets.scene import BaseScene
from .widgets.theme import Colour
from .widgets.toasts import Toasts
from .window import DESIGN_SIZE, TextInput, in_pixels, open_window, pixel_density

# A balance test plays that many games on a map, AI against AI, and sums them up for the player.
Balance = Callable[[Layout, int], str]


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
        self._input = InputRouter(
            self.guard, lambda: self.change_settings(full_screen=not self.settings.full_screen)
        )
        # These say whether the picture, and the places of the controls, are out of date.
        self.dirty = self._layout_stale = True
        self.garbage_due = False
        # A damaged settings file is the player's to mend, so nothing is written over it.
        self.settings_fault = ""
        try:
            self.settings = load_settings()
        except InputError as error:
            self.settings, self.settings_fault = Settings(), str(error)
        self._settings_writer = SettingsWriter(self.settings)
        self.keys = Keymap(self.settings.keys)
        self.audio = Audio()
        self._pack_assets = PackAssets(self.audio)
        self._set_volumes()
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)

    @property
    def scene(self) -> BaseScene:
        return self.scenes[-1]

    @property
    def scale(self) -> float:
        """This is the number of pixels to a logical unit."""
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
        if not above:
            refresh()
        self.scenes += [self.navigator.title_scene(), *above]
        self._enter()

    def quit(self) -> None:
        self.running = False

    def redraw(self) -> None:
        self.dirty = True

    def relayout(self) -> None:
        """The controls have changed for some reason other than input."""
        self.dirty = self._layout_stale = True

    def toast(self, text: str, colour: Colour = theme.CYAN) -> None:
        self.toasts.add(text, colour)
        self.dirty = True

    def announce(self, words: str) -> None:
        """Say at once what the game is busy with, before work that holds up the next frame."""
        canvas = self._canvas()
        canvas.dim(canvas.rect, 0.25)
        canvas.text(words.upper(), canvas.rect.center, 22, theme.AMBER, "head", "center")
        self.window.flip()
        self.dirty = True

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
        self.dirty = self._layout_stale = True

    def dispatch(self, event: pygame.Event) -> None:
        self.dirty = True
        self.surface = self.window.get_surface()
        with self._showing_input_errors():
            if self._layout_stale and event.type in MOUSE_EVENTS + KEY_EVENTS:
                self.lay_out()
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.navigator.quit()
            elif event.type in MOUSE_EVENTS:
                self._input.on_mouse(self.scene, in_pixels(event, pixel_density(self.window)))
            elif event.type in KEY_EVENTS:
                self._input.on_key(self.scene, event, self.keys)
            elif event.type == pygame.DROPFILE:
                if not any(scene.take_file(Path(event.file)) for scene in reversed(self.scenes)):
                    self.navigator.open_file(Path(event.file))
            elif event.type == pygame.KEYMAPCHANGED:
                self.keys = Keymap(self.settings.keys)
            else:
                self.scene.handle(event)
        self._layout_stale |= event.type != pygame.MOUSEMOTION

    def step(self, dt: float) -> None:
        self.dirty |= self.toasts.age(dt)
        self._pack_assets.follow()
        self.audio.update(dt)
        self.guard.update(dt)
        with self._showing_input_errors():
            for scene in self.scenes[:-1]:
                if scene in self.scenes:
                    scene.update_behind(dt)
            self.scene.update(dt)

    def lay_out(self) -> None:
        """Find the top scene's controls without drawing them, so that no input meets stale ones."""
        self.surface.set_clip((0, 0, 0, 0))
        try:
            self._draw_scene(self.scene)
        finally:
            self.surface.set_clip(None)
        self._layout_stale = False

    def draw(self) -> None:
        self.surface = self.window.get_surface()
        if self._layout_stale:
            self.lay_out()
        first = max((n for n, scene in enumerate(self.scenes) if not scene.overlay), default=0)
        for scene in self.scenes[first:]:
            self._draw_scene(scene)
        if self._input.mouse_in_use or self.scene.ui.controls.by_keys:
            self.scene.ui.tooltip()
        self.toasts.draw(self._canvas())
        self.text_input.follow(self.scene.ui.controls.text_field, self.scale / pixel_density(self.window))
        self.dirty = False

    def collect_garbage(self) -> None:
        """Free the last game's pictures, and freeze what is left so that later collections are short."""
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        self.garbage_due = False

    def close(self) -> None:
        gc.unfreeze()
        self._close_scenes()
        self.store_settings()
        self.audio.close()
        self.window.destroy()

    def _canvas(self) -> Canvas:
        canvas = Canvas()
        canvas.begin(self.surface, self.scale)
        return canvas

    def _set_volumes(self) -> None:
        settings = self.settings
        self.audio.set_volumes(settings.master_volume, settings.effects_volume, settings.ambience_volume)

    def _enter(self) -> None:
        self.dirty = self._layout_stale = True
        self._input.on_scene_changed(self.scene, self.scale)
        self.scene.ui.begin(self.surface, self.scale)
        self.scene.enter()

    def _close_scenes(self) -> None:
        self.garbage_due |= bool(self.scenes)
        while self.scenes:
            self.scenes.pop().close()

    def _draw_scene(self, scene: BaseScene) -> None:
        scene.ui.begin(self.surface, self.scale)
        scene.draw(scene.ui)

    def store_settings(self) -> None:
        if not self.settings_fault:
            try:
                self._settings_writer.store(self.settings)
            except InputError as error:
                self.toast(str(error), theme.RED)

    @contextmanager
    def _showing_input_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not self.scenes:
                self.home()
            self.push(Dialog(self, "That did not work", str(error)))


class Scene(BaseScene):
    """This kind of scene uses the app: its settings, its sound and its navigator."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app
