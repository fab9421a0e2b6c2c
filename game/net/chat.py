"""Keeps the table's chat, and limits how often each member may use it."""

import secrets
from collections import deque

from .allowance import Allowance
from .lobby import ChatLine

KEPT_LINES = 100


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
