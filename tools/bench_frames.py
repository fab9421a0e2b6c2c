"""The window's speed at 1920 × 1080: frames, idling, start-up and memory.

python -m tools.bench_frames [frames] [process] [memory] [--write]

It opens a real window. With SDL_VIDEODRIVER=dummy it opens none, and leaves out the cost of showing a frame.
"""

import math
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, cycle
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep, thread_time
from unittest import mock

import psutil
import pygame

from derelict.board.layout import Mode
from derelict.content.folders import ASSETS, SHIPPED_MAPS
from derelict.content.maps import load_map
from derelict.content.packs.active import use_campaign
from derelict.content.packs.files import campaign_holding
from derelict.content.raids import raid_setup, random_rivals
from derelict.content.squads import mission_setup, parse_squad
from derelict.core.game import Command
from derelict.session.ai_worker import AiWorker
from derelict.session.session import PERSON, Session
from derelict.ui import game_scenes, main_loop
from derelict.ui.app import App
from derelict.ui.navigation import SceneNavigator
from derelict.ui.play.scene import PlayScene
from tools import driver
from tools.doc_blocks import heading, publish_chosen, row

WINDOW = (1920, 1080)
BUSIEST_MISSION, LARGE_RAID = "mission-6", "baccillum-dulcis"
# This campaign map has the most deck looks.
CAMPAIGN_MISSION = "throne"
MAP_FOLDERS = {CAMPAIGN_MISSION: ASSETS / "campaigns" / "late-harvest" / "maps"}
FRAMES = 3000
# The frames for which the pointer wanders over the board before each of the person's commands.
HOVER_FRAMES = 4
IDLE_SECONDS = 5
GAMES, STARTS = 20, 5
FIRST_FRAME = """
import os
from derelict.ui.app import App
App.step = lambda *_: os._exit(0)
from derelict.cli.main import main
main([])
"""


def session_on(name: str, seed: int, person: bool = True, species: str = "marines") -> Session:
    path = MAP_FOLDERS.get(name, SHIPPED_MAPS) / f"{name}.tmx"
    use_campaign(campaign_holding(path))
    loaded = load_map(path)
    if loaded.layout.mode is Mode.MISSION:
        setup, seat = mission_setup(loaded.layout, [parse_squad(species)]), "squad"
    else:
        setup, seat = raid_setup(loaded.layout, random_rivals(4, seed)), "raider1"
    return Session.start(setup, {seat: PERSON} if person else {}, seed, loaded)


@contextmanager
def window() -> Iterator[App]:
    app = App(SceneNavigator, WINDOW)
    try:
        app.home()
        yield app
    finally:
        app.close()


class Stopwatch:
    """Leaves out the computer's thinking, which in real play is another process's work."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._stopped = clock, 0.0

    def __call__(self) -> float:
        return self._clock() - self._stopped

    @contextmanager
    def paused(self) -> Iterator[None]:
        began = self._clock()
        yield
        self._stopped += self._clock() - began


def play_frame(app: App, scene: PlayScene, number: int) -> None:
    """The board is dragged round a circle, and the pointer never rests."""
    turn = number / 50
    scene.board.camera.pan((12 * math.cos(turn), 9 * math.sin(turn)))
    driver.move(app, (1100 + 500 * math.cos(turn * 2.3), 520 + 330 * math.sin(turn * 3.1)))
    if (
        scene.flow.settled
        and number % HOVER_FRAMES == 0
        and (command := driver.host_of(scene).ai_worker.poll(driver.host_of(scene).session, "normal"))
    ):
        scene.controls.order([command])
    app.step(1 / 60)
    app.draw()
    app.window.flip()
    pygame.event.clear()


def timed_frames(app: App, name: str) -> Iterator[tuple[float, float]]:
    """Yield the processor milliseconds of each frame, and of a full-screen blit after it."""
    cpu, think = Stopwatch(thread_time), AiWorker.poll
    sheet = app.surface.copy()

    def untimed(ai_worker: AiWorker, session: Session, level: str | None = None) -> Command | None:
        with cpu.paused():
            return think(ai_worker, session, level)

    with mock.patch.object(AiWorker, "poll", untimed):
        for number in range(FRAMES):
            if not isinstance(app.scene, PlayScene):
                app.navigator.play(under_way(session_on(name, number)))
                app.collect_garbage()
                app.draw()
            began = cpu()
            play_frame(app, app.scene, number)
            drawn = cpu()
            app.surface.blit(sheet)
            yield (drawn - began) * 1000, (cpu() - drawn) * 1000


def under_way(session: Session, turn: int = 3) -> Session:
    ai_worker = AiWorker(background=False)
    while session.turn < turn and (command := ai_worker.poll(session, "normal")):
        session.apply(command)
    return session


def frames() -> Iterator[str]:
    yield heading("Frame", "Median", "99th percentile", "As full-screen blits")
    yield row("Target", "8 ms", "16 ms", "8 and 20")
    labels = {
        BUSIEST_MISSION: "Mission 6, the busiest",
        LARGE_RAID: "The Baccillum Dulcis, with four raiders",
        CAMPAIGN_MISSION: "The last map of Late Harvest, with deck looks",
    }
    with window() as app:
        for name, label in labels.items():
            app.home()
            cpu, blits = zip(*timed_frames(app, name), strict=True)
            usual, slow, blit = median(cpu), quantiles(cpu, n=100)[98], median(blits)
            yield row(label, f"{usual:.1f} ms", f"{slow:.1f} ms", f"{usual / blit:.1f} and {slow / blit:.1f}")


def idle_share(app: App) -> float:
    """Return the share of one core used in the game's own loop, once the first seconds are over."""
    for seconds in (2, IDLE_SECONDS):
        began = process_time(), perf_counter()
        pygame.time.set_timer(pygame.QUIT, seconds * 1000, loops=1)
        app.running = True
        main_loop.run(app)
    return (process_time() - began[0]) / (perf_counter() - began[1])


