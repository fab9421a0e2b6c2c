"""A peer is the host's record of one client."""

from collections import deque
from dataclasses import dataclass, field

from ..core.game import Seat
from ..core.world import Component, Entities
from .history import differences
from .messages import AnySeenCommand, Message, ViewChange, viewer_of
from .session import Session


@dataclass(eq=False)
class Peer:
    """This holds a client's seats, what it has been told, and what is still to be sent."""

    seats: tuple[Seat, ...]
    outbox: deque[Message] = field(default_factory=deque)
    known_moves: int = 0
    known_views: dict[Seat | None, Entities] = field(default_factory=dict)

    def new_moves(self, session: Session) -> tuple[int, tuple[AnySeenCommand, ...]]:
        """Return how many known moves still stand, and those after them, which then count as known."""
        kept, self.known_moves = min(self.known_moves, session.moves), session.moves
        return kept, tuple(session.history(viewer_of(self.seats), kept))

    def view_changes(self, session: Session) -> tuple[ViewChange[Component], ...]:
        """Return how the client's views have changed, which then counts as known."""
        views = []
        for seat in dict.fromkeys((viewer_of(self.seats), *self.seats)):
            entities = session.view(seat).entities
            views.append(ViewChange(seat, differences(self.known_views.get(seat, {}), entities)))
            self.known_views[seat] = entities
        return tuple(views)
