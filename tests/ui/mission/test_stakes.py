"""An order that throws the mission or stealers away says so, and asks first."""

import pytest

from derelict.board.layout import Exit, Objective
from derelict.mission import commands as cmd
from derelict.ui.mission.stakes import at_stake
from tools.cases.position import build

FLAMER, MARINE, STEALER = "flamer_marine east", "space_marine east", "stealer west"
SECTIONS = ["112233"]
BURN = {"objective": Objective.BURN, "targets": ((5, 0),)}
TWO_TARGETS = {"objective": Objective.BURN, "targets": ((0, 0), (5, 0))}
DEFEND = {"objective": Objective.DEFEND, "ducts": ((3, 0),), "turns": 5}
ESCAPE = {"objective": Objective.ESCAPE, "exits": (Exit(((5, 0),)),)}
PROBE = {"objective": Objective.ESCORT, "probe": (3, 0), "exits": (Exit(((5, 0),)),)}
LOSES, MAY_LOSE = "This loses the mission. ", "The dice may lose the mission. "


def fuel(shots):
    return {"weapons": {"heavy_flamer": {"ammo": shots}}}


def blast(x):
    return cmd.Fire(1, (x, 0), "heavy_flamer")


def warning(board, models, commands, layout=None, seat="squad", **case):
    game, _ = build({"board": board, "models": models, "sections": SECTIONS, **case}, **layout or {})
    assert commands[0] in game.legal()
    stake = at_stake(game.view(seat), commands)
    return stake and stake.text


@pytest.mark.parametrize(
    ("board", "other", "layout", "shots", "commands", "begins"),
    [
        ("a...b.", MARINE, BURN, 6, [cmd.Detonate(1)], LOSES + "Nobody would be left"),
        ("ba....", MARINE, BURN, 1, [blast(2)], LOSES + "Nobody would be left"),
        ("a....b", MARINE, BURN, 1, [cmd.Step(1, (1, 0)), blast(2)], LOSES + "Nobody would be left"),
        ("ba....", MARINE, TWO_TARGETS, 2, [blast(2)], LOSES + "Too little fuel"),
        ("ba....", MARINE, DEFEND, 6, [blast(2)], LOSES + "A duct"),
        ("ba....", MARINE, PROBE, 6, [blast(2)], LOSES + "The probe"),
        ("ba....", MARINE, ESCAPE, 6, [cmd.Detonate(1)], LOSES + "Too few"),
        ("a.b...", FLAMER, BURN, 1, [blast(2)], MAY_LOSE + "Nobody would be left"),
    ],
)
def test_each_way_to_throw_the_mission_away_is_named(board, other, layout, shots, commands, begins):
    assert warning([board], {"a": FLAMER, "b": other}, commands, layout, **fuel(shots)).startswith(begins)


@pytest.mark.parametrize(
    ("board", "other", "layout", "shots", "command"),
    [
        ("ba....", MARINE, BURN, 2, blast(2)),
        ("ba....", MARINE, BURN, 1, blast(4)),
        ("ba....", MARINE, TWO_TARGETS, 2, blast(4)),
        ("b...a.", MARINE, BURN, 1, cmd.Detonate(1)),
        ("b.a...", FLAMER, BURN, 1, cmd.Detonate(1)),
        ("ab....", STEALER, BURN, 1, cmd.Assault(1)),
    ],
    ids=["fuel to spare", "wins", "burns one of two", "dies winning", "another can burn", "a fight"],
)
def test_a_sound_order_has_no_warning(board, other, layout, shots, command):
    assert warning([board], {"a": FLAMER, "b": other}, [command], layout, **fuel(shots)) is None


def test_the_stealers_are_warned_before_they_end_their_last_turn():
    models, layout = {"a": MARINE, "s": STEALER}, DEFEND | {"turns": 1}
    told = warning(["a+...s"], models, [cmd.EndPhase()], layout, "enemy", phase="stealer")
    assert told == LOSES + "The last turn would end with every duct whole."


def reveal(board, value, seat):
    told = warning([board], {"a": MARINE, "z": f"blip {value}"}, [cmd.Reveal(3)], None, seat, phase="stealer")
    return told and told.partition(".")[0]


def test_a_reveal_counts_the_stealers_that_have_no_room():
    assert [reveal("a+...z", value, "enemy") for value in (2, 3)] == [
        None,
        "This loses 1 of 3 for lack of room",
    ]


def test_on_a_shared_screen_the_warning_is_the_same_whatever_the_blip_hides():
    assert {reveal("a+...z", value, None) for value in (1, 2, 3)} == {
        "There is room for 2, and any more are lost"
    }


def test_the_preview_of_the_last_fuel_says_that_it_loses(hands):
    hands.sketch(["a....."], {"a": FLAMER}, layout=BURN, sections=SECTIONS, **fuel(1))
    hands.button("Blast")
    hands.hover((2, 0))
    assert "This loses the mission." in hands.words()
