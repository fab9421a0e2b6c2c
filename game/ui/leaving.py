"""Leaves a game, or the program, without losing moves."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from ..core.errors import InputError
from ..session.signals import SHUTDOWN_SIGNALS, catching
from .app import App
from .widgets.dialogs import Dialog


class _Unsaved(Dialog):
    """Asks whether to leave something that is not saved."""


def leave(app: App, then: Callable[[], object]) -> None:
    """Save the game in play, if there is one, and go on. If it cannot be saved, ask first."""
    # Closing the window sends two events, and an impatient player sends more.
    if app.scenes and isinstance(app.scene, _Unsaved):
        app.pop()
    if unsaved := " ".join(filter(None, (scene.unsaved for scene in app.scenes))):
        app.push(_Unsaved(app, "Leave without saving?", unsaved, {"Stay": None, "Leave unsaved": then}))
        return
    try:
        for scene in app.scenes:
            scene.save()
    except InputError as error:
        text = f"{error}\n\nIf you leave now, the moves since the last save are lost."
        answers = {"Try again": partial(leave, app, then), "Stay": None, "Leave unsaved": then}
        app.push(_Unsaved(app, "The game is not saved", text, answers))
    else:
        then()


def quitting_on_signals(app: App) -> AbstractContextManager[None]:
    """A closed terminal or a shutdown ends the main loop between two commands, so the game gets saved."""
    return catching(SHUTDOWN_SIGNALS, lambda _: app.quit())
