"""Input for an app with no real window, as the events that a player's hands would make."""

import time

import pygame
from pygame.typing import Point

from derelict.core.game import Command, Player
from derelict.session.ai_worker import AiWorker
from derelict.session.host import Host
from derelict.session.session import Session
from derelict.ui.app import App, Scene
from derelict.ui.widgets.chords import MODIFIERS, SCANCODES
from derelict.ui.widgets.controls import Control
from derelict.ui.widgets.input_guard import BURST_SECONDS
from derelict.ui.widgets.pacing import AMBIENT_RATE

KEYCODES = {name[2:].lower(): code for name, code in vars(pygame).items() if name.startswith("K_")}


def host_of(scene: Scene) -> Host:
    """Return the host behind a play screen, whose true state the screen itself never reads."""
    return scene.hosting.host


class _ScriptedWorker(AiWorker):
    def __init__(self, player: Player) -> None:
        super().__init__(background=False)
        self._player = player

    def poll(self, session: Session, level: str | None = None) -> Command | None:
        if level is None and session.computer_to_move:
            return self._player.choose(session.view(session.decision.seat))
        return super().poll(session, level)


def script_opponent(scene: Scene, player: Player) -> None:
    """Let `player` answer for the computer's seats."""
    host_of(scene).ai_worker = _ScriptedWorker(player)


def controls(app: App) -> list[Control]:
    app.lay_out()
    return [control for control in app.scene.ui.controls.drawn if control.name]


def labels(app: App) -> list[str]:
    return [control.name for control in controls(app)]


def move(app: App, pixel: Point, rel: Point = (0, 0), button: int = 0) -> None:
    buttons = tuple(number == button for number in (1, 2, 3))
    app.dispatch(pygame.Event(pygame.MOUSEMOTION, pos=tuple(pixel), rel=tuple(rel), buttons=buttons))


def pause(app: App) -> None:
    """Wait long enough that the next press counts as deliberate, without moving the game on."""
    app.guard.update(BURST_SECONDS)


def drag(app: App, start: Point, end: Point, button: int = pygame.BUTTON_LEFT, hasty: bool = False) -> None:
    if not hasty:
        pause(app)
    move(app, start)
    app.dispatch(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=tuple(start), button=button))
    if start != end:
        move(app, end, (end[0] - start[0], end[1] - start[1]), button)
    app.dispatch(pygame.Event(pygame.MOUSEBUTTONUP, pos=tuple(end), button=button))


def click_at(app: App, pixel: Point, button: int = pygame.BUTTON_LEFT, hasty: bool = False) -> None:
    drag(app, pixel, pixel, button, hasty)


def locate(app: App, label: str, nth: int = 0) -> Control:
    """Return the control of that name, scrolled into view."""
    found = [control for control in controls(app) if control.name == label]
    if len(found) <= nth:
        raise LookupError(f"{type(app.scene).__name__} has no {label!r} among {labels(app)}")
    if pane := found[nth].pane:
        pane.reveal(found[nth].rect)
    return [control for control in controls(app) if control.name == label][nth]


def click(app: App, label: str, nth: int = 0) -> None:
    centre = locate(app, label, nth).rect.center
    click_at(app, app.scene.ui.at(centre))


def press(app: App, chord: str, hasty: bool = False) -> None:
    """Press and release a chord, named as in the table of actions."""
    if not hasty:
        pause(app)
    *held, name = chord.split("+")
    fields = {"key": KEYCODES.get(name, 0), "scancode": SCANCODES[name], "unicode": ""}
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        app.dispatch(pygame.Event(kind, fields, mod=sum(MODIFIERS[modifier] for modifier in held)))


def type_text(app: App, text: str) -> None:
    app.dispatch(pygame.Event(pygame.TEXTINPUT, text=text))


def resize(app: App, size: tuple[int, int]) -> None:
    app.window.size = size
    pygame.event.clear()
    app.dispatch(pygame.Event(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1]))


def settle(app: App, most_steps: int = 2000) -> None:
    """Let animations end and background reading finish, until nothing moves but ambience."""
    for number in range(1, most_steps):
        app.step(0.25)
        # The deck catches up with a zoom only as it is drawn.
        if number % 40 == 0:
            app.draw()
        if app.scene.frame_rate() <= AMBIENT_RATE:
            return
        time.sleep(0.005)
