"""Nurgle judges a position by each raider's chance of getting away, with one model's square left open."""

from math import dist

import numpy as np

from ...raid.model import Model
from ...raid.systems.loot import unsearched
from ...raid.view import RaidView
from .answers import rounds_left
from .distance_maps import FAR, distance_maps_of
from .escape import charge_odds, escape_chance, rounds_running
from .estimates import gunfire, melee, onslaught
from .grid import Array, Indexes, exit_walks, grid_of
from .network import Description, capped
from .prey import progress

_MOST_EXITS, _MOST_MODELS = 6, 10
# A model with a longer walk than this does not catch up.
_GIVES_UP = 30
# A raider runs for an exit with this probability, and more for each archeotech that it holds.
_RUNS, _RUNS_WITH_LOOT, _MOST_LIKELY = 0.3, 0.15, 0.85
# An advance adds these inches, which an engaged raider loses.
_ADVANCE = 3.5
# A model in the way costs `_IN_THE_OPEN` of the time to kill it, and `_IN_A_PASSAGE` more in a passage.
_IN_THE_OPEN, _IN_A_PASSAGE, _LONGEST_BLOCK = 0.1, 0.6, 3
# A model that would no longer hear the raider keeps this share of its chance, for the noise yet to be made.
_UNHEARD = 0.25
# Being engaged in the next round costs these rounds.
_CAUGHT_AGAIN = 0.4
# A raider that stands at an exit leaves with the first probability if it has loot, and else with the second.
_LEAVES, _LEAVES_EMPTY = 0.85, 0.3
# A raider that is not running spends these rounds on loot first.
_LINGERING = 1.0
# Each share of its wounds that the raider has lost costs it this share of its chance.
_WOUND_COST = 0.3


