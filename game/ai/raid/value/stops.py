"""A stop is a place that a raider might make for: loot to search, a garrison to kill or a rival to rob."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ....board.geometry import Square
from ....raid.model import Model
from ....raid.view import RaidView
from ..distance_maps import FAR, distance_maps_of
from ..estimates import onslaught
from ..exit_odds import ExitOdds
from ..forbidden import Forbidden
from ..grid import Array, Indexes, grid_of
from ..loot_routes import WORTH_A_WALK
from ..objectives import kill_worth
from ..prey import body_worth, garrison_of
from .enemies import Enemies
from .loot import Loot

_MOST_SITES, _MOST_GARRISONS, _MOST_RIVALS = 7, 3, 2
# A raider would walk `_CAUTION` inches to be out of one guard's hearing, and `_GREED` for one archeotech.
_CAUTION, _GREED = 14, 4
# It would walk `_WAY_OUT` inches to be sure of an exit afterwards, and covers `_PACE` in a round.
_WAY_OUT, _PACE = 20, 14
# A guard that another raider has drawn off is where it is now, or back at its post, with these weights.
_STILL_AWAY, _BACK = 0.4, 0.15
# A model that wanders is still in hearing of a square with this weight.
_WANDERER = 0.3
# A rival is found where it was expected with this probability, and with that if it stands ready to leave.
_MET, _LEAVING = 0.6, 0.15
# A stalker finishes this share of the kills that it only begins.
_SECOND_TRY = 0.5
# A rival is expected to find this share of the best thing within its move.
_ABOUT_TO_FIND = 0.5
# A rich rival is expected this many inches nearer to its exit.
_RICH, _LEAD = 2, 4


class Kind(IntEnum):
    CRATE = 0
    VAULT = 1
    GARRISON = 2
    RIVAL = 3


class Stop(NamedTuple):
    """It brings the `things` of the loot, or `prize` for killing the `foes`. Both are indexes."""

    kind: Kind
    square: Square
    things: tuple[int, ...] = ()
    foes: tuple[int, ...] = ()
    prize: float = 0


def watchers(view: RaidView, enemies: Enemies, squares: Indexes) -> Array:
    """Return how surely each enemy would engage a quiet raider on each square, in a later round."""
    grid, maps, places = grid_of(view), distance_maps_of(view), []
    for index, foe in enumerate(enemies.models):
        if foe.raider:
            continue
        if not foe.post:
            places.append((index, foe.square, _WANDERER))
        elif enemies.lure[index, 0] < FAR:
            places += [(index, foe.square, _STILL_AWAY), (index, foe.post, _BACK)]
        elif grid.walks(foe.post)[grid.number[foe.square]] > foe.profile.move:
            nearer = maps.step_towards(maps.far(foe.post), foe.square, foe.profile.move)
            places += [(index, nearer, _STILL_AWAY), (index, foe.post, _STILL_AWAY)]
        else:
            places.append((index, foe.post, 1))
    watch = np.zeros((len(enemies.models), len(squares)))
    heard = grid.lines(grid.numbers([at for _, at, _ in places]), squares) <= view.earshot(
        view.rules.quietest
    )
    for (index, at, weight), hears in zip(places, heard, strict=True):
        watch[index] += weight * hears * (grid.walks(at)[squares] <= 2 * view.rules.earshot)
    return watch


def _sites(view: RaidView, loot: Loot, enemies: Enemies, odds: ExitOdds, from_me: Array) -> Iterator[Stop]:
    """Yield the best square from which to search each thing, the most promising first."""
    squares = np.flatnonzero(loot.covered.any(0) & (from_me < FAR))
    if not len(squares):
        return
    covered, grid = loot.covered[:, squares], grid_of(view)
    worth = (covered * loot.worth[:, None]).sum(0)
    cost = from_me[squares] + _CAUTION * np.minimum(watchers(view, enemies, squares).sum(0), 1.5)
    cost -= _GREED * worth + _WAY_OUT * odds.chance(squares, 1 + from_me[squares] / _PACE)
    best = np.where(covered, cost, np.inf).argmin(1)[covered.any(1)]
    for column in sorted(set(best.tolist()), key=lambda column: (cost[column], column)):
        if worth[column] >= WORTH_A_WALK:
            things = np.flatnonzero(covered[:, column])
            kind = Kind.VAULT if loot.vault[things].any() else Kind.CRATE
            yield Stop(kind, grid.squares[squares[column]], tuple(things.tolist()))


def _garrisons(view: RaidView, enemies: Enemies, from_me: Array, forbidden: Forbidden) -> Iterator[Stop]:
    groups: dict[int, list[int]] = defaultdict(list)
    for index in np.argsort(from_me[enemies.squares], kind="stable").tolist():
        foe = enemies.models[index]
        if not foe.raider and not forbidden.spares(foe) and from_me[enemies.squares[index]] < FAR:
            groups[-foe.id if foe.garrison is None else foe.garrison].append(index)
    for group in groups.values():
        foes = [enemies.models[index] for index in group]
        everyone, bonus = garrison_of(view, foes[0])
        if bonus or foes[0].post or any(kill_worth(view, foe) for foe in foes):
            prize = bonus * (len(foes) == len(everyone)) + sum([body_worth(view, foe) for foe in foes])
            yield Stop(Kind.GARRISON, foes[0].square, foes=tuple(group), prize=prize)


def _rivals(
    view: RaidView, me: Model, loot: Loot, enemies: Enemies, from_me: Array, forbidden: Forbidden
) -> Iterator[Stop]:
    maps, stops = distance_maps_of(view), []
    for index, rival in enumerate(enemies.models):
        if not rival.raider or forbidden.spares(rival) or from_me[enemies.squares[index]] >= FAR:
            continue
        haul = rival.archeotech + sum(map(view.loot_value, loot.claims.get(rival.id, ())))
        damage, square = onslaught(me, rival), rival.square
        kill = damage.kill + _SECOND_TRY * max(0, damage.wounds / rival.wounds - damage.kill)
        if haul >= _RICH and not view.engaged(rival.id):
            square = maps.step_towards(maps.nearest_exit(view.exits, square), square, _LEAD)
        met = _LEAVING if haul and rival.square in view.extraction_squares else _MET
        near = (loot.covered & (enemies.walks.plain[index] <= rival.profile.move)).any(1)
        coming = (
            0 if loot.claims.get(rival.id) else _ABOUT_TO_FIND * float((near * loot.worth).max(initial=0))
        )
        prize = met * kill * (view.rules.raider_loot + haul + coming)
        order = from_me[enemies.squares[index]] - _GREED * prize, index
        stops.append((order, Stop(Kind.RIVAL, square, foes=(index,), prize=prize)))
    return (stop for _, stop in sorted(stops))


def stops_of(
    view: RaidView, me: Model, loot: Loot, enemies: Enemies, odds: ExitOdds, forbidden: Forbidden
) -> list[Stop]:
    from_me = grid_of(view).walks(me.square)
    return [
        *list(_sites(view, loot, enemies, odds, from_me))[:_MOST_SITES],
        *list(_garrisons(view, enemies, from_me, forbidden))[:_MOST_GARRISONS],
        *list(_rivals(view, me, loot, enemies, from_me, forbidden))[:_MOST_RIVALS],
    ]
