"""The window and the commands both catch the signals that ask a program to stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# No system has all of these.
SHUTDOWN_SIGNALS = "SIGTERM", "SIGHUP", "SIGBREAK"


@contextmanager
def catching(names: tuple[str, ...], handler: Callable[[int], object]) -> Iterator[None]:
    """A signal that is ignored, as under nohup, stays ignored."""
    before = {
        number: signal.signal(number, lambda received, _: handler(received))
        for number in signal.Signals
        if number.name in names and signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier or signal.SIG_DFL)
