"""Moving, attacking and taking it back, by mouse and by keys."""

import pygame

from derelict.mission import commands as cmd
from tests.ui.mission.hands import STEALERS
from tools import driver

CORNER = ["a...", "###.", "###.", "###.", "b..."]
PAIR = {"b": "space_marine east", "a": "space_marine east"}


def test_four_squares_round_a_corner_and_overwatch_take_three_inputs(hands):
    hands.sketch(CORNER, PAIR, cp=3)
    hands.click((0, 0))
    hands.drag((3, 2), "south")
    hands.press("o")
    assert hands.pose("a") == ((3, 2), "south")
    assert hands.model("a").overwatch
    assert sum(isinstance(move.command, cmd.Step) for move in hands.session.history(None)) == 4


def test_the_keyboard_alone_does_the_same(hands):
    hands.sketch(CORNER, PAIR, cp=3)
    hands.press("tab", "right", "right", "right", "down", "down", "shift+down", "o")
    assert hands.pose("a") == ((3, 2), "south")
    assert hands.model("a").overwatch


def test_cp_and_forfeited_ap_are_shown_before_the_click(hands):
    hands.sketch(CORNER, PAIR, cp=3)
    hands.click((1, 4))
    hands.click((0, 0))
    hands.hover((3, 2))
    words = hands.words()
    assert "4 AP + 1 CP" in words
    assert "b gives up 3 AP" in words


def test_a_click_during_an_animation_is_obeyed(hands):
    scene = hands.sketch(["a......"], {"a": "space_marine east"})
    hands.click((2, 0), wait=False)
    assert scene.board.busy
    hands.click((3, 0))
    assert hands.pose("a") == ((3, 0), "east")


def test_a_hasty_second_shot_does_not_become_a_walk(hands):
    hands.sketch(["a..s"], {"a": "space_marine east", "s": "stealer west"}, dice=[6, 6])
    hands.click((3, 0), wait=False)
    hands.click((3, 0))
    assert hands.model("s") is None
    assert hands.pose("a") == ((0, 0), "east")


def test_the_skip_key_ends_the_animation_and_the_other_phase(hands):
    walk = lambda ids: [cmd.Step(ids["s"], (x, 2)) for x in range(1, 6)]  # noqa: E731
    scene = hands.sketch(["a", "#", "s......"], {"a": "space_marine east", "s": "stealer east"}, script=walk)
    hands.press("backspace", "space", wait=False)
    hands.app.step(0)
    assert scene.at_rest
    assert hands.pose("s") == ((5, 2), "east")


def test_own_and_enemy_moves_have_speeds_of_their_own(hands):
    def frames(**speeds):
        hands.app.change_settings(**speeds)
        walk = lambda ids: [cmd.Step(ids["s"], (x, 2)) for x in range(1, 5)]  # noqa: E731
        scene = hands.sketch(
            ["a....", "#", "s...."], {"a": "space_marine east", "s": "stealer east"}, script=walk
        )
        counts = []
        for act in (lambda: hands.click((4, 0), wait=False), lambda: hands.press("backspace", wait=False)):
            act()
            counts.append(0)
            while not scene.at_rest:
                hands.app.step(0.02)
                counts[-1] += 1
        return counts

    quick_own, slow_enemy = frames(own_speed=4, enemy_speed=1)
    slow_own, quick_enemy = frames(own_speed=1, enemy_speed=4)
    assert quick_own * 2 < slow_own
    assert quick_enemy * 2 < slow_enemy


def test_undo_takes_back_a_whole_order_until_dice_roll(hands):
    hands.sketch(["a......s"], {"a": "space_marine east", "s": "stealer west"})
    hands.click((1, 0))
    hands.click((3, 0))
    hands.press("ctrl+z")
    assert hands.pose("a") == ((1, 0), "east")
    hands.press("ctrl+y")
    assert hands.pose("a") == ((3, 0), "east")
    hands.press("f")
    assert hands.refusal("Undo") == "Dice have been rolled since."


