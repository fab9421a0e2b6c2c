"""Moving, attacking and taking it back, by mouse and by keys."""

import pygame

from derelict.mission import commands as cmd
from tests.ui.mission.input_driver import STEALERS
from tools import driver

CORNER = ["a...", "###.", "###.", "###.", "b..."]
PAIR = {"b": "space_marine east", "a": "space_marine east"}


def test_four_squares_round_a_corner_and_overwatch_take_three_inputs(player):
    player.sketch(CORNER, PAIR, cp=3)
    player.click((0, 0))
    player.drag((3, 2), "south")
    player.press("o")
    assert player.pose("a") == ((3, 2), "south")
    assert player.model("a").overwatch
    assert sum(isinstance(move.command, cmd.Step) for move in player.session.history(None)) == 4


def test_the_keyboard_alone_does_the_same(player):
    player.sketch(CORNER, PAIR, cp=3)
    player.press("tab", "right", "right", "right", "down", "down", "shift+down", "o")
    assert player.pose("a") == ((3, 2), "south")
    assert player.model("a").overwatch


def test_cp_and_forfeited_ap_are_shown_before_the_click(player):
    player.sketch(CORNER, PAIR, cp=3)
    player.click((1, 4))
    player.click((0, 0))
    player.hover((3, 2))
    words = player.words()
    assert "4 AP + 1 CP" in words
    assert "b gives up 3 AP" in words


def test_a_click_during_an_animation_is_obeyed(player):
    scene = player.sketch(["a......"], {"a": "space_marine east"})
    player.click((2, 0), wait=False)
    assert scene.board.busy
    player.click((3, 0))
    assert player.pose("a") == ((3, 0), "east")


def test_a_hasty_second_shot_does_not_become_a_walk(player):
    player.sketch(["a..s"], {"a": "space_marine east", "s": "stealer west"}, dice=[6, 6])
    player.click((3, 0), wait=False)
    player.click((3, 0))
    assert player.model("s") is None
    assert player.pose("a") == ((0, 0), "east")


def test_the_skip_key_ends_the_animation_and_the_other_phase(player):
    walk = lambda ids: [cmd.Step(ids["s"], (x, 2)) for x in range(1, 6)]  # noqa: E731
    scene = player.sketch(["a", "#", "s......"], {"a": "space_marine east", "s": "stealer east"}, script=walk)
    player.press("backspace", "space", wait=False)
    player.app.step(0)
    assert scene.at_rest
    assert player.pose("s") == ((5, 2), "east")


def test_own_and_enemy_moves_have_speeds_of_their_own(player):
    def frames(**speeds):
        player.app.change_settings(**speeds)
        walk = lambda ids: [cmd.Step(ids["s"], (x, 2)) for x in range(1, 5)]  # noqa: E731
        scene = player.sketch(
            ["a....", "#", "s...."], {"a": "space_marine east", "s": "stealer east"}, script=walk
        )
        counts = []
        for act in (lambda: player.click((4, 0), wait=False), lambda: player.press("backspace", wait=False)):
            act()
            counts.append(0)
            while not scene.at_rest:
                player.app.step(0.02)
                counts[-1] += 1
        return counts

    quick_own, slow_enemy = frames(own_speed=4, enemy_speed=1)
    slow_own, quick_enemy = frames(own_speed=1, enemy_speed=4)
    assert quick_own * 2 < slow_own
    assert quick_enemy * 2 < slow_enemy


def test_undo_takes_back_a_whole_order_until_dice_roll(player):
    player.sketch(["a......s"], {"a": "space_marine east", "s": "stealer west"})
    player.click((1, 0))
    player.click((3, 0))
    player.press("ctrl+z")
    assert player.pose("a") == ((1, 0), "east")
    player.press("ctrl+y")
    assert player.pose("a") == ((3, 0), "east")
    player.press("f")
    assert player.refusal("Undo") == "Dice have been rolled since."


