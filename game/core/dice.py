"""Dice are only a seed and a counter, so that a snapshot holds their whole state."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
_MASK = (1 << 64) - 1
# A number gives quick dice, whose next rolls could be worked out from earlier ones. Text is a secret key.
Seed = int | str


def dice_key(seed: int | None = None) -> str:
    """Return a random key for a hosted game's dice, or the one that a chosen seed stands for."""
    return secrets.token_hex(32) if seed is None else hashlib.sha256(f"{seed} key".encode()).hexdigest()


def derive_seed(seed: Seed, purpose: object) -> int:
    """Return a seed for another random stream, which tells nothing of the first."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:6])


class Dice:
    def __init__(self, seed: Seed, count: int = 0) -> None:
        self.reset(seed, count)

    def reset(self, seed: Seed, count: int = 0) -> None:
        self.seed: Seed = seed if isinstance(seed, str) else seed & _MASK
        self.count = count

    def below(self, bound: int) -> int:
        """Return a number from 0 to `bound` - 1."""
        self.count += 1
        if isinstance(self.seed, str):
            return int.from_bytes(hmac.digest(self.seed.encode(), b"%d" % self.count, "sha256")) % bound
        # SplitMix64: the nth number needs no earlier one, and is the same in every Python.
        z = (self.seed + self.count * 0x9E3779B97F4A7C15) & _MASK
        z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ z >> 27) * 0x94D049BB133111EB) & _MASK
        return (z ^ z >> 31) % bound

    def d6(self) -> int:
        return self.below(6) + 1

    def d3(self) -> int:
        return (self.d6() + 1) // 2

    def roll(self, count: int) -> tuple[int, ...]:
        """Roll `count` six-sided dice."""
        return tuple([self.d6() for _ in range(count)])

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]


class OutOfDiceError(Exception):
    """Scripted dice were asked for more than the script holds."""


class ScriptedDice(Dice):
    """These dice give the listed d6 results in order. Other draws, such as cards, come from `seed`."""

    def __init__(self, script: Sequence[int], seed: int = 0) -> None:
        super().__init__(seed)
        self.script = script
        self._draws = Dice(seed)

    def below(self, bound: int) -> int:
        return self._draws.below(bound)

    def d6(self) -> int:
        if self.count == len(self.script):
            raise OutOfDiceError(f"more than the {len(self.script)} listed dice were rolled")
        self.count += 1
        return self.script[self.count - 1]
