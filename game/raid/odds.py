"""The exact odds of attacks."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from icepool import Die, d, d6

from .setup import Amount, Profile, Weapon
from .terms import Situation, Terms, terms_of


class Odds(NamedTuple):
    """`mean_damage` counts overkill and ignores the last-wound roll. `lost[n]` is the chance that the target
    loses exactly n wounds."""

    mean_damage: Fraction
    kill: Fraction
    lost: tuple[Fraction, ...]


def _die(amount: Amount) -> Any:
    return amount.dice @ d(amount.sides) + amount.plus


def _unsaved(terms: Terms) -> Any:
    """How many wounds one attack gets past the save."""
    ordinary, critical = (
        d6.map(lambda roll, save=save: int(roll < save)) for save in (terms.save, terms.critical_save)
    )
    roll = d6.map(lambda face: d6 if terms.twin_linked and face < terms.wound else face)
    hit = roll.map(
        lambda face: critical if face >= terms.critical else ordinary if face >= terms.wound else 0
    )
    if not terms.hit:
        return hit
    critical_hit = (ordinary if terms.lethal else hit) + terms.sustained @ hit
    return d6.map(lambda face: critical_hit if face == 6 else hit if face >= terms.hit else 0)


@lru_cache(256)
def odds_of(attacks: tuple[Terms, ...], wounds: int, last_wound: int) -> Odds:
    """Of all those attacks together, on one target with that many wounds left."""
    fnp = attacks[0].fnp
    # Past this much damage, more changes nothing unless the target can shrug it off.
    enough = wounds if min(fnp, last_wound) > 6 else None
    total, mean = Die([0]), Fraction(0)
    for terms in attacks:
        count, unsaved, damage = _die(terms.attacks), _unsaved(terms), _die(terms.damage).map(terms.harm)
        mean += count.mean() * unsaved.mean() * damage.mean() * Fraction(fnp - 1, 6)
        dealt = (count @ unsaved).simplify() @ damage.clip(None, enough)
        total = (total + dealt).clip(None, enough).simplify()
    lost = _losses(total, wounds, fnp, min(fnp, last_wound))
    return Odds(mean, lost[-1], lost)


def _losses(damage: Any, wounds: int, fnp: int, last_wound: int) -> tuple[Fraction, ...]:
    """Follows Feel No Pain through the damage, point by point. `ways[n]` of the 6 ** points lose n wounds."""
    felt = [*[fnp - 1] * (wounds - 1), last_wound - 1, 0]
    ways, sums = [1, *[0] * wounds], [0] * (wounds + 1)
    for points in range(damage.max_outcome() + 1):
        sums = [
            6 * before + damage.quantity(points) * count for before, count in zip(sums, ways, strict=True)
        ]
        ways = [ways[n] * (6 - felt[n]) + (n and ways[n - 1] * felt[n - 1]) for n in range(wounds + 1)]
    return tuple(Fraction(count, sum(sums)) for count in sums)


def attack_odds(attacker: Profile, weapon: Weapon, defender: Profile, situation: Situation) -> Odds:
    """One use of the weapon on an unhurt defender."""
    return odds_of((terms_of(attacker, weapon, defender, situation),), defender.wounds, defender.last_wound)
