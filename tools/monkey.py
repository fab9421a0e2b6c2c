"""Send random clicks, drags, keys and resizes to the real screens, and report crashes and dead ends.

Each episode starts on one screen with a seed of its own, so `--screens NAME --episode N` plays one again.
"""

import argparse
import random
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from unittest import mock

import pygame
from msgspec.structs import asdict

from derelict.content.folders import ASSETS, SHIPPED_MAPS, user_folder
from derelict.session import hint_search
from derelict.session.settings import Settings
from derelict.ui.app import App
from derelict.ui.menus.page import Page
from derelict.ui.menus.settings import INTERRUPTS, SettingsScene
from derelict.ui.menus.title import TitleScene
from derelict.ui.play.pause import PauseMenu
from derelict.ui.play.scene import PlayScene
from derelict.ui.widgets.chords import SCANCODES
from tools import driver
from tools.screens import GAMES, SCREENS, sandbox

SIZES = ((1280, 720), (960, 540), (1366, 768), (1920, 1080), (1000, 1400), (2560, 1080), (1283, 721))
NAVIGATION = ("tab", "shift+tab", "up", "down", "left", "right", "return", "space", "pagedown", "backspace")
TEXTS = ("a", "Zoë", "Ελένη", "Жанна", "<b>{0}%s", "'; DROP--", "../", " ", "\u200b", "\0", "😀", "W" * 60)
# Words on the buttons that lead out of a game or a dialog, best first.
WAYS_OUT = ("main menu", "title", "quit", "leave", "discard", "ok", "cancel", "back", "menu")
# Laying out is cheap and happens for every input; pixels are drawn for one in this many.
DRAW_EVERY = 40
# The most inputs in an episode.
MENU_INPUTS, GAME_INPUTS = 150, 700


class DeadEndError(Exception):
    pass


@dataclass
class Tally:
    inputs: Counter[str] = field(default_factory=Counter)
    # The commands that the rules applied meanwhile, which shows that games are really played.
    commands: int = 0
    # The first traceback for each place that failed.
    finds: dict[str, str] = field(default_factory=dict)
    episodes: int = 0


class Monkey:
    def __init__(self, app: App, seed: int) -> None:
        self.app = app
        self.random = random.Random(seed)
        self.clicked: Counter[str] = Counter()
        self.habits: dict[Callable[[], None], float] = {
            self.click_control: 24,
            self.click_anywhere: 22,
            self.move: 8,
            self.drag: 7,
            self.wheel: 2,
            self.bound_key: 18,
            self.navigate: 13,
            self.any_key: 3,
            self.escape: 1,
            self.type_text: 1.5,
            self.resize: 0.1,
            self.drop_file: 0.05,
        }

    def preferences(self) -> Settings:
        pick = self.random.choice
        switches = {name: pick((False, True)) for name in ("reduced_motion", "auto_reroll", "warn_idle")}
        return Settings(text_size=pick((1, 1, 1.25)), interrupts=pick(list(INTERRUPTS)), **switches)

    def act(self, draw: bool) -> None:
        self.random.choices(list(self.habits), list(self.habits.values()))[0]()
        self.app.step(self.random.choice((0, 0.016, 0.25, 2)))
        if draw:
            self.app.draw()

    def pixel(self) -> tuple[int, int]:
        """Pick any pixel, but mostly one near the middle, where a game's camera keeps the action."""
        width, height = self.app.surface.size
        if self.random.random() < 0.4:
            return self.random.randrange(width), self.random.randrange(height)
        return round(self.random.gauss(width * 0.55, width / 9)), round(
            self.random.gauss(height / 2, height / 7)
        )

    def click_control(self) -> None:
        """Prefer the controls clicked least, so that none goes untried."""
        if controls := driver.controls(self.app):
            control = min(self.random.choices(controls, k=2), key=lambda control: self.clicked[control.name])
            self.clicked[control.name] += 1
            box = self.app.scene.ui.px(control.rect)
            driver.click_at(self.app, (box.x + round(self.random.random() * box.width), box.centery))

    def click_anywhere(self) -> None:
        driver.click_at(self.app, self.pixel(), self.random.choice((1, 1, 1, 1, 1, 2, 3, 6)))

    def move(self) -> None:
        driver.move(self.app, self.pixel())

    def drag(self) -> None:
        driver.drag(self.app, self.pixel(), self.pixel(), self.random.choice((1, 1, 2, 3)))

    def wheel(self) -> None:
        turns = self.random.choice((-9, -1, 0, 1, 9))
        self.app.dispatch(
            pygame.Event(pygame.MOUSEWHEEL, x=0, y=turns, precise_x=0.0, precise_y=float(turns))
        )

    def bound_key(self) -> None:
        bindings = self.app.keys.bindings.items()
        chords = [chord for action, chords in bindings if action != "full_screen" for chord in chords]
        driver.press(self.app, self.random.choice(chords))

    def navigate(self) -> None:
        driver.press(self.app, self.random.choice(NAVIGATION))

    def any_key(self) -> None:
        held = self.random.choice(("", "", "ctrl+", "shift+", "alt+"))
        driver.press(self.app, held + self.random.choice(list(SCANCODES)))

    def escape(self) -> None:
        driver.press(self.app, "escape")

    def type_text(self) -> None:
        driver.type_text(self.app, self.random.choice(TEXTS))

    def resize(self) -> None:
        driver.resize(self.app, self.random.choice(SIZES))
        self.app.draw()

    def drop_file(self) -> None:
        files = [
            ASSETS,
            ASSETS / "fonts" / "coverage.json",
            ASSETS / "data" / "models.toml",
            ASSETS / "gone.tmx",
        ]
        files += sorted(SHIPPED_MAPS.glob("*.tmx")) + sorted(user_folder().glob("*/*.*"))[:8]
        self.app.dispatch(pygame.Event(pygame.DROPFILE, file=str(self.random.choice(files))))

    def find_way_out(self) -> None:
        """Leave as a player would, by Esc and by buttons that say so."""
        for _ in range(60):
            if isinstance(self.app.scene, TitleScene):
                return
            names = [control.name for control in driver.controls(self.app) if not control.refusal]
            ways = [name for word in WAYS_OUT for name in names if word in name.lower()]
            # On the keys page, "Leave by an exit" rebinds a key, and "Back" is the way out.
            if isinstance(self.app.scene, SettingsScene):
                ways = [name for name in ways if name.lower() in WAYS_OUT]
            if ways and self.random.random() < 0.7:
                driver.click(self.app, ways[0])
            else:
                driver.press(self.app, self.random.choice(("escape", "escape", "return")))
            self.app.step(1)
        raise DeadEndError(f"no way out of {type(self.app.scene).__name__}: {driver.labels(self.app)}")


