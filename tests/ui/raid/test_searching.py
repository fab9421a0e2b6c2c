import pytest

from derelict.raid import events as ev
from derelict.ui.raid.map_marks import Pin
from derelict.ui.widgets import theme


def facts(player):
    return [words for _, words, _ in player.scene.flow.controls.current.outlook().facts]


def test_the_preview_says_why_a_search_is_barred(player):
    player.raid([("lieutenant", (8, 3))], [("poxwalker", (9, 3))], crates=[(5, 3)])
    assert "No search while engaged" in facts(player)
    player.hover((6, 3))
    assert "No search after falling back" in facts(player)


def test_the_preview_counts_what_a_walk_would_bring_in_reach(player):
    player.raid([("lieutenant", (8, 3))], crates=[(18, 3)])
    assert "No loot near" in facts(player)
    player.hover((13, 3))
    assert "1 to search" in facts(player)
    player.button("Advance")
    player.hover((13, 3))
    assert "No search after an advance" in facts(player)


def test_one_weapon_is_shared_between_two_enemies(player):
    player.raid([("commissar", (8, 3))], [("poxwalker", (9, 3)), ("poxwalker", (7, 3))])
    weapon = next(weapon.label for weapon in player.me.profile.weapons if weapon.melee)
    player.click((9, 3))
    player.button("Split the blows", f"Fight: {weapon} ×2")
    player.click((7, 3))
    player.button(f"Fight: {weapon} ×1", "Attack")
    assert [(one.square, one.attacks) for one in player.events(ev.Attacked)][:2] == [((9, 3), 2), ((7, 3), 1)]


def padlocks(player):
    return [mark for mark in player.scene.hud.marks() if isinstance(mark, Pin) and mark.icon == "padlock"]


@pytest.mark.parametrize(
    ("vaults", "words"),
    [([(18, 3)], "Sneak: 1 vault (3 archeotech)"), ([(18, 3), (17, 2)], "Sneak: 2 vaults (6 archeotech)")],
)
def test_the_preview_says_what_a_sneak_would_open(player, vaults, words):
    player.raid([("lieutenant", (8, 3))], vaults=vaults)
    assert "No loot near" in facts(player)
    player.hover((13, 3))
    assert words in facts(player)
    assert padlocks(player) == [Pin(square, "padlock", theme.AMBER) for square in vaults]


def test_no_sneak_is_promised_after_a_shot(player):
    player.raid([("lieutenant", (8, 3))], [("poxwalker", (12, 3))], vaults=[(5, 3)])
    player.press("f", "return")
    player.hover((8, 3))
    assert "Vaults need a sneak to sound 1" in facts(player)
    assert padlocks(player) == [Pin((5, 3), "padlock", theme.RED)]


@pytest.mark.parametrize(
    ("answer", "carried", "round_"), [("Sneak", 3, 2), ("Don't sneak", 0, 2), ("Go back", 0, 1)]
)
def test_ending_a_turn_by_a_vault_offers_a_sneak(player, answer, carried, round_):
    player.app.change_settings(warn_idle=True)
    player.raid([("lieutenant", (12, 3))], vaults=[(15, 3)])
    player.button("End turn")
    assert "1 vault (3 archeotech)" in player.words()
    assert "Nurgle hears you" not in player.words()
    player.button(answer)
    found = sum(find.archeotech for search in player.events(ev.Searched) for find in search.finds)
    assert (found, player.view.round) == (carried, round_)


def test_the_offer_to_sneak_warns_that_a_guard_acts_before_the_search(player):
    player.app.change_settings(warn_idle=True)
    player.raid([("lieutenant", (12, 3))], [("poxwalker", (8, 3))], vaults=[(15, 3)])
    player.button("End turn")
    assert "Nurgle hears you and acts first" in player.words()
