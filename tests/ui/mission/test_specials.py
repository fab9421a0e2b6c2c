"""Every special action can be reached with the mouse, and is shown before it is done."""

import pytest

from derelict.board.layout import Exit, Objective
from derelict.mission import components as parts
from derelict.session.session import Session
from tests.ui.mission.hands import SQUAD, STEALERS
from tools.cases.position import build

ROOMS = {"sections": ["11222"]}


def test_a_blast_shows_the_friends_in_it_and_waits_to_be_confirmed(hands):
    models = {"a": "flamer_marine east", "b": "space_marine east", "s": "stealer west"}
    hands.sketch(["a.s.b"], models, dice=[6, 1], **ROOMS)
    hands.button("Blast")
    assert "b is in it: 83% dies" in hands.words()
    assert hands.session.moves == 0
    hands.click((2, 0))
    assert hands.session.view(None).flames == {(2, 0), (3, 0), (4, 0)}
    assert hands.model("s") is None


def test_escape_gives_up_aiming_before_it_opens_the_menu(hands):
    scene = hands.sketch(["a...."], {"a": "flamer_marine east"}, **ROOMS)
    hands.press("f", "escape")
    assert hands.app.scene is scene
    hands.click((2, 0))
    assert hands.pose("a")[0] == (2, 0)


def test_the_nob_has_a_button_for_each_weapon(hands):
    hands.sketch(["a..s."], {"a": "ork_nob east", "s": "stealer west"}, **ROOMS)
    hands.press("f", "g", "g")
    assert [move.command.weapon for move in hands.session.history(None)] == ["storm_bolter", "flamer"]


def test_a_rocket_may_be_aimed_at_an_empty_square(hands):
    hands.sketch(
        ["a....", "####s"],
        {"a": "dark_reaper east", "s": "stealer west"},
        sections=["11222", "####2"],
        dice=[6],
    )
    hands.button("Launch")
    hands.click((3, 0))
    assert hands.model("s") is None


def test_a_warp_jump_is_dragged_to_its_facing(hands):
    hands.sketch(["a+..."], {"a": "warp_spider east"}, **ROOMS)
    hands.button("Jump")
    hands.drag((4, 0), "west")
    assert hands.pose("a") == ((4, 0), "west")


def test_a_bomb_goes_off_only_at_the_second_press(hands):
    hands.sketch(
        ["b.as."], {"a": "grot_bomb east", "b": "ard_boy east", "s": "stealer west"}, dice=[6], **ROOMS
    )
    hands.button("Grotbomb")
    assert "a dies" in hands.words()
    assert hands.model("a")
    hands.button("Grotbomb")
    assert (hands.model("a"), hands.model("s")) == (None, None)


def test_self_destruct_is_confirmed_by_a_click_on_the_model(hands):
    hands.sketch(["..a.s"], {"a": "flamer_marine east", "s": "stealer west"}, **ROOMS)
    hands.button("Self-destruct")
    hands.click((2, 0))
    assert hands.model("s") is None


def test_doors_are_opened_closed_shot_and_busted(hands):
    hands.sketch(["a+=."], {"a": "sergeant east"}, cp=6, dice=[6, 6])
    state = lambda x: hands.session.view(None).doors[x, 0].state  # noqa: E731
    hands.click((1, 0))
    assert state(1) == "open"
    hands.button("Door")
    assert state(1) == "closed"
    hands.button("Fire")
    hands.click((1, 0))
    assert state(1) == "destroyed"
    hands.click((2, 0))
    assert state(2) == "destroyed"


def test_a_walk_into_an_assault_is_shown_first(hands):
    hands.sketch(["a..s"], {"a": "sergeant east", "s": "stealer west"}, dice=[6, 1, 1, 1])
    hands.button("Assault")
    assert "You die" in hands.words()
    hands.click((3, 0))
    assert (hands.pose("a")[0], hands.model("s")) == ((2, 0), None)


def test_the_probe_is_taken_handed_on_and_carried_out(hands):
    layout = {"objective": Objective.ESCORT, "probe": (1, 1), "exits": (Exit(((3, 0),)),)}
    hands.sketch(["ab..", "#.##"], {"a": "space_marine east", "b": "space_marine east"}, layout=layout)
    hands.click((0, 0))
    hands.button("Take", "Hand over")
    hands.click((1, 0))
    hands.click((3, 0))
    hands.button("Leave")
    assert hands.session.outcome.ending == "probe_out"


def test_a_charge_destroys_the_target(hands):
    case = {"board": ["..a.."], "models": {"a": "space_marine east"}, **ROOMS}
    game, ids = build(case, objective=Objective.BURN, targets=((4, 0),))
    game.world.put(ids["a"], parts.Charges(1))
    hands.open(Session.around(game, SQUAD))
    hands.button("Charge")
    assert hands.session.outcome.ending == "burnt"


def test_the_stealer_player_reveals_places_and_faces(hands):
    hands.app.change_settings(auto_reroll=False)
    hands.sketch(["a+.z."], {"a": "space_marine east", "z": "blip 2"}, STEALERS, phase="stealer")
    assert "Blip of 2" in hands.words()
    hands.button("Reveal")
    hands.click((4, 0))
    hands.click((3, 1))
    hands.press("return")
    assert [(each.square, each.facing) for each in hands.session.view(None).stealers] == [
        ((3, 0), "south"),
        ((4, 0), "west"),
    ]


def test_a_stealer_walks_up_to_a_duct_and_breaks_it(hands):
    layout = {"objective": Objective.DEFEND, "ducts": ((2, 0),), "turns": 5}
    hands.sketch(
        ["a+..s"],
        {"a": "space_marine east", "s": "stealer west"},
        STEALERS,
        layout=layout,
        phase="stealer",
        dice=[6, 1, 1],
    )
    hands.click((2, 0))
    assert hands.session.outcome.ending == "duct_lost"


def played_clips(hands, *chords):
    board, seen = hands.scene.board, []
    play = board.play
    board.play = lambda *clips, **speed: (
        seen.extend(type(clip).__name__ for clip in clips) or play(*clips, **speed)
    )
    hands.press(*chords)
    return [name for name in seen if name not in ("Float", "Pause", "Cue", "Call", "Show")]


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
def test_each_special_action_has_its_animation(hands, model, board, keys, clips):
    models = {"a": f"{model} east"} | ({"s": "stealer west"} if "s" in board else {})
    hands.sketch([board], models, sections=["aaabbb"])
    assert played_clips(hands, *keys) == clips


def test_the_fire_button_offers_a_door_as_well_as_a_stealer(hands):
    hands.sketch(["a..s", "#.+#"], {"a": "space_marine east", "s": "stealer west"}, dice=[6, 6])
    hands.button("Fire")
    hands.click((2, 1))
    assert hands.session.view(None).doors[2, 1].state == "destroyed"
    assert hands.model("s")
