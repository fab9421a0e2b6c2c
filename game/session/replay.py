"""A replay is a cursor over a game's past."""

from bisect import bisect_left, bisect_right
from typing import Any

from ..content.decor import Decor
from ..core.errors import InputError
from ..core.game import Event, RefusedError, Seat
from .messages import AnySeenCommand, viewer_of
from .session import Session


class Replay:
    """Positions run from 0, the opening, to `len(replay)`. Move n leads from position n to the next."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.setup, self.layout = session.setup, session.layout
        # A game that may yet go on keeps its secrets from whoever is still to play it.
        others = [None, *session.seats] if session.outcome or not session.people else []
        self.viewers: list[Seat | None] = list(dict.fromkeys([viewer_of(session.people), *others]))
        self.position = 0
        self._length = session.moves
        self.turn_starts = [0, *(n for n in range(1, len(self) + 1) if self.turn(n) != self.turn(n - 1))]

    def __len__(self) -> int:
        return self._length

    def __bool__(self) -> bool:
        return True

    @property
    def decor(self) -> Decor:
        return self._session.decor

    def view(self, position: int, seat: Seat | None) -> Any:
        self._check_viewer(seat)
        try:
            return self._session.view_at(position, seat)
        except Exception as error:
            # Loading checks only the present position: to check every past one would take too long.
            raise InputError(f"This replay is damaged at move {position}.") from error

    def move(self, index: int, seat: Seat | None) -> AnySeenCommand:
        self._check_viewer(seat)
        return self._session.move(index, seat)

    def events(self, index: int, seat: Seat | None) -> list[Event]:
        return list(self.move(index, seat).events)

    def turn(self, position: int) -> int:
        return self._session.timeline.turn(position)

    @property
    def at_end(self) -> bool:
        return self.position == len(self)

    def seek(self, position: int) -> None:
        self.position = min(max(position, 0), len(self))

    def step(self, seat: Seat | None) -> list[Event]:
        """Go on by one move, and return what the seat saw of it."""
        if self.at_end:
            return []
        self.position += 1
        return self.events(self.position - 1, seat)

    def seek_turn(self, direction: int) -> None:
        """Go to the next start of a turn, or with a negative `direction` to the last one."""
        stops = [*self.turn_starts, len(self)]
        if direction < 0:
            self.position = stops[max(bisect_left(stops, self.position) - 1, 0)]
        else:
            self.position = stops[min(bisect_right(stops, self.position), len(stops) - 1)]

    def _check_viewer(self, seat: Seat | None) -> None:
        if seat is not None and seat not in self.viewers:
            raise RefusedError("That side's secrets are hidden until the game is over.")
