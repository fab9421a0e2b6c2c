"""Putting a play screen together: a host, a client that is connected to it, and one mode's parts."""

from typing import Any

from ..board.layout import Mode
from ..content.decor import Decor
from ..content.folders import TUTORIALS
from ..content.maps import load_map
from ..content.packs.active import use_campaign
from ..content.packs.files import campaign_holding
from ..content.raid_data import raid_data
from ..content.raids import raid_setup
from ..content.squads import mission_setup
from ..mission.setup import ENEMY, SQUAD
from ..raid.setup import gm_seat, raider_seat
from ..session.ai_worker import AiWorker
from ..session.client import GameClient
from ..session.host import Host, LocalConnection
from ..session.run_saver import RunSaver
from ..session.session import PERSON, Session
from .app import App
from .board import art
from .local_game import LocalGame
from .mission.controls import MissionControls
from .mission.hud import MissionHud
from .mission.presenter import MissionPresenter
from .play.flow import GameFlow
from .play.mode import Hosting, ModeControls, ModeHud
from .play.scene import PlayScene
from .raid.controls import RaidControls
from .raid.hud import RaidHud
from .raid.presenter import RaidPresenter
from .run_game import RunGame
from .widgets.backdrops import forget_backdrops

# With False the computer thinks in this process, which makes a run of inputs repeatable.
BACKGROUND_AI = True


def play_scene(app: App, session: Session) -> PlayScene[Any]:
    """Host the game here, with all of its people at this screen."""
    return _hosted(app, Host(session, AiWorker(BACKGROUND_AI)))


def tutorial_scene(app: App, mode: Mode) -> PlayScene[Any]:
    """A tutorial is an ordinary scenario against the easiest opponent, which is not saved."""
    loaded = load_map(TUTORIALS / f"{mode}.tmx")
    setup: Any
    if mode is Mode.MISSION:
        setup, seats = mission_setup(loaded.layout), {SQUAD: PERSON, ENEMY: "easy"}
    else:
        cast = [raid_data().raiders[start.character] for start in loaded.layout.starts]
        setup = raid_setup(loaded.layout, list(zip(("Recruit", "Rival"), cast, strict=True)))
        seats = {raider_seat(0): PERSON, raider_seat(1): "easy", gm_seat(0): "easy"}
    return _hosted(
        app, Host(Session.start(setup, seats, source=loaded), AiWorker(BACKGROUND_AI), saved=False)
    )


def client_scene(
    app: App, client: GameClient[Any], decor: Decor, hosting: Hosting, hint_worker: AiWorker
) -> PlayScene[Any]:
    """Build the screen for a client, whatever its connection is."""
    return PlayScene(*play_parts(app, client, decor), hosting, hint_worker)


def play_parts(
    app: App, client: GameClient[Any], decor: Decor
) -> tuple[GameFlow[Any], ModeControls[Any], ModeHud]:
    # The new board takes the memory of the menus' paintings and of the last game's sprites.
    forget_backdrops()
    art.forget_sprites()
    if client.layout.mode is Mode.RAID:
        raid_presenter = RaidPresenter(client.setup, client.local)
        raid = RaidControls(GameFlow(app, client, decor, raid_presenter))
        return raid.flow, raid, RaidHud(raid, raid_presenter)
    presenter = MissionPresenter(client.setup)
    mission = MissionControls(GameFlow(app, client, decor, presenter), presenter.numbering)
    return mission.flow, mission, MissionHud(mission)


def _hosted(app: App, host: Host) -> PlayScene[Any]:
    connection = LocalConnection(host, host.session.people)
    client: GameClient[Any] = GameClient(connection, connection.welcome)
    stored = host.autosaver.stored if isinstance(host.autosaver, RunSaver) else None
    path = host.session.map_path
    use_campaign(stored.run.campaign.path if stored else path and campaign_holding(path))
    hosting = RunGame(app, host, stored) if stored else LocalGame(app, host)
    # The Hint is only asked for on a person's move, so one worker process serves it and the host.
    return client_scene(app, client, host.session.decor, hosting, host.ai_worker)
