"""Dials a guest's table again, less and less often, whenever the link is cut."""

from collections.abc import Callable

from .memory_link import AnyLink
from .protocol import FromGuest, encode
from .text import one_line

FIRST_PAUSE, LONGEST_PAUSE = 0.1, 3.0
# A host that takes the call, and then says nothing for this long, is dialled again.
ANSWER_SECONDS = 30.0


class Redialler:
    def __init__(self, dial: Callable[[], AnyLink]) -> None:
        self.failure = ""
        # This is true if the last call failed in a way that another would too.
        self.hopeless = False
        self._dial = dial
        self._link: AnyLink | None = None
        self._wait, self._pause = 0.0, FIRST_PAUSE
        self._answered = False

    @property
    def down(self) -> bool:
        return self._link is None

    def update(self, dt: float) -> bool:
        """Return whether a new link has just been dialled."""
        self._wait -= dt
        if self._wait > 0 or self._answered:
            return False
        if self._link:
            self.hang_up("The host does not answer.")
            return False
        self._link, self._wait = self._dial(), ANSWER_SECONDS
        return True

    def succeeded(self) -> None:
        self._answered, self._pause, self.failure = True, FIRST_PAUSE, ""

    def send(self, message: FromGuest) -> None:
        if self._link:
            self._link.send(encode(message))

    def receive(self) -> bytes | None:
        """What was sent before a link was cut is still read."""
        if not (link := self._link):
            return None
        closed, data = link.closed, link.receive()
        if data is None and closed:
            self.hopeless = link.final
            self.hang_up(closed)
        return data

    def hang_up(self, reason: str) -> None:
        if self._link:
            self._link.close(reason)
            self._link, self._answered, self.failure = None, False, one_line(reason)
            self._wait, self._pause = self._pause, min(2 * self._pause, LONGEST_PAUSE)
