"""This module judges where a model that hears nobody does most good, from the crates and exits alone."""

from collections import defaultdict
from math import dist
from statistics import fmean

from ...board.geometry import AROUND, Square
from ...raid.model import Model
from ...raid.paths import drift_end
from ...raid.view import RaidView
from .distance_maps import FAR, DistanceMaps

# A raider might carry a crate's loot to this many of the nearest exits.
_EXITS = 2
# Standing in a raider's way is worth hearing it on this many squares.
_IN_THE_WAY = 12
# This is the mean of 2d6.
_DRIFT = 7


class GuardPositions:
    def __init__(self, view: RaidView, maps: DistanceMaps) -> None:
        self._view, self._maps = view, maps
        self._traffic = _traffic(view, maps)

    def holds(self, me: Model) -> bool:
        """Tell whether the model's square is better than wandering would find."""
        view = self._view
        drifts = [drift_end(view.steps, me.square, heading, _DRIFT, view.terrain) for heading in AROUND]
        return self._worth(me.square) > fmean(map(self._worth, drifts))

    def _worth(self, square: Square) -> int:
        traffic, earshot = self._traffic, self._view.earshot(self._view.rules.quietest)
        near = self._maps.near(square)
        heard = sum([traffic[at] for at in near if at in traffic and dist(at, square) <= earshot])
        return heard + _IN_THE_WAY * traffic.get(square, 0)


def _traffic(view: RaidView, maps: DistanceMaps) -> dict[Square, int]:
    """Count the paths from unsearched crates to open exits that pass each square."""
    traffic: dict[Square, int] = defaultdict(int)
    to_exits = [maps.exit(exit_state.index) for exit_state in view.open_exits]
    for crate in view.crates.values():
        sides = [] if crate.searched else view.board.edges(crate.square)
        starts = [min([(one.get(at, FAR), i, at) for at in sides]) for i, one in enumerate(to_exits) if sides]
        for inches, i, square in sorted(starts)[:_EXITS]:
            for at in maps.descend(to_exits[i], square):
                # A raider searches from as far off as it can.
                if inches - to_exits[i][at] >= view.rules.loot_range - 2:
                    traffic[at] += 1
    return traffic
