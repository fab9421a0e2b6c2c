"""The computer plays a guest's seats from this machine, and knows only what the host has sent."""

import time

from ..session.messages import Refused
from ..session.seats import AiPlayers
from ..session.session import fresh_seed
from .guest import Guest
from .limits import LIMITS

# This keeps the quickest player well within what a host takes from one guest.
_LEAST_GAP = 1.5 / LIMITS.from_guest.messages_per_second


class ComputerSeat:
    def __init__(self, guest: Guest, level: str | None) -> None:
        """With no `level`, it only watches."""
        self.guest, self.level = guest, level
        self._players: AiPlayers | None = None
        self._next_move = 0.0

    def update(self) -> float | None:
        """Take in the news and answer it. Return the seconds until a move that is held back, if one is."""
        if not (client := self.guest.client):
            return None
        with self.guest.guard():
            while message := client.receive():
                if isinstance(message, Refused):
                    # The players' plans no longer fit the position.
                    self._players = None
            if (
                not (self.level and self.guest.connected and client.local_to_move)
                or client.pending
                or client.latest.delegated
            ):
                return None
            if (pause := self._next_move - time.monotonic()) > 0:
                return pause
            assert client.decision
            self._next_move = time.monotonic() + _LEAST_GAP
            if self._players is None:
                self._players = AiPlayers(client.layout.mode, fresh_seed())
            view = client.view(client.decision.seat)
            client.submit(self._players.answer(view, view, client.decision.seat, self.level))
        return None
