from msgspec.structs import replace

from derelict.content.raids import roster
from derelict.raid import events as ev
from derelict.raid.commands import Gait
from derelict.ui.kit.dialogs import Dialog
from derelict.ui.raid.tutorial import RaidTutorial
from derelict.ui.raid.ways import havens
from tests.ui.raid.hands import DOOR
from tools import driver

FAR = ("poxwalker", (22, 3))


def test_a_click_moves_and_undo_takes_it_back(hands):
    hands.raid([("lieutenant", (8, 3))])
    hands.hover((11, 4))
    assert '3.5" of 6"' in [getattr(mark, "text", "") for mark in hands.scene.marks()]
    hands.click((11, 4))
    assert hands.me.square == (11, 4)
    hands.press("ctrl+z")
    assert hands.me.square == (8, 3)


def test_a_far_click_walks_quietly_and_an_advance_goes_on(hands):
    hands.raid([("lieutenant", (8, 3))], dice=[3])
    hands.click((17, 3))
    assert (hands.me.square, hands.me.sound) == ((14, 3), 1)
    hands.button("Advance")
    assert (hands.me.square, hands.me.sound) == ((17, 3), 2)


def test_the_preview_counts_loot_behind_a_door_that_the_move_opens(hands):
    hands.raid([("lieutenant", (19, 3))], crates=[(22, 3)])
    assert "to search" not in hands.words()
    hands.hover(DOOR)
    assert "1 to search" in hands.words()


def test_a_door_opens_by_its_key_and_closes_by_a_right_click(hands):
    hands.raid([("lieutenant", (19, 3))])
    hands.press("e")
    assert hands.view.doors[DOOR].open
    hands.click(DOOR, button=3)
    assert not hands.view.doors[DOOR].open


def test_odds_and_who_would_wake_are_shown_before_a_shot(hands):
    hands.raid([("lieutenant", (8, 3))], [("cultist", (12, 3)), ("poxwalker", (18, 3))])
    hands.hover((12, 3))
    words = hands.words()
    # Two shots that each hit on 2+ and wound on 3+, with no save.
    assert f"Shoot: {1 - (1 - 5 / 6 * 4 / 6) ** 2:.0%} to kill" in words
    assert "wakes 1" in words
    assert "If it shoots: you live" in words


def test_keys_alone_shoot_charge_and_fight(hands):
    hands.raid([("lieutenant", (8, 3))], [("blightlord_terminator", (12, 3))])
    hands.press("f", "down", "return", "m", "return", "return")
    blows = [event.weapon for event in hands.events(ev.Attacked) if event.model == hands.me.id]
    assert blows == ["Heavy Bolt Pistol", "Master-crafted power weapon"]
    assert hands.me.sound == 4


def test_a_hazardous_mode_is_a_choice_with_a_warning(hands):
    hands.raid([("commissar", (8, 3))], [("plague_marine", (18, 3))])
    hands.click((18, 3))
    assert "Hazardous: 3 mortal wounds on a 1" in hands.words()
    hands.button("Shoot: Plasma pistol (supercharge)")
    assert hands.events(ev.HazardRolled)


def test_blows_are_split_between_two_targets(hands):
    hands.raid([("warboss", (8, 3))], [("poxwalker", (9, 3)), ("poxwalker", (7, 3))])
    hands.click((9, 3))
    hands.button("Split the blows", "Fight: Power klaw")
    hands.click((7, 3))
    hands.button("Fight: Attack Squig", "Attack")
    assert [event.square for event in hands.events(ev.Attacked)][:2] == [(9, 3), (7, 3)]


def test_two_guns_at_two_targets_make_twice_the_noise(hands):
    base = roster().raiders["lieutenant"]
    gunner = replace(base, id="gunner", weapons=(base.weapons[0], replace(base.weapons[0], name="Spare")))
    hands.raid([(gunner, (8, 3))], [("poxwalker", (12, 3)), ("poxwalker", (3, 3))])
    hands.click((12, 3))
    hands.button("Split the shots", "Shoot: Spare")
    hands.click((3, 3))
    hands.press("return", "backspace")
    assert hands.me.sound == 3


