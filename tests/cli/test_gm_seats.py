import pytest

from derelict.cli.arguments import parser
from derelict.cli.play import open_game
from derelict.core.errors import InputError


def opened(flags, ship="bilge-deck"):
    return open_game(parser().parse_args(["play", ship, "--raiders", "1", *flags.split()]))


@pytest.mark.parametrize(
    ("flags", "seats"),
    [
        ("--side enemy", {"raider1": "normal", "enemy": "person"}),
        ("--gm Person", {"raider1": "person", "enemy": "person"}),
        ("--side enemy --gm hard --gm person", {"raider1": "normal", "enemy": "hard", "enemy2": "person"}),
    ],
)
def test_the_flags_fill_the_gms_seats(flags, seats):
    session = opened(flags)
    assert session.seats == session.restart().seats == seats
    assert session.decision.kind == "garrison"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--gm me", "Unknown GM"),
        ("--side enemy --gm hard", "must be person"),
        ("--gm easy " * 5, "1 to 4 GMs"),
    ],
)
def test_wrong_gms_are_refused(flags, message):
    with pytest.raises(InputError, match=message):
        opened(flags)
