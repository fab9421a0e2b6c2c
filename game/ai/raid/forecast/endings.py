"""An ending is a square on which a raider may end its next turn, with the kind of turn that leads there."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....raid.model import Model
from ....raid.systems.movement import speed
from ....raid.systems.sound import level_after
from ....raid.view import RaidView
from ..grid import Array, Grid, Indexes, grid_of
from .floods import BARRED, Area

# Each kind of turn has at most this many squares, and no move is taken to be longer than `_FASTEST`.
_MOST_SQUARES, _FASTEST = 96, 12
_BEST_ROLL = 6
# A raider runs only to the squares that a walk would miss, or would reach with less than this to spare.
_SPARE = 1.5


class Kind(IntEnum):
    """A raider sneaks if that is quieter than a walk. A run is an advance or a jump."""

    WALK = 0
    RUN = 1
    FALL_BACK = 2
    MOVE_AND_ATTACK = 3
    FIGHT = 4


class Endings(NamedTuple):
    """The raider ends on each of the `squares` with the sound of `levels`."""

    kinds: Indexes
    squares: Indexes
    levels: Indexes


def _move(view: RaidView, raider: Model, jump: bool = False) -> int:
    return min(_FASTEST, speed(view, raider, jump))


def _farthest(view: RaidView, raider: Model) -> int:
    return _move(view, raider, raider.profile.jump_pack) + _BEST_ROLL


def endings_of(view: RaidView, raider: Model) -> Endings:
    """List the endings that the raider would have if nobody stood in its way."""
    walks, noise, move = grid_of(view).walks(raider.square), view.rules.noise, _move(view, raider)
    running = noise.jump_pack if raider.profile.jump_pack else noise.advancing
    turns = {
        Kind.WALK: (walks <= move, noise.sneaking),
        Kind.RUN: ((walks > move - _SPARE) & (walks <= _farthest(view, raider)), running),
        Kind.FALL_BACK: (walks <= move, noise.falling_back),
        Kind.MOVE_AND_ATTACK: (walks <= move, noise.other_movement + noise.fighting),
        Kind.FIGHT: (walks == 0, noise.fighting),
    }
    rows = []
    for kind, (within, louder) in turns.items():
        squares, level = np.flatnonzero(within), level_after(view, raider.sound, louder)
        squares = squares[walks[squares].argsort(kind="stable")][:: 1 + len(squares) // _MOST_SQUARES]
        rows.append([np.full(len(squares), kind), squares, np.full(len(squares), level)])
    return Endings(*np.concatenate(rows, 1))


@lru_cache(4)
def _corners(grid: Grid) -> Indexes:
    """Return the two squares that each of `grid.steps` passes between, or else one past the last."""
    corners = np.full((2, *grid.steps[0].shape), len(grid.squares))
    for number, square in enumerate(grid.squares):
        for row, (_, _, beside) in enumerate(grid.maps.steps(square)):
            if beside:
                corners[:, row, number] = grid.number[beside[0]], grid.number[beside[-1]]
    return corners


class Moves(NamedTuple):
    """With the mover on each of its squares, the raider is `engaged` or not, and some endings are `possible`.

    An advance must roll `needed` to reach an ending.
    """

    engaged: Array
    possible: Array
    needed: Array


def moves_of(view: RaidView, raider: Model, endings: Endings, mover: Model, squares: Indexes) -> Moves:
    grid, jumps = grid_of(view), raider.profile.jump_pack
    start, walks, farthest = grid.number[raider.square], grid.walks(raider.square), _farthest(view, raider)
    # Every square beyond the raider's reach leaves it the same moves, so one column serves for them all.
    near = walks[squares] <= farthest + view.rules.diagonal
    places, columns = np.unique(
        np.where(near, squares, squares[walks[squares].argmax()]), return_inverse=True
    )
    others = grid.numbers([foe.square for foe in view.enemies(raider) if foe.id != mover.id])
    taken = np.zeros((len(grid.squares) + 1, len(places)), bool)
    taken[others] = taken[places, np.arange(len(places))] = True
    closed = np.zeros((len(taken), 1), bool)
    closed[grid.numbers(view.closed)] = True
    area, solid = Area(grid, np.flatnonzero(walks <= farthest)), taken | closed
    inside, first, second = area.squares, *_corners(grid)[:, :, area.squares]
    squeezed = (closed if raider.profile.traits.fly else solid)[first] & solid[second]
    zone = (taken[grid.steps[0][:, inside]] & ~(closed[first] & closed[second])).any(0)
    engaged = zone[area.place[start]]
    barred = squeezed | (taken[inside] | zone & ~engaged) & (not raider.profile.traits.fly)
    doors = closed[inside] * np.uint8(2 * view.rules.door)
    halves = np.maximum(area.halves + doors, barred * np.uint8(BARRED))
    ends, kinds = area.place[endings.squares], endings.kinds[:, None]
    inches = area.flood(np.full(len(places), start), halves, farthest)[ends] * np.float32(0.5)
    running = kinds == Kind.RUN
    if jumps:
        inches = np.where(running, walks[endings.squares, None].astype(np.float32), inches)
    needed = np.maximum(inches - np.where(running, farthest - _BEST_ROLL, _move(view, raider)), 0, dtype="f")
    from_a_fight = (kinds == Kind.FALL_BACK) | (kinds == Kind.FIGHT)
    allowed = (from_a_fight == engaged) & (needed <= _BEST_ROLL * running) | running & jumps & (needed == 0)
    possible = allowed & (~zone[ends] | (kinds == Kind.FIGHT))
    return Moves(engaged[columns], possible[:, columns], needed[:, columns])
