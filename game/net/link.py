"""A link is a polled pipe of whole messages. Nothing here blocks except `wait`."""

import threading
from collections import deque

# An empty message takes memory too.
_MESSAGE_OVERHEAD = 64
_activity = threading.Event()


def wait(seconds: float) -> None:
    """Sleep until any link or listener has had news since the last call, or the time is up."""
    if _activity.wait(seconds):
        _activity.clear()


def wake() -> None:
    """End the current or next `wait`. Any thread may call this."""
    _activity.set()


class MessageQueue:
    """Messages that pass between threads, with a count of the memory that they take."""

    def __init__(self) -> None:
        self.size = 0
        self._messages: deque[bytes] = deque()
        self._lock = threading.Lock()

    def put(self, message: bytes) -> None:
        with self._lock:
            self._messages.append(message)
            self.size += len(message) + _MESSAGE_OVERHEAD

    def take(self) -> bytes | None:
        with self._lock:
            if not self._messages:
                return None
            self.size -= len(self._messages[0]) + _MESSAGE_OVERHEAD
            return self._messages.popleft()

    def clear(self) -> None:
        with self._lock:
            self._messages.clear()
            self.size = 0


class Link:
    """One end of a pipe. Messages arrive whole and in order, and may be sent while it still connects."""

    def __init__(self) -> None:
        # This turns true once both ends have greeted, and stays so.
        self.connected = False
        # This is true if dialling again cannot help: the certificate, the secret or the release is wrong.
        self.final = False
        self._inbox = MessageQueue()
        self._reason: str | None = None

    @property
    def closed(self) -> str | None:
        """Why the link ended, in plain words. It is None until all that arrived has been received."""
        reason = self._reason
        return None if self._inbox.size else reason

    def receive(self) -> bytes | None:
        return self._inbox.take()

    def send(self, message: bytes) -> None:
        """Queue a message. A link that has ended ignores it."""
        if self._reason is None:
            self._transmit(message)

    def close(self, reason: str = "The connection was closed.") -> None:
        """Deliver what was sent, then end. The other end's `closed` gets up to 120 bytes of the reason."""
        if self._end(reason):
            self._hang_up(reason)
        self._inbox.clear()

    def _deliver(self, message: bytes) -> None:
        if self._reason is None:
            self._inbox.put(message)
            wake()

    def _end(self, reason: str) -> bool:
        """Keep the first reason given, and return whether this was it."""
        if self._reason is not None:
            return False
        self._reason = reason
        wake()
        return True

    def _transmit(self, message: bytes) -> None:
        raise NotImplementedError

    def _hang_up(self, reason: str) -> None:
        raise NotImplementedError
