"""This module gives the exact chances of a mission's rolls."""

from functools import cache
from math import fsum

import icepool

from . import combat_rules
from .setup import Profile, Rules, Weapon, WeaponKind
from .systems.assault import breaks
from .systems.overwatch import jams


def kill_chance(dice: int, need: int) -> float:
    """Return the chance that any of that many dice reaches `need`."""
    return 1 - ((need - 1) / 6) ** dice


def shot_chance(rules: Rules, firer: Profile, weapon: Weapon) -> float:
    """Return the chance that one attack hits the stealer that it is aimed at, without sustained fire."""
    if weapon.kind is not WeaponKind.FRAG:
        return kill_chance(weapon.dice, weapon.kill)
    direct = kill_chance(weapon.dice * combat_rules.direct_hit_rolls(firer), weapon.kill)
    return 1 - (1 - direct) * (1 - kill_chance(1, rules.frag_kill))


def unsaved_chance(save: int | None) -> float:
    """Return the chance that a hit gets past a save."""
    return (save - 1) / 6 if save else 1.0


@cache
def throws(count: int) -> list[tuple[tuple[int, ...], float]]:
    """Return each throw of that many dice, sorted upwards, with its chance."""
    pool = icepool.d6.pool(count).expand()
    return [(throw, float(pool.probability(throw))) for throw in pool.outcomes()]


@cache
def jam_chance(weapon: Weapon) -> float:
    """Return the chance that one overwatch shot jams."""
    return fsum(chance for dice, chance in throws(weapon.dice) if jams(weapon, dice))


def break_chance(profile: Profile, rules: Rules, bulkhead: bool = False) -> float:
    """Return the chance that one assault destroys a door or duct, or a bulkhead."""
    return fsum(
        chance for dice, chance in throws(profile.assault_dice) if breaks(rules, profile, dice, bulkhead)
    )


def should_reroll(score: int, stealer_dice: tuple[int, ...]) -> bool:
    """Return whether a re-roll pays: when losing, or on a tie with more to gain than to lose."""
    *others, best = sorted(stealer_dice)
    if best != score:
        return best > score
    return max(others, default=0) < score and score - 1 > 6 - score


def _margins(model: Profile, stealer: Profile) -> list[tuple[int, float]]:
    """Return each amount by which the model may beat the stealer, with its chance."""
    margins = []
    for dice, chance in throws(model.assault_dice):
        score = dice[-1] + model.assault_bonus - stealer.assault_bonus
        for stealer_dice, stealer_chance in throws(stealer.assault_dice):
            again = model.reroll and should_reroll(score, stealer_dice)
            bests = [max((*stealer_dice[:-1], die)) for die in range(1, 7)] if again else [stealer_dice[-1]]
            margins += [(score - best, chance * stealer_chance / len(bests)) for best in bests]
    return margins


@cache
def assault_odds(attacker: Profile, defender: Profile, defender_faces: bool = True) -> tuple[float, float]:
    """Return the chances that the attacker kills and that it dies, re-rolling as `should_reroll` says."""
    if defender.reroll:
        margins = [(-margin, chance) for margin, chance in _margins(defender, attacker)]
    else:
        margins = _margins(attacker, defender)
    kills = fsum(chance for margin, chance in margins if margin > 0)
    return kills, fsum(chance for margin, chance in margins if margin < 0 and defender_faces)
