"""A token bucket limits how often the other end of a link may do something."""


class Allowance:
    """It allows a burst, and then so much a second."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._at = burst, 0.0

    def spend(self, now: float, amount: int = 1) -> bool:
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._per_second), now
        allowed = self._left >= amount
        self._left -= amount * allowed
        return allowed
