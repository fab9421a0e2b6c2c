"""Every special action can be reached with the mouse, and is shown before it is done."""

import pytest

from derelict.board.layout import Exit, Objective
from derelict.mission import components as parts
from derelict.session.session import Session
from tests.ui.mission.input_driver import SQUAD, STEALERS
from tools.cases.position import build

ROOMS = {"sections": ["11222"]}


def test_a_blast_shows_the_friends_in_it_and_waits_to_be_confirmed(player):
    models = {"a": "flamer_marine east", "b": "space_marine east", "s": "stealer west"}
    player.sketch(["a.s.b"], models, dice=[6, 1], **ROOMS)
    player.button("Blast")
    assert "b is in it: 83% dies" in player.words()
    assert player.session.moves == 0
    player.click((2, 0))
    assert player.session.view(None).flames == {(2, 0), (3, 0), (4, 0)}
    assert player.model("s") is None


def test_escape_gives_up_aiming_before_it_opens_the_menu(player):
    scene = player.sketch(["a...."], {"a": "flamer_marine east"}, **ROOMS)
    player.press("f", "escape")
    assert player.app.scene is scene
    player.click((2, 0))
    assert player.pose("a")[0] == (2, 0)


def test_the_nob_has_a_button_for_each_weapon(player):
    player.sketch(["a..s."], {"a": "ork_nob east", "s": "stealer west"}, **ROOMS)
    player.press("f", "g", "g")
    assert [move.command.weapon for move in player.session.history(None)] == ["storm_bolter", "flamer"]


def test_a_rocket_may_be_aimed_at_an_empty_square(player):
    player.sketch(
        ["a....", "####s"],
        {"a": "dark_reaper east", "s": "stealer west"},
        sections=["11222", "####2"],
        dice=[6],
    )
    player.button("Launch")
    player.click((3, 0))
    assert player.model("s") is None


def test_a_warp_jump_is_dragged_to_its_facing(player):
    player.sketch(["a+..."], {"a": "warp_spider east"}, **ROOMS)
    player.button("Jump")
    player.drag((4, 0), "west")
    assert player.pose("a") == ((4, 0), "west")


def test_a_bomb_goes_off_only_at_the_second_press(player):
    player.sketch(
        ["b.as."], {"a": "grot_bomb east", "b": "ard_boy east", "s": "stealer west"}, dice=[6], **ROOMS
    )
    player.button("Grotbomb")
    assert "a dies" in player.words()
    assert player.model("a")
    player.button("Grotbomb")
    assert (player.model("a"), player.model("s")) == (None, None)


def test_self_destruct_is_confirmed_by_a_click_on_the_model(player):
    player.sketch(["..a.s"], {"a": "flamer_marine east", "s": "stealer west"}, **ROOMS)
    player.button("Self-destruct")
    player.click((2, 0))
    assert player.model("s") is None


def test_doors_are_opened_closed_shot_and_busted(player):
    player.sketch(["a+=."], {"a": "sergeant east"}, cp=6, dice=[6, 6])
    state = lambda x: player.session.view(None).doors[x, 0].state  # noqa: E731
    player.click((1, 0))
    assert state(1) == "open"
    player.button("Door")
    assert state(1) == "closed"
    player.button("Fire")
    player.click((1, 0))
    assert state(1) == "destroyed"
    player.click((2, 0))
    assert state(2) == "destroyed"


def test_a_walk_into_an_assault_is_shown_first(player):
    player.sketch(["a..s"], {"a": "sergeant east", "s": "stealer west"}, dice=[6, 1, 1, 1])
    player.button("Assault")
    assert "You die" in player.words()
    player.click((3, 0))
    assert (player.pose("a")[0], player.model("s")) == ((2, 0), None)


def test_the_probe_is_taken_handed_on_and_carried_out(player):
    layout = {"objective": Objective.ESCORT, "probe": (1, 1), "exits": (Exit(((3, 0),)),)}
    player.sketch(["ab..", "#.##"], {"a": "space_marine east", "b": "space_marine east"}, layout=layout)
    player.click((0, 0))
    player.button("Take", "Hand over")
    player.click((1, 0))
    player.click((3, 0))
    player.button("Leave")
    assert player.session.outcome.ending == "probe_out"


