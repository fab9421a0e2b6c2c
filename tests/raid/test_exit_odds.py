"""The chance of reaching an exit is checked against races that can be worked out by hand."""

import numpy as np
import pytest

from derelict.ai.raid import exit_odds
from derelict.ai.raid.exit_odds import ExitOdds
from derelict.ai.raid.grid import grid_of
from tests.raid.test_players import position

SURVIVAL = 0.97


def chance(board, delay=0.0):
    """Return the chance of a commissar, whose move is 6, as the first round ends."""
    game, names = position([board], models={"a": "commissar"})
    view = game.view(None)
    me = view.models[names["a"]]
    return ExitOdds(view, me).chance(grid_of(view).numbers([me.square]), np.array([delay])).item()


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("1..a" + "." * 40 + "2", 1),
        # The near exit is still open half the time.
        ("1...a" + "." * 40 + "2", SURVIVAL / 2),
        # Whichever exit is left, it is a move away.
        ("1........a........2", SURVIVAL),
        # The far one needs a 4 or more on the advance.
        ("1........a............2", SURVIVAL * 3 / 4),
        # A closed door makes that a 5.
        ("1........a.....+......2", SURVIVAL * 2 / 3),
    ],
)
def test_the_chance_allows_for_the_rot_the_dice_and_doors(board, expected):
    assert chance(board) == pytest.approx(expected, abs=0.01)


def test_each_round_of_delay_costs_an_exit():
    board = "1..a" + "." * 60 + "234"
    assert [chance(board, delay) for delay in (0, 0.5, 1, 2, 9)] == pytest.approx([1, 7 / 8, 3 / 4, 1 / 2, 0])


def test_a_ship_with_more_exits_than_the_table_holds_is_judged_by_the_nearest(monkeypatch):
    board = "12......a" + "." * 60 + "3456"
    whole = chance(board, 1)
    monkeypatch.setattr(exit_odds, "_MOST_EXITS", 4)
    assert chance(board, 1) == pytest.approx(whole, abs=0.1)
