"""Opens the window, and deals with the desktop around it."""

import os

import pygame

from .widgets import shapes, theme

Size = tuple[int, int]

DESIGN_SIZE = (1280, 720)
SMALLEST_WINDOW = (960, 540)
# The window opens at this share of a large desktop.
DESKTOP_SHARE = 0.8
# This leaves room for a title bar, borders and a task bar.
DESKTOP_MARGIN = (40, 100)
# SDL reads these from the environment as it starts, so a player may overrule them.
SDL_HINTS = {
    # Windows would otherwise stretch a small picture over a dense screen.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    # The game draws no unfinished text, so an input method must show its own.
    "SDL_IME_SHOW_UI": "1",
}
# SDL falls back on these when it finds no display.
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def open_window(size: Size | None = None) -> pygame.Window:
    """With no `size`, the window takes most of the desktop. With no display, it raises `pygame.error`."""
    for name, value in SDL_HINTS.items():
        os.environ.setdefault(name, value)
    pygame.display.init()
    pygame.font.init()
    if pygame.display.get_driver() in _UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise pygame.error("there is no display")
    if pygame.display.get_driver() == "x11":
        # SDL would otherwise load OpenGL, and upload every frame as a texture. X11 can share the pixels.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    size, maximized = (size, False) if size else opening_size(pygame.display.get_desktop_sizes()[0])
    window = pygame.Window("Derelict", size, resizable=True, maximized=maximized, allow_high_dpi=True)
    window.minimum_size = min(SMALLEST_WINDOW[0], size[0]), min(SMALLEST_WINDOW[1], size[1])
    window.set_icon(shapes.icon("radar-sweep", 64, theme.GREEN))
    pygame.key.set_repeat(350, 60)
    return window


def opening_size(desktop: Size) -> tuple[Size, bool]:
    """Return the window's size, and whether the desktop is so small that it should open maximized."""
    fit = min(desktop[0] / DESIGN_SIZE[0], desktop[1] / DESIGN_SIZE[1])
    scale = max(min(1, fit), DESKTOP_SHARE * fit)
    width, height = round(DESIGN_SIZE[0] * scale), round(DESIGN_SIZE[1] * scale)
    return (width, height), width + DESKTOP_MARGIN[0] > desktop[0] or height + DESKTOP_MARGIN[1] > desktop[1]


def pixel_density(window: pygame.Window) -> float:
    """Return the pixels to a point. macOS and Wayland measure the window and the mouse in points."""
    return window.get_surface().width / max(1, window.size[0])


def in_pixels(event: pygame.Event, density: float) -> pygame.Event:
    """Convert a mouse event's place and movement to pixels."""
    if density == 1:
        return event
    scaled = {
        name: tuple(round(part * density) for part in event.dict[name])
        for name in ("pos", "rel")
        if name in event.dict
    }
    return pygame.Event(event.type, event.dict | scaled)


class TextInput:
    """Text input is on only while a field has the focus, since an input method swallows letter keys."""

    def __init__(self) -> None:
        self._field: pygame.Rect | None = None
        pygame.key.stop_text_input()

    def follow(self, field: pygame.Rect | None, scale: float) -> None:
        """Put the input method's list beside the field. `scale` turns the field's units into points."""
        place = pygame.Rect([round(part * scale) for part in field]) if field else None
        if place == self._field:
            return
        self._field = place
        if place:
            pygame.key.set_text_input_rect(place)
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()
