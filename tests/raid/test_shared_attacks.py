from math import prod

import pytest

from derelict.ai.raid.answers import best_fight
from derelict.raid.commands import Aim, Fight
from tools.cases.raid import Play


def surrounded(raider, enemy):
    play = Play({"board": ["paq"], "models": {"a": raider, "p": enemy, "q": enemy}})
    return play.game.view("raider1"), *(play.names[name] for name in "apq")


def test_a_share_has_the_odds_of_that_many_attacks():
    view, me, first, second = surrounded("commissar", "cultist")
    weapon = view.fights(me, first)[0].aims[0].weapon
    odds = view.odds(Fight(me, (Aim(weapon, first, 2), Aim(weapon, second, 1))))
    assert 1 - odds[first].kill == pytest.approx(prod([1 - odds[second].kill] * 2))
    assert any(len({aim.target for aim in one.aims}) == 2 for one in view.legal() if isinstance(one, Fight))


def test_the_ai_shares_its_attacks_among_weak_enemies():
    view, me, first, second = surrounded("lieutenant", "cultist")
    fight = best_fight(view, me)
    assert view.allows(fight)
    assert {aim.target for aim in fight.aims} == {first, second}
