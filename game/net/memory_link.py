"""Both ends of this link are in one process. The host's own screen reaches its table through one."""

from collections import deque
from typing import Protocol


class AnyLink(Protocol):
    """This is all that a table and a guest need of a link. Nothing in it blocks."""

    # This is true if dialling again cannot help.
    final: bool

    @property
    def closed(self) -> str | None: ...

    def send(self, data: bytes, /) -> None: ...

    def receive(self) -> bytes | None: ...

    def close(self, reason: str, /) -> None: ...


class MemoryLink:
    def __init__(self, other: "MemoryLink | None" = None) -> None:
        self.other: MemoryLink = other or MemoryLink(self)
        self.closed: str | None = None
        self.final = False
        self.inbox: deque[bytes] = deque()

    def send(self, data: bytes) -> None:
        if not self.closed:
            self.other.inbox.append(data)

    def receive(self) -> bytes | None:
        return self.inbox.popleft() if self.inbox else None

    def close(self, reason: str) -> None:
        self.closed = self.other.closed = self.closed or reason
