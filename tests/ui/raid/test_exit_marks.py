import pygame
from msgspec.structs import replace

from derelict.board.layout import Exit, Layout, Mode
from derelict.ui.board import props
from derelict.ui.board.board_state import EXIT_COLOURS, fixtures

SQUARES = tuple((x, 0) for x in range(4))
EXITS = tuple(Exit((at,), colour) for at, colour in zip(SQUARES, ("blue", "", "green", "red"), strict=True))
RAID = Layout("Exits", (SQUARES,), Mode.RAID, exits=EXITS)


def test_a_raids_exits_are_red_or_blue_whatever_the_map_says():
    marks = fixtures(RAID)
    assert [mark.colour for mark in marks] == ["blue", "blue", "red", "red"]
    assert [props.exit_tint(mark) for mark in marks] == [EXIT_COLOURS[mark.colour] for mark in marks]


def test_each_colour_has_its_own_picture(app):
    blue, _, red, _ = (props.picture(mark.kind, mark.colour, 0, "", 64) for mark in fixtures(RAID))
    (low, _, high, _), (more, _, less, _) = (pygame.transform.average_color(each) for each in (blue, red))
    assert low < high
    assert more > less


def test_a_missions_exits_keep_their_own_look():
    assert not any(map(props.exit_tint, fixtures(replace(RAID, mode=Mode.MISSION))))
