"""These odds span several rolls. They use only + - * / and `fsum`, which give the same bits everywhere."""

from functools import cache

from msgspec.structs import replace

from ...mission import combat_rules, odds
from ...mission.setup import Profile, Rules, Weapon

# For each number of assaults, these are the chances that the victim dies and that the stealer does.
Rounds = tuple[tuple[float, float], ...]


@cache
def hit(dice: int, need: int) -> float:
    miss = 1.0
    for _ in range(dice):
        miss *= (need - 1) / 6
    return 1 - miss


@cache
def shot(weapon: Weapon, misses: int = 0) -> float:
    """Return the chance that a shot kills, after that many paid misses."""
    return hit(weapon.dice, combat_rules.kill_score(weapon, misses))


@cache
def with_rerolls(launcher: Weapon, firer: Profile) -> Weapon:
    """Return a frag weapon that rolls the firer's every try at a direct hit at once."""
    return replace(launcher, dice=launcher.dice * combat_rules.direct_hit_rolls(firer))


def ally_hit(weapon: Weapon) -> float:
    return hit(weapon.dice, combat_rules.ally_kill_score(weapon))


@cache
def overwatch_chances(gun: Weapon) -> tuple[float, ...]:
    """Return the chance that a stealer dies within 0, 1, 2 and more overwatch shots, allowing for jams."""
    kill = shot(gun)
    goes_on = (1 - kill) * (1 - odds.jam_chance(gun))
    dead = [0.0]
    for _ in range(16):
        dead.append(kill + goes_on * dead[-1])
    return tuple(dead)


@cache
def jams_per_kill(gun: Weapon) -> float:
    return odds.jam_chance(gun) / shot(gun)


@cache
def overwatch_odds(gun: Weapon | None) -> tuple[tuple[float, ...], float]:
    """Return `overwatch_chances` and `jams_per_kill`, which are empty for a model without a gun."""
    return (overwatch_chances(gun), jams_per_kill(gun)) if gun else ((), 0.0)


@cache
def assault_chances(stealer: Profile, victim: Profile, faced: bool, wounds: int = 1) -> Rounds:
    """Return the chances that the victim dies, and that the stealer does, in 0, 1, 2 and more assaults.

    A wound counts as its share of the stealer's death.
    """
    rounds = [(0.0, 0.0)]
    for number in range(12):
        # A victim that lives turns to its attacker.
        kills, dies = odds.assault_odds(stealer, victim, faced or number > 0)
        killed, died = rounds[-1]
        going = 1 - killed - died
        rounds.append((killed + going * kills, died + going * dies / wounds))
    return tuple(rounds)


def duct_chances(rules: Rules, stealer: Profile) -> Rounds:
    """Return the same table as `assault_chances`, for a duct."""
    return _duct_chances(stealer.assault_dice, min(7, max(1, rules.door_score - stealer.assault_bonus)))


@cache
def _duct_chances(dice: int, need: int) -> Rounds:
    return tuple((hit(dice * rounds, need), 0.0) for rounds in range(13))
