"""Where a mission's squad can walk once it has opened all that it can, and what keeps it from the rest."""

from collections.abc import Iterable

from ...board.geometry import Square
from ...board.layout import Layout
from ..problems import listing
from ..squads import mission_data
from .floor import FloorInfo, in_order
from .progress import Progress, Search, Zones


class Reachability:
    """A squad cannot count on breaking a bulkhead. Stealers will, so they use the `breached` regions."""

    def __init__(self, info: FloorInfo, layout: Layout) -> None:
        self.info, self.layout, self.findings = info, layout, info.findings
        self.last_turn = layout.turn_limit or mission_data().rules.turn_limit
        starts = [square for squad in layout.deployments for square in (*dict(squad.squares), squad.reserve)]
        self.progress = Progress(Search(Zones(info, layout), layout, self.last_turn), starts)
        shut = self.progress.still_shut
        self.regions = info.regions(shut.union(layout.ducts))
        self.breached = info.regions(frozenset(layout.ducts)) if shut else self.regions
        self.starts = [square for square in in_order(starts) if square in self.regions]
        self.start_regions: dict[int, list[Square]] = {}
        for square in self.starts:
            self.start_regions.setdefault(self.regions[square], []).append(square)

    def stranded(self, goal: Iterable[Square]) -> list[Square]:
        """Return starting squares that lead to none of `goal`, unless a trigger brings a friend who can."""
        goal = list(goal)
        reached = {self.regions.get(square) for square in goal}
        if reached.isdisjoint(self.start_regions) and self.progress.comes_to(goal):
            return []
        return next((squares for region, squares in self.start_regions.items() if region not in reached), [])

    def require_path(
        self, what: str, marked: Iterable[Square], goal: Iterable[Square], optional: bool = False
    ) -> bool:
        """Return whether every starting square leads to one of `goal`; if not, that is noted."""
        if stranded := self.stranded(goal):
            (self.findings.warn if optional else self.findings.refuse)(
                f"The squad cannot reach {what} at {listing(marked)} "
                f"from its start at {listing(stranded[:1])}.",
                way_in(self.info, self.progress, goal),
                marked,
            )
        return not stranded


def way_in(info: FloorInfo, progress: Progress, goal: Iterable[Square]) -> str:
    """Return what to do about a place out of reach. It names the lock that is in the way, if one is."""
    zones = progress.search.zones
    beyond = zones.flood(zones.under(goal) - progress.reached, progress.reached)
    in_the_way = beyond & zones.around(progress.reached)
    for door in info.doors:
        opened_by_something = door.square in progress.search.openable
        if zones.of.get(door.square) in in_the_way and (door.locked or opened_by_something):
            marker = info.at("bulkhead" if door.bulkhead else "door")[door.square]
            name = f"The {marker.label} at {listing([door.square])} is in the way"
            if opened_by_something:
                return f"{name}, and what opens it cannot be done first. Move that, or unlock the door."
            return f"{name}, and nothing opens its lock. Point a console's opens at it, or clear locked."
    return info.path_remedy()
