"""An order that throws the mission or stealers away says so, and asks first."""

import pytest
from msgspec.structs import replace

from derelict.board.layout import Exit, Objective
from derelict.mission import commands as cmd
from derelict.ui.mission.board_state import KEY_BADGE
from derelict.ui.mission.warnings import warning_for
from tests.ui.mission.input_driver import BOTH, STEALERS
from tools import driver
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
    found = warning_for(game.view(seat), commands)
    return found and found.text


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
    text = warning(["a+...s"], models, [cmd.EndPhase()], layout, "enemy", phase="stealer")
    assert text == LOSES + "The last turn would end with every duct whole."


def reveal(board, value, seat):
    text = warning([board], {"a": MARINE, "z": f"blip {value}"}, [cmd.Reveal(3)], None, seat, phase="stealer")
    return text and text.partition(".")[0]


def test_a_reveal_counts_the_stealers_that_have_no_room():
    assert [reveal("a+...z", value, "enemy") for value in (2, 3)] == [
        None,
        "This loses 1 of 3 for lack of room",
    ]


def test_a_reveal_past_the_stealer_limit_names_the_limit():
    game, ids = build({"board": ["a+.z."], "models": {"a": MARINE, "z": "blip 3"}, "phase": "stealer"})
    view = game.view("enemy")
    view.setup = replace(view.setup, rules=replace(view.setup.rules, stealer_limit=2))
    text = warning_for(view, [cmd.Reveal(ids["z"])]).text
    assert text == "This loses 1 of 3 for lack of room. No more than 2 stealers may be in play."


def test_on_a_shared_screen_the_warning_is_the_same_whatever_the_blip_hides():
    assert {reveal("a+...z", value, None) for value in (1, 2, 3)} == {
        "There is room for 2, and any more are lost"
    }


def test_the_preview_of_the_last_fuel_says_that_it_loses(player):
    player.sketch(["a....."], {"a": FLAMER}, layout=BURN, sections=SECTIONS, **fuel(1))
    player.button("Blast")
    player.hover((2, 0))
    assert "This loses the mission." in player.words()


def last_flamer(player):
    return player.sketch(["a..b.."], {"a": FLAMER, "b": MARINE}, layout=BURN, sections=SECTIONS)


@pytest.mark.parametrize("keys", ["x x", "return", "escape", "space", "backspace"])
def test_no_habitual_key_confirms_a_losing_order(player, keys):
    last_flamer(player)
    player.press("1", "x", "x")
    assert "Nobody would be left with the fuel" in player.words()
    player.press(*keys.split())
    assert player.session.moves == 0


def test_a_losing_order_is_obeyed_once_it_is_confirmed(player):
    last_flamer(player)
    player.press("1", "x", "x", "return", "x", "x")
    player.button("Do it anyway")
    assert player.session.outcome.ending == "no_means"


def test_a_double_click_does_not_confirm_where_the_button_opens_under_the_mouse(player):
    board, sections = ["..a....", *["......."] * 6], ["3311113", *["2222222"] * 6]
    player.sketch(
        board,
        {"a": "flamer_marine south"},
        layout=BURN | {"targets": ((6, 0),)},
        sections=sections,
        **fuel(1),
    )
    player.press("x", "x")
    button = driver.locate(player.app, "Do it anyway").rect.center
    player.press("escape", "f")
    driver.click_at(player.app, button)
    driver.click_at(player.app, button, hasty=True)
    assert "Do it anyway" in player.words()
    assert player.session.moves == 0


@pytest.mark.parametrize(("seats", "words"), [(STEALERS, "loses 1 of 3"), (BOTH, "room for 2")])
def test_a_crowded_reveal_asks_first(player, seats, words):
    player.sketch(["a+...z"], {"a": MARINE, "z": "blip 3"}, seats, phase="stealer")
    if seats is BOTH:
        player.press("return")
    player.press("v", "v")
    assert words in player.words()
    assert player.session.moves == 0
    player.button("Do it anyway")
    assert len(player.session.view(None).stealers) == 2


def flagged(scene):
    """Return the models with a flag on the board, and on their cards."""
    pieces = [
        model
        for model, piece in scene.controls.board_state(scene.flow.view).pieces.items()
        if KEY_BADGE in piece.badges
    ]
    return pieces, [card.name for card in scene.hud.cards() if card.badge == KEY_BADGE]


def test_those_who_can_still_burn_are_flagged(player):
    models = {"a": FLAMER, "b": FLAMER, "c": MARINE}
    scene = player.sketch(["ca..b."], models, layout=BURN, sections=SECTIONS, **fuel(1))
    assert flagged(scene) == ([1, 2], ["a", "b"])
    player.press("1", "f")
    player.click((2, 0))
    assert flagged(scene) == ([2], ["b"])
    assert "the mission is lost if it dies" in scene.hud.cards()[1].tip


def test_the_carrier_of_the_probe_is_flagged_and_its_flamer_is_not(player):
    scene = player.sketch(["b.a..."], {"a": MARINE, "b": FLAMER}, layout=PROBE)
    assert flagged(scene) == ([], [])
    player.press("1", "t")
    assert flagged(scene) == ([1], ["a"])
