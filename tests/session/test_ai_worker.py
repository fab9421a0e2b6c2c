import multiprocessing
import subprocess
import sys
import time
from contextlib import closing

import pytest

from derelict.board.layout import Mode
from derelict.core.game import Refusal
from derelict.session.ai_worker import AiWorker
from tests.session.games import new_session, until


@pytest.fixture(scope="module")
def ai_worker():
    with closing(AiWorker()) as ai_worker:
        yield ai_worker


def answer(ai_worker, session, level=None):
    for _ in range(30_000):
        if command := ai_worker.poll(session, level):
            return command
        time.sleep(0.002)
    raise AssertionError("The thinker never answered.")


def computers(mode):
    session = new_session(mode)
    session.seats.update(dict.fromkeys(session.seats, "normal"))
    return session


@pytest.mark.parametrize("mode", list(Mode))
def test_the_worker_plays_the_same_game_as_this_process(ai_worker, mode):
    histories = []
    for each in ai_worker, AiWorker(background=False):
        session = computers(mode)
        while session.decision and session.moves < 80:
            session.apply(answer(each, session))
        histories.append(session.history(None))
    assert histories[0] == histories[1]


def test_it_waits_for_a_person_but_gives_a_hint(ai_worker):
    session = new_session()
    assert ai_worker.poll(session) is None
    hint = answer(ai_worker, session, "hard")
    assert hint in session.legal()
    assert ai_worker.poll(session, "hard") == hint
    assert session.moves == 0


def test_an_answer_is_never_for_a_position_that_has_gone(ai_worker):
    session = computers(Mode.MISSION)
    for _ in range(15):
        planned = answer(ai_worker, session)
        assert not isinstance(session.check(planned), Refusal)
        session.apply(next((command for command in session.legal() if command != planned), planned))


def test_a_hint_follows_an_undo(ai_worker):
    session = until(new_session(), lambda session: session.can_undo)
    answer(ai_worker, session, "easy")
    session.undo()
    assert answer(ai_worker, session, "easy") in session.legal()


def test_a_killed_worker_is_replaced_and_closing_ends_it():
    session, others = computers(Mode.MISSION), set(multiprocessing.active_children())
    with closing(AiWorker()) as ai_worker:
        (worker,) = set(multiprocessing.active_children()) - others
        worker.kill()
        assert answer(ai_worker, session) in session.legal()
    assert set(multiprocessing.active_children()) <= others


BUSY_WORKER = """
import time
from derelict.session.workers import Workers

workers = Workers(1)
workers.submit(int).result()
workers.submit(time.sleep, 600)
print("busy", flush=True)
time.sleep(600)
"""


def test_a_busy_worker_dies_with_the_window():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", BUSY_WORKER], **pipes) as window:
        assert window.stdout.readline().strip() == b"busy"
        window.kill()
        # The worker shares the pipe, which therefore ends only when it has gone too.
        assert window.communicate(timeout=60)[0] == b""
