"""This module judges a raider's endings by loot and exits alone, for each way in which the rot may fall."""

from math import dist
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ....raid.commands import Gait
from ....raid.model import Model
from ....raid.systems.loot import is_vault, move_this_round, unsearched
from ....raid.view import RaidView
from ..answers import rounds_left
from ..courses import pace
from ..distance_maps import FAR
from ..escape import rounds_walking
from ..estimates import onslaught
from ..exit_odds import ExitOdds
from ..grid import Array, Indexes, grid_of
from ..portable_math import logarithm
from .endings import Endings, Kind, endings_of
from .floods import descend, walk_table
from .inputs import Inputs

# The closing of each of this many of the nearest exits is a case of its own.
_EXITS = 2
# A raider weighs this many of the nearest things that are worth at least `_LEAST_LOOT`.
_THINGS, _LEAST_LOOT = 8, 0.3
# Getting out is itself worth this much archeotech, but only the share `_EMPTY_HANDED` with none.
_LIFE, _EMPTY_HANDED = 0.8, 0.1
# A trip to loot keeps this share of its worth, or `_GUARDED` if it ends in the hearing of a guard's post.
_TRIP, _GUARDED = 0.9, 0.4
# A raider would walk these inches to search from where no guard hears it.
_CAUTION = 12
# No chance is taken to be nearer than this to 0 or 1, and no worth to 0.
_DOUBT = 0.02
# A hopeless run for an exit is still worth this much, so that a trip can be set against it.
_LEAST_WORTH = 0.002
# Walks are inputs in units of these inches, and count up to `_LONG_WALK`.
_MOVE, _LONG_WALK = 6, 36
# A step is about this many inches long.
_STEP = 1.15


class Rot(NamedTuple):
    """With probability `chance`, the exits that are `closing` rot before the raider's next turn."""

    chance: float
    closing: tuple[int, ...]


def _rots(view: RaidView, raider: Model) -> list[Rot]:
    """List the cases: one for each of the nearest exits, and then one that stands for all the rest."""
    grid = grid_of(view)
    here = grid.number[raider.square]
    exits = sorted([one.index for one in view.open_exits], key=lambda index: grid.exit(index)[here])
    near, rest = exits[:_EXITS], exits[_EXITS:]
    chance = min(view.rot_rate / len(exits), 1 / len(near))
    cases = [Rot(chance, (one, *[*near, *rest][::-1][: view.rot_rate - 1])) for one in near]
    if rest:
        middle = len(rest) // 2
        cases.append(Rot(1 - chance * len(near), (*rest[middle:], *rest[:middle])[: view.rot_rate]))
    return cases


def _after(view: RaidView, rot: Rot) -> RaidView:
    later = RaidView(view.game_type, view.seat, view)
    later.exit_states = {
        entity: replace(one, open=False) if one.index in rot.closing else one
        for entity, one in view.exit_states.items()
    }
    return later


def _worth(archeotech: Array) -> Array:
    worth: Array = archeotech + _LIFE * np.minimum(1, _EMPTY_HANDED + archeotech)
    return worth


def _log_odds(chance: Array) -> Array:
    return logarithm((chance + _DOUBT) / (1 + _DOUBT - chance))


class _Loot(NamedTuple):
    """Each ending leaves the raider with `held`, of which it `found` some there.

    A trip to each of the `sites` would bring `more`, and keeps the share `safety` of its worth.
    """

    held: Array
    found: Array
    sites: Indexes
    more: Array
    safety: Array


def _covering(view: RaidView, thing: int) -> Array:
    """Tell from which squares the thing can be searched. Whoever stands in a doorway has opened the door."""
    grid, at, reach = grid_of(view), unsearched(view)[thing], view.rules.loot_range
    walks, covered = view.walked((at,), reach), np.zeros(len(grid.squares), bool)
    doors = [
        door
        for door in view.openable
        if dist(door, at) <= reach and any(walks.get(side, FAR) < reach for side in view.board.edges(door))
    ]
    covered[grid.numbers([*walks, *doors])] = True
    return covered


