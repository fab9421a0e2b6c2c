"""A blast is easy to aim, and says truly why it cannot be fired."""

import pytest

from derelict.board.layout import Objective
from derelict.mission import components as parts
from derelict.session.session import Session
from derelict.ui.board.marks import Outlines
from tests.ui.mission.input_driver import SQUAD
from tools.cases.position import build

FLAMER, MARINE = "flamer_marine east", "space_marine east"


def burn(*targets):
    return {"objective": Objective.BURN, "targets": targets}


@pytest.mark.parametrize(
    ("model", "button", "board", "refusal"),
    [
        (FLAMER, "Blast", "ab....", "b blocks the line of fire."),
        (FLAMER, "Blast", "abc...", "b blocks the line of fire."),
        (FLAMER, "Blast", "ba.+..", "A blast cannot target a closed door."),
        (FLAMER, "Blast", "b....a", "No square of another section is in its line of fire."),
        (MARINE, "Fire", "a.b..s", "b blocks the line of fire."),
        (MARINE, "Fire", "a.b...", "No stealer or door is in its line of fire."),
    ],
)
def test_a_dim_fire_button_gives_the_real_cause(player, model, button, board, refusal):
    cast = {"a": model, "b": MARINE, "c": MARINE, "s": "stealer west"}
    player.sketch([board], {letter: cast[letter] for letter in cast if letter in board}, sections=["111222"])
    player.press("1")
    assert player.refusal(button) == refusal


@pytest.mark.parametrize(
    ("board", "sections", "target", "ends_on"),
    [
        (["a....."], ["111222"], (4, 0), (0, 0)),
        (["a.....", "#####."], ["111222", "#####2"], (5, 1), (0, 0)),
        (["a.+..."], ["111222"], (4, 0), (1, 0)),
        (["...a.."], ["111222"], (4, 0), (2, 0)),
    ],
    ids=["in sight", "round a corner of its room", "behind a door", "from inside its room"],
)
def test_a_click_on_the_target_burns_it(player, board, sections, target, ends_on):
    player.sketch(board, {"a": FLAMER}, layout=burn(target), sections=sections)
    player.hover(target)
    assert "Destroys the target" in player.words()
    player.click(target)
    assert (player.session.outcome.ending, player.pose("a")[0]) == ("burnt", ends_on)


def test_a_flamer_with_no_shot_at_the_target_stays_put(player):
    player.sketch(["a....."], {"a": FLAMER}, layout=burn((2, 0)), sections=["111222"])
    player.click((2, 0))
    assert player.session.moves == 0
    assert "own section" in player.words()


def test_a_model_that_cannot_burn_walks_onto_the_target(player):
    player.sketch(["b.a..."], {"a": MARINE, "b": FLAMER}, layout=burn((4, 0)), sections=["111222"])
    player.press("1")
    player.click((4, 0))
    assert player.pose("a")[0] == (4, 0)


def test_a_click_on_the_target_plants_a_charge(player):
    case = {"board": [".a..."], "models": {"a": MARINE}, "sections": ["11222"]}
    game, ids = build(case, **burn((3, 0)))
    game.world.put(ids["a"], parts.Charges(1))
    player.open(Session.from_game(game, SQUAD))
    player.click((3, 0))
    assert player.session.outcome.ending == "burnt"


@pytest.mark.parametrize(
    ("model", "key"), [(FLAMER, "f"), (FLAMER, "x"), ("dark_reaper east", "f"), ("warp_spider east", "x")]
)
def test_sections_are_outlined_while_aiming(player, model, key):
    scene = player.sketch(["a..."], {"a": model}, sections=["1122"])
    outlined = lambda: [mark.regions for mark in scene.hud.marks() if isinstance(mark, Outlines)]  # noqa: E731
    assert outlined() == []
    player.press(key)
    player.app.draw()
    assert outlined() == [(((0, 0), (1, 0)), ((2, 0), (3, 0)))]
