"""This module finds the loot near a raider, and the squares from which each thing can be searched."""

from collections.abc import Set
from functools import lru_cache
from math import dist

import numpy as np

from ....board.geometry import Square
from ....board.layout import Layout
from ....raid.model import Model
from ....raid.paths import shortest_paths, step_graph
from ....raid.setup import Rules
from ....raid.systems.loot import is_vault, unsearched
from ....raid.view import RaidView
from ..forbidden import Act, Forbidden
from ..grid import Array, grid_of
from ..objectives import OBJECTIVE_WORTH, places_to_reach
from .endings import Endings, Search

_MOST_THINGS, _HORIZON = 24, 36
# This share is left to hope for of what a rival stands ready to search first.
TAKEN_FIRST = 0.2


@lru_cache(1024)
def _cover(
    layout: Layout, rules: Rules, square: Square, doors: frozenset[Square], models: frozenset[Square]
) -> list[Square]:
    graph = step_graph(layout, rules)
    walks = shortest_paths(graph, [square], rules.loot_range, solid=doors | models).costs
    # Whoever stands in a doorway has opened the door.
    doorways = [
        door
        for door in doors
        if any(to in walks and walks[to] + inches <= rules.loot_range for to, inches, _ in graph[door])
    ]
    return [*walks, *doorways]


def search_squares(view: RaidView, square: Square, models: Set[Square] = frozenset()) -> list[Square]:
    """List the squares from which a search covers that one, with those models in the way."""
    doors, others = (
        frozenset([at for at in squares if dist(at, square) <= view.rules.loot_range])
        for squares in (view.closed, models)
    )
    return _cover(view.setup.layout, view.rules, square, doors, others)


class Loot:
    """`covered` has a row for each thing and a column for each square. Enemies bar none of `unbarred`."""

    def __init__(self, view: RaidView, me: Model, forbidden: Forbidden) -> None:
        grid, everything = grid_of(view), unsearched(view)
        order = [model for model, _ in view.cards]
        earlier = order[: order.index(me.id)] if view.active_turn and me.id in order else []
        # Rivals with higher cards search first.
        self.claims = {rival: view.searchable(rival) for rival in earlier if rival in view.models}
        claimed = {thing for things in self.claims.values() for thing in things}
        near = sorted(
            (inches / view.loot_value(thing), thing)
            for thing, at in everything.items()
            if (inches := dist(at, me.square)) < _HORIZON
            and view.loot_value(thing)
            and not (Act.SNEAK in forbidden and is_vault(view, thing))
        )
        things, places = [thing for _, thing in near[:_MOST_THINGS]], places_to_reach(view)
        worths = [view.loot_value(thing) * (TAKEN_FIRST if thing in claimed else 1) for thing in things]
        self.worth = np.array(worths + [OBJECTIVE_WORTH] * len(places), float)
        self.vault = np.array([is_vault(view, thing) for thing in things] + [False] * len(places), bool)
        self._needs = np.where(self.vault, Search.VAULTS, Search.CRATES)[:, None]
        self.covered = np.zeros((len(self.worth), len(grid.squares)), bool)
        for row, squares in enumerate(
            [*[search_squares(view, everything[thing]) for thing in things], *places]
        ):
            self.covered[row, grid.numbers(squares)] = True
        self._unbarred, enemies = self.covered.copy(), {foe.square for foe in view.enemies(me)}
        for row, thing in enumerate(things):
            if dist(everything[thing], me.square) <= view.rules.loot_range + me.profile.move:
                self._unbarred[row] = False
                self._unbarred[row, grid.numbers(search_squares(view, everything[thing], enemies))] = True

    def found(self, endings: Endings) -> Array:
        """Return what each thing brings in this round, unless the raider is engaged."""
        reached = np.where(
            endings.slain, self.covered[:, endings.squares], self._unbarred[:, endings.squares]
        )
        worth: Array = self.worth[:, None] * (reached & (endings.search >= self._needs))
        return worth
