"""Holds the little that sessions, saves and simulations must know of each mode."""

from functools import cache

from ...board.layout import Mode
from .base import Ruleset


@cache
def ruleset(mode: Mode) -> Ruleset:
    # Rules take a moment to import, which the menus should not wait for.
    if mode is Mode.RAID:
        from . import raid

        return raid.RULESET
    from . import mission

    return mission.RULESET
