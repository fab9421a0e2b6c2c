"""Every screen by name, with a way to reach it from the title, for the monkey and the contact sheet."""

import datetime
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from tempfile import TemporaryDirectory
from unittest import mock

from msgspec.structs import replace

from derelict.board.layout import Mode
from derelict.campaign import route
from derelict.campaign.state import Run
from derelict.cli.window import balance
from derelict.content.armies import armies_folder
from derelict.content.folders import user_folder
from derelict.content.generator.requested import tuning_parameters
from derelict.content.packs.active import refresh
from derelict.content.packs.files import packs_folder
from derelict.content.packs.starter import write_starter_pack
from derelict.net import online
from derelict.net.addresses import LOOPBACK
from derelict.net.invitation import Invitation
from derelict.net.memory_link import AnyLink, MemoryLink
from derelict.session import hulk_tuning, leaderboard, saves
from derelict.session.replay import Replay
from derelict.session.runs import StoredRun
from derelict.session.session import Session
from derelict.ui import game_scenes
from derelict.ui.app import App
from derelict.ui.campaign.new_run import NewRunScene
from derelict.ui.campaign.story import OpeningScene
from derelict.ui.crash import CrashNotice, report
from derelict.ui.menus import balance as balance_dialog
from derelict.ui.menus import hulk_tuner
from derelict.ui.menus.armies import ArmiesScene
from derelict.ui.menus.browser import prepare
from derelict.ui.menus.settings import KeyCapture
from derelict.ui.navigation import SceneNavigator
from derelict.ui.online import start as online_start
from tools import driver
from tools.sample_games import (
    LARGE_RAID,
    NAMES,
    ROSTER,
    SMALL_RAID,
    fought_run,
    lived_in,
    mission,
    new_run,
    populate_user_folder,
    raid,
    shipped_map,
    write_file,
)

# Each is given the app, and a seed for any game that it starts.
Screen = Callable[[App, int], object]


def quick_tuning(games: int = 1) -> AbstractContextManager[object]:
    """Tune random hulks on a few cheap games."""
    quick = replace(tuning_parameters(), level="easy", games=games, most_games=games)
    return mock.patch.object(hulk_tuning, "tuning_parameters", lambda: quick)


def _run_now(work: Callable[..., object], *arguments: object) -> Future[object]:
    future: Future[object] = Future()
    future.set_result(work(*arguments))
    return future


@contextmanager
def loopback_only() -> Iterator[None]:
    """Whatever is typed, the game listens only on loopback, and dials only the ports that it has opened."""
    listeners, listen, dial = [], online.Listener, online.dial

    def listen_here(bind: str, port: int, identity: online.Identity) -> online.Listener:
        earlier = [each.port for each in listeners if each.identity == identity]
        listeners.append(listen(LOOPBACK, earlier[0] if earlier else 0, identity))
        return listeners[-1]

    def dial_here(invitation: Invitation) -> AnyLink:
        if any(invitation == each.invitation() for each in listeners):
            return dial(invitation)
        link = MemoryLink()
        link.close("This window reaches no other host.")
        return link

    with mock.patch.multiple(online, Listener=listen_here, dial=dial_here):
        yield


@contextmanager
def headless() -> Iterator[None]:
    """No file manager opens, and the computer thinks in this process, so that a seed gives one run."""
    with (
        mock.patch("derelict.ui.menus.folders.open_folder"),
        mock.patch("platformdirs.user_downloads_path", user_folder),
        mock.patch.object(balance_dialog, "GAMES", 1),
        mock.patch.object(balance_dialog, "Workers", lambda _: mock.Mock(submit=_run_now)),
        mock.patch.object(game_scenes, "BACKGROUND_AI", False),
        mock.patch.object(hulk_tuner, "Workers", lambda _: mock.Mock(submit=_run_now)),
        quick_tuning(),
        loopback_only(),
    ):
        yield


@contextmanager
def sandbox() -> Iterator[App]:
    """Provide an app with no real window, and a filled user folder that is thrown away afterwards."""
    drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with TemporaryDirectory() as home, mock.patch.dict(os.environ, drivers, DERELICT_HOME=home), headless():
        populate_user_folder()
        app = App(SceneNavigator, (1280, 720), balance)
        try:
            app.home()
            yield app
        finally:
            app.close()


