import json
from collections import Counter
from fractions import Fraction
from math import sqrt
from pathlib import Path

import pytest

from derelict.cli.main import main
from derelict.content.raids import find_profile, find_weapon
from derelict.core.dice import Dice
from derelict.core.game import Snapshot
from derelict.raid.attack_profile import AttackConditions
from derelict.raid.commands import Aim, EndTurn, Fight, Pass, Shoot
from derelict.raid.events import Hurt
from derelict.raid.odds import attack_odds
from tools.cases.raid_position import build

ROWS = json.loads((Path(__file__).parent / "odds.json").read_text())
each_row = pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['attacker']} {row['weapon']}")
TRIALS = 1_000


def attack_in(case, attacker, weapon, mode=None):
    """Return the game with `attacker` about to use that weapon on the other model, and the command."""
    game, _ = build(case)
    me, foe = sorted(game.state.models.values(), key=lambda model: model.profile.id != attacker)
    if not me.raider:
        game.apply(EndTurn(foe.id))
    used = find_weapon(me.profile, weapon, mode)
    aims = (Aim(me.profile.weapons.index(used), foe.id),)
    return game, (Fight if used.melee else Shoot)(me.id, aims)


def rolled(game, attack):
    """Count in real rolls how often the target loses each number of wounds, and each damage dealt."""
    start, target = game.snapshot().entities, attack.aims[0].target
    game = type(game)(game.setup, Dice(0))
    losses, damage = Counter(), []
    for seed in range(TRIALS):
        game.restore(Snapshot(start, seed, 0))
        events = game.apply(attack)
        if game.decision and game.decision.kind == "shield":
            events += game.apply(Pass())
        hurts = [event for event in events if isinstance(event, Hurt) and event.model == target]
        losses[sum(hurt.lost for hurt in hurts)] += 1
        damage.append(sum(hurt.damage for hurt in hurts))
    return losses, damage


def assert_agree(losses, exact):
    for wounds, chance in enumerate(exact):
        assert abs(losses[wounds] / TRIALS - chance) <= 4 * sqrt(chance * (1 - chance) / TRIALS) + 1e-3


@each_row
def test_the_odds_command_gives_each_row_exactly(row, capsys):
    flags = [f"--{name.replace('_', '-')}" for name in row["situation"]]
    flags += ["--mode", row["mode"]] if row["mode"] else []
    assert main(["odds", row["attacker"], row["weapon"], row["defender"], *flags, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"mean_damage": row["mean_damage"], "kill": row["kill"]}


@each_row
def test_rolled_attacks_agree_with_each_row(row):
    reach = find_weapon(find_profile(row["attacker"]), row["weapon"], row["mode"]).range
    gap = reach // 2 if "half_range" in row["situation"] else reach or 1
    between = ("." * (gap - 1) + "*" * ("cover" in row["situation"]))[-(gap - 1) :] if gap > 1 else ""
    case = {"board": [f"a{between}b"], "models": {"a": row["attacker"], "b": row["defender"]}}
    game, attack = attack_in(case, "a", row["weapon"], row["mode"])
    defender = game.state.models[attack.aims[0].target]

    odds = game.view(None).odds(attack)[defender.id]
    assert odds.kill == pytest.approx(Fraction(row["kill"]), rel=1e-12)
    losses, damage = rolled(game, attack)
    assert_agree(losses, odds.lost)
    mean = sum(damage) / TRIALS
    error = sqrt(sum((one - mean) ** 2 for one in damage)) / TRIALS
    felt = Fraction(defender.profile.fnp - 1, 6)
    assert abs(mean * felt - Fraction(row["mean_damage"])) <= 4 * error


@pytest.mark.parametrize(
    ("keywords", "defender"),
    [
        ("Twin-linked, Devastating Wounds, Anti-Infantry 5+", "poxbringer"),
        ("Sustained Hits 2, Lethal Hits, Heavy", "overlord"),
        ("Torrent, Melta 1, Rapid Fire 1", "commissar"),
        ("Sustained Hits D3, Lethal Hits", "overlord"),
        ("Rapid Fire D6, Melta D3", "poxbringer"),
    ],
)
def test_rolled_attacks_agree_with_the_odds_of_mixed_keywords(keywords, defender):
    case = {
        "board": ["a..b"],
        "models": {"a": "cadre_fireblade", "b": defender},
        "weapons": {"fireblade_pulse_rifle": {"A": "D3", "D": "D3", "keywords": keywords}},
    }
    game, attack = attack_in(case, "a", "Fireblade pulse rifle")
    assert_agree(rolled(game, attack)[0], game.view(None).odds(attack)[attack.aims[0].target].lost)


def test_the_odds_of_two_weapons_together_agree_with_their_rolls():
    game, first = attack_in(
        {"board": ["ab"], "models": {"a": "warboss", "b": "poxbringer"}}, "a", "Power klaw"
    )
    attack = game.view(None).fights(first.model, first.aims[0].target)[0]
    assert len(attack.aims) == 2
    assert_agree(rolled(game, attack)[0], game.view(None).odds(attack)[attack.aims[0].target].lost)


def test_standing_still_helps_only_a_heavy_weapon():
    def gain(attacker, weapon):
        profile, target = find_profile(attacker), find_profile("cultist")
        moved, still = (
            attack_odds(
                profile, find_weapon(profile, weapon), target, AttackConditions(stationary=stays)
            ).kill
            for stays in (False, True)
        )
        return still / moved

    assert gain("tech_priest_manipulus", "Magnarail lance") == Fraction(5, 4)
    assert gain("captain_terminator", "Storm bolter") == 1
