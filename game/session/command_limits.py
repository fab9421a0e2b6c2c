"""Bounds the values in a client's command, so that the rules never work on an absurd one."""

from msgspec import Struct
from msgspec.structs import astuple

LARGEST_NUMBER = 1_000_000
LONGEST_LIST = 1000


def within_limits(value: object) -> bool:
    """Tell whether a command, or any part of one, is small enough to be judged."""
    if isinstance(value, Struct):
        value = astuple(value)
    if isinstance(value, tuple):
        return len(value) <= LONGEST_LIST and all(map(within_limits, value))
    if isinstance(value, str):
        return len(value) <= LONGEST_LIST
    return not isinstance(value, int) or abs(value) <= LARGEST_NUMBER
