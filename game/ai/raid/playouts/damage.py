"""These tables give the wounds that one profile takes from another, for each rank of a roll."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ....raid.attack_profile import AttackConditions, best_attacks
from ....raid.odds import odds_of
from ....raid.setup import Profile
from ..grid import Array
from .luck import RANKS

# A model with more wounds is played out with this many.
MOST_WOUNDS = 10
# Shots are taken to be at this range.
_RANGE = 6
# Stepping through the ranks by this pairs each shot with an unrelated blow.
_STRIDE = 31


class Attack(IntEnum):
    GUNS = 0
    PISTOLS = 1
    MELEE = 2


class Damage(NamedTuple):
    """Each table is indexed by the attacker's profile, the defender's, and the wounds that it has left."""

    # This is further indexed by the `Attack` and the roll.
    lost: Array
    # A shot and a blow together kill with this probability, and take this share of the wounds.
    kill: Array
    share: Array


@lru_cache(1024)
def _between(attacker: Profile, defender: Profile) -> Array:
    pistols = replace(attacker, weapons=tuple([weapon for weapon in attacker.weapons if weapon.pistol]))
    close = AttackConditions(half_range=True)
    attacks = (
        best_attacks(attacker, defender, False, close, _RANGE),
        best_attacks(pistols, defender, False, close),
        best_attacks(attacker, defender, True),
    )
    lost, ranks = np.zeros((MOST_WOUNDS + 1, len(Attack), RANKS), np.int8), (np.arange(RANKS) + 0.5) / RANKS
    for wounds in range(1, min(MOST_WOUNDS, defender.wounds) + 1):
        for attack, stats in enumerate(attacks):
            odds = odds_of(stats, wounds, defender.last_wound).lost
            lost[wounds, attack] = np.searchsorted(np.cumsum(odds), ranks)
    return lost


@lru_cache(8)
def damage_between(profiles: tuple[Profile, ...]) -> Damage:
    lost = np.zeros((len(profiles), len(profiles), MOST_WOUNDS + 1, len(Attack), RANKS), np.int8)
    for row, attacker in enumerate(profiles):
        for column, defender in enumerate(profiles):
            if not (attacker.nurgle and defender.nurgle):
                lost[row, column] = _between(attacker, defender)
    wounds = np.maximum(np.arange(MOST_WOUNDS + 1), 1)[:, None]
    both = lost[..., Attack.GUNS, :] + lost[..., Attack.MELEE, np.arange(RANKS) * _STRIDE % RANKS]
    kill = (both >= wounds).sum(-1) / RANKS
    share = np.minimum(both, wounds).sum(-1) / (RANKS * wounds.T)
    heals = np.array([profile.traits.full_heal_each_phase for profile in profiles])[:, None]
    return Damage(lost, kill.astype(np.float32), np.where(heals, kill, share).astype(np.float32))
