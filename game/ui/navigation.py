"""From the menus to the play screens, which are imported on first use so that the title appears quickly."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..board.layout import Mode
from ..session import saves
from .app import App

if TYPE_CHECKING:
    from ..session.replay import Replay
    from ..session.session import Session


def play(app: App, session: "Session") -> None:
    app.announce("Boarding")
    if session.mode is Mode.RAID:
        from .raid.scene import RaidScene

        app.home(RaidScene(app, session))
    else:
        from .mission.scene import MissionScene

        app.home(MissionScene(app, session))


def watch(app: App, replay: "Replay") -> None:
    """Leaving the replay goes back to whatever was on screen."""
    from .play.replay import ReplayScene

    app.push(ReplayScene(app, replay))


def resume(app: App, path: Path) -> None:
    """Play on from a save, or watch it if the game in it is over."""
    from ..session.replay import Replay

    session = saves.load(path)
    if session.outcome is None:
        play(app, session)
    else:
        watch(app, Replay(session))


def teach(app: App, mode: Mode) -> None:
    app.announce("Boarding")
    if mode is Mode.RAID:
        from .raid.tutorial import RaidTutorial

        app.home(RaidTutorial(app))
    else:
        from .mission.tutorial import MissionTutorial

        app.home(MissionTutorial(app))
