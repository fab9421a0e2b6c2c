"""Lets a command with no window stop between two moves, and never in the middle of one."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from ..session.signals import SHUTDOWN_SIGNALS, catching


@contextmanager
def stop_requests() -> Iterator[list[int]]:
    """Yield the list of the signals that have come. Ctrl-C is raised once the block has ended."""
    received: list[int] = []
    with catching(("SIGINT", *SHUTDOWN_SIGNALS), received.append):
        yield received
    if signal.SIGINT in received:
        raise KeyboardInterrupt
