"""Characters play correctly with rolled keywords, and at the limits of the format."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from icepool import d3, d6

from derelict.ai.raid.answers import best_shot
from derelict.ai.raid.estimates import damage_from
from derelict.cli.main import main
from derelict.content.characters import load_character
from derelict.content.raids import find_profile
from derelict.raid.attack_profile import AttackConditions, attack_profile, unsaved_per_attack
from derelict.raid.odds import attack_odds, odds_of
from tools.bench_odds import CHARACTERS, duel, made

FILES = Path(__file__).parent / "characters"


def test_rolled_keywords_have_the_odds_that_a_dice_library_gives():
    keywords = "Sustained Hits D3, Rapid Fire D3, Melta D3"
    me = made([{"range": 24, "A": 1, "BS": 4, "S": 4, "AP": 0, "D": "D6", "keywords": keywords}])
    foe = made([{}], T=4, Sv=5, fnp=6)
    unsaved = (d6 >= 4).if_else((d6 < 5).if_else(1, 0), 0)
    attack = d6.map(lambda face: (1 + d3) @ unsaved if face == 6 else unsaved if face >= 4 else 0)
    felt = ((1 + d3) @ attack) @ ((d6 + d3) @ (d6 < 6).if_else(1, 0)).simplify()

    exact = attack_odds(me, me.weapons[0], foe, AttackConditions(half_range=True))
    assert exact == (felt.mean(), felt.probability(">=", foe.wounds))
    view = duel(me, foe)
    shot = view.shots(*view.models)[0]
    assert damage_from(view, shot) == pytest.approx((felt.clip(0, foe.wounds).mean(), exact.kill))
    assert unsaved_per_attack(view.attack_profile(shot, shot.aims[0])) == pytest.approx(attack.mean())


@pytest.mark.parametrize("name", ["four-guns", "at-the-limits"])
def test_the_screens_odds_are_the_exact_ones_at_the_limits(name):
    me = load_character(FILES / f"{name}.toml")
    for foe in (me, find_profile("poxwalker")):
        weapon, close = me.weapons[-1], AttackConditions(half_range=True)
        odds = odds_of((attack_profile(me, weapon, foe, close),), foe.wounds, foe.last_wound)
        assert odds.kill == pytest.approx(attack_odds(me, weapon, foe, close).kill, rel=1e-12)


def test_the_odds_command_writes_a_fraction_of_any_length(capsys):
    path = str(FILES / "odds-digits.toml")
    assert main(["odds", path, "gun", path, "--half-range", "--json"]) == 0
    above, below = json.loads(capsys.readouterr().out)["kill"].split("/")
    me = load_character(Path(path))
    assert len(below) > 4300
    assert Fraction(Decimal(above)) / Fraction(Decimal(below)) == (
        attack_odds(me, me.weapons[0], me, AttackConditions(half_range=True)).kill
    )
    assert main(["odds", path, "gun", path, "--half-range"]) == 0
    assert "--json gives the exact fraction" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "weapons_used"),
    [("Ten guns", [10]), ("Ten Hazardous guns", range(10, 0, -1)), ("Five guns of two modes", [5] * 32)],
)
def test_a_gun_is_held_back_only_if_it_is_hazardous(name, weapons_used):
    view = duel(made(CHARACTERS[name]), find_profile("poxwalker"))
    assert [len(shot.aims) for shot in view.shots(*view.models)] == list(weapons_used)


def test_the_computer_risks_only_the_hazardous_gun_that_it_needs():
    weak = {"A": 1, "S": 1, "D": 1, "keywords": "Hazardous"}
    view = duel(made([weak, {"keywords": "Hazardous"}, weak]), find_profile("poxwalker"))
    assert [aim.weapon for aim in best_shot(view, *view.models).aims] == [1]


def test_an_extra_attacks_mode_is_offered_apart_from_its_own_weapon():
    axe = {"name": "Axe", "range": "Melee", "keywords": []}
    weapons = [axe | {"mode": "chop"}, axe | {"mode": "jab", "keywords": "Extra Attacks"}]
    view = duel(made(weapons, traits={}), find_profile("poxwalker"), gap=1)
    assert sorted([aim.weapon for aim in blow.aims] for blow in view.fights(*view.models)) == [[0], [1]]
