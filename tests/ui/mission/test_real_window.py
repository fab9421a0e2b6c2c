"""The real program in a real window, with real clicks and keys."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from derelict.session import saves
from derelict.ui.widgets.input_guard import BURST_SECONDS
from tests.ui.mission.corridor import AHEAD, DOOR, FRONT, write_corridor

PATIENCE = 90
MISSING = [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class Window:
    def __init__(self, game, env, state):
        self.game, self.env, self.state = game, env, state

    def until(self, holds):
        deadline, seen = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline and self.game.poll() is None:
            if self.state.exists() and holds(seen := json.loads(self.state.read_text())):
                return seen
            time.sleep(0.05)
        pytest.fail(f"The window never got there. Last seen: {seen}")

    def send(self, *words):
        # A press that comes sooner than a person could react is ignored.
        time.sleep(BURST_SECONDS + 0.2)
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)

    def _click(self, seen, pixel):
        self.send("mousemove", seen["window"][0] + pixel[0], seen["window"][1] + pixel[1], "click", 1)

    def button(self, label):
        seen = self.until(lambda seen: label in seen["controls"])
        self._click(seen, seen["controls"][label])

    def square(self, square):
        seen = self.until(lambda seen: seen["ready"])
        self._click(seen, seen["squares"][str(square)])


@pytest.fixture
def window(display, home, tmp_path):
    write_corridor(home / "maps", "Corridor")
    env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
    env["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
    state = tmp_path / "state.json"
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("instrumented_main.py"), state], env=env
    ) as game:
        yield Window(game, env, state)
        game.kill()


@pytest.mark.skipif(bool(MISSING) and not os.environ.get("CI"), reason=f"needs {' and '.join(MISSING)}")
def test_from_the_menu_through_a_move_a_shot_and_the_end_of_a_turn(window):
    for label in ("Custom maps", "Play", "Launch", "Auto-deploy"):
        window.button(label)
    window.until(lambda seen: seen["turn"] == 1)
    window.square(FRONT)
    window.square(AHEAD)
    window.until(lambda seen: "Stepped" in seen["events"])
    window.send("key", "f")
    window.until(lambda seen: "Cancel" in seen["controls"])
    window.square(DOOR)
    window.until(lambda seen: "Shot" in seen["events"] and seen["ready"])
    window.send("key", "BackSpace")
    window.until(lambda seen: "Never ask" in seen["controls"])
    window.send("key", "Return")
    window.until(lambda seen: "BlipPlaced" in seen.get("events", ()) and seen["ready"])
    window.send("key", "Escape")
    window.button("Main menu")
    window.until(lambda seen: "Continue" in seen["controls"])
    played = {
        type(move.command).__name__ for move in saves.load(saves.latest_unfinished().path).history(None)
    }
    assert {"Step", "Fire", "EndPhase"} <= played
