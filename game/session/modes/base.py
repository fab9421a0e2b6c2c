"""Each mode fills in one `Ruleset`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...board.layout import Layout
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
