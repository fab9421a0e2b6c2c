from derelict.raid import events as ev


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