def _loot(view: RaidView, raider: Model, endings: Endings, searched: list[int]) -> _Loot:
    grid, rules = grid_of(view), view.rules
    walks = grid.walks(raider.square)
    near = sorted(unsearched(view).items(), key=lambda one: walks[grid.number[one[1]]])
    things = [thing for thing, _ in near if view.loot_value(thing) >= _LEAST_LOOT][:_THINGS]
    values = np.array([view.loot_value(thing) for thing in things], float)[:, None]
    covered = np.array([_covering(view, thing) for thing in things], bool).reshape(len(things), len(walks))
    # The search of this round comes first, unless the raider is engaged, and so must fall back or fight.
    free = (endings.kinds != Kind.FALL_BACK) & (endings.kinds != Kind.FIGHT)
    early = np.isin(things, searched)[:, None] & free
    quiet = (endings.kinds == Kind.WALK) & (endings.levels <= rules.vault_sound)
    opened = quiet | np.array([not is_vault(view, thing) for thing in things], bool)[:, None]
    searching = (endings.kinds != Kind.FALL_BACK) & (endings.kinds != Kind.RUN)
    found = covered[:, endings.squares] & opened & searching & ~early
    posts = grid.numbers([foe.post for foe in view.nurgle if foe.post])
    guarded = grid.lines(posts, np.arange(len(walks))).min(0, initial=FAR) <= view.earshot(rules.quietest)
    sites = np.where(covered, walks + _CAUTION * guarded, 2 * FAR).argmin(1)
    more = ((values * covered[:, sites])[:, :, None] * ~(found | early)[:, None]).sum(0)
    held = raider.archeotech + (values * (found | early)).sum(0)
    safety = np.append(np.where(guarded[sites], _GUARDED, _TRIP), 0)
    # Staying put is a last trip, which finds nothing, so that there is always one.
    sites, more = np.append(sites, grid.number[raider.square]), np.vstack([more, np.zeros(len(held))])
    return _Loot(held, (values * found).sum(0), sites, more, safety)


class _Exits(NamedTuple):
    """Each array has a row for each case of the rot.

    A raider gets out from each ending with the chance `now`, or `later` if it loses a round, or with one of
    `trips` if it first goes to that site. It has `walks` from every square to where it can leave.
    """

    walks: Array
    at_exit: Array
    now: Array
    later: Array
    trips: Array


def _exits(case: RaidView, raider: Model, squares: Indexes, sites: Indexes, rounds: Array) -> _Exits:
    """Return one row of the arrays, where the way from each ending to each site takes those `rounds`."""
    grid, odds = grid_of(case), ExitOdds(case, raider)
    walks = np.min([grid.exit(one.index) for one in case.open_exits], 0) - case.rules.exit_range
    now, later = (odds.chance(squares, np.full(1, delay)) for delay in (0, 1))
    # The rules' own squares leave out a closed door, which the raider would open on its way.
    at_exit = np.isin(squares, grid.numbers(case.extraction_squares)) | (now == 1)
    trips = odds.chance(sites[:, None], rounds)
    return _Exits(np.maximum(walks, 0), at_exit, np.maximum(now, at_exit), later, trips)


