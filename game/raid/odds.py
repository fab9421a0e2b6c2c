"""The odds of attacks, worked out in full: as floats for the screen and the AI, or as exact fractions.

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
    """One roll after the other. `first` may be a single row."""
    columns = list(zip(*second, strict=True))
    return [
        [0] * start + [sum(map(mul, row, column)) for column in columns[start:]]
        for start, row in enumerate(first)
    ]


def _either(outcomes: Iterable[tuple[int, _Table]]) -> _Table:
    """One of the tables, each with so many ways to come up."""
    ways, tables = zip(*[outcome for outcome in outcomes if outcome[0]], strict=True)
    wholes = [state[-1][-1] for state in tables]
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


def _powers(state: _Table, most: int) -> list[_Table]:
    """The roll made no times, once, and so on."""
    powers = [_nothing(state), state]
    while len(powers) <= most:
        powers.append(_then(powers[-1], state))
    return powers


def _times(state: _Table, count: int) -> _Table:
    if count < 2:
        return state if count else _nothing(state)
    half = _times(_then(state, state), count // 2)
    return _then(half, state) if count % 2 else half


def _repeated(state: _Table, amount: Amount) -> _Table:
    """The roll made as often as the amount comes to."""
    result = _times(state, amount.plus)
    for sides in set(amount.pool):
        die = _either((1, power) for power in _powers(state, sides)[1:])
        result = _then(result, _times(die, amount.pool.count(sides)))
    return result


def _attack(terms: AttackProfile, point: _Table) -> _Table:
    """One attack, given what one point of damage does."""
    nothing, harms = _nothing(point), terms.harms()
    points = _powers(point, max(harms))
    damage = _either((ways, points[harm]) for harm, ways in harms.items())
    ordinary, critical = (
        _either([(save - 1, damage), (7 - save, nothing)]) for save in (terms.save, terms.critical_save)
    )
    wounding = [(7 - terms.critical, critical), (terms.critical - terms.wound, ordinary)]
    hit = _either([*wounding, (terms.wound - 1, nothing)])
    if terms.twin_linked:
        hit = _either([*wounding, (terms.wound - 1, hit)])
    if not terms.hit:
        return hit
    six = _then(ordinary if terms.lethal else hit, _repeated(hit, terms.sustained))
    return _either([(1, six), (6 - terms.hit, hit), (terms.hit - 1, nothing)])


def _volley(terms: AttackProfile, point: _Table) -> _Table:
    return _repeated(_attack(terms, point), terms.attacks)


def _point(wounds: int, fnp: int, last_wound: int) -> _Table:
    """The faces of a Feel No Pain roll on which one point of damage takes a wound."""
    felt = [*[fnp - 1] * (wounds - 1), min(fnp, last_wound) - 1, 0]
    return [
        [6 - faces if end == start else faces * (end == start + 1) for end in range(wounds + 1)]
        for start, faces in enumerate(felt)
    ]


@lru_cache(1 << 10)
def _chances(terms: AttackProfile, wounds: int, last_wound: int) -> _Table:
    return _volley(terms, [[faces / 6 for faces in row] for row in _point(wounds, terms.fnp, last_wound)])


@lru_cache(1 << 12)
def odds_of(attacks: tuple[AttackProfile, ...], wounds: int, last_wound: int) -> Odds:
    """Of all those attacks together, on one target with that many wounds left."""
    tables = [_chances(terms, wounds, last_wound) for terms in attacks]
    (lost,) = reduce(_then, tables, [[1.0] + [0.0] * wounds])
    # Dividing keeps a certain kill at exactly 1, whatever was rounded on the way.
    whole = sum(lost)
    return Odds(tuple([weight / whole for weight in lost]))


def attack_odds(
    attacker: Profile, weapon: Weapon, defender: Profile, situation: AttackConditions
) -> ExactOdds:
    """One use of the weapon on an unhurt defender."""
    terms = attack_profile(attacker, weapon, defender, situation)
    lost = _volley(terms, _point(defender.wounds, terms.fnp, defender.last_wound))[0]
    # The corner of this table adds up from roll to roll, so it ends as the mean of the points felt.
    whole, felt = _volley(terms, [[6, terms.fnp - 1], [0, 6]])[0]
    return ExactOdds(Fraction(felt, whole), Fraction(lost[-1], sum(lost)))
