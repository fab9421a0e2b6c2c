"""A window whose computer is deep in thought still draws, and can be left with nothing behind it."""

import multiprocessing
import subprocess
import sys
import time
from pathlib import Path

import pygame

from derelict.session import ai_worker
from derelict.session.session import PERSON, Session
from derelict.ui import game_scenes
from tests.mission.positions import deployed, ring_game
from tools import driver, screens

ROOT = Path(__file__).parents[2]


def think_for_ever(*_):
    Path(sys.argv[1]).touch()
    while True:
        pass


def start_thinking(app):
    marker = Path(sys.argv[1])
    marker.unlink(missing_ok=True)
    app.navigator.play(Session.from_game(deployed(ring_game()), {"squad": "expert", "enemy": PERSON}))
    while not marker.exists():
        app.step(0.1)
        time.sleep(0.05)
    app.draw()
    assert app.scene.frame_rate() >= 30


def leave_two_games():
    """This runs in a process of its own, whose every word and child the test can see."""
    with screens.sandbox() as app:
        game_scenes.BACKGROUND_AI, ai_worker._think = True, think_for_ever
        start_thinking(app)
        driver.press(app, "escape")
        driver.click(app, "Main menu")
        assert not multiprocessing.active_children()
        start_thinking(app)
        app.dispatch(pygame.Event(pygame.QUIT))
        assert not app.running
    assert not multiprocessing.active_children()


def test_the_menu_and_closing_each_end_the_worker_without_a_word(tmp_path):
    code = f"from tests.ui.{Path(__file__).stem} import leave_two_games; leave_two_games()"
    # Any child shares the pipes, so the run ends only when all of them have gone.
    done = subprocess.run(
        [sys.executable, "-c", code, tmp_path / "thinking"], cwd=ROOT, capture_output=True, timeout=120
    )
    assert (done.returncode, done.stderr.decode()) == (0, "")
