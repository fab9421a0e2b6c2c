"""The little that sessions, saves and simulations must know of each mode."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from ...board.layout import Layout, Mode
from ...core.game import Game


@dataclass(frozen=True)
class Ruleset:
    game: type[Game[Any, Any]]
    # The types that a save is read into: a class, and three unions.
    setup: Any
    commands: Any
    events: Any
    components: Any
    # A setup with the same forces on another map.
    moved: Callable[[Any, Layout], Any]
    # From the view that every seat shares: who is playing and how it ended, in a few words,
    forces: Callable[[Any], str]
    result: Callable[[Any], str]
    # and what a finished game adds to a simulation's totals.
    tally: Callable[[Any], dict[str, int]]


@cache
def ruleset(mode: Mode) -> Ruleset:
    # Rules take a moment to import, which the menus should not wait for.
    if mode is Mode.RAID:
        from . import raid

        return raid.RULESET
    from . import mission

    return mission.RULESET
