"""`hard` Nurgle guesses the courses that a raider will take to the nearest exits."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.view import RaidView
from .distance_maps import FAR
from .grid import Array, Grid, Indexes, grid_of

# A raider has a course to this many exits.
_EXITS = 3
# A raider seldom advances or jumps, so a round's walk is its move up to `_FASTEST`, and `_HURRY` more.
_FASTEST, _HURRY = 8, 1
# A model shuts the share `_IN_THE_OPEN` of any way, and `_ZONE` times the share that its own square seals.
_IN_THE_OPEN, _ZONE = 0.15, 1.5
# A course is followed for this many rounds, and can be shut along its first `_LONGEST` inches.
ROUNDS, _LONGEST = 3, 24


class Course(NamedTuple):
    """The raider walks `inches`, and is on one of the `stages` after each of the next rounds.

    A model on each square shuts the share `barred` of the way, and is met after the inches `met`.
    """

    inches: float
    stages: Indexes
    barred: Array
    met: Array


def pace(raider: Model) -> float:
    """Return the inches that the raider covers in a round."""
    return min(raider.profile.move, _FASTEST) + _HURRY


@lru_cache(64)
def _course(grid: Grid, start: Square, speed: float, goal: int | Square, reach: float) -> Course:
    """The `goal` is an exit's index or a square, and the course ends within `reach` of it."""
    walks = grid.maps.exit(goal) if isinstance(goal, int) else grid.maps.far(goal)
    path, whole = [start], walks.get(start, FAR)
    for square in grid.maps.descend(walks, start):
        path.append(square)
        if walks[square] <= reach:
            break
    along = np.array([whole - walks.get(square, FAR) for square in path])
    numbers = grid.numbers(path)
    stages = numbers[np.searchsorted(along, speed * np.arange(1, ROUNDS + 1), "right") - 1]
    barred, met = np.zeros(len(grid.squares)), np.full(len(grid.squares), FAR)
    for number, inches in zip(numbers[:1:-1], along[:1:-1], strict=True):
        if inches <= _LONGEST:
            # No move may pass next to an enemy, so one model shuts a passage that is three squares wide.
            near = grid.steps[0][:, number]
            barred[near] = np.maximum(barred[near], min(1, _IN_THE_OPEN + _ZONE * grid.narrow[number]))
            met[near] = inches - 1
    return Course(max(0, whole - reach), stages, barred, met)


def ways_out(view: RaidView, raider: Model) -> list[Course]:
    """List the courses to the nearest exits. With none open, the raider stays where it is."""
    grid = grid_of(view)
    exits = sorted([(grid.exit(one.index)[grid.number[raider.square]], one.index) for one in view.open_exits])
    goals: list[int | Square] = [index for _, index in exits[:_EXITS]]
    return [
        _course(grid, raider.square, pace(raider), goal, view.rules.exit_range)
        for goal in goals or [raider.square]
    ]
