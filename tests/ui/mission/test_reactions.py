"""Interrupts, re-rolls and revealed stealers: who is asked, and when."""

import pytest

from derelict.mission import commands as cmd

DUEL = {"a": "space_marine east", "s": "stealer west"}
LANE = ["a......s"]


def charge(ids):
    return [cmd.Step(ids["s"], (x, 0)) for x in range(6, 1, -1)]


def offers(player):
    """Return the stealer's distance each time that the player was asked."""
    asked = []
    while player.asked == "interrupt":
        asked.append(player.pose("s")[0][0])
        player.button("Pass")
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
def test_the_setting_says_when_an_interrupt_is_offered(player, setting, dice, expected):
    player.app.change_settings(interrupts=setting, interrupt_range=3)
    player.sketch(LANE, DUEL, script=charge, phase="stealer", cp=2, overwatch="a", dice=dice)
    assert offers(player) == expected


def test_a_player_with_no_cp_is_never_asked(player):
    player.app.change_settings(interrupts="always")
    player.sketch(LANE, DUEL, script=charge, phase="stealer")
    assert offers(player) == []


def test_the_break_in_key_catches_the_move_that_is_being_shown(player):
    player.app.change_settings(interrupts="never")
    scene = player.sketch(LANE, DUEL, script=charge, cp=2)
    player.press("backspace", wait=False)
    while player.pose("s")[0] != (5, 0):
        player.app.step(0.02)
    assert scene.board.busy
    player.press("i")
    assert offers(player) == [5]


def test_passing_the_turn_lasts_for_the_phase(player):
    player.app.change_settings(interrupts="always")
    player.sketch(LANE, DUEL, script=charge, phase="stealer", cp=2)
    player.button("Pass this turn")
    assert player.session.turn == 2


def test_a_jam_is_cleared_in_an_interrupt(player):
    player.sketch(LANE, DUEL, script=charge, phase="stealer", cp=1, overwatch="a", dice=[3, 3])
    player.button("Clear jam")
    assert not player.model("a").jammed


def test_one_click_turns_in_an_interrupt_and_takes_the_free_shot(player):
    player.app.change_settings(interrupts="always")
    player.sketch(
        LANE, {**DUEL, "a": "space_marine north"}, script=charge, phase="stealer", cp=1, dice=[6, 1]
    )
    player.click((6, 0), wait=False)
    assert player.model("s") is None


def test_a_click_made_before_a_question_shows_does_not_answer_it(player):
    player.sketch(["a+..z."], {"a": "space_marine east", "z": "blip 2"})
    player.click((1, 0), wait=False)
    player.click((3, 0))
    assert player.asked == "place"
    player.click((5, 0))
    assert {each.square for each in player.session.view(None).stealers} == {(4, 0), (5, 0)}


@pytest.mark.parametrize("automatic", [True, False])
def test_a_reroll_is_left_to_the_game_or_asked(player, automatic):
    player.app.change_settings(auto_reroll=automatic)
    player.sketch(["as"], {**DUEL, "a": "howling_banshee east"}, dice=[3, 6, 1, 1, 2])
    player.button("Assault")
    if not automatic:
        assert "scores 4 against 6, 1, 1" in player.words()
        player.button("Re-roll")
    assert player.model("s") is None


def test_a_survivor_is_asked_whether_to_turn(player):
    player.app.change_settings(auto_reroll=False)
    strike = lambda ids: [cmd.Assault(ids["s"])]  # noqa: E731
    player.sketch(
        ["as"], {**DUEL, "a": "space_marine west"}, script=strike, phase="stealer", dice=[1, 1, 1, 6]
    )
    player.button("Turn")
    assert player.pose("a")[1] == "east"


def test_the_screen_plays_through_a_rocket_on_overwatch(player):
    models = {"a": "dark_reaper east", "s": "stealer west"}
    script = lambda ids: charge(ids)[:1]  # noqa: E731
    player.sketch(
        LANE, models, script=script, phase="stealer", overwatch="a", dice=[1, 5, 2, 1], sections=["11122222"]
    )
    assert player.model("s") is None
