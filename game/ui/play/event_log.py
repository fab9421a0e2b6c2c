"""The base of both modes' event logs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from ...core.game import Event, Seat
from ..widgets.theme import Colour
from .dice_luck import Luck
from .log_panel import LogEntry

RECAP_LINES = 6


class ModelSummary(NamedTuple):
    """The result screen shows one of these under each portrait."""

    name: str
    portrait: str
    detail: str
    fallen: bool
    portrait_seed: int | None = None


class EventLog(ABC):
    """A log only reads forwards. After an undo or a jump, a new one reads the game from the start."""

    def __init__(self) -> None:
        self.entries: list[LogEntry] = []
        # This is all that the scenario has said.
        self.story: tuple[str, ...] = ()
        # The keys are the sides' names on the result screen.
        self.luck: dict[str, list[Luck]] = {}

    def read(self, events: Iterable[Event]) -> None:
        for event in events:
            self.add_event(event)

    def add_roll(self, sentence: str, who: str, dice: tuple[int, ...], verdict: str, colour: Colour) -> None:
        self.entries.append(LogEntry(f"{sentence}: {verdict}", who, dice, verdict, colour))

    def add_story(self, text: str) -> None:
        self.entries.append(LogEntry(text, story=True))
        self.story = (*self.story, text)

    def model_summaries(self, seat: Seat | None) -> list[ModelSummary]:
        return []

    @abstractmethod
    def add_event(self, event: Event) -> None: ...

    @abstractmethod
    def recap(self) -> list[tuple[str, Colour]]:
        """Summarize the other side's last turn in a few lines, or in none if nothing happened."""