def _clicks(*labels: str, start: Screen | None = None) -> Screen:
    def reach(app: App, seed: int) -> None:
        if start:
            start(app, seed)
        for label in labels:
            driver.settle(app)
            driver.click(app, label)

    return reach


def _prepared(name: str) -> Screen:
    return lambda app, seed: prepare(app, shipped_map(name))


def _playing(make: Callable[..., Session], *terms: str | int) -> Screen:
    return lambda app, seed: app.navigator.play(make(*terms, seed=seed))


def _watching(make: Callable[..., Session], *terms: str | int) -> Screen:
    def reach(app: App, seed: int) -> None:
        replay = Replay(make(*terms, seed=seed))
        replay.seek(len(replay) // 2)
        app.navigator.watch(replay)

    return reach


def _paused(start: Screen) -> Screen:
    def reach(app: App, seed: int) -> None:
        start(app, seed)
        driver.settle(app)
        app.scene.back()

    return reach


def _enter_raid(app: App, seed: int) -> None:
    """Give the league a row, since earlier input may have begun a new season."""
    entry = leaderboard.Entry(NAMES[0], "Kâhl", "A ship", 1, 0, datetime.date(2026, 4, 1))
    leaderboard.enter(f"history {seed}", [("raider1", entry)])


def _in_run(change: Callable[[Run], Run] = lived_in) -> Screen:
    return lambda app, seed: app.navigator.show_run(StoredRun.create(change(fought_run()[1])))


def _with_runs(app: App, seed: int) -> None:
    for run in fought_run():
        StoredRun.create(run)
    write_file(saves.runs_folder() / "cut-short.run.json", b'{"derelict": "run", "form')


def _new_run(app: App, seed: int) -> None:
    app.push(NewRunScene(app))


def _with_pack(app: App, seed: int) -> None:
    if not (folder := packs_folder() / "starter").exists():
        write_starter_pack(folder)
        refresh()


def _pressing(chord: str, start: Screen) -> Screen:
    def reach(app: App, seed: int) -> None:
        start(app, seed)
        driver.settle(app)
        driver.press(app, chord)

    return reach


def _crashed(app: App, seed: int) -> None:
    app.push(CrashNotice(app, "Something went wrong", report(ValueError("A sample error"), [])))


def _named(app: App, seed: int) -> None:
    app.change_settings(player_name=NAMES[0])


def _hosting(name: str) -> Screen:
    def reach(app: App, seed: int) -> None:
        _named(app, seed)
        online_start.host_map(app, shipped_map(name))
        while isinstance(app.scene, online_start.Joining):
            app.step(0)
        app.scene.visit.forces.seed = seed
        app.scene.guest.say(NAMES[3])

    return reach


def _begun(name: str) -> Screen:
    def reach(app: App, seed: int) -> None:
        _clicks("Begin", "Begin", start=_hosting(name))(app, seed)
        app.step(0)

    return reach


MENUS: dict[str, Screen] = {
    "title": _clicks(),
    "tutorials": _clicks("Tutorials"),
    "campaign-runs": _clicks("Campaign", start=_with_runs),
    "campaign-new": _new_run,
    "campaign-opening": lambda app, seed: app.push(OpeningScene(app, StoredRun.create(fought_run()[0]))),
    "campaign-map": _in_run(),
    "campaign-swarm": lambda app, seed: app.navigator.show_run(StoredRun.create(new_run("brood"))),
    "campaign-briefing": _clicks("Briefing", start=_in_run()),
    "campaign-squad": _clicks("Squad", start=_in_run()),
    "campaign-shop": _clicks("Shop", start=_in_run()),
    "campaign-wall": _clicks("The fallen", start=_in_run()),
    "campaign-debrief": _in_run(lambda run: run),
    "campaign-ending": _in_run(lambda run: route.ended(lived_in(run))),
    "missions": _clicks("Missions"),
    "briefing": _prepared("mission-1"),
    "briefing-two-squads": _clicks("Squad 2: Orks", start=_prepared("mission-4")),
    "squad-builder": _clicks("Build squad", "Eldar", start=_prepared("mission-1")),
    "raids": _clicks("Raid"),
    "lobby": _prepared(SMALL_RAID),
    "lobby-full": _clicks(*["Add a raider"] * 2, start=_prepared(LARGE_RAID)),
    "gm-seats": _clicks("GMs, armies", "Add a GM", start=_prepared(SMALL_RAID)),
    "armies": lambda app, seed: app.push(ArmiesScene(app, armies_folder() / "army.toml", lambda _: None)),
    "roster-files": _clicks("Characters", "Import"),
    "roster-import": lambda app, seed: app.navigator.open_file(ROSTER),
    "characters": _clicks("Characters"),
    "editor": _clicks("Characters", "Copy"),
    "editor-weapons": _clicks("Characters", "Copy", "Tab: Weapons"),
    "editor-look": _clicks("Characters", "Copy", "Tab: Look"),
    "custom-maps": _clicks("Custom maps", "Faulty"),
    "packs": _clicks("Packs", start=_with_pack),
    "random-hulk": _clicks("Random hulk"),
    "friends": _clicks("Play with friends"),
    "host-maps": _clicks("Play with friends", "Host game", start=_named),
    "host-saves": _clicks("Play with friends", "Host a save", start=_named),
    "online-lobby": _hosting("mission-1"),
    "online-lobby-raid": _hosting(LARGE_RAID),
    "online-terms": _clicks("Terms", start=_hosting(SMALL_RAID)),
    "online-character": _clicks("Character", start=_hosting(SMALL_RAID)),
    "load": _clicks("Load game"),
    "replays": _clicks("Replays"),
    "league": _clicks("League"),
    "league-history": _clicks("League", "Rank 1", start=_enter_raid),
    "best-hauls": _clicks("League", "Best hauls"),
    "rules": _clicks("Rules", "Weapons"),
    "rules-raid": _clicks("Rules", "Rules: Raid", "Raiders"),
    "settings": _clicks("Settings"),
    "settings-display": _clicks("Settings", "Display and sound"),
    "settings-keys": _clicks("Settings", "Keys"),
    "settings-mouse": _clicks("Settings", "Mouse"),
    "key-capture": lambda app, seed: app.push(KeyCapture(app, "log")),
    "credits": _clicks("Credits"),
    "crash-notice": _crashed,
}
GAMES: dict[str, Screen] = {
    "mission-tutorial": lambda app, seed: app.navigator.play_tutorial(Mode.MISSION),
    "deployment": _playing(mission, 1, "marines"),
    "mission-marines": _playing(mission, 1, "marines:cannon_marine", "squad", 70),
    "mission-eldar": _playing(mission, 3, "eldar:dark_reaper,striking_scorpion", "squad", 60),
    "mission-warp": _playing(mission, 2, "eldar:warp_spider", "squad", 40),
    "mission-orks": _playing(mission, 4, "orks", "squad", 120),
    "mission-stealers": _playing(mission, 6, "marines", "enemy", 90),
    "mission-hotseat": _playing(mission, 5, "marines", "squad enemy", 90),
    "mission-paused": _paused(_playing(mission, 1, "marines", "squad", 40)),
    "mission-log": _pressing("l", _playing(mission, 1, "marines", "squad", 70)),
    "mission-result": _playing(mission, 1, "orks", "squad", 10_000),
    "mission-replay": _watching(mission, 1, "eldar", "squad", 200),
    "campaign-mission": _clicks("Briefing", "Launch", start=_in_run()),
    "raid-tutorial": lambda app, seed: app.navigator.play_tutorial(Mode.RAID),
    "raid": _playing(raid, SMALL_RAID, "raider1", 30),
    "raid-large": _playing(raid, LARGE_RAID, "raider1", 10),
    "raid-hotseat": _playing(raid, SMALL_RAID, "raider1 raider2", 60),
    "raid-garrison": _playing(raid, SMALL_RAID, "enemy"),
    "raid-gm": _playing(raid, SMALL_RAID, "enemy", 20),
    "raid-result": _playing(raid, SMALL_RAID, "raider1", 10_000),
    "online-mission": _begun("mission-1"),
    "online-raid": _begun(SMALL_RAID),
    "online-chat": _pressing("shift+t", _begun("mission-1")),
    "raid-replay": _watching(raid, SMALL_RAID, "raider1", 100),
}
SCREENS = MENUS | GAMES
