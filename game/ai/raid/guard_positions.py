"""Where a model that hears nobody does most good, judged from the crates and exits alone."""

from collections import defaultdict
from math import dist
from statistics import fmean

from ...board.geometry import AROUND, Square
from ...raid.model import Model
from ...raid.paths import drift_end
from ...raid.view import RaidView
from .distance_maps import FAR, DistanceMaps

# How many of the exits nearest to a crate a raider might carry it to.
_EXITS = 2
# Standing in a raider's way is worth hearing it on this many squares.
_IN_THE_WAY = 12
# The mean of 2d6.
_DRIFT = 7


class GuardPositions:
    def __init__(self, view: RaidView, distances: DistanceMaps) -> None:
        self._view, self._atlas = view, distances
        self._traffic = _traffic(view, distances)

    def holds(self, me: Model) -> bool:
        """Whether its square is better than wandering would find."""
        view = self._view
        drifts = [drift_end(view.steps, me.square, heading, _DRIFT, view.terrain) for heading in AROUND]
        return self._worth(me.square) > fmean(map(self._worth, drifts))

    def _worth(self, square: Square) -> int:
        traffic, earshot = self._traffic, self._view.earshot(self._view.rules.quietest)
        near = self._atlas.near(square)
        heard = sum([traffic[at] for at in near if at in traffic and dist(at, square) <= earshot])
        return heard + _IN_THE_WAY * traffic.get(square, 0)


def _traffic(view: RaidView, distances: DistanceMaps) -> dict[Square, int]:
    """How many of the ways from unsearched crates to open exits pass each square."""
    traffic: dict[Square, int] = defaultdict(int)
    ways = [distances.exit(hatch.index) for hatch in view.exits if hatch.open]
    for crate in view.crates.values():
        sides = [] if crate.searched else view.board.edges(crate.square)
        routes = [min([(way.get(at, FAR), i, at) for at in sides]) for i, way in enumerate(ways) if sides]
        for inches, i, square in sorted(routes)[:_EXITS]:
            for at in distances.descend(ways[i], square):
                # A raider searches from as far off as it can.
                if inches - ways[i][at] >= view.rules.loot_range - 2:
                    traffic[at] += 1
    return traffic
