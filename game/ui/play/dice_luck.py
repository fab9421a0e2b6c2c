"""Compares the dice that were rolled with their expected values."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt


@dataclass
class Luck:
    """This totals one kind of roll. A higher total is better for the side that rolled."""

    label: str
    got: float = 0
    expected: float = 0
    variance: float = 0

    def chance(self, odds: float, happened: bool) -> None:
        self.add(happened, odds, odds * (1 - odds))

    def d6(self, value: int) -> None:
        self.add(value, 3.5, 35 / 12)

    def add(self, got: float, expected: float, variance: float) -> None:
        self.got += got
        self.expected += expected
        self.variance += variance

    @property
    def deviations(self) -> float:
        return (self.got - self.expected) / sqrt(self.variance) if self.variance else 0


def overall_luck(lucks: Iterable[Luck]) -> float:
    """Return how many standard deviations a side's rolls are above the expected, all together."""
    rolled = [luck.deviations for luck in lucks if luck.variance]
    return sum(rolled) / sqrt(len(rolled)) if rolled else 0


def luck_text(deviations: float) -> str:
    if abs(deviations) < 0.7:
        return "About as expected"
    word = "lucky" if deviations > 0 else "unlucky"
    return f"Very {word}" if abs(deviations) > 1.7 else word.capitalize()