def test_odds_of_the_shot_and_of_being_struck_first_are_shown(hands):
    hands.sketch(["a..s"], {"a": "space_marine east", "s": "stealer west"})
    hands.hover((3, 0))
    assert "31%" in hands.words()
    assert "If it attacks you: 66% you die" in hands.words()
    hands.click((3, 0))
    assert "56%" in hands.words()


def test_a_disabled_action_says_why(hands):
    hands.sketch(["a..."], {"a": "space_marine east"})
    assert hands.refusal("Fire") == "No stealer or door is in its line of fire."
    hands.click((3, 0))
    assert hands.refusal("Overwatch") == "Needs 2 AP or CP."


def test_keeping_ap_shortens_walks(hands):
    hands.sketch(["a....."], {"a": "space_marine east"})
    hands.press("r")
    hands.click((3, 0))
    assert hands.pose("a")[0] == (0, 0)
    hands.click((2, 0))
    hands.press("o")
    assert hands.model("a").overwatch


def test_paying_in_cp_leaves_the_active_model_its_ap(hands):
    hands.sketch(CORNER, PAIR, cp=2)
    hands.click((1, 4))
    hands.press("2", "k")
    hands.click((1, 0))
    assert (hands.model("b").ap, hands.model("a").ap, hands.session.view("squad").cp) == (3, 4, 1)


def test_a_right_click_turns_the_model(hands):
    hands.sketch(CORNER, PAIR)
    hands.click((0, 0), button=pygame.BUTTON_RIGHT)
    assert hands.pose("b") == ((0, 4), "north")


def test_a_walk_stops_when_it_reveals_a_blip(hands):
    hands.sketch(["a.....", "##.###", "##.###", "##z###"], {"a": "space_marine east", "z": "blip 1"})
    hands.hover((1, 0))
    assert "Reveals a blip" not in hands.words()
    hands.hover((4, 0))
    assert "Reveals a blip" in hands.words()
    hands.click((4, 0))
    assert hands.pose("a")[0] == (2, 0)


def test_ending_a_turn_with_idle_models_asks_first(hands):
    hands.app.change_settings(warn_idle=True)
    hands.sketch(CORNER, PAIR)
    hands.click((1, 4))
    hands.press("backspace")
    assert "Yet to act: a." in hands.words()
    hands.button("Back")
    assert (hands.session.turn, hands.scene.commander.selected) == (1, hands.ids["a"])
    hands.press("backspace", "return")
    assert hands.session.turn == 2


def test_a_held_key_ends_one_turn_only(hands):
    hands.sketch(CORNER, PAIR)
    held = pygame.Event(pygame.KEYDOWN, key=pygame.K_BACKSPACE, scancode=pygame.KSCAN_BACKSPACE, mod=0)
    driver.pause(hands.app)
    for _ in range(3):
        hands.app.dispatch(held)
        hands.rest()
    assert hands.session.turn == 2


def test_a_drag_on_nothing_pans_and_gives_no_order(hands):
    scene = hands.sketch(["a" + "." * 30], {"a": "space_marine east"})
    x, y = hands.pixel((9, 0))
    before = scene.board.camera.origin
    driver.drag(hands.app, (x, y), (x - 100, y))
    assert scene.board.camera.origin == (before[0] - 100, before[1])
    assert hands.session.moves == 0


def test_a_stealers_walk_goes_on_after_overwatch_and_takes_a_key_pressed_meanwhile(hands):
    models = {"a": "space_marine east", "s": "stealer west"}
    hands.sketch(["a...s"], models, STEALERS, phase="stealer", overwatch="a", dice=[1, 2] * 3 + [6, 6, 6, 1])
    hands.hover((1, 0))
    assert "Overwatch on the way" in hands.words()
    hands.click((1, 0), wait=False)
    hands.press("m")
    assert hands.model("a") is None


def test_one_click_walks_through_a_closed_door(hands):
    hands.sketch(["a.+..."], {"a": "space_marine east"})
    hands.hover((3, 0))
    assert "4 AP" in hands.words()
    assert "Opens the door on the way" in hands.words()
    hands.click((3, 0))
    assert (hands.pose("a")[0], hands.model("a").ap) == ((3, 0), 0)
    hands.press("ctrl+z")
    assert hands.session.moves == 0


