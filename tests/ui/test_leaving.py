"""Leaving, loading and clearing, as the player meets them."""

import errno
import json
import os
import shutil
import signal
from datetime import UTC, datetime, timedelta

import pygame
import pytest

from derelict.session import saves
from derelict.ui import launch
from derelict.ui.app import App
from tests.session.games import finished, new_session, played
from tools import driver, screens
from tools.fuzz import SAMPLES


@pytest.fixture(autouse=True)
def _offstage():
    with screens.headless():
        yield


@pytest.fixture
def session(app):
    """A game on screen, with moves that are not saved yet."""
    session = played(new_session(enemy="easy"), 2)
    app.navigator.play(session)
    return session


def fill_disk(monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail)


def close_window(app):
    for kind in pygame.WINDOWCLOSE, pygame.QUIT:
        app.dispatch(pygame.Event(kind))


def go(app, *labels):
    for label in labels:
        app.step(1)
        driver.click(app, label)


def test_closing_on_a_full_disk_asks_and_saves_once_there_is_room(app, session, monkeypatch):
    with monkeypatch.context() as patch:
        fill_disk(patch)
        close_window(app)
        assert os.strerror(errno.ENOSPC) in app.scene.text
        go(app, "Try again", "Stay")
        assert (app.running, driver.host_of(app.scene).session) == (True, session)
        close_window(app)
    go(app, "Try again")
    assert not app.running
    assert saves.load(saves.latest_unfinished().path).snapshot() == session.snapshot()


@pytest.mark.parametrize("way", [("Main menu",), ("Restart", "Restart"), ("Load", "Load")])
def test_every_way_out_of_a_game_asks_on_a_full_disk(app, session, monkeypatch, way):
    saves.save(new_session())
    scene = app.scene
    fill_disk(monkeypatch)
    scene.pause()
    go(app, *way)
    assert scene in app.scenes
    go(app, "Leave unsaved")
    assert scene not in app.scenes


def test_a_dropped_save_asks_on_a_full_disk(app, session, monkeypatch):
    path = saves.save(new_session())
    fill_disk(monkeypatch)
    app.dispatch(pygame.Event(pygame.DROPFILE, file=str(path)))
    go(app, "Open", "Stay")
    assert driver.host_of(app.scene).session is session


def test_the_menu_loads_an_older_save_and_keeps_the_game_that_was_left(app, session):
    older = saves.save(session)
    played(session, 1)
    app.scene.pause()
    go(app, "Load", older.name, "Load")
    assert driver.host_of(app.scene).session.moves == 2
    app.home()
    assert saves.load(app.scene.latest.path).snapshot() == session.snapshot()


def test_a_look_at_an_older_save_writes_nothing(app):
    shutil.copytree(SAMPLES / "older-save", saves.saves_folder())
    before = {path: path.read_bytes() for path in sorted(saves.saves_folder().iterdir())}
    app.navigator.resume(list(before)[1])
    app.scene.pause()
    go(app, "Main menu")
    assert {path: path.read_bytes() for path in saves.saves_folder().iterdir()} == before


@pytest.mark.parametrize("number", [each for each in signal.Signals if each.name in ("SIGHUP", "SIGTERM")])
def test_a_signal_to_stop_saves_the_turn(monkeypatch, number):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(App, "step", lambda app, dt: signal.raise_signal(number))
    session = played(new_session(enemy="easy"), 2)
    before = signal.signal(number, lambda *_: pytest.exit("The game did not take the signal."))
    try:
        launch.open_session(session, lambda layout, games: "")
    finally:
        signal.signal(number, before)
    assert saves.load(saves.latest_unfinished().path).snapshot() == session.snapshot()


def aged(path, days):
    document = json.loads(path.read_bytes())
    document["about"]["saved"] = (datetime.now(UTC) - timedelta(days)).isoformat()
    path.write_text(json.dumps(document))
    return path


def test_old_saves_and_replays_are_cleared_each_on_their_page_when_confirmed(app):
    old, recent = (aged(saves.save(new_session()), days) for days in (40, 20))
    replay = aged(saves.finish(finished(new_session())), 40)
    (unread := saves.saves_folder() / "newer.save.json").write_text("{")
    app.home()
    go(app, "Replays", "Clear old", "A month", "Cancel")
    assert replay.exists()
    go(app, "Clear old", "A month", "Delete")
    assert (replay.exists(), old.exists()) == (False, True)
    go(app, "Back", "Load game", "Clear old", "A month", "Delete")
    assert set(saves.saves_folder().iterdir()) == {recent, unread}
