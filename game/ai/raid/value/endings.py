"""An ending is one way in which a raider's turn can come out."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ....board.geometry import Square
from ....raid.model import Model
from ..grid import Grid


class Search(IntEnum):
    """This is what the turn's move lets the raider search."""

    NOTHING = 0
    CRATES = 1
    VAULTS = 2


class Ending(NamedTuple):
    """The raider stands on `square` at that sound level, and `foe` has the share `left` of its wounds."""

    square: Square
    level: int
    search: int
    foe: int = 0
    left: float = 1


class Endings:
    """This holds many endings as arrays. `foe` is an index into `enemies`, or one past them for nobody."""

    def __init__(self, grid: Grid, enemies: Sequence[Model], endings: Sequence[Ending]) -> None:
        squares, levels, searches, foes, left = zip(*endings, strict=True)
        indexes = {enemy.id: index for index, enemy in enumerate(enemies)}
        self.squares = grid.numbers(squares)
        self.level, self.search, self.left = (
            np.array(levels, float),
            np.array(searches),
            np.array(left, float),
        )
        self.foe = np.array([indexes.get(foe, len(enemies)) for foe in foes])
        self.slain = self.left == 0
        # Each enemy has this share of the wounds that it has now.
        self.health = np.where(np.arange(len(enemies))[:, None] == self.foe, self.left, 1)
        self.alive = self.health > 0
