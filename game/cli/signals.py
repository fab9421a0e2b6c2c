"""Lets a command with no window stop between two moves, and never in the middle of one."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"


@contextmanager
def stop_requests() -> Iterator[list[int]]:
    """Yield the list of the signals that have come. Ctrl-C is raised once the block has ended."""
    received: list[int] = []

    def note(number: int, _: object) -> None:
        received.append(number)

    # A signal that is ignored, as under nohup, stays ignored.
    before = {
        number: signal.signal(number, note)
        for number in signal.Signals
        if number.name in _NAMES and signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler or signal.SIG_DFL)
    if signal.SIGINT in received:
        raise KeyboardInterrupt