def test_a_jump_pack_passes_over_models_loudly(hands):
    hands.raid([("captain_jump_pack", (2, 3))], [("poxwalker", (3, 3))])
    hands.press("x")
    hands.click((14, 3))
    assert hands.me.square == (14, 3)
    assert hands.me.sound >= 4
    assert hands.view.turn.gait is Gait.FALL_BACK


def test_guiding_improves_the_shot_that_is_offered_next(hands):
    hands.raid([("farseer", (8, 3))], [("plague_marine", (14, 3))])
    hands.click((14, 3))
    assert "hit 2+" not in hands.words()
    hands.button("Guide your aim")
    assert "hit 2+" in hands.words()


def test_the_melee_bonus_is_spent_only_by_choice(hands):
    hands.raid([("chaos_lord", (8, 3))], [("poxwalker", (9, 3))])
    hands.press("m")
    hands.button("Unleash: Daemon hammer")
    assert hands.me.spent.boost


def test_ending_a_loud_turn_offers_a_sneak(hands):
    hands.app.change_settings(warn_idle=True)
    hands.raid([("lieutenant", (8, 3))], [FAR])
    hands.button("Advance", "End turn")
    assert hands.me.sound == 2
    hands.button("End turn")
    assert isinstance(hands.app.scene, Dialog)
    hands.button("Sneak")
    assert (hands.me.sound, hands.view.round) == (1, 3)


def test_a_disabled_action_says_why(hands):
    hands.raid([("lieutenant", (8, 3))], [("poxwalker", (9, 3))])
    assert "engaged" in hands.refusal("Sneak")
    assert "no door" in hands.refusal("Door")


def test_each_overlay_adds_marks_and_a_hint_can_be_followed(hands):
    scene = hands.raid([("lieutenant", (8, 3)), ("kahl", (16, 5))], [("poxwalker", (12, 1))], crates=[(0, 0)])
    for key in ("f1", "f2", "f3", "f4"):
        before = len(scene.marks())
        hands.press(key)
        assert len(scene.marks()) != before
    hands.press("h")
    hands.button("Do it")
    assert hands.session.moves


def test_a_right_click_opens_a_character_card(hands):
    hands.raid([("lieutenant", (8, 3))], [("plague_marine", (14, 3))])
    hands.click((14, 3), button=3)
    assert "Plague knives" in hands.words()
    driver.press(hands.app, "escape")
    assert hands.app.scene is hands.scene


def test_a_second_click_never_takes_the_hazardous_mode(hands):
    hands.raid([("commissar", (8, 3))], [("plague_marine", (18, 3))])
    hands.click((18, 3))
    hands.click((18, 3))
    assert hands.events(ev.Attacked)[0].weapon == "Plasma pistol (standard)"


def test_a_rival_in_earshot_is_counted(hands):
    hands.raid([("lieutenant", (2, 3)), ("kahl", (12, 3))])
    assert "Unheard" in hands.words()
    hands.hover((7, 3))
    assert "1 rival in earshot" in hands.words()


def test_ending_a_turn_in_the_rot_is_queried(hands):
    hands.raid([("lieutenant", (3, 4))])
    hands.press("backspace")
    (shut,) = (hatch for hatch in hands.view.exits if not hatch.open)
    hands.app.change_settings(warn_idle=True)
    hands.click((shut.squares[0][0], 7))
    hands.press("backspace")
    assert "D3 mortal wounds" in hands.words()


def test_the_way_out_ends_on_the_door_of_an_airlock(hands):
    hands.show(RaidTutorial(hands.app))
    assert (17, 9) not in hands.view.extraction_squares
    assert (17, 9) in havens(hands.view)
    assert (14, 7) not in havens(hands.view)


def test_the_cursor_is_previewed_though_the_mouse_rests_on_a_button(hands):
    hands.raid([("lieutenant", (8, 3))], [("poxwalker", (16, 3))])
    driver.move(hands.app, driver.locate(hands.app, "Sneak").rect.center)
    hands.press("right", "right")
    assert "wakes 1" in hands.words()


def test_loot_that_a_rival_would_search_first_is_marked(hands):
    hands.raid([("kahl", (4, 3)), ("lieutenant", (12, 3))], crates=[(8, 3)], people=("raider1", "raider2"))
    assert "after" not in hands.words()
    hands.press("backspace")
    assert "1 to search, after Ada" in hands.words()