def test_one_click_opens_a_door_and_fires_at_what_is_behind_it(hands):
    hands.sketch(["a.+s"], {"a": "space_marine east", "s": "stealer west"}, dice=[6, 1])
    hands.click((3, 0))
    assert hands.model("s") is None
    assert (hands.pose("a")[0], hands.model("a").ap) == ((1, 0), 1)


def test_a_door_stays_shut_when_going_round_is_no_dearer(hands):
    hands.sketch(["a+.", "..."], {"a": "space_marine east"})
    hands.click((2, 0))
    assert hands.pose("a")[0] == (2, 0)
    assert hands.session.view(None).doors[1, 0].state == "closed"


def test_every_walk_on_offer_costs_what_was_shown(hands):
    board = ["..#...", "a.+...", "#+####", "......"]
    for model in ("space_marine east", "dire_avenger north"):
        planner = hands.sketch(board, {"a": model}, cp=3).commander.planner
        assert any(way.opens for way in planner.walks)
        for way in planner.walks:
            game = hands.session.view("squad").imagine()
            for command in way.commands:
                game.apply(command)
            view = game.view("squad")
            walker = view.troopers[0]
            assert (walker.square, walker.facing, 7 - walker.ap - view.cp) == (
                way.square,
                way.facing,
                way.cost,
            )


def test_the_odds_of_firing_on_count_sustained_fire(hands):
    hands.sketch(["a..s"], {"a": "space_marine east", "s": "stealer west"})
    hands.hover((3, 0))
    # Two dice each, needing 6, 5, 4 and then 3.
    assert f"With all 4 shots that its AP allow: {1 - (5 * 4 * 3 * 2 / 6**4) ** 2:.0%}" in hands.words()


def test_undo_goes_back_to_the_model_whose_order_it_was(hands):
    scene = hands.sketch(CORNER, PAIR)
    hands.click((1, 4))
    hands.press("2", "ctrl+z")
    assert scene.commander.selected == hands.ids["b"]


def test_tab_goes_down_a_file_from_its_head(hands):
    marine = "space_marine east"
    scene = hands.sketch(["acb....."], {"a": marine, "b": marine, "c": marine})
    order = []
    for x in (6, 5, 4):
        order.append(scene.commander.selected)
        hands.click((x, 0))
        hands.press("tab")
    assert order == [hands.ids[letter] for letter in "bca"]


def test_the_buttons_stand_still_as_their_prices_change(hands):
    hands.sketch(["a......s"], {"a": "sergeant east", "s": "stealer west"}, cp=6)
    before = driver.locate(hands.app, "Undo").rect
    hands.click((3, 0))
    assert "1 AP + 1 CP" in hands.words()
    assert driver.locate(hands.app, "Undo").rect == before


def test_a_target_out_of_reach_is_called_so(hands):
    models = {"a": "space_marine east", "s": "stealer west"}
    hands.sketch(["a........s"], models, STEALERS, phase="stealer")
    hands.click((0, 0))
    assert "Out of reach this turn." in hands.words()


def test_the_dead_keep_their_cards_and_their_place_in_the_roll_call(hands):
    models = {"a": "space_marine east", "b": "space_marine east", "s": "stealer west", "t": "stealer west"}
    scene = hands.sketch(["as", "##", "bt"], models, dice=[6, 6, 1, 6, 6, 6])
    hands.press("f", "2", "m")
    assert [card.status for card in scene.cards()] == ["Done", "Killed"]
    assert [(each.deeds, each.fallen) for each in scene.chronicle.roll_call()] == [
        ("1 kill", False),
        ("0 kills", True),
    ]


def test_a_walk_by_keys_onto_a_friend_says_why_not(hands):
    hands.sketch(["a.b"], PAIR)
    hands.press("left", "left", "shift+up")
    assert [toast.text for toast in hands.app.toasts.shown] == ["Another model stands there."]
