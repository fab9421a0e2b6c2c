"""Implements the `odds` command."""

from argparse import Namespace
from decimal import Decimal
from fractions import Fraction

from ..content.raids import find_profile, find_weapon
from ..raid.attack_profile import AttackConditions
from ..raid.odds import attack_odds
from .output import print_json, printable

_LONGEST_SHOWN = 200


def odds(options: Namespace) -> None:
    attacker, defender = find_profile(options.attacker), find_profile(options.defender)
    weapon = find_weapon(attacker, options.weapon, options.mode, options.melee)
    situation = AttackConditions(
        half_range=options.half_range, cover=options.cover, stationary=options.stationary
    )
    result = attack_odds(attacker, weapon, defender, situation)
    mean, kill = _fraction_text(result.mean_damage), _fraction_text(result.kill)
    if options.json:
        print_json({"mean_damage": mean, "kill": kill})
    else:
        print(printable(f"{attacker.name}, with {weapon.name}, against {defender.name}"))
        print(f"Mean damage  {float(result.mean_damage):<6.2f}  {_exactly(mean)}")
        print(f"Kill         {float(result.kill):<6.1%}  {_exactly(kill)}")


def _fraction_text(fraction: Fraction) -> str:
    # Python refuses to write an int of more than 4,300 digits, but writes any Decimal.
    above, below = map(Decimal, fraction.as_integer_ratio())
    return f"{above}" if below == 1 else f"{above}/{below}"


def _exactly(fraction: str) -> str:
    return f"exactly {fraction}" if len(fraction) <= _LONGEST_SHOWN else "--json gives the exact fraction"
