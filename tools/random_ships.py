"""Generates raid ships that no computer player was written for, to measure the levels on."""

from functools import cache
from itertools import product
from typing import NamedTuple

from derelict.board.geometry import Square
from derelict.board.layout import Crate, DoorSpot, Exit, Garrison, Layout, Mode
from derelict.core.dice import Dice

# The ship is a grid of rooms, each in a cell of this many squares a side.
_CELL, _ROWS = 9, 3
_GUARDS = (
    (("plague_marine",), 2),
    (("plague_marine", "plague_marine"), 3),
    (("plaguebearer", "plaguebearer"), 2),
    (("plague_marine", "plaguebearer"), 3),
    (("poxbringer",), 3),
    (("beast_of_nurgle",), 4),
    (("blightlord_terminator",), 3),
)
_PATROLS = ("poxwalker", "poxwalker"), ("cultist", "cultist"), ("plaguebearer",), ("nurglings",)


class Shape(NamedTuple):
    """A ship has at most two exits for each column of rooms. `wide` widens the passages that have no door."""

    columns: int = 4
    exits: int = 7
    vaults: int = 3
    crates: int = 5
    wide: bool = False


_USUAL = Shape()


def _middle(cell: Square) -> Square:
    return cell[0] * _CELL + _CELL // 2, cell[1] * _CELL + _CELL // 2


def _room(cell: Square, dice: Dice) -> tuple[Square, ...]:
    (x, y), across, down = _middle(cell), 2 + dice.below(2), 2 + dice.below(2)
    return tuple(product(range(x - across, x + across + 1), range(y - down, y + down + 1)))


def _links(cells: list[Square], dice: Dice) -> list[tuple[Square, Square]]:
    """Join all the cells by a random tree, and then about half of the other neighbours."""
    pairs = [(a, b) for a in cells for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in cells]
    groups, links = {cell: {cell} for cell in cells}, []
    for a, b in dice.shuffled(pairs):
        if b not in groups[a] or dice.below(2):
            links.append((a, b))
            joined = groups[a] | groups[b]
            groups |= dict.fromkeys(joined, joined)
    return links


def _widened(passage: tuple[Square, ...]) -> tuple[Square, ...]:
    across = passage[0][1] == passage[-1][1]
    return *passage, *[(x + (not across), y + across) for x, y in passage]


@cache
def random_ship(seed: int, raiders: int = 4, shape: Shape = _USUAL) -> Layout:
    dice, cells = Dice(seed), list(product(range(shape.columns), range(_ROWS)))
    rooms = {cell: _room(cell, dice) for cell in cells}
    passages = []
    for a, b in _links(cells, dice):
        (left, top), (right, bottom) = _middle(a), _middle(b)
        line = product(range(left, right + 1), range(top, bottom + 1))
        passages.append(tuple(at for at in line if at not in rooms[a] + rooms[b]))
    doors = [DoorSpot(passage[0]) for passage in passages if dice.below(3)]
    if shape.wide:
        passages = [one if DoorSpot(one[0]) in doors else _widened(one) for one in passages]
    # An exit lies at the end of its own gangway, so that its rot spares the room.
    hull = [(x, row, step) for x in range(shape.columns) for row, step in ((0, -1), (_ROWS - 1, 1))]
    exits = []
    for column, row, step in dice.shuffled(hull)[: shape.exits]:
        x, y = _middle((column, row))
        gangway = [(x, y + step * inches) for inches in range(_CELL // 2 + 1)]
        passages.append(tuple(at for at in gangway if at not in rooms[column, row]))
        exits.append(Exit((gangway[-1],)))
    inner_first = sorted(dice.shuffled(cells), key=lambda cell: cell[1] in (0, _ROWS - 1))
    crates, garrisons = [], []
    for cell in inner_first[: shape.vaults]:
        crates.append(Crate(rooms[cell][0], vault=3 + dice.below(3)))
        garrisons.append(Garrison(rooms[cell][1:5], *dice.pick(_GUARDS), guard=True))
    crates += [Crate(rooms[cell][-1]) for cell in dice.shuffled(cells)[: shape.crates]]
    garrisons.append(Garrison(rooms[inner_first[-1]][1:5], dice.pick(_PATROLS)))
    return Layout(
        f"Ship {seed}",
        (*rooms.values(), *passages),
        Mode.RAID,
        doors=tuple(doors),
        exits=tuple(exits),
        crates=tuple(crates),
        garrisons=tuple(garrisons),
        raiders=raiders,
    )
