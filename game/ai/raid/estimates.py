"""These cached estimates of damage let the AI weigh many attacks quickly."""

from collections.abc import Set
from functools import lru_cache
from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...raid.attack_profile import CONVERSION_RANGE, AttackConditions, AttackProfile, best_attacks
from ...raid.commands import Fight, Shoot
from ...raid.model import Model
from ...raid.odds import odds_of
from ...raid.setup import Profile
from ...raid.systems.attacks import profiles_against
from ...raid.view import RaidView


class DamageEstimate(NamedTuple):
    """The target loses `wounds` on average, and dies with probability `kill`."""

    wounds: float = 0
    kill: float = 0

    def __add__(self, other: "DamageEstimate") -> "DamageEstimate":  # type: ignore[override]
        return DamageEstimate(self.wounds + other.wounds, 1 - (1 - self.kill) * (1 - other.kill))

    def times(self, share: float) -> "DamageEstimate":
        return DamageEstimate(self.wounds * share, self.kill * share)


NO_DAMAGE = DamageEstimate()
# A raider shoots from about this range before it charges.
_CLOSE = 6


@lru_cache(1 << 12)
def damage_of(attacks: tuple[AttackProfile, ...], wounds: int, last_wound: int) -> DamageEstimate:
    odds = odds_of(attacks, wounds, last_wound)
    return DamageEstimate(odds.mean_lost, odds.kill)


def damage_from(view: RaidView, attack: Shoot | Fight) -> DamageEstimate:
    """Estimate the damage that an attack does to its first target."""
    foe = view.models[attack.aims[0].target]
    stats = profiles_against(view, attack, foe.id)
    return damage_of(stats, foe.wounds, foe.profile.last_wound)


@lru_cache(1 << 12)
def _best(attacker: Profile, defender: Profile, wounds: int, inches: int, cover: bool) -> DamageEstimate:
    """Estimate the damage of the attacker's best weapons. `inches` is 0 for melee."""
    longest = max((weapon.range for weapon in attacker.weapons), default=0)
    conditions = AttackConditions(
        half_range=2 * inches <= longest, cover=cover, far=inches > CONVERSION_RANGE
    )
    return damage_of(
        best_attacks(attacker, defender, not inches, conditions, inches), wounds, defender.last_wound
    )


def melee(attacker: Model, defender: Model) -> DamageEstimate:
    return _best(attacker.armed, defender.profile, defender.wounds, 0, False)


def gunfire(attacker: Model, defender: Model, inches: float, cover: bool = False) -> DamageEstimate:
    # Ranges come in multiples of three, so rounding up to one loses nothing and the cache stays small.
    return _best(attacker.armed, defender.profile, defender.wounds, 3 * -int(-inches // 3) or 3, cover)


def onslaught(attacker: Model, defender: Model) -> DamageEstimate:
    """Estimate a close shot and then a charge."""
    return both(gunfire(attacker, defender, _CLOSE), melee(attacker, defender), defender)


def brawl(attacker: Model, defender: Model) -> DamageEstimate:
    """Estimate the attacks of a model that is already engaged, which can fire only a pistol."""
    only_pistols = all(weapon.pistol or not weapon.range for weapon in attacker.armed.weapons)
    return onslaught(attacker, defender) if only_pistols else melee(attacker, defender)


def both(first: DamageEstimate, second: DamageEstimate, defender: Model) -> DamageEstimate:
    """Estimate two attacks in one turn, which may kill together where neither would alone."""
    wounds, kill = first + second
    if first.wounds and second.wounds:
        kill += (
            (1 - kill) * min(1, wounds / defender.wounds) * min(first.wounds, second.wounds) / defender.wounds
        )
    return DamageEstimate(min(wounds, defender.wounds), kill)


def shot_from(view: RaidView, me: Model, square: Square, foe: Model) -> DamageEstimate:
    """Estimate a shot from that square, allowing for range and cover but not for sight."""
    return gunfire(me, foe, dist(square, foe.square), view.in_cover(foe.square, square))


def blockers(view: RaidView, me: Model) -> Set[Square]:
    """Return the squares that would block the model's sight once it had left its own."""
    return view.closed.union(view.at) - {me.square}
