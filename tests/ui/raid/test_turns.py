from msgspec.structs import replace

from derelict.board.layout import Mode
from derelict.content.raid_data import raid_data
from derelict.raid import events as ev
from derelict.raid.commands import Gait
from derelict.ui.game_scenes import tutorial_scene
from derelict.ui.raid.event_log import RaidEventLog
from derelict.ui.raid.move_paths import safe_squares
from derelict.ui.raid.popups import DiceTray
from derelict.ui.widgets.dialogs import Dialog
from tests.ui.raid.input_driver import DOOR
from tools import driver

FAR = ("poxwalker", (22, 3))


def test_a_click_moves_and_undo_takes_it_back(player):
    player.raid([("lieutenant", (8, 3))])
    player.hover((11, 4))
    assert '3.5" of 6"' in [getattr(mark, "text", "") for mark in player.scene.hud.marks()]
    player.click((11, 4))
    assert player.me.square == (11, 4)
    player.press("ctrl+z")
    assert player.me.square == (8, 3)


def test_a_far_click_walks_quietly_and_an_advance_goes_on(player):
    player.raid([("lieutenant", (8, 3))], dice=[3])
    player.click((17, 3))
    assert (player.me.square, player.me.sound) == ((14, 3), 1)
    player.button("Advance")
    assert (player.me.square, player.me.sound) == ((17, 3), 2)


def test_the_preview_counts_loot_behind_a_door_that_the_move_opens(player):
    player.raid([("lieutenant", (19, 3))], crates=[(22, 3)])
    assert "to search" not in player.words()
    player.hover(DOOR)
    assert "1 to search" in player.words()


def test_a_door_opens_by_its_key_and_closes_by_a_right_click(player):
    player.raid([("lieutenant", (19, 3))])
    player.press("e")
    assert player.view.doors[DOOR].open
    player.click(DOOR, button=3)
    assert not player.view.doors[DOOR].open


def test_odds_and_who_would_wake_are_shown_before_a_shot(player):
    player.raid([("lieutenant", (8, 3))], [("cultist", (12, 3)), ("poxwalker", (18, 3))])
    player.hover((12, 3))
    words = player.words()
    # Two shots that each hit on 2+ and wound on 3+, with no save.
    assert f"Shoot: {1 - (1 - 5 / 6 * 4 / 6) ** 2:.0%} to kill" in words
    assert "wakes 1" in words
    assert "If it shoots: you live" in words


def test_keys_alone_shoot_charge_and_fight(player):
    player.raid([("lieutenant", (8, 3))], [("blightlord_terminator", (12, 3))])
    player.press("f", "down", "return", "m", "return", "return")
    blows = [event.weapon for event in player.events(ev.Attacked) if event.model == player.me.id]
    assert blows == ["Heavy Bolt Pistol", "Master-crafted power weapon"]
    assert player.me.sound == 4


def test_a_hazardous_mode_is_a_choice_with_a_warning(player):
    player.raid([("commissar", (8, 3))], [("plague_marine", (18, 3))])
    player.click((18, 3))
    assert "Hazardous: 3 mortal wounds on a 1" in player.words()
    player.button("Shoot: Plasma pistol (supercharge)")
    assert player.events(ev.HazardRolled)


def test_blows_are_split_between_two_targets(player):
    player.raid([("warboss", (8, 3))], [("poxwalker", (9, 3)), ("poxwalker", (7, 3))])
    player.click((9, 3))
    player.button("Split the blows", "Fight: Power klaw")
    player.click((7, 3))
    player.button("Fight: Attack Squig", "Attack")
    assert [event.square for event in player.events(ev.Attacked)][:2] == [(9, 3), (7, 3)]


def test_blows_are_not_split_against_a_lone_enemy(player):
    player.raid([("warboss", (8, 3))], [("poxwalker", (9, 3))])
    player.click((9, 3))
    assert "Fight: Power klaw" in player.words()
    assert "Split the" not in player.words()


def test_a_split_asks_for_what_is_left_only_after_the_first_weapon(player):
    player.raid([("warboss", (8, 3))], [("poxwalker", (9, 3)), ("poxwalker", (7, 3))])
    player.click((9, 3))
    player.button("Split the blows")
    assert "Pick a target, then a weapon" in player.words()
    player.button("Fight: Power klaw")
    assert "what is left" in player.words()


def test_the_list_of_attacks_says_what_the_kill_is_worth(player):
    player.raid([("warboss", (8, 3))], [("plague_marine", (9, 3))])
    player.press("m")
    assert "Its body: archeotech on" in player.words()


def test_two_guns_at_two_targets_make_twice_the_noise(player):
    base = raid_data().raiders["lieutenant"]
    gunner = replace(base, id="gunner", weapons=(base.weapons[0], replace(base.weapons[0], name="Spare")))
    player.raid([(gunner, (8, 3))], [("poxwalker", (12, 3)), ("poxwalker", (3, 3))])
    player.click((12, 3))
    player.button("Split the shots", "Shoot: Spare")
    player.click((3, 3))
    player.press("return", "backspace")
    assert player.me.sound == 3