def test_a_charge_destroys_the_target(player):
    case = {"board": ["..a.."], "models": {"a": "space_marine east"}, **ROOMS}
    game, ids = build(case, objective=Objective.BURN, targets=((4, 0),))
    game.world.put(ids["a"], parts.Charges(1))
    player.open(Session.from_game(game, SQUAD))
    player.button("Charge")
    assert player.session.outcome.ending == "burnt"


def test_the_charge_button_asks_where_to_throw_from_outside_the_target(player):
    case = {"board": ["a...."], "models": {"a": "space_marine east"}, **ROOMS}
    game, ids = build(case, objective=Objective.BURN, targets=((4, 0),))
    game.world.put(ids["a"], parts.Charges(1))
    player.open(Session.from_game(game, SQUAD))
    player.button("Charge")
    player.click((3, 0))
    assert (player.session.outcome.ending, player.session.view("squad").troopers[0].square) == (
        "burnt",
        (0, 0),
    )


def test_a_reaper_has_an_overwatch_button(player):
    player.sketch(["a...."], {"a": "dark_reaper east"})
    player.button("Overwatch")
    assert player.session.view("squad").troopers[0].overwatch


def test_the_stealer_player_reveals_places_and_faces(player):
    player.app.change_settings(auto_reroll=False)
    player.sketch(["a+.z."], {"a": "space_marine east", "z": "blip 2"}, STEALERS, phase="stealer")
    assert "Blip of 2" in player.words()
    player.button("Reveal")
    player.click((4, 0))
    player.click((3, 1))
    player.press("return")
    assert [(each.square, each.facing) for each in player.session.view(None).stealers] == [
        ((3, 0), "south"),
        ((4, 0), "west"),
    ]


def test_a_stealer_walks_up_to_a_duct_and_breaks_it(player):
    layout = {"objective": Objective.DEFEND, "ducts": ((2, 0),), "turns": 5}
    player.sketch(
        ["a+..s"],
        {"a": "space_marine east", "s": "stealer west"},
        STEALERS,
        layout=layout,
        phase="stealer",
        dice=[6, 1, 1],
    )
    player.click((2, 0))
    assert player.session.outcome.ending == "duct_lost"


def played_clips(player, *chords):
    board, seen = player.scene.board, []
    play = board.play
    board.play = lambda *clips, **speed: (
        seen.extend(type(clip).__name__ for clip in clips) or play(*clips, **speed)
    )
    player.press(*chords)
    return [
        name for name in seen if name not in ("FloatText", "Pause", "PlaySound", "RunCallback", "ShowState")
    ]


@pytest.mark.parametrize(
    ("model", "board", "keys", "clips"),
    [
        ("sergeant", "a+....", "b", ["Strike", "SetDoor"]),
        ("space_marine", "as....", "m", ["Strike"]),
        ("flamer_marine", "a....s", "ff", ["Shoot", "Ignite"]),
        ("flamer_marine", "a....s", "xx", ["Burst", "Ignite", "Die"]),
        ("grot_bomb", "a....s", "xx", ["Burst", "Ignite", "Die"]),
        ("dark_reaper", "a....s", "ff", ["Shoot", "Burst"]),
        ("warp_spider", "a....s", "ff", ["Shoot", "Burst", "Ignite"]),
        ("warp_spider", "a....s", "xx", ["Warp"]),
    ],
)
def test_each_special_action_has_its_animation(player, model, board, keys, clips):
    models = {"a": f"{model} east"} | ({"s": "stealer west"} if "s" in board else {})
    player.sketch([board], models, sections=["aaabbb"])
    assert played_clips(player, *keys) == clips


def test_the_fire_button_offers_a_door_as_well_as_a_stealer(player):
    player.sketch(["a..s", "#.+#"], {"a": "space_marine east", "s": "stealer west"}, dice=[6, 6])
    player.button("Fire")
    player.click((2, 1))
    assert player.session.view(None).doors[2, 1].state == "destroyed"
    assert player.model("s")
