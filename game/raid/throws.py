"""A throw is one handful of dice in an attack, as its events record it."""

from enum import StrEnum

from msgspec import Struct


class AttackStep(StrEnum):
    HIT = "hit"
    WOUND = "wound"
    WOUND_REROLL = "reroll"
    SAVE = "save"
    FEEL_NO_PAIN = "feel_no_pain"
    LAST_WOUND = "last_wound"
    HIT_REROLL = "hit_reroll"


class Throw(Struct, frozen=True, gc=False, array_like=True):
    """Each of these dice succeeds on `needed` or more."""

    step: AttackStep
    needed: int
    dice: tuple[int, ...]
