"""Odds over several rolls. The players use only + - * / and `fsum`, which give the same bits everywhere."""

from functools import cache

from ...mission import combat_rules, odds
from ...mission.setup import Profile, Rules, Weapon


@cache
def hit(dice: int, need: int) -> float:
    miss = 1.0
    for _ in range(dice):
        miss *= (need - 1) / 6
    return 1 - miss


def shot(weapon: Weapon, misses: int = 0) -> float:
    """That a shot kills, after that many paid misses."""
    return hit(weapon.dice, combat_rules.kill_score(weapon, misses))


def ally_hit(weapon: Weapon) -> float:
    return hit(weapon.dice, combat_rules.ally_kill_score(weapon))


@cache
def overwatch_chances(gun: Weapon) -> tuple[float, ...]:
    """For 0, 1, 2 and more overwatch shots: that a stealer dies before they end or the gun jams."""
    kill = shot(gun)
    goes_on = (1 - kill) * (1 - odds.jam_chance(gun))
    dead = [0.0]
    for _ in range(16):
        dead.append(kill + goes_on * dead[-1])
    return tuple(dead)


@cache
def wear(gun: Weapon) -> float:
    """Jams for each kill on overwatch."""
    return odds.jam_chance(gun) / shot(gun)


@cache
def assault_chances(stealer: Profile, victim: Profile, faced: bool) -> tuple[tuple[float, float], ...]:
    """For 0, 1, 2 and more assaults in a row: that the victim dies, and that the stealer does."""
    rounds = [(0.0, 0.0)]
    for number in range(12):
        # A victim that lives turns to its attacker.
        kills, dies = odds.assault_odds(stealer, victim, faced or number > 0)
        killed, died = rounds[-1]
        going = 1 - killed - died
        rounds.append((killed + going * kills, died + going * dies))
    return tuple(rounds)


def smashing(rules: Rules) -> tuple[tuple[float, float], ...]:
    """As `mauling`, for a duct."""
    return _smashing(rules.stealer.assault_dice, rules.door_score - rules.stealer.assault_bonus)


@cache
def _smashing(dice: int, need: int) -> tuple[tuple[float, float], ...]:
    return tuple((hit(dice * rounds, need), 0.0) for rounds in range(13))
