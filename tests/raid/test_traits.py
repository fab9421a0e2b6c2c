import pytest
from msgspec.structs import replace

from derelict.ai.raid.answers import best_shot
from derelict.ai.raid.estimates import damage_from, gunfire
from derelict.board.layout import Mode
from derelict.content.trait_table import read_traits, trait_table
from derelict.content.traits import describe_keywords, describe_traits
from derelict.core.dice import Dice
from derelict.core.game import Snapshot
from derelict.raid.attack_profile import unsaved_per_attack
from derelict.raid.commands import Aim, Shoot
from derelict.raid.odds import odds_of
from derelict.raid.weapon_bonuses import improved
from derelict.session.seats import AiPlayers
from tests.raid.test_odds import assert_agree, rolled
from tools.cases.raid_position import build


def duel(traits, keywords="", guard=None, board="a...b", defender="poxbringer"):
    gun = {"A": 3, "BS": 4, "S": 6, "AP": -1, "D": 1, "keywords": keywords}
    game, _ = build(
        {
            "board": [board],
            "models": {"a": "cadre_fireblade", "b": defender},
            "figures": {"a": {"traits": traits}, "b": {"traits": guard or {}}},
            "weapons": {"fireblade_pulse_rifle": gun},
        }
    )
    view = game.view(None)
    return game, view, view.raiders[0], view.nurgle[0]


def seeded(case_game):
    game = type(case_game)(case_game.setup, Dice(0))
    game.restore(Snapshot(case_game.snapshot().entities, 0, 0))
    return game


@pytest.mark.parametrize(
    "given",
    [
        (
            {"reroll_hits": "both", "reroll_wound_ones": "ranged"},
            "Conversion, Sustained Hits 2",
            {},
            f"a{'.' * 13}b",
        ),
        ({"reroll_hit_ones": "ranged", "reroll_wounds": "both"}, "Lethal Hits", {"stealth": True}),
        ({"ranged_damage": 1, "ranged_keywords": "Devastating Wounds"}, "Indirect Fire", {}, "a.#.b"),
        (
            {"mortal_wounds": "D3", "mortal_wounds_on": 3, "mortal_wounds_when": "ranged"},
            "",
            {"harder_to_wound": "both"},
        ),
        (
            {
                "once_per_game_attacks": 3,
                "once_per_game_keywords": "Lethal Hits",
                "once_per_game_weapons": "both",
            },
            "One Shot",
        ),
    ],
)
def test_rolls_odds_and_the_computer_agree(given):
    game, view, me, foe = duel(*given)
    shot = Shoot(me.id, (Aim(0, foe.id),), boost="once_per_game_attacks" in given[0])
    odds = view.odds(shot)[foe.id]
    assert_agree(rolled(game, shot)[0], odds.lost)
    assert damage_from(view, shot) == (odds.mean_lost, odds.kill)
    stats = replace(view.attack_profile(shot, shot.aims[0]), fnp=7)
    mean = stats.attacks.mean * unsaved_per_attack(stats) * stats.damage.mean
    assert mean == pytest.approx(odds_of((stats,), 20, 7).mean_lost)


def test_the_computer_forgets_a_weapon_that_is_used_up():
    game, view, me, foe = duel({}, "One Shot")
    assert gunfire(me, foe, 4).wounds
    game = seeded(game)
    game.apply(view.shots(me.id, foe.id)[0])
    assert not gunfire(game.state.models[me.id], foe, 4).wounds


@pytest.mark.parametrize(("defender", "spent"), [("poxbringer", True), ("cultist", False)])
def test_the_computer_spends_a_shooting_bonus_only_where_it_matters(defender, spent):
    traits = {"once_per_game_damage": 3, "once_per_game_weapons": "ranged"}
    _, view, me, foe = duel(traits, "Torrent", defender=defender)
    assert best_shot(view, me.id, foe.id).boost == spent


def test_an_unknown_keyword_is_shown_as_having_no_effect():
    me = duel({}, "pistol, Meltaburst")[2]
    assert describe_keywords(me.profile.weapons[0]) == "Pistol, Meltaburst (no effect)"


def test_every_trait_reads_at_its_limit_and_is_put_in_words():
    table = trait_table()
    values = {
        "flag": lambda _: True,
        "choice": lambda spec: spec.choices[0],
        "choices": lambda spec: list(spec.choices),
    }
    traits = read_traits(
        {
            name: values.get(spec.kind, lambda spec: spec.most or spec.least)(spec)
            for name, spec in table.items()
        }
    )
    profile = replace(duel({})[2].profile, traits=traits, last_wound=7)
    assert len(describe_traits(profile)) == sum(bool(spec.sentence) for spec in table.values())
    assert all(improved(weapon, traits, True).lethal_hits for weapon in profile.weapons)


@pytest.mark.parametrize("level", ["random", "normal", "hard"])
def test_the_computer_plays_the_traits_on_both_sides_without_a_refusal(level):
    traits = {
        "fly": True,
        "shoot_after_advance": True,
        "charge_after_advance": True,
        "once_per_game_damage": 1,
    }
    traits |= {"once_per_game_weapons": "both", "mortal_wounds": 1, "mortal_wounds_on": 4}
    used_up = {"keywords": "One Shot, Indirect Fire"}
    game, _ = build(
        {
            "board": ["a...#...p.q", "...........", "1..*......2"],
            "models": {"a": "cadre_fireblade", "p": "cultist", "q": "poxwalker"},
            "figures": {name: {"traits": traits} for name in "apq"},
            "weapons": dict.fromkeys(
                ["fireblade_pulse_rifle", "close_combat_weapon", "improvised_weapon"], used_up
            ),
            "sound": {"a": 4},
        }
    )
    game, players = seeded(game), AiPlayers(Mode.RAID, 1)
    while decision := game.decision:
        command = players[decision.seat, level].choose(view := game.view(decision.seat))
        assert view.allows(command)
        game.apply(command)
