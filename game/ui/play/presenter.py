"""The interface through which the play and replay screens show either mode."""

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
from .cards import Card
from .event_log import EventLog
from .hud import Headline
from .objective_panel import ObjectiveList
from .offscreen_markers import OffscreenMarker
from .popup import Popup


class ResultSummary(NamedTuple):
    """This is what the result screen says. The table's first row holds its headings."""

    title: str
    colour: Colour
    text: str
    table: Sequence[Sequence[str]]
    sound: str
    # This is an extra button's label and the screen that it opens.
    next_page: tuple[str, MenuPage] | None = None
    # This is the map's own text for this ending.
    story: str = ""


class Presenter(ABC, Generic[ViewT]):
    """A presenter turns one mode's views and events into things to draw and play."""

    ambience: str

    @abstractmethod
    def board_state(self, view: ViewT) -> BoardState: ...

    @abstractmethod
    def clips(self, events: Sequence[Event], before: ViewT, after: ViewT) -> Iterable[Clip]:
        """Return the animation of one command, which led from `before` to `after`."""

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
        """Return the squares that the camera starts on."""

    @abstractmethod
    def result_summary(self, view: ViewT, seat: Seat | None) -> ResultSummary:
        """Describe the result for the player in that seat, or for a spectator."""

    def objectives(self, view: ViewT) -> ObjectiveList:
        """Return what the panel lists. It is empty where the top bar says it all."""
        return ObjectiveList()

    def opening_story(self, view: ViewT, past: Sequence[Event]) -> list[str]:
        """Return what triggers said before the first command, of which a history has no events."""
        return []

    def scenario_marks(self, view: ViewT, pointed: Square | None) -> list[Mark]:
        """Return the marks of objectives' regions, and of what each console opens."""
        return []

    def gauges(self, ui: Ui, view: ViewT, right: float) -> float:
        """Draw at the right end of the top bar, and return the drawing's left edge."""
        return right

    def marks(self, view: ViewT) -> list[Mark]:
        """Return the marks that a replay draws over the board."""
        return []

    def offscreen_markers(self, view: ViewT) -> Sequence[OffscreenMarker]:
        """Return the things to point at while they are off screen."""
        return ()

    def banner(self, events: Sequence[Event], after: ViewT) -> tuple[str, Colour] | None:
        """Return the words to flash over the board after those events, if any."""
        return None

    def popups(
        self, events: Sequence[Event], after: ViewT, reduced_motion: bool, speed: float
    ) -> tuple[Popup | None, Popup | None]:
        """Return the popups to show before and after those events are animated."""
        return None, None

    def nearest_threat(self, view: ViewT) -> float | None:
        """Return the distance in squares to the nearest enemy, for the motion tracker."""
        return None

    def stains(self, events: Sequence[Event]) -> list[Stain]:
        """Return the stains that those events leave on the floor."""
        return []

    def speed_up(self, events: Sequence[Event], after: ViewT) -> float:
        """Return how many times faster than usual to animate the computer's move."""
        return 1
