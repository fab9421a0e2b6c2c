from itertools import product

import pytest

from derelict.content.squads import Squad, mission_data, parse_squad
from derelict.core.errors import InputError
from derelict.mission import odds
from derelict.mission.commands import Assault, Pass, Reroll
from tests.mission.positions import position


def test_gun_odds():
    weapons = mission_data().weapons
    assert odds.kill_chance(2, 6) == pytest.approx(11 / 36)
    jams = [
        odds.jam_chance(weapons[gun])
        for gun in ("storm_bolter", "assault_cannon", "bolta", "shuriken_pistol")
    ]
    assert jams == pytest.approx([1 / 6, 21 / 1296, 1 / 6, 0])


@pytest.mark.parametrize(("model", "dice"), [("sergeant", 4), ("howling_banshee", 5)])
def test_assault_odds_are_what_the_rules_give_over_every_throw(model, dice):
    game = position(["as"], {"a": f"{model} east", "s": "stealer west"}, case={"phase": "stealer"}).game
    start, profile, killed, died = game.snapshot(), mission_data().profiles[model], 0, 0
    for throw in product(range(1, 7), repeat=dice):
        game.restore(start)
        game.dice.script = throw
        game.apply(Assault(2))
        if game.decision.kind == "reroll":
            game.apply(
                Reroll() if odds.should_reroll(throw[3] + profile.assault_bonus, throw[:3]) else Pass()
            )
        killed, died = killed + (1 not in game.world), died + (2 not in game.world)
    assert odds.assault_odds(mission_data().rules.stealer, profile) == pytest.approx(
        (killed / 6**dice, died / 6**dice)
    )


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("marines", ("flamer_marine",)),
        (" Marines: Cannon Marine", ("cannon_marine",)),
        ("eldar", ("howling_banshee", "fire_dragon")),
        ("eldar:warp_spider,striking_scorpion", ("striking_scorpion", "warp_spider")),
        ("eldar:dark_reaper", ("howling_banshee", "dark_reaper")),
        ("orks", ()),
    ],
)
def test_squads_are_read_with_their_defaults(text, choices):
    squad = parse_squad(text)
    assert squad.choices == choices
    assert parse_squad(str(squad)) == squad


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tau", "Unknown squad 'tau'"),
        ("eldar:dark_reaper,warp_spider", "one of dire_avenger, striking_scorpion, howling_banshee;"),
        ("marines:flamer_marine,cannon_marine", "choose one of"),
        ("orks:ork_nob", "fixed"),
    ],
)
def test_an_illegal_squad_is_refused_with_its_rule(text, words):
    with pytest.raises(InputError, match=words):
        parse_squad(text)


def test_orks_are_seven():
    assert Squad("orks").members() == ["ard_boy"] * 3 + ["grot_bomb"] * 3 + ["ork_nob"]
