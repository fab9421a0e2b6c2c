"""A standing order says what a player does not want to be asked. The host gives those answers itself."""

from enum import StrEnum
from typing import Annotated, NamedTuple, Self

from msgspec import Meta, Struct

from .settings import When

_Few = Meta(max_length=2000)


class Reason(StrEnum):
    ASSAULT = "assault"
    JAM = "jam"
    CLEARED = "cleared"
    ESCAPE = "escape"


class Concern(NamedTuple):
    """`witness` is the model that could do something about it. A jam concerns no one stealer."""

    reason: Reason
    witness: int
    stealer: int | None = None


class StandingOrder(Struct, frozen=True, omit_defaults=True):
    """The first four fields are the player's settings. The rest lasts for `turn` alone."""

    when: When = "threat"
    within: int = 4
    obvious_answers: bool = True
    raid_asks_all: bool = False

    turn: int = 0
    breaking_in: bool = False
    passing_turn: bool = False
    # These are the stealer that may finish its move, and the one to shoot at every chance.
    ignored: int | None = None
    target: int | None = None
    # The player has passed on these, and is not asked about them again.
    declined: Annotated[frozenset[Concern], _Few] = frozenset()
    # These models have cleared a jam in an interrupt, and may want to go back on overwatch.
    cleared: Annotated[frozenset[int], _Few] = frozenset()
    # These raiders do not react.
    holding_fire: Annotated[frozenset[int], _Few] = frozenset()

    def in_turn(self, turn: int) -> Self:
        """Return the order as it stands in that turn."""
        if turn == self.turn:
            return self
        return type(self)(self.when, self.within, self.obvious_answers, self.raid_asks_all, turn)
