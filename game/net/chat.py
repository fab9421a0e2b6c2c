"""The table's chat, and how often each member may use it."""

import secrets
from collections import deque

from .lobby import ChatLine

KEPT_LINES = 100


class Allowance:
    """It allows a burst of acts, and then so many a second."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._at = float(burst), 0.0

    def spend(self, now: float) -> bool:
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._per_second), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class Allowances:
    def __init__(self) -> None:
        self.chat, self.pings, self.lobby = Allowance(5, 1), Allowance(5, 1), Allowance(40, 5)


class Chat:
    def __init__(self) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=KEPT_LINES)
        self.unsent: list[ChatLine] = []

    def add(self, text: str, name: str = "", host: bool = False) -> None:
        if (line := ChatLine(secrets.randbits(52), text, name, host)).text:
            self.unsent.append(line)

    def take_unsent(self) -> list[ChatLine]:
        fresh, self.unsent = self.unsent, []
        self.lines.extend(fresh)
        return fresh