class Goals:
    """After each ending, a raider either makes for an exit or goes on a trip to loot first.

    The axes of an input are the `rots` and the `endings`, or the last of those.
    """

    def __init__(self, view: RaidView, raider: Model, searched: list[int]) -> None:
        """The raider will have `searched` those things in this round, if nobody engages it."""
        self._view, self._raider, grid = view, raider, grid_of(view)
        self.endings, self.rots = endings_of(view, raider), _rots(view, raider)
        squares, loot = self.endings.squares, _loot(view, raider, self.endings, searched)
        self.held, self.found = loot.held, loot.found
        to_sites = walk_table(grid).between(loot.sites, np.arange(len(grid.squares)))
        rounds = rounds_walking(raider.profile.move, to_sites[:, squares])
        cases = [_exits(_after(view, rot), raider, squares, loot.sites, rounds) for rot in self.rots]
        self._exits = exits = _Exits(*map(np.array, zip(*cases, strict=True)))
        worths = exits.trips * _worth(loot.held + loot.more) * loot.safety[:, None] * (loot.more > 0)
        self._site, self._looting = worths.argmax(1), worths.max(1)
        self._leaving = exits.now * _worth(loot.held)
        # The fourth power makes the better goal much the likelier.
        ratio = np.square(np.square(self._looting / (self._leaving + _LEAST_WORTH)))
        self._greed = greed = ratio / (1 + ratio)
        self._exit_walk = np.minimum(exits.walks[:, squares], _LONG_WALK) / _MOVE
        self._loot_walk = np.minimum(to_sites[self._site, squares], _LONG_WALK) / _MOVE * greed
        self.leaves: Array = exits.at_exit * (1 - greed)
        # For threats, each ending has one `goal`: a row of `maps`, chosen for the last case of the rot.
        self.maps: Array = np.vstack([to_sites, exits.walks[-1]]).astype(np.float32)
        self.goal: Indexes = np.where(ratio[-1] > 1, self._site[-1], len(to_sites))
        self.left: Array = self.maps[self.goal, squares]
        self.onward = descend(grid, self.maps, self.goal, squares, int(pace(raider) / _STEP))
        self.guarded: Array = greed[-1] * (loot.safety[self._site[-1]] < _TRIP)
        self.choice, self.escape = self._choice_inputs(), self._escape_inputs()

    def _choice_inputs(self) -> Inputs:
        view, grid, (kinds, squares, levels) = self._view, grid_of(self._view), self.endings
        best = logarithm(np.maximum(self._leaving, self._looting) + _DOUBT)
        stays, gait = squares == grid.number[self._raider.square], move_this_round(view, self._raider).gait
        return {
            "worth": best - best.max(1, keepdims=True),
            "leaving_worth": logarithm(self._leaving + _DOUBT),
            "looting_worth": logarithm(self._looting + _DOUBT),
            "exit_walk": self._exit_walk,
            "exit_walk_with_loot": self._exit_walk * np.minimum(self.held, 1),
            "exit_walk_when_late": self._exit_walk / rounds_left(view),
            "loot_walk": self._loot_walk,
            "greed": self._greed,
            "leaves": self.leaves,
            "at_exit": self._exits.at_exit,
            "finds": self.found / (1 + self.held),
            "stays": stays,
            "stays_again": stays & (gait is Gait.STAY),
            "runs_again": (kinds == Kind.RUN) & (gait is Gait.ADVANCE),
            "exit_walk_after_a_run": self._exit_walk * (gait is Gait.ADVANCE),
            "sound": levels,
            "rot": np.isin([view.board.section_of[grid.squares[at]] for at in squares], [*view.contaminated]),
            **{kind.name.lower(): kinds == kind for kind in Kind if kind is not Kind.WALK},
        }

    def _escape_inputs(self) -> Inputs:
        """These are for a raider who does not leave at once, even from an ending at an exit."""
        view, exits, count = self._view, self._exits, len(self.held)
        trip = np.take_along_axis(exits.trips, self._site[:, None], 1)[:, 0]
        from_an_exit = np.where(self._looting > 0, trip, exits.later)
        out = np.where(exits.at_exit, from_an_exit, exits.now + self._greed * (trip - exits.now))
        return {
            "bias": np.ones(count),
            "might": np.full(count, fmean([onslaught(self._raider, foe).kill for foe in view.nurgle])),
            "guarded_trip": self.guarded,
            "exit_odds": _log_odds(out),
            "exit_odds_after_a_delay": _log_odds(exits.later),
            "greed": self._greed,
            "poor": np.maximum(1 - self.held, 0),
            "late": np.full(count, 1 / rounds_left(view)),
            "loot_walk": self._loot_walk,
            "exit_walk_when_late": self._exit_walk / rounds_left(view),
            "exit_walk": self._exit_walk,
            "sound": self.endings.levels - view.rules.quietest,
            "fell_back": self.endings.kinds == Kind.FALL_BACK,
            "fought": self.endings.kinds == Kind.FIGHT,
        }


def goals_of(view: RaidView, raider: Model) -> Goals:
    """Return the raider's goals, which hold for as long as only Nurgle models move."""
    searched = view.searchable(raider.id)
    position = view.round, view.phase, view.rot_rate, *[foe.wounds for foe in view.nurgle], len(view.bodies)
    key = (
        Goals,
        raider.id,
        raider.square,
        raider.sound,
        raider.archeotech,
        raider.slowed,
        raider.last_move,
        position,
        *searched,
    )
    return view.cached(key, lambda: Goals(view, raider, searched), terrain_only=True)
