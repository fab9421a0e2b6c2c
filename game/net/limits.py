"""Every limit on a link is set here. docs/playing/online.md states them for players."""

from dataclasses import dataclass

from ..session.store import MEGABYTE


@dataclass(frozen=True)
class Traffic:
    """What one end may send. Sizes are in bytes."""

    message_size: int
    # This much may wait unsent at one end, or unread at the other.
    backlog: int
    messages_per_second: int
    bytes_per_second: int


@dataclass(frozen=True)
class Limits:
    from_guest: Traffic = Traffic(MEGABYTE, 8 * MEGABYTE, 500, 2 * MEGABYTE)
    from_host: Traffic = Traffic(32 * MEGABYTE, 64 * MEGABYTE, 5000, 100 * MEGABYTE)
    # An end that was quiet may send this many seconds' worth at once.
    burst_seconds: float = 4
    connections: int = 32
    ungreeted: int = 32
    greet_seconds: float = 5
    dial_seconds: float = 10
    # A silent cut is noticed within the sum of the next three.
    ping_seconds: float = 5
    silence_seconds: float = 13
    close_seconds: float = 2
    # What was sent before a link was closed has this long to leave.
    flush_seconds: float = 5


LIMITS = Limits()