def play_episode(app: App, screen: str, episode: int, length: int, tally: Tally) -> None:
    monkey = Monkey(app, episode)
    # The menus draw seeds for new games from the shared generator.
    random.seed(episode)
    try:
        app.home()
        app.change_settings(**asdict(monkey.preferences()))
        driver.resize(app, SIZES[0])
        SCREENS[screen](app, episode)
        for number in range(length):
            tally.inputs[type(app.scene).__name__] += 1
            # Menus have episodes of their own, so a game's episode does not linger in them.
            if screen in GAMES and isinstance(app.scene, Page | PauseMenu) and monkey.random.random() < 0.4:
                monkey.escape()
                continue
            session = driver.host_of(app.scene).session if isinstance(app.scene, PlayScene) else None
            before = session.moves if session else 0
            monkey.act(draw=number % DRAW_EVERY == 0)
            tally.commands += max(session.moves - before, 0) if session else 0
            # Once the game is left, the time is better spent on the next one.
            if screen in GAMES and len(app.scenes) == 1:
                break
        monkey.find_way_out()
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
        # Whatever is left on screen may be too broken to close.
        app.scenes.clear()
        tally.finds.setdefault(place, f"Episode {episode}, from {screen}:\n{traceback.format_exc(-8)}")


def run_episodes(app: App, screens: list[str], inputs: int, first: int) -> Tally:
    tally, episode = Tally(), first
    while tally.inputs.total() < inputs and len(tally.finds) < 20:
        screen = screens[episode % len(screens)]
        play_episode(app, screen, episode, GAME_INPUTS if screen in GAMES else MENU_INPUTS, tally)
        episode += 1
        tally.episodes += 1
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=200_000)
    parser.add_argument("--episode", type=int, default=0, help="the first episode to play")
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=list(SCREENS))
    arguments = parser.parse_args()
    # The strongest Hint and a wait for the disk take much time, and reach no further screen.
    with sandbox() as app, mock.patch.object(hint_search, "LEVEL", "normal"), mock.patch("os.fsync"):
        tally = run_episodes(app, arguments.screens, arguments.inputs, arguments.episode)
    for scene, count in tally.inputs.most_common():
        print(f"{count:8} {scene}")
    print(*tally.finds.values(), sep="\n")
    print(f"{tally.inputs.total()} inputs, {tally.commands} commands played, {len(tally.finds)} finds")
    print(f"{tally.episodes} episodes, {time.process_time():.0f} s of CPU")
    return 1 if tally.finds else 0


if __name__ == "__main__":
    sys.exit(main())
