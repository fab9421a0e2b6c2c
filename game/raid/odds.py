"""The odds of attacks are worked out in full, as floats for the screen and the AI or as exact fractions.

Each roll is a table of the ways from one count of lost wounds to another. Its size depends on the target's
wounds alone, so the work hardly grows with the attacks or their damage.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, reduce
from math import lcm
from operator import mul
from typing import Any, NamedTuple

from .attack_profile import AttackConditions, AttackProfile, attack_profile
from .setup import Amount, Profile, Weapon

# `table[a][b]` weighs the way from a to b, and is 0 where b < a. The last entry is the weight of certainty.
# Weights are all floats, or all whole numbers, whose thousands of digits would be too slow for the screen.
_Table = list[list[Any]]


class Odds(NamedTuple):
    """`lost[n]` is the chance that the target loses exactly n wounds."""

    lost: tuple[float, ...]

    @property
    def kill(self) -> float:
        return self.lost[-1]

    @property
    def mean_lost(self) -> float:
        return sum(wounds * share for wounds, share in enumerate(self.lost))


class ExactOdds(NamedTuple):
    """`mean_damage` counts overkill and ignores the last-wound roll."""

    mean_damage: Fraction
    kill: Fraction


def _then(first: _Table, second: _Table) -> _Table:
    """Combine one roll with the next. `first` may be a single row."""
    columns = list(zip(*second, strict=True))
    return [
        [0] * start + [sum(map(mul, row, column)) for column in columns[start:]]
        for start, row in enumerate(first)
    ]


def _either(outcomes: Iterable[tuple[int, _Table]]) -> _Table:
    """Mix the tables, each weighted by its ways to come up."""
    ways, tables = zip(*[outcome for outcome in outcomes if outcome[0]], strict=True)
    wholes = [table[-1][-1] for table in tables]
    exact = isinstance(wholes[0], int)
    common = lcm(*wholes) if exact else 1 / sum(ways)
    scales = [
        count * (common // whole if exact else common / whole)
        for count, whole in zip(ways, wholes, strict=True)
    ]
    return [
        [sum(map(mul, scales, cells)) for cells in zip(*rows, strict=True)]
        for rows in zip(*tables, strict=True)
    ]


def _nothing(like: _Table) -> _Table:
    weight, size = type(like[-1][-1]), len(like)
    return [[weight(start == end) for end in range(size)] for start in range(size)]


def _powers(table: _Table, most: int) -> list[_Table]:
    """List the tables for the roll made no times, once, and so on."""
    powers = [_nothing(table), table]
    while len(powers) <= most:
        powers.append(_then(powers[-1], table))
    return powers


def _times(table: _Table, count: int) -> _Table:
    if count < 2:
        return table if count else _nothing(table)
    half = _times(_then(table, table), count // 2)
    return _then(half, table) if count % 2 else half


def _repeated(table: _Table, amount: Amount) -> _Table:
    """Return the table for the roll made as often as the amount comes to."""
    result = _times(table, amount.plus)
    for sides in set(amount.pool):
        die = _either((1, power) for power in _powers(table, sides)[1:])
        result = _then(result, _times(die, amount.pool.count(sides)))
    return result


def _die(successes: list[tuple[int, _Table]], failures: int, rerolled: int, nothing: _Table) -> _Table:
    """Return the table for a die of which `rerolled` of the failing faces are rolled again."""
    once = _either([*successes, (failures, nothing)])
    return _either([*successes, (rerolled, once), (failures - rerolled, nothing)]) if rerolled else once


def _attack(stats: AttackProfile, point: _Table) -> _Table:
    """Return the table for one attack, given that for one point of damage."""
    nothing, harms = _nothing(point), stats.harms()
    points = _powers(point, max(harms))
    damage = _either((ways, points[harm]) for harm, ways in harms.items())
    ordinary, critical = (
        _either([(save - 1, damage), (7 - save, nothing)]) for save in (stats.save, stats.critical_save)
    )
    wounding = [(7 - stats.critical, critical), (stats.critical - stats.wound, ordinary)]
    hit = _die(wounding, stats.wound - 1, stats.wound_reroll, nothing)
    if not stats.hit:
        return hit
    critical_hit = _then(ordinary if stats.lethal else hit, _repeated(hit, stats.sustained))
    hitting = [(7 - stats.critical_hit, critical_hit), (stats.critical_hit - stats.hit, hit)]
    return _die(hitting, stats.hit - 1, stats.hit_reroll, nothing)


def _volley(stats: AttackProfile, point: _Table) -> _Table:
    return _repeated(_attack(stats, point), stats.attacks)


def _point(wounds: int, fnp: int, last_wound: int) -> _Table:
    """Return the table for one point of damage, in faces of the Feel No Pain die."""
    felt = [*[fnp - 1] * (wounds - 1), min(fnp, last_wound) - 1, 0]
    return [
        [6 - faces if end == start else faces * (end == start + 1) for end in range(wounds + 1)]
        for start, faces in enumerate(felt)
    ]


@lru_cache(1 << 10)
def _chances(stats: AttackProfile, wounds: int, last_wound: int) -> _Table:
    return _volley(stats, [[faces / 6 for faces in row] for row in _point(wounds, stats.fnp, last_wound)])


@lru_cache(1 << 12)
def odds_of(attacks: tuple[AttackProfile, ...], wounds: int, last_wound: int) -> Odds:
    """Return the odds of all those attacks together, on one target with that many wounds left."""
    tables = [_chances(stats, wounds, last_wound) for stats in attacks]
    (lost,) = reduce(_then, tables, [[1.0] + [0.0] * wounds])
    # Dividing keeps a certain kill at exactly 1, whatever was rounded on the way.
    whole = sum(lost)
    return Odds(tuple([weight / whole for weight in lost]))


def attack_odds(
    attacker: Profile, weapon: Weapon, defender: Profile, conditions: AttackConditions
) -> ExactOdds:
    """Return the exact odds of one use of the weapon on an unhurt defender."""
    stats = attack_profile(attacker, weapon, defender, conditions)
    lost = _volley(stats, _point(defender.wounds, stats.fnp, defender.last_wound))[0]
    # The corner of this table adds up from roll to roll, so it ends as the mean of the points felt.
    whole, felt = _volley(stats, [[6, stats.fnp - 1], [0, 6]])[0]
    return ExactOdds(Fraction(felt, whole), Fraction(lost[-1], sum(lost)))