def test_a_jump_pack_passes_over_models_loudly(player):
    player.raid([("captain_jump_pack", (2, 3))], [("poxwalker", (3, 3))])
    player.press("x")
    player.click((14, 3))
    assert player.me.square == (14, 3)
    assert player.me.sound >= 4
    assert player.view.active_turn.gait is Gait.FALL_BACK


def test_guiding_improves_the_shot_that_is_offered_next(player):
    player.raid([("farseer", (8, 3))], [("plague_marine", (14, 3))])
    player.click((14, 3))
    assert "hit 2+" not in player.words()
    player.button("Guide your aim")
    assert "hit 2+" in player.words()


def test_the_melee_bonus_is_spent_only_by_choice(player):
    player.raid([("chaos_lord", (8, 3))], [("poxwalker", (9, 3))])
    player.press("m")
    player.button("Unleash: Daemon hammer")
    assert player.me.spent.boost


def test_ending_a_loud_turn_offers_a_sneak(player):
    player.app.change_settings(warn_idle=True)
    player.raid([("lieutenant", (8, 3))], [FAR])
    player.button("Advance", "End turn")
    assert player.me.sound == 2
    player.button("End turn")
    assert isinstance(player.app.scene, Dialog)
    player.button("Sneak")
    assert (player.me.sound, player.view.round) == (1, 3)


def test_a_disabled_action_says_why(player):
    player.raid([("lieutenant", (8, 3))], [("poxwalker", (9, 3))])
    assert "engaged" in player.refusal("Sneak")
    assert "no door" in player.refusal("Door")


def test_each_overlay_adds_marks_and_a_hint_can_be_followed(player):
    scene = player.raid(
        [("lieutenant", (8, 3)), ("kahl", (16, 5))], [("poxwalker", (12, 1))], crates=[(0, 0)]
    )
    for key in ("f1", "f2", "f3", "f4"):
        before = len(scene.hud.marks())
        player.press(key)
        assert len(scene.hud.marks()) != before
    player.press("h")
    player.button("Do it")
    assert player.session.moves


def test_a_right_click_opens_a_character_card(player):
    player.raid([("lieutenant", (8, 3))], [("plague_marine", (14, 3))])
    player.click((14, 3), button=3)
    assert "Plague knives" in player.words()
    driver.press(player.app, "escape")
    assert player.app.scene is player.scene


def test_a_second_click_never_takes_the_hazardous_mode(player):
    player.raid([("commissar", (8, 3))], [("plague_marine", (18, 3))])
    player.click((18, 3))
    player.click((18, 3))
    assert player.events(ev.Attacked)[0].weapon == "Plasma pistol (standard)"


def test_a_rival_in_earshot_is_counted(player):
    player.raid([("lieutenant", (2, 3)), ("kahl", (12, 3))])
    assert "Unheard" in player.words()
    player.hover((7, 3))
    assert "1 rival in earshot" in player.words()


def test_ending_a_turn_in_the_rot_is_queried(player):
    player.raid([("lieutenant", (3, 4))])
    player.press("backspace")
    (shut,) = (hatch for hatch in player.view.exits if not hatch.open)
    player.app.change_settings(warn_idle=True)
    player.click((shut.squares[0][0], 7))
    player.press("backspace")
    assert "D3 mortal wounds" in player.words()


def test_the_way_out_ends_on_the_door_of_an_airlock(player):
    player.show(tutorial_scene(player.app, Mode.RAID))
    assert (11, 11) not in player.view.extraction_squares
    assert (11, 11) in safe_squares(player.view)
    assert (14, 8) not in safe_squares(player.view)


def test_the_cursor_is_previewed_though_the_mouse_rests_on_a_button(player):
    player.raid([("lieutenant", (8, 3))], [("poxwalker", (16, 3))])
    driver.move(player.app, driver.locate(player.app, "Sneak").rect.center)
    player.press("right", "right")
    assert "wakes 1" in player.words()


def test_loot_that_a_rival_would_search_first_is_marked(player):
    player.raid([("kahl", (4, 3)), ("lieutenant", (12, 3))], crates=[(8, 3)], people=("raider1", "raider2"))
    assert "after" not in player.words()
    player.press("backspace")
    assert "1 to search, after Ada" in player.words()


def test_the_recap_counts_a_line_that_repeats(player):
    player.raid([("warboss", (8, 3))], [FAR])
    log = RaidEventLog(player.view.everyone, {}, None)
    for amount in (1, 2, 1):
        log.add_event(ev.Awarded(player.me.id, amount, None))
    assert [line.removeprefix(player.me.name) for line, _ in log.recap()] == [
        " gains 1 archeotech from the GM (2 times)",
        " gains 2 archeotech from the GM",
    ]


def test_a_six_that_wounds_without_a_roll_is_told(player):
    base = raid_data().raiders["lieutenant"]
    gunner = replace(base, id="gunner", weapons=(replace(base.weapons[0], lethal_hits=True),))
    player.raid([(gunner, (8, 3))], [("plague_marine", (12, 3))], dice=[6, 1, 1])
    player.press("f", "return")
    said = [entry.sentence.strip() for entry in player.scene.display.event_log.entries]
    assert "Lethal Hits: 1 wound without a roll" in said
    assert DiceTray(player.events(ev.Attacked)[:1], player.view, False, 1).verdict.endswith("1 lethal hit")
