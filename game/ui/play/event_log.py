"""A game's story so far, which each mode writes from its events."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from ...core.game import Event
from ..widgets.theme import Colour
from .dice_luck import Luck
from .log_panel import LogEntry


class ModelSummary(NamedTuple):
    """One model in the result screen's roll call."""

    name: str
    portrait: str
    deeds: str
    fallen: bool


class EventLog(ABC):
    """It is only ever read forwards: after an undo or a jump, a new one reads the game again."""

    def __init__(self) -> None:
        self.entries: list[LogEntry] = []
        # For each side, by the name that the result screen gives it.
        self.luck: dict[str, list[Luck]] = {}

    def read(self, events: Iterable[Event]) -> None:
        for event in events:
            self.note(event)

    def model_summaries(self) -> list[ModelSummary]:
        return []

    @abstractmethod
    def note(self, event: Event) -> None: ...

    @abstractmethod
    def recap(self) -> list[tuple[str, Colour]]:
        """The gist of the last whole turn of the other side, in a few lines; none if nothing came of it."""
