"""Interrupts, re-rolls and revealed stealers: who is asked, and when."""

import pytest

from derelict.mission import commands as cmd

DUEL = {"a": "space_marine east", "s": "stealer west"}
LANE = ["a......s"]


def charge(ids):
    return [cmd.Step(ids["s"], (x, 0)) for x in range(6, 1, -1)]


def offers(hands):
    """How far off the stealer was each time that the player was asked."""
    asked = []
    while hands.asked == "interrupt":
        asked.append(hands.pose("s")[0][0])
        hands.button("Pass")
    return asked


@pytest.mark.parametrize(
    ("setting", "dice", "expected"),
    [
        ("never", [1, 2, 3, 3], []),
        ("jam", [1, 2] * 5, []),
        ("jam", [1, 2] * 3 + [3, 3], [3, 2]),
        ("near", [1, 2] * 5, [3, 2]),
        ("always", [1, 2] * 5, [6, 5, 4, 3, 2]),
    ],
)
def test_the_setting_says_when_an_interrupt_is_offered(hands, setting, dice, expected):
    hands.app.change_settings(interrupts=setting, interrupt_range=3)
    hands.sketch(LANE, DUEL, script=charge, phase="stealer", cp=2, overwatch="a", dice=dice)
    assert offers(hands) == expected


def test_a_player_with_no_cp_is_never_asked(hands):
    hands.app.change_settings(interrupts="always")
    hands.sketch(LANE, DUEL, script=charge, phase="stealer")
    assert offers(hands) == []


def test_the_break_in_key_catches_the_move_that_is_being_shown(hands):
    hands.app.change_settings(interrupts="never")
    scene = hands.sketch(LANE, DUEL, script=charge, cp=2)
    hands.press("backspace", wait=False)
    while hands.pose("s")[0] != (5, 0):
        hands.app.step(0.02)
    assert scene.board.busy
    hands.press("i")
    assert offers(hands) == [5]


def test_stop_asking_lasts_for_the_phase(hands):
    hands.app.change_settings(interrupts="always")
    hands.sketch(LANE, DUEL, script=charge, phase="stealer", cp=2)
    hands.button("Stop asking")
    assert hands.session.turn == 2


def test_a_jam_is_cleared_in_an_interrupt(hands):
    hands.sketch(LANE, DUEL, script=charge, phase="stealer", cp=1, overwatch="a", dice=[3, 3])
    hands.button("Clear jam")
    assert not hands.model("a").jammed


def test_one_click_turns_in_an_interrupt_and_takes_the_free_shot(hands):
    hands.app.change_settings(interrupts="always")
    hands.sketch(LANE, {**DUEL, "a": "space_marine north"}, script=charge, phase="stealer", cp=1, dice=[6, 1])
    hands.click((6, 0), wait=False)
    assert hands.model("s") is None


def test_a_click_made_before_a_question_shows_does_not_answer_it(hands):
    hands.sketch(["a+..z."], {"a": "space_marine east", "z": "blip 2"})
    hands.click((1, 0), wait=False)
    hands.click((3, 0))
    assert hands.asked == "place"
    hands.click((5, 0))
    assert {each.square for each in hands.session.view(None).stealers} == {(4, 0), (5, 0)}


@pytest.mark.parametrize("automatic", [True, False])
def test_a_reroll_is_left_to_the_game_or_asked(hands, automatic):
    hands.app.change_settings(auto_reroll=automatic)
    hands.sketch(["as"], {**DUEL, "a": "howling_banshee east"}, dice=[3, 6, 1, 1, 2])
    hands.button("Assault")
    if not automatic:
        assert "scores 4 against 6, 1, 1" in hands.words()
        hands.button("Re-roll")
    assert hands.model("s") is None


def test_a_survivor_is_asked_whether_to_turn(hands):
    hands.app.change_settings(auto_reroll=False)
    strike = lambda ids: [cmd.Assault(ids["s"])]  # noqa: E731
    hands.sketch(
        ["as"], {**DUEL, "a": "space_marine west"}, script=strike, phase="stealer", dice=[1, 1, 1, 6]
    )
    hands.button("Turn")
    assert hands.pose("a")[1] == "east"
