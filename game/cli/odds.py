"""`odds`."""

from argparse import Namespace

from ..content.raids import find_profile, find_weapon
from ..raid.odds import attack_odds
from ..raid.terms import Situation
from .output import print_json, printable


def odds(options: Namespace) -> None:
    attacker, defender = find_profile(options.attacker), find_profile(options.defender)
    weapon = find_weapon(attacker, options.weapon, options.mode, options.melee)
    situation = Situation(half_range=options.half_range, cover=options.cover, stationary=options.stationary)
    result = attack_odds(attacker, weapon, defender, situation)
    if options.json:
        print_json({"mean_damage": str(result.mean_damage), "kill": str(result.kill)})
    else:
        print(printable(f"{attacker.name}, with {weapon.name}, against {defender.name}"))
        print(f"Mean damage  {float(result.mean_damage):<6.2f}  exactly {result.mean_damage}")
        print(f"Kill         {float(result.kill):<6.1%}  exactly {result.kill}")
