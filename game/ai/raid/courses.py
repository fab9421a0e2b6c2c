"""Nurgle guesses where a raider will go: to one of the nearest exits, or to loot first."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.systems.loot import is_vault, unsearched
from ...raid.view import RaidView
from .distance_maps import FAR, distance_maps_of
from .grid import Array, Grid, Indexes, grid_of

# A raider has a course to this many exits, and to this many of the `_LOOKED_AT` nearest things.
_EXITS, _THINGS, _LOOKED_AT = 3, 2, 8
# A raider would walk `_GREED` inches for each archeotech, and `_CAUTION` to keep away from a guard.
_GREED, _CAUTION = 2, 10
# A course is followed for this many rounds, and can be shut along its first `_LONGEST` inches.
ROUNDS, _LONGEST = 3, 24


class Course(NamedTuple):
    """The raider walks `inches` to `end`, and is on one of the `stages` after each of the next rounds.

    A model on each square shuts the share `barred` of the way, and is met after the inches `met`.
    """

    inches: float
    end: int
    stages: Indexes
    barred: Array
    met: Array


def pace(raider: Model) -> float:
    """Return the inches that the raider covers in a round, as it seldom advances or jumps."""
    return min(raider.profile.move, 8) + 1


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
            barred[near] = np.maximum(barred[near], min(1, 0.15 + 1.5 * grid.narrow[number]))
            met[near] = inches - 1
    return Course(max(0, whole - reach), numbers[-1], stages, barred, met)


def ways_out(view: RaidView, raider: Model) -> list[Course]:
    """List the courses to the nearest exits. With none open, the raider stays where it is."""
    grid = grid_of(view)
    exits = sorted([(grid.exit(one.index)[grid.number[raider.square]], one.index) for one in view.open_exits])
    goals: list[int | Square] = [index for _, index in exits[:_EXITS]]
    return [
        _course(grid, raider.square, pace(raider), goal, view.rules.exit_range)
        for goal in goals or [raider.square]
    ]


def ways_to_loot(view: RaidView, raider: Model) -> list[Course]:
    maps, found = distance_maps_of(view), view.searchable(raider.id) if raider.archeotech else []
    posts = [foe.post for foe in view.nurgle if foe.post]

    def cost(thing: int, square: Square) -> float:
        guarded = any(dist(post, square) <= view.rules.loot_range for post in posts)
        quietening = raider.sound * is_vault(view, thing)
        walk = maps.far(square).get(raider.square, FAR)
        return walk + _CAUTION * guarded + quietening - _GREED * view.loot_value(thing)

    things = [one for one in unsearched(view).items() if view.loot_value(one[0]) >= 1 and one[0] not in found]
    things.sort(key=lambda one: dist(one[1], raider.square))
    best = sorted(things[:_LOOKED_AT], key=lambda one: cost(*one))[:_THINGS]
    return [
        _course(grid_of(view), raider.square, pace(raider), square, view.rules.loot_range)
        for _, square in best
    ]