def test_odds_of_the_shot_and_of_being_struck_first_are_shown(player):
    player.sketch(["a..s"], {"a": "space_marine east", "s": "stealer west"})
    player.hover((3, 0))
    assert "31%" in player.words()
    assert "If it attacks you: 66% you die" in player.words()
    player.click((3, 0))
    assert "56%" in player.words()


def test_a_disabled_action_says_why(player):
    player.sketch(["a..."], {"a": "space_marine east"})
    assert player.refusal("Fire") == "No stealer or door is in its line of fire."
    player.click((3, 0))
    assert player.refusal("Overwatch") == "Needs 2 AP or CP."


def test_keeping_ap_shortens_walks(player):
    player.sketch(["a....."], {"a": "space_marine east"})
    player.press("r")
    player.click((3, 0))
    assert player.pose("a")[0] == (0, 0)
    player.click((2, 0))
    player.press("o")
    assert player.model("a").overwatch


def test_paying_in_cp_leaves_the_active_model_its_ap(player):
    player.sketch(CORNER, PAIR, cp=2)
    player.click((1, 4))
    player.press("2", "k")
    player.click((1, 0))
    assert (player.model("b").ap, player.model("a").ap, player.session.view("squad").cp) == (3, 4, 1)


def test_a_right_click_turns_the_model(player):
    player.sketch(CORNER, PAIR)
    player.click((0, 0), button=pygame.BUTTON_RIGHT)
    assert player.pose("b") == ((0, 4), "north")


def test_a_walk_stops_when_it_reveals_a_blip(player):
    player.sketch(["a.....", "##.###", "##.###", "##z###"], {"a": "space_marine east", "z": "blip 1"})
    player.hover((1, 0))
    assert "Reveals a blip" not in player.words()
    player.hover((4, 0))
    assert "Reveals a blip" in player.words()
    player.click((4, 0))
    assert player.pose("a")[0] == (2, 0)


def test_ending_a_turn_with_idle_models_asks_first(player):
    player.app.change_settings(warn_idle=True)
    player.sketch(CORNER, PAIR)
    player.click((1, 4))
    player.press("backspace")
    assert "Yet to act: a." in player.words()
    player.button("Back")
    assert (player.session.turn, player.scene.controls.selection.selected) == (1, player.ids["a"])
    player.press("backspace", "return")
    assert player.session.turn == 2


def test_a_held_key_ends_one_turn_only(player):
    player.sketch(CORNER, PAIR)
    held = pygame.Event(pygame.KEYDOWN, key=pygame.K_BACKSPACE, scancode=pygame.KSCAN_BACKSPACE, mod=0)
    driver.pause(player.app)
    for _ in range(3):
        player.app.dispatch(held)
        player.rest()
    assert player.session.turn == 2


def test_a_drag_on_nothing_pans_and_gives_no_order(player):
    scene = player.sketch(["a" + "." * 30], {"a": "space_marine east"})
    x, y = player.pixel((9, 0))
    before = scene.board.camera.origin
    driver.drag(player.app, (x, y), (x - 100, y))
    assert scene.board.camera.origin == (before[0] - 100, before[1])
    assert player.session.moves == 0


def test_a_stealers_walk_goes_on_after_overwatch_and_takes_a_key_pressed_meanwhile(player):
    models = {"a": "space_marine east", "s": "stealer west"}
    player.sketch(["a...s"], models, STEALERS, phase="stealer", overwatch="a", dice=[1, 2] * 3 + [6, 6, 6, 1])
    player.hover((1, 0))
    assert "Overwatch on the way" in player.words()
    player.click((1, 0), wait=False)
    player.press("m")
    assert player.model("a") is None


def test_one_click_walks_through_a_closed_door(player):
    player.sketch(["a.+..."], {"a": "space_marine east"})
    player.hover((3, 0))
    assert "4 AP" in player.words()
    assert "Opens the door on the way" in player.words()
    player.click((3, 0))
    assert (player.pose("a")[0], player.model("a").ap) == ((3, 0), 0)
    player.press("ctrl+z")
    assert player.session.moves == 0


