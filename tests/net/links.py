"""Links on loopback, for tests."""

import time

from derelict.net.link import wait

LOOPBACK = "127.0.0.1"


def until(condition, seconds=20):
    """Return the condition's first value that is not None or False."""
    deadline = time.monotonic() + seconds
    while (value := condition()) is None or value is False:
        assert time.monotonic() < deadline, "The condition never held."
        wait(0.01)
    return value
