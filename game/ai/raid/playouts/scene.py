"""A scene holds all that stays the same in the playouts from one position: its models, loot and exits."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import dist

import numpy as np

from ....raid.model import Model
from ....raid.setup import Amount
from ....raid.systems.loot import is_vault, unsearched
from ....raid.systems.movement import walking_speed
from ....raid.view import RaidView
from ..exit_odds import SURE, ExitOdds
from ..forbidden import Act, Forbidden
from ..grid import Array, Indexes
from ..prey import body_worth, garrison_of
from ..value.loot import search_squares
from .damage import MOST_WOUNDS, damage_between
from .ship import OUT_OF_REACH, ship_of

_MOST_RIVALS, _MOST_NURGLE, _MOST_THINGS = 4, 15, 30
# A set is a mask of bits, and a table sums this many of them at once.
_BITS = 15
# Nobody makes for a thing that is worth less than this.
_WORTH_A_WALK = 0.6
# A raider would walk `_CAUTION` inches to be out of a guard's hearing, and `_GREED` for one archeotech.
_CAUTION, _GREED = 14, 2


def _sums(values: Sequence[float]) -> Array:
    """Return the sum of each subset of the values."""
    sums = np.zeros(1, np.float32)
    for value in values:
        sums = np.concatenate([sums, sums + value])
    return sums


# This is the size of each set of Nurgle models.
COUNT = _sums([1] * _BITS)
# Each of the races is for the raiders of one move.
_stacked = lru_cache(2)(lambda races: np.array([race.delayed for race in races]))


class Scene:
    """The `models` begin with the raider who is thinking and then its rivals, who together are `raiders`."""

    def __init__(self, view: RaidView, me: Model, forbidden: Forbidden) -> None:
        self.view, self.rules, self.ship = view, view.rules, ship_of(view)
        walks = self.ship.grid.walks(me.square)
        rivals = [rival for rival in view.raiders if rival.id != me.id]
        rivals = sorted(rivals, key=lambda one: walks[self.ship.grid.number[one.square]])[:_MOST_RIVALS]
        nurgle = sorted(view.nurgle, key=lambda foe: dist(foe.square, me.square))[:_MOST_NURGLE]
        self.models, self.raiders = [me, *rivals, *nurgle], 1 + len(rivals)
        self.index = {model.id: index for index, model in enumerate(self.models)}
        # These are the raiders in the order of this round's turns.
        self.cards = [self.index[model] for model, _ in view.cards if model in self.index]
        self._list_models(nurgle)
        self._list_loot(me)
        self._list_exits(me)
        self.may_sneak = self.column(lambda one: one.id != me.id or Act.SNEAK not in forbidden, bool)
        self.spared = self.column(forbidden.spares, bool)

    def column(self, measure: Callable[[Model], float], kind: type = np.float32) -> Array:
        return np.array([measure(model) for model in self.models], kind)

    def worth(self, things: Array) -> Array:
        """Return the archeotech in each set of things."""
        worth: Array = self._low.take(things & (1 << _BITS) - 1) + self._high.take(things >> _BITS)
        return worth

    def level_after(self, levels: Indexes, noise: Array | int) -> Indexes:
        """Return those sound levels after that much more noise."""
        after: Indexes = np.minimum(np.maximum(levels + noise, self.rules.quietest), self.rules.loudest)
        return after

    def escape(self, raiders: Indexes, exits: Indexes, squares: Indexes, delay: Indexes | int) -> Array:
        """Return each raider's chance of getting out, as `ExitOdds` has it."""
        _, delays, sets, size = self._escapes.shape
        rows = (self._race[raiders] * delays + np.minimum(delay, delays - 1)) * sets + exits
        chances: Array = self._escapes.take(rows * size + np.minimum(squares, size - 1))
        return chances * np.float32(1 / SURE)

    def _list_models(self, nurgle: list[Model]) -> None:
        view, column, number = self.view, self.column, self.ship.grid.number
        profiles = tuple(dict.fromkeys([model.armed for model in self.models]))
        self.damage, self.kinds = damage_between(profiles), len(profiles)
        self.kind = column(lambda one: profiles.index(one.armed), np.intp)
        self.walk = column(lambda one: walking_speed(self.rules, one.profile))
        self.run = column(lambda one: one.profile.move)
        self.jumps = column(lambda one: one.profile.jump_pack, bool)
        self.range = column(lambda one: max([weapon.range for weapon in one.armed.weapons], default=0))
        self.reacts = column(lambda one: one.profile.traits.reaction_shot_range)
        self.heals = column(lambda one: one.profile.traits.full_heal_each_phase, bool)
        self.wounds = column(lambda one: min(MOST_WOUNDS, one.wounds), np.intp)
        self.revival = column(_revival, np.intp)
        self.post = column(lambda one: number[one.post] if one.post else self.ship.nowhere, np.intp)
        self.body = column(lambda one: self.rules.raider_loot if one.raider else body_worth(view, one))
        self.bonus = column(lambda one: garrison_of(view, one)[1])
        bits = {foe.id: 1 << bit for bit, foe in enumerate(nurgle)}
        self.bit = column(lambda one: bits.get(one.id, 0), np.intp)
        garrisons = [garrison_of(view, model)[0] for model in self.models]
        self.garrison = np.array([sum([bits.get(one.id, 0) for one in some]) for some in garrisons], np.intp)
        # These guards would hear a quiet raider on each square, if they stood at their posts.
        posts = self.ship.pair(self.post[:, None], np.arange(self.ship.nowhere + 1))
        earshot = view.earshot(self.rules.quietest)
        hears = (self.ship.lines.take(posts) <= earshot) & (self.ship.walks.take(posts) <= 2 * earshot)
        self.watchers = (hears * self.bit[:, None]).sum(0)

    def _list_loot(self, me: Model) -> None:
        view, squares = self.view, unsearched(self.view)
        things = [thing for thing in squares if view.loot_value(thing)]
        things.sort(key=lambda thing: dist(squares[thing], me.square) / view.loot_value(thing))
        things = things[:_MOST_THINGS]
        worths = [view.loot_value(thing) for thing in things]
        self._low, self._high = _sums(worths[:_BITS]), _sums(worths[_BITS:])
        self.things = (1 << len(things)) - 1
        self.vaults = sum([is_vault(view, thing) << bit for bit, thing in enumerate(things)])
        covers = [self.ship.grid.numbers(search_squares(view, squares[thing])) for thing in things]
        # A search from each square covers these things.
        self.covered = self._marked(covers)
        wanted = [bit for bit, worth in enumerate(worths) if worth >= _WORTH_A_WALK]
        costs = _CAUTION * (self.watchers > 0) - _GREED * self.worth(self.covered)
        self.wanted = (1 << np.array(wanted, np.intp))[:, None]
        self.loot_spots = self._best_squares([covers[bit] for bit in wanted], costs)
        self.guarded = self.covered[self.post]

    def _list_exits(self, me: Model) -> None:
        view, odds, sections = self.view, ExitOdds(self.view, me), self.view.board.section_of
        self.exits, numbers = odds.exits, self.ship.grid.numbers
        moves = sorted({model.profile.move for model in self.models[: self.raiders]})
        self._escapes = _stacked(tuple([odds.race(move) for move in moves]))
        self._race = np.array([moves.index(model.profile.move) for model in self.models[: self.raiders]])
        ranges = [view.walked(one.squares, self.rules.exit_range) for one in self.exits]
        near = [numbers(sorted(squares.keys() - view.terrain)) for squares in ranges]
        # A raider on each square could leave by these exits, and would be in the rot if those closed.
        self.in_range = self._marked(near)
        rotting = [{sections[square] for square in one.squares} for one in self.exits]
        self.rots_with = self._marked(
            numbers([square for section in some for square in view.board.sections[section]])
            for some in (*rotting, view.contaminated)
        )
        self.exit_spots = self._best_squares(near, np.zeros(len(self.covered)))

    def _marked(self, areas: Iterable[Indexes]) -> Indexes:
        """Return the set of the areas that each square lies in."""
        marks = np.zeros(self.ship.nowhere + 1, np.intp)
        for bit, squares in enumerate(areas):
            marks[squares] |= 1 << bit
        return marks

    def _best_squares(self, areas: Sequence[Indexes], costs: Array) -> Indexes:
        """Return the square of each area to make for from each square, allowing for its cost in inches."""
        size = self.ship.nowhere + 1
        walks, best = self.ship.walks.reshape(size, size), np.full((len(areas), size), self.ship.nowhere)
        for row, squares in enumerate(areas):
            if len(squares):
                inches = walks[:, squares]
                best[row] = squares[(inches + costs[squares] * (inches < OUT_OF_REACH)).argmin(1)]
        return best


def _revival(model: Model) -> int:
    """Return the wounds with which the model would stand up again."""
    traits = model.profile.traits
    wounds = min(round(Amount.of(traits.revive_wounds).mean), model.profile.wounds, MOST_WOUNDS)
    return wounds if traits.revive_once_on and not model.spent.revival else 0
