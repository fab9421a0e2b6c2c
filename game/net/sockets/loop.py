"""Runs the one network thread."""

import asyncio
import atexit
import logging
import threading
from collections.abc import Coroutine
from concurrent import futures
from functools import cache
from typing import Any, TypeVar

from ..limits import LIMITS

T = TypeVar("T")
# Each fault reaches the player as a link's reason, so the libraries' own reports go nowhere.
QUIET_LOG = logging.Logger("derelict.net", logging.CRITICAL + 1)
_closing: set[futures.Future[None]] = set()
_starting = threading.Lock()


def network_loop() -> asyncio.AbstractEventLoop:
    with _starting:
        return _running_loop()


@cache
def _running_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(lambda _, context: QUIET_LOG.error(context["message"]))
    # asyncio warns of each write to a socket that the other end has just cut.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    threading.Thread(target=loop.run_forever, name="network", daemon=True).start()
    atexit.register(lambda: futures.wait(_closing.copy(), LIMITS.flush_seconds))
    return loop


def start(work: Coroutine[Any, Any, T]) -> futures.Future[T]:
    return asyncio.run_coroutine_threadsafe(work, network_loop())


def finish_before_exit(work: Coroutine[Any, Any, None]) -> None:
    """Start work that the program waits a little for, so that its last messages leave."""
    future = start(work)
    _closing.add(future)
    future.add_done_callback(_closing.discard)