def test_one_click_opens_a_door_and_fires_at_what_is_behind_it(player):
    player.sketch(["a.+s"], {"a": "space_marine east", "s": "stealer west"}, dice=[6, 1])
    player.click((3, 0))
    assert player.model("s") is None
    assert (player.pose("a")[0], player.model("a").ap) == ((1, 0), 1)


def test_a_door_stays_shut_when_going_round_is_no_dearer(player):
    player.sketch(["a+.", "..."], {"a": "space_marine east"})
    player.click((2, 0))
    assert player.pose("a")[0] == (2, 0)
    assert player.session.view(None).doors[1, 0].state == "closed"


def test_every_walk_on_offer_costs_what_was_shown(player):
    board = ["..#...", "a.+...", "#+####", "......"]
    for model in ("space_marine east", "dire_avenger north"):
        planner = player.sketch(board, {"a": model}, cp=3).controls.selection.planner
        assert any(way.opens for way in planner.walks)
        for way in planner.walks:
            game = player.session.view("squad").determinize()
            for command in way.commands:
                game.apply(command)
            view = game.view("squad")
            walker = view.troopers[0]
            assert (walker.square, walker.facing, 7 - walker.ap - view.cp) == (
                way.square,
                way.facing,
                way.cost,
            )


def test_the_odds_of_firing_on_count_sustained_fire(player):
    player.sketch(["a..s"], {"a": "space_marine east", "s": "stealer west"})
    player.hover((3, 0))
    # Two dice each, needing 6, 5, 4 and then 3.
    assert f"With all 4 shots that its AP allow: {1 - (5 * 4 * 3 * 2 / 6**4) ** 2:.0%}" in player.words()


def test_undo_goes_back_to_the_model_whose_order_it_was(player):
    scene = player.sketch(CORNER, PAIR)
    player.click((1, 4))
    player.press("2", "ctrl+z")
    assert scene.controls.selection.selected == player.ids["b"]


def test_the_selection_goes_down_a_file_from_its_head(player):
    marine = "space_marine east"
    scene = player.sketch(["acb....."], {"a": marine, "b": marine, "c": marine})
    order = []
    for x in (6, 5, 4):
        order.append(scene.controls.selection.selected)
        player.click((x, 0))
    assert order == [player.ids[letter] for letter in "bca"]


def test_the_buttons_stand_still_as_their_prices_change(player):
    player.sketch(["a......s"], {"a": "sergeant east", "s": "stealer west"}, cp=6)
    before = driver.locate(player.app, "Undo").rect
    player.click((3, 0))
    assert "1 AP + 1 CP" in player.words()
    assert driver.locate(player.app, "Undo").rect == before


def test_a_target_out_of_reach_is_called_so(player):
    models = {"a": "space_marine east", "s": "stealer west"}
    player.sketch(["a........s"], models, STEALERS, phase="stealer")
    player.click((0, 0))
    assert "Out of reach this turn." in player.words()


def test_the_dead_keep_their_cards_and_their_place_on_the_result_screen(player):
    models = {"a": "space_marine east", "b": "space_marine east", "s": "stealer west", "t": "stealer west"}
    scene = player.sketch(["as", "##", "bt"], models, dice=[6, 6, 1, 6, 6, 6])
    player.press("f", "2", "m")
    assert [card.status for card in scene.hud.cards()] == ["Done", "Killed"]
    assert [(each.detail, each.fallen) for each in scene.display.event_log.model_summaries("squad")] == [
        ("1 kill", False),
        ("0 kills", True),
    ]


def test_a_walk_by_keys_onto_a_friend_says_why_not(player):
    player.sketch(["a.b"], PAIR)
    player.press("left", "left", "shift+up")
    assert [toast.text for toast in player.app.toasts.shown] == ["Another model stands there."]
