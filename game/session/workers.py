"""These worker processes stop at once when told to, or when the process that started them dies."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from ..core.errors import InputError

T = TypeVar("T")

# A worker that died in the middle of sending a result would leave the pool waiting for the rest for ever.
SENDING_SECONDS = 1
_stopping, _computing, _exit_lock = threading.Event(), threading.Event(), threading.Lock()


def _run(work: Callable[..., T], *arguments: object) -> T:
    _computing.set()
    if _stopping.is_set():
        os._exit(0)
    try:
        return work(*arguments)
    finally:
        with _exit_lock:
            _computing.clear()


def _exit_with_parent(pipe: Any) -> None:
    """Nothing is ever sent down the pipe: reading it ends when the other end is closed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            pipe.recv_bytes()
        _stopping.set()
        with _exit_lock:
            if _computing.is_set():
                os._exit(0)
        time.sleep(SENDING_SECONDS)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A terminal sends Ctrl-C to the workers too. One started meanwhile ignores it from its first line."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


class WorkerKilledError(InputError):
    """Something outside the game ended a worker, which is no error of the game's own."""


@contextmanager
def reporting_killed_workers() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise WorkerKilledError(
            "The simulation stopped because one of its processes was killed, perhaps for lack of memory."
        ) from error


class Workers:
    def __init__(self, count: int) -> None:
        # Workers are spawned on every system, because a fork would copy the window's threads and sockets.
        context = multiprocessing.get_context("spawn")
        self._their_end, self._our_end = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(count, context, _exit_with_parent, (self._their_end,))
        with _ignoring_ctrl_c():
            # The pool starts a process for each task that finds none idle.
            for _ in range(count):
                self._pool.submit(os.getpid)

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        return self._pool.submit(_run, work, *arguments)

    def close(self) -> None:
        self._our_end.close()
        self._pool.shutdown(cancel_futures=True)
        self._their_end.close()
