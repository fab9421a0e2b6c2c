"""Quick, close estimates of attacks, for weighing many of them."""

from collections.abc import Set
from functools import lru_cache
from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...raid.commands import Fight, Shoot
from ...raid.model import Model
from ...raid.setup import Profile
from ...raid.terms import Situation, Terms, best_terms, chance, unsaved_per_attack
from ...raid.view import RaidView


class Blow(NamedTuple):
    """The wounds that a target loses on average, and the chance that it dies."""

    wounds: float = 0
    kill: float = 0

    def __add__(self, other: "Blow") -> "Blow":  # type: ignore[override]
        return Blow(self.wounds + other.wounds, 1 - (1 - self.kill) * (1 - other.kill))

    def times(self, share: float) -> "Blow":
        return Blow(self.wounds * share, self.kill * share)


NO_BLOW = Blow()


@lru_cache(1 << 12)
def blow_of(attacks: tuple[Terms, ...], wounds: int, last_wound: int) -> Blow:
    """Takes each weapon to make its mean number of attacks, and each attack to get through at most once."""
    lost = [1.0] + [0.0] * wounds
    for terms in attacks:
        count = max(1, round(terms.attacks.mean))
        through = min(1.0, unsaved_per_attack(terms) * terms.attacks.mean / count)
        harms = terms.harms()
        felt = [1 - chance(terms.fnp)] * (wounds - 1) + [1 - chance(min(terms.fnp, last_wound)), 0]
        for _ in range(count):
            after, lost = lost, [share * (1 - through) for share in lost]
            for points in range(1, max(harms) + 1):
                after = [
                    after[n] * (1 - felt[n]) + (n and after[n - 1] * felt[n - 1]) for n in range(wounds + 1)
                ]
                weight = through * harms.count(points) / len(harms)
                lost = [share + weight * more for share, more in zip(lost, after, strict=True)]
    return Blow(sum(n * share for n, share in enumerate(lost)), lost[-1])


def blow_from(view: RaidView, attack: Shoot | Fight) -> Blow:
    """Of an attack that has one target."""
    foe = view.models[attack.aims[0].target]
    return blow_of(
        tuple([view.terms(attack, aim) for aim in attack.aims]), foe.wounds, foe.profile.last_wound
    )


@lru_cache(1 << 12)
def _best(attacker: Profile, defender: Profile, wounds: int, inches: int, cover: bool) -> Blow:
    """`inches` is 0 for melee."""
    longest = max(weapon.range for weapon in attacker.weapons)
    setting = Situation(half_range=2 * inches <= longest, cover=cover)
    return blow_of(best_terms(attacker, defender, not inches, setting, inches), wounds, defender.last_wound)


def melee(attacker: Model, defender: Model) -> Blow:
    return _best(attacker.profile, defender.profile, defender.wounds, 0, False)


def gunfire(attacker: Model, defender: Model, inches: float, cover: bool = False) -> Blow:
    # Ranges come in multiples of three, so rounding up to one loses nothing and the cache stays small.
    return _best(attacker.profile, defender.profile, defender.wounds, 3 * -int(-inches // 3) or 3, cover)


def shot_from(view: RaidView, me: Model, square: Square, foe: Model) -> Blow:
    """Range and cover allowed for, but not sight."""
    return gunfire(me, foe, dist(square, foe.square), view.in_cover(foe.square, square))


def blockers(view: RaidView, me: Model) -> Set[Square]:
    """What would block the model's sight once it had left its square."""
    return view.closed.union(view.at) - {me.square}