class Getaway:
    """This holds what does not depend on where the `mover` goes. Arrays have a row for each Nurgle model."""

    def __init__(self, view: RaidView, raider: Model, mover: Model | None) -> None:
        self._view, self._raider, self._grid = view, raider, grid_of(view)
        grid, maps, self._walks = self._grid, distance_maps_of(view), self._grid.walks(raider.square)
        others = [foe for foe in view.nurgle if foe is not mover and self._walk(foe) <= _GIVES_UP]
        self._models = [mover] * bool(mover) + sorted(others, key=self._walk)[:_MOST_MODELS]
        self._here = grid.numbers([raider.square])
        self._exits = np.array(exit_walks(view, raider.square, _MOST_EXITS))
        way_out = maps.nearest_exit(view.exits, raider.square)
        inches = min(
            min(raider.profile.move, 8) + 1, way_out.get(raider.square, FAR) - view.rules.exit_range + 1
        )
        self._fled = maps.step_towards(way_out, raider.square, inches)
        self._found = (
            sum(map(view.loot_value, view.searchable(raider.id))) if not view.engaged(raider.id) else 0
        )
        rows = [
            (
                foe.profile.move,
                min(_LONGEST_BLOCK, 1 / max(0.01, progress(onslaught(raider, foe), foe))),
                melee(foe, raider).wounds,
                gunfire(foe, raider, 6).wounds,
            )
            for foe in self._models
            if foe
        ]
        self._move, self._rounds, self._blow, self._shot = np.array(rows, float).reshape(-1, 4).T[:, :, None]

    def describe(self, squares: Indexes | None = None, lost: Array | float = 0) -> Description:
        """Describe the position with the mover on each square, and the raider short of `lost` more wounds."""
        view, raider, grid = self._view, self._raider, self._grid
        at = grid.numbers([foe.square for foe in self._models if foe])[:, None]
        if squares is not None:
            at = at.repeat(len(squares), 1)
            at[0] = squares
        walk, wounds = self._walks[at], np.maximum(raider.wounds - lost, 0.5)
        beside, close = walk <= view.rules.diagonal, np.maximum(1 - walk / _GIVES_UP, 0)
        engaged, hears = 1.0 * beside.any(0), self._hears(self._here, at)
        staying = self._catching(walk + 3, hears)
        running = self._catching(grid.walks(self._fled)[at], self._hears(grid.numbers([self._fled]), at))
        runs = min(_MOST_LIKELY, _RUNS + _RUNS_WITH_LOOT * raider.archeotech)
        catching = runs * running + (1 - runs) * staying
        caught, harm = 1 - (1 - catching).prod(0), (catching * (self._blow + self._shot)).sum(0) / wounds
        mine = self._exits[:, self._here]
        ahead = self._exits[:, at] + walk <= mine[:, None] + 1
        # A model that hears nothing is gone before a raider from afar gets to it.
        there = np.minimum(np.maximum(1.8 - walk / 10, 0.5 * hears * close), 1)
        # An engaged raider can fall back past a model in any passage but the narrowest.
        narrow = grid.narrow[at]
        seal = np.where(beside, narrow * narrow * narrow, narrow)
        blocked = (ahead * (there * self._rounds * (_IN_THE_OPEN + _IN_A_PASSAGE * seal))).sum(1)
        inches = mine - view.rules.exit_range
        trips = rounds_running(raider.profile.move, inches + _ADVANCE * engaged) + blocked
        trips = trips + _CAUGHT_AGAIN * caught * (inches > raider.profile.move)
        free = escape_chance(view, rounds_running(raider.profile.move, inches))
        escape = runs * escape_chance(view, trips) + (1 - runs) * escape_chance(view, trips, _LINGERING)
        at_exit = raider.square in view.extraction_squares
        leaves = at_exit * (1 if view.last_round else _LEAVES if raider.archeotech else _LEAVES_EMPTY)
        health = wounds / raider.profile.wounds
        lives = (1 - _WOUND_COST * (1 - health)) / (1 + harm * (0.4 + harm))
        estimate = leaves + (1 - leaves) * escape * lives + 0.01
        features: dict[str, Array | float] = {
            "estimate": estimate,
            "leaves": leaves,
            "escape": escape,
            "escape_if_free": free,
            "exit_rounds": capped(trips.min(0), 4),
            "blocked": capped(blocked[0], 2),
            "all_blocked": capped(blocked[:3].min(0), 2),
            "sealed": (ahead[0] * seal * there).max(0, initial=0),
            "ahead": capped((ahead[0] * close).sum(0), 2),
            "all_ahead": capped((ahead[:3] * close).sum(1).min(0), 1),
            "nearer_exits": capped(((self._exits[:3, at] < mine[:3, None]) * hears * close).sum(1).sum(0), 4),
            "engaged": engaged,
            "engaged_ahead": 1.0 * (beside & ahead[0]).any(0),
            "engaged_rounds": capped((beside * self._rounds).sum(0), 5),
            "caught_running": 1 - (1 - running).prod(0),
            "harm": capped(harm, 1),
            "near": capped((close * close).sum(0), 3),
            "found": capped(self._found * (1 - engaged), 5),
            "wounds": wounds / 6,
            "last_wounds": 1 / np.maximum(wounds, 1),
            "health": health,
        }
        return Description(estimate[None], features | self._about_raider(), {})

    def _about_raider(self) -> dict[str, float]:
        view, raider = self._view, self._raider
        rivals = [
            (max(0, 1 - self._walk(rival) / 20), rival) for rival in view.raiders if rival.id != raider.id
        ]
        loot = [
            view.loot_value(thing) * max(0, 1 - dist(at, raider.square) / 20)
            for thing, at in unsearched(view).items()
        ]
        return {
            "haul": min(1, raider.archeotech / 6),
            "empty_handed": not raider.archeotech,
            "level": (raider.sound - 1) / 5,
            "quiet": raider.sound == 1,
            "rounds_left": min(1, rounds_left(view) / 8),
            "move": min(raider.profile.move, 8) - 6,
            "jump_pack": raider.profile.jump_pack,
            "save": (raider.profile.save - 2) / 4,
            "prisoner": bool(raider.raider and not raider.raider.geared),
            "narrow": self._grid.narrow[self._here[0]],
            "near_rivals": min(1, sum([close for close, _ in rivals]) / 2),
            "near_killers": min(1, sum([close * onslaught(rival, raider).kill for close, rival in rivals])),
            "near_loot": min(1, sum(loot) / 8),
        }

    def _walk(self, model: Model) -> float:
        return float(self._walks[self._grid.number[model.square]])

    def _hears(self, source: Indexes, at: Indexes) -> Array:
        lines = self._grid.lines(source, at.ravel()).reshape(at.shape)
        return 1.0 * (lines <= self._view.earshot(self._raider.sound))

    def _catching(self, walk: Array, hears: Array) -> Array:
        """Return the probability that each model engages a raider at that walk, in its next turn."""
        chance = 0.85 * charge_odds(walk - self._move - 1) + 0.15 * np.maximum(1 - walk / _GIVES_UP, 0)
        return chance * (_UNHEARD + (1 - _UNHEARD) * hears)
