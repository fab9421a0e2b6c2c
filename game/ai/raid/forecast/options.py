"""A raider's options are the endings that the models leave open to it, each with a target if it attacks."""

from collections.abc import Sequence

import numpy as np

from ....raid.model import Model
from ....raid.view import RaidView
from ..estimates import brawl, onslaught
from ..grid import Array, Indexes, grid_of
from ..prey import body_worth, garrison_of
from .endings import Endings, Kind, moves_of
from .floods import UNREACHED, walk_table
from .inputs import fading

# A raider may attack a foe within `_TARGET` inches of its move's end. Its chance of a kill fades to none.
_TARGET, _NO_KILL = 7, 14


class Options:
    """An array has a row for each option, and a column for each of the mover's squares if they matter.

    An attack is made on the nearest of the other foes, or in a later row, on the mover.
    """

    def __init__(
        self,
        view: RaidView,
        raider: Model,
        endings: Endings,
        others: Sequence[Model],
        mover: Model,
        at: Indexes,
    ) -> None:
        grid, moves = grid_of(view), moves_of(view, raider, endings, mover, at)
        fighting = endings.kinds[:, None] == Kind.FIGHT
        attacking = fighting | (endings.kinds[:, None] == Kind.MOVE_AND_ATTACK)
        reach = np.where(fighting, view.rules.diagonal, _TARGET)
        to_others = walk_table(grid).between(endings.squares, grid.numbers([foe.square for foe in others]))
        to_other = to_others.min(1, keepdims=True, initial=UNREACHED)
        to_mover = walk_table(grid).between(endings.squares, at)
        plain = moves.possible & (~attacking | (to_other <= reach))
        on_mover = moves.possible & attacking & (to_mover <= reach)
        first, second = np.flatnonzero(plain.any(1)), np.flatnonzero(on_mover.any(1))
        # This is the ending of each row.
        self.rows: Indexes = np.concatenate([first, second])
        self.possible: Array = np.vstack([plain[first], on_mover[second]])
        self.on_mover: Array = np.arange(len(self.rows)) >= len(first)
        self.engaged, self.roll_needed = moves.engaged, moves.needed[self.rows]
        self.to_others: Array = to_others[self.rows]
        on_other = attacking[self.rows] & ~self.on_mover[:, None]
        target = np.where(self.on_mover, len(others), self.to_others.argmin(1) if others else 0)
        prospects = np.array([_prospects(view, raider, foe) for foe in (*others, mover)], np.float32)
        opening, fight, self.spoils, rival = prospects[target].T[:, :, None]
        kill = np.where(fighting[self.rows], fight, opening)
        self.on_rival: Array = rival * on_other
        self.kills_mover: Array = kill * self.on_mover[:, None] * fading(to_mover[self.rows], _NO_KILL)
        kills_other = kill * on_other * fading(to_other[self.rows], _NO_KILL)
        # This has a first axis for the other foes.
        self.kills_others: Array = kills_other * (target == np.arange(len(others))[:, None])[:, :, None]


def _prospects(view: RaidView, raider: Model, foe: Model) -> tuple[float, float, float, bool]:
    """Return the odds of killing the foe from afar and in a fight, its spoils, and whether it is a rival."""
    garrison, bonus = garrison_of(view, foe)
    spoils = body_worth(view, foe) + bonus / len(garrison)
    return onslaught(raider, foe).kill, brawl(raider, foe).kill, spoils, foe.raider is not None
