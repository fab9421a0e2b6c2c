"""Each mode fills in one `Ruleset`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...board.layout import Layout
from ...core.game import Command, Event, Game, Seat
from ..standing_order import StandingOrder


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
    # These read the shared view and the people's seats, and say in a few words who plays and how it ended.
    forces: Callable[[Any, tuple[Seat, ...]], str]
    result: Callable[[Any, tuple[Seat, ...]], str]
    # This is what a finished game adds to a simulation's totals, given its view and each command's events.
    tally: Callable[[Any, Sequence[Sequence[Event]]], dict[str, int]]
    # This answers for a person, or gives None to ask. It takes the seat's view, and whether others watch.
    standing_answer: Callable[[Any, StandingOrder, bool], Command | None]
