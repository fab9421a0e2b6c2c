"""How one mode's views and events look and sound, in play and in replays alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple

from ...board.geometry import Square
from ...core.game import Event, Seat, ViewT
from ..board.board_state import BoardState, Stain
from ..board.clips import Clip
from ..board.marks import Mark
from ..navigator import MenuPage
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from .event_log import EventLog
from .hud import Card, Headline
from .offscreen_markers import OffscreenMarker
from .popup import Popup


class ResultSummary(NamedTuple):
    """What the result screen says. The table's first row holds its headings."""

    title: str
    colour: Colour
    text: str
    table: Sequence[Sequence[str]]
    sound: str
    # A further screen to offer, by its button's label.
    further: tuple[str, MenuPage] | None = None


class Presenter(ABC, Generic[ViewT]):
    ambience: str

    @abstractmethod
    def board_state(self, view: ViewT) -> BoardState: ...

    @abstractmethod
    def clips(self, events: Sequence[Event], before: ViewT, after: ViewT) -> Iterable[Clip]:
        """The animation of one command, which led from the first view to the second."""

    @abstractmethod
    def event_log(self, seat: Seat | None) -> EventLog: ...

    @abstractmethod
    def headline(self, view: ViewT) -> Headline: ...

    @abstractmethod
    def cards(self, view: ViewT) -> list[Card]: ...

    @abstractmethod
    def seat_name(self, seat: Seat) -> str: ...

    @abstractmethod
    def focus(self, view: ViewT) -> list[Square]:
        """What the camera opens on."""

    @abstractmethod
    def result_summary(self, view: ViewT, seat: Seat | None) -> ResultSummary:
        """How the game ended for the person in that seat, or for an onlooker."""

    def gauges(self, ui: Ui, view: ViewT, right: float) -> float:
        """Draw at the right end of the top bar, and return where that drawing begins."""
        return right

    def marks(self, view: ViewT) -> list[Mark]:
        """What a replay lays over the board."""
        return []

    def offscreen_markers(self, view: ViewT) -> Sequence[OffscreenMarker]:
        """What to point to while it is off screen."""
        return ()

    def banner(self, events: Sequence[Event], after: ViewT) -> tuple[str, Colour] | None:
        """Words to flash over the board once those events have been shown."""
        return None

    def popups(
        self, events: Sequence[Event], after: ViewT, reduced_motion: bool, speed: float
    ) -> tuple[Popup | None, Popup | None]:
        """What to put up as those events begin to be shown, and once they have been."""
        return None, None

    def nearest_threat(self, view: ViewT) -> float | None:
        """How many squares off the nearest threat is, for the motion tracker."""
        return None

    def stains(self, events: Sequence[Event]) -> list[Stain]:
        """The marks that those events have left on the deck."""
        return []

    def speed_up(self, events: Sequence[Event], after: ViewT) -> float:
        """How much faster than usual to show the computer's move, for one that is dull to watch."""
        return 1