def idle() -> Iterator[str]:
    with window() as app:
        yield row("Idle, on the title screen", "10% of a core", f"{idle_share(app):.0%}")
        shares = []
        for name in (LARGE_RAID, BUSIEST_MISSION):
            app.navigator.play(under_way(session_on(name, 1)))
            scene = app.scene
            while not scene.at_rest:
                app.step(1)
            shares.append(idle_share(app))
        state = scene.board.state.copy()
        state.flames = set(max(driver.host_of(scene).session.layout.sections, key=len))
        scene.board.show(state)
        scene.board.look_at(min(state.flames), at_once=True)
        measured = f"{max(shares):.0%}, or {idle_share(app):.0%} with a room on fire"
        yield row("Idle, in a mission or a raid", "10%", measured)


def start() -> Iterator[str]:
    times, before = [], os.times()
    for _ in range(STARTS):
        began = perf_counter()
        subprocess.run([sys.executable, "-c", FIRST_FRAME], check=True, stdout=subprocess.DEVNULL)
        times.append(perf_counter() - began)
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    measured = f"{median(times):.1f} s, for {used / STARTS:.1f} s of processor time"
    yield row("From the command to the menu, by the clock", "1.5 s", measured)


def watch_to_the_end(app: App) -> tuple[int, int]:
    """Return the most MB resident in the window's process, and held by the computer's alone."""
    me, window_mb, computer_mb = psutil.Process(), 0, 0
    while isinstance(scene := app.scene, PlayScene):
        for _ in range(8):
            app.step(0.25)
            if not scene.board.busy:
                sleep(0.005)
        app.draw()
        pygame.event.clear()
        window_mb = max(window_mb, me.memory_info().rss // 2**20)
        with suppress(psutil.NoSuchProcess):
            computer_mb = max(
                computer_mb, sum(each.memory_full_info().uss for each in me.children()) // 2**20
            )
    return window_mb, computer_mb


def memory() -> Iterator[str]:
    """Play whole games between computer players, with a frame drawn for every two seconds of animation."""
    names = cycle(sorted(path.stem for path in SHIPPED_MAPS.glob("*.tmx")))
    species = cycle(("marines", "eldar", "orks"))
    sizes = []
    with window() as app, mock.patch.object(game_scenes, "BACKGROUND_AI", True):
        for seed in range(GAMES):
            app.navigator.play(session_on(next(names), seed, person=False, species=next(species)))
            app.collect_garbage()
            sizes.append(watch_to_the_end(app))
    windows, computers = zip(*sizes, strict=True)
    measured = f"{max(windows)} MB, and {max(computers)} MB in the computer's process"
    yield row("Memory over twenty games in a row, on every shipped map", "250 MB, flat", measured)
    gain = max(windows) - max(windows[:12])
    yield row("Its growth", "", f"From {windows[0]} MB, and by {gain} MB after the twelfth game")


def main() -> None:
    tables = {
        "frames": frames,
        "process": lambda: chain([heading("", "Target", "Measured")], start(), idle()),
        "memory": lambda: chain([heading("", "Target", "Measured")], memory()),
    }
    with TemporaryDirectory() as home, mock.patch.object(game_scenes, "BACKGROUND_AI", False):
        os.environ["DERELICT_HOME"] = home
        publish_chosen("developing/performance.md", tables, __doc__)


if __name__ == "__main__":
    main()
