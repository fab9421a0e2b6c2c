"""The main loop. It draws when something has changed, and survives an unexpected error."""

from ..core.errors import InputError
from .app import App
from .crash import CrashNotice, report
from .widgets.pacing import LONGEST_SLEEP, LONGEST_SLEEP_ONLINE, Pacer


def run(app: App) -> None:
    pacer = Pacer()
    while app.running:
        try:
            run_frame(app, pacer)
        except Exception as error:
            _recover(app, error)


def run_frame(app: App, pacer: Pacer) -> None:
    if app.garbage_due:
        app.collect_garbage()
    moving = app.scene.frame_rate() > 0
    if app.dirty or (moving and pacer.frame_due(app.scene.frame_rate())):
        with pacer.drawing():
            app.draw()
            app.window.flip()
        if app.guard.frame_drawn():
            # The time that it took to load a screen is not time that the player had to read it.
            pacer.lap()
    online = any(scene.networked for scene in app.scenes)
    events = pacer.wait(app.scene.frame_rate(), LONGEST_SLEEP_ONLINE if online else LONGEST_SLEEP)
    # Time spent waiting passes first, or it would come off the animation that a click starts.
    app.step(pacer.lap())
    for event in events:
        app.dispatch(event)
    if events:
        app.step(0)
    else:
        app.store_settings()
    # The last frame of a movement shows where it ended.
    if moving and not app.scene.frame_rate():
        app.redraw()


def _recover(app: App, error: Exception) -> None:
    # If the notice of an error fails too, there is no screen left to tell the player on.
    if app.scenes and isinstance(app.scene, CrashNotice):
        raise InputError(app.scene.text) from error
    scenes, app.scenes = app.scenes, []
    app.home(CrashNotice(app, "Something went wrong", report(error, scenes)))
